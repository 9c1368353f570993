/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "core/view/transform.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "core/view/built-in.h"
#include "core/view/configs.h"

#define CHUNK 256 /* pixels, that OpenColorIO gets on the stack */

/* With neither `built_in` nor `ocio`, it is the standard view. */
struct DwViewTransform
{
  float                gain;
  const DwBuiltInView *built_in;
  DwOcio              *ocio;
  DwCurve curve; /* the built-in view's tone, or else sRGB's codes to light */
};

static const DwBuiltInView *
find_built_in (const char *name)
{
  static const DwBuiltInView *const views[] = { &dw_filmic_view, &dw_agx_view,
                                                &dw_aces_view };

  for (size_t i = 0; i < G_N_ELEMENTS (views); i++)
    if (g_ascii_strcasecmp (name, views[i]->name) == 0)
      return views[i];
  return NULL;
}

/* NULL without an error if the config lacks the view or the look. */
static DwOcio *
open_view (const char *path, const DwViewKeys *keys, GError **error)
{
  g_autoptr (DwOcio) ocio = dw_ocio_open (path, error);
  g_autofree char *view = ocio ? dw_config_find_view (ocio, keys->view) : NULL;
  const gboolean   has_look = dw_view_keys_have_look (keys);
  g_autofree char *look =
      view && has_look ? dw_config_find_look (ocio, view, keys->look) : NULL;

  return view && (look || !has_look) && dw_ocio_choose (ocio, view, look, error)
             ? g_steal_pointer (&ocio)
             : NULL;
}

/* `trouble` tells of the first config that could not be used. */
static DwOcio *
search_configs (char **paths, const DwViewKeys *keys, char **trouble)
{
  DwOcio *ocio = NULL;

  for (char **path = paths; *path && !ocio; path++)
    {
      g_autoptr (GError) failure = NULL;
      g_autofree char   *name = g_filename_display_name (*path);

      ocio = open_view (*path, keys, &failure);
      if (failure && !*trouble)
        *trouble = g_strdup_printf (_ ("The config “%s” cannot be used. %s"),
                                    name, failure->message);
    }
  return ocio;
}

static gboolean
refuse (const char *key, const DwViewKeys *keys, const char *trouble,
        GError **error)
{
  const DwParam         *param = dw_params_find (dw_view_params, key);
  g_autoptr (DwSettings) settings = dw_settings_new ();

  dw_settings_set (settings, "view", keys->view);
  dw_settings_set (settings, "ocio", keys->ocio);

  g_auto (GStrv)   offered = dw_param_offers (param, settings);
  g_autofree char *list = g_strjoinv (", ", offered);

  return dw_fail (error, DW_ERROR_SETTING,
                  _ ("“%s=%s” was not found. %s%sName a config that has it "
                     "with ocio=FILE, or use one of these: %s."),
                  key, G_STRUCT_MEMBER (const char *, keys, param->offset),
                  trouble ? trouble : "", trouble ? " " : "", list);
}

static gboolean
has_view (const DwViewKeys *keys)
{
  g_autoptr (GPtrArray) looks = g_ptr_array_new_with_free_func (g_free);

  dw_configs_list (keys->ocio, keys->view, looks);
  return looks->len > 0;
}

static gboolean
choose (DwViewTransform *view, const DwViewKeys *keys, GPtrArray *notes,
        GError **error)
{
  const gboolean is_standard = g_ascii_strcasecmp (keys->view, "standard") == 0;
  const gboolean has_look = dw_view_keys_have_look (keys);
  g_auto (GStrv) paths = dw_configs_find (keys->ocio);
  const gboolean is_named = g_strcmp0 (*paths, keys->ocio) == 0;
  g_autofree char *trouble = NULL;

  if (is_standard && !has_look)
    return TRUE;
  if (is_named && !g_str_has_prefix (*paths, "ocio://") &&
      !g_file_test (*paths, G_FILE_TEST_IS_REGULAR))
    return dw_fail (
        error, DW_ERROR_FILE,
        _ ("“ocio=%s” is no file. Name a config.ocio, or use ocio=auto."),
        *paths);

  view->ocio = search_configs (paths, keys, &trouble);
  if (view->ocio)
    return TRUE;

  view->built_in = find_built_in (keys->view);
  if (!view->built_in && !is_standard)
    return refuse (has_look && has_view (keys) ? "look" : "view", keys, trouble,
                   error);
  if (has_look && !trouble)
    return refuse ("look", keys, NULL, error);

  if (trouble)
    dw_notes_add (
        notes,
        has_look ? _ ("%s The built-in view “%s” is used, without the look.")
                 : _ ("%s The built-in view “%s” is used."),
        trouble, keys->view);
  else if (is_named)
    dw_notes_add (notes,
                  _ ("“%s” has no view “%s”, so the built-in one is used."),
                  *paths, keys->view);
  return TRUE;
}

DwViewTransform *
dw_view_transform_new (const DwViewKeys *keys, GPtrArray *notes, GError **error)
{
  g_autoptr (DwViewTransform) view = g_atomic_rc_box_new0 (DwViewTransform);

  if (!choose (view, keys, notes, error))
    return NULL;
  view->gain = exp2f (keys->exposure);
  dw_curve_fill (&view->curve,
                 view->built_in ? view->built_in->tone : dw_srgb_decode);
  return g_steal_pointer (&view);
}

DwViewTransform *
dw_view_transform_ref (DwViewTransform *view)
{
  return g_atomic_rc_box_acquire (view);
}

static void
clear_view (gpointer view)
{
  dw_ocio_close (((DwViewTransform *) view)->ocio);
}

void
dw_view_transform_unref (DwViewTransform *view)
{
  g_atomic_rc_box_release_full (view, clear_view);
}

float
dw_view_transform_unit (const DwViewTransform *view)
{
  return 1.0f / view->gain;
}

static inline DwColor
displayed (DwVec3 rgb, float alpha)
{
  return (DwColor){ dw_sat (rgb.x), dw_sat (rgb.y), dw_sat (rgb.z), alpha };
}

static inline DwVec3
rgb_of (DwColor color)
{
  return (DwVec3){ color.r, color.g, color.b };
}

/* The library's quick curves would touch alpha too, so it gets a copy. */
static void
apply_config (const DwViewTransform *view, DwColor *pixels, int count)
{
  DwColor codes[CHUNK];

  memcpy (codes, pixels, count * sizeof *codes);
  dw_ocio_apply (view->ocio, &codes->r, count);
  for (int i = 0; i < count; i++)
    pixels[i] = displayed (dw_curve_apply (&view->curve, rgb_of (codes[i])),
                           pixels[i].a);
}

void
dw_view_transform_apply (const DwViewTransform *view, const DwColor *light,
                         DwColor *shown, size_t count)
{
  const float gain = view->gain;

  for (size_t i = 0; i < count; i++)
    shown[i] = (DwColor){ light[i].r * gain, light[i].g * gain,
                          light[i].b * gain, light[i].a };

  for (size_t i = 0; view->built_in && i < count; i++)
    shown[i] = displayed (
        view->built_in->show (&view->curve, rgb_of (shown[i])), shown[i].a);
  for (size_t i = 0; view->ocio && i < count; i += CHUNK)
    apply_config (view, shown + i, (int) MIN (count - i, CHUNK));
}
