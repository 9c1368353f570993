/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the names of NumPy's arrays say of them. */
#include "config.h"

#include "io/maps/passes.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "core/settings/role-find.h"
#include "io/file-camera.h"
#include "io/maps/npy.h"

/* As whole words. */
#define DISPARITY "disp|disparity|inv(erse)?[_-]?depth"
#define METRIC "metric|met(er|re)s?"
#define POINTS "points|pts3d"
#define PICTURE "image|img"
#define DOUBT "conf|confidence|uncertainty|std|mask|valid|sky"

/* How well an array fits a role, beside dw_role_guess_from_name's 1 to 3. */
#define FIT_LIKELY 2
#define FIT_LAST_RESORT 0
#define FIT_NONE (-1)

static gboolean
says (const char *name, const char *words)
{
  g_autofree char *pattern = g_strdup_printf ("(?<![a-z])(%s)(?![a-z])", words);

  return g_regex_match_simple (pattern, name, G_REGEX_CASELESS, 0);
}

/* A `mask` is no matte: estimators mark their valid pixels with it. */
static int
measure_fit (const DwNpzArray *array, DwRole role)
{
  const gboolean is_grey = array->raster.channels == 1;
  const gboolean is_depth = role == DW_ROLE_DEPTH;
  DwRole         named;
  const int      fit = dw_role_guess_from_name (array->key, &named);

  if (says (array->key, DOUBT))
    return FIT_NONE;
  if (is_depth && !is_grey)
    return says (array->key, POINTS) ? FIT_LAST_RESORT : FIT_NONE;
  if (is_grey && dw_role_base (role) == DW_ROLE_NORMAL)
    return FIT_NONE;
  if (fit > 0)
    return named == role ? fit : FIT_NONE;
  if (says (array->key, PICTURE))
    return role == DW_ROLE_COLOR ? FIT_LIKELY : FIT_NONE;
  if (is_depth)
    return says (array->key, DISPARITY) ? FIT_LIKELY : FIT_LAST_RESORT;
  return FIT_NONE;
}

static void
choose_array (DwContents *contents, DwRole role, GPtrArray *notes)
{
  const char *asked = dw_role_layer_setting (role, contents->source->settings);
  int         best = FIT_NONE;
  gboolean    has_rival = FALSE;

  for (guint i = 0; i < contents->passes->len; i++)
    {
      const DwNpzArray *array = contents->source->arrays->pdata[i];
      const int         fit = !asked ? measure_fit (array, role)
                              : g_str_equal (asked, array->key) ? FIT_LIKELY
                                                                : FIT_NONE;

      has_rival = fit == best || (has_rival && fit < best);
      if (fit > best)
        contents->roles[role] = contents->passes->pdata[i];
      best = MAX (fit, best);
    }
  if (contents->roles[role] && has_rival)
    dw_notes_add (notes,
                  _ ("“%s”: the array “%s” is taken as the %s. For another, "
                     "set %s-layer=NAME."),
                  contents->name, contents->roles[role]->name,
                  dw_role_name (role), dw_role_name (role));
}

/* A matrix's principal point is half the picture, in pixels or not. */
static void
read_lens (DwContents *contents, const DwNpzArray *array)
{
  const DwRaster *raster = &array->raster;
  const float    *numbers = raster->samples;
  const int       count = raster->width * raster->height * raster->channels;
  double          tangent = NAN;

  if (raster->storage < DW_STORAGE_HALF)
    return;
  if (count == 1 && says (array->key, "(focal_?(length)?|f)_px"))
    tangent = contents->height / 2.0 / numbers[0];
  else if (count == 9 && says (array->key, "intrinsics?"))
    tangent = (double) numbers[5] / numbers[4];
  if (tangent > 0.0)
    dw_file_camera_set (contents->camera, "fov",
                        2.0 * atan (tangent) / DW_RADIANS (1.0));
}

/* The maps, in the file's order, and then the settings. */
static int
compare_kinds (gconstpointer one, gconstpointer other)
{
  return dw_npz_array_is_setting (*(DwNpzArray *const *) one) -
         dw_npz_array_is_setting (*(DwNpzArray *const *) other);
}

gboolean
dw_contents_list_arrays (DwContents *contents, GPtrArray *notes, GError **error)
{
  GPtrArray *arrays = dw_npz_read (&contents->source->raster, error);
  DwRole     named;

  if (!arrays)
    return FALSE;

  contents->source->arrays = arrays;
  g_ptr_array_sort (arrays, compare_kinds);
  for (guint i = 0; i < arrays->len; i++)
    {
      const DwNpzArray *array = arrays->pdata[i];

      if (!dw_npz_array_is_setting (array))
        dw_contents_add_raster (contents, g_strdup (array->key),
                                &array->raster);
    }
  for (DwRole role = 0; role < DW_N_ROLES; role++)
    choose_array (contents, role, notes);

  const DwFilePass *first = contents->passes->pdata[0];
  const DwFilePass *depth = contents->roles[DW_ROLE_DEPTH];
  const DwRaster *raster = dw_contents_array (contents, depth ? depth : first);

  /* numpy.savez calls an array without a name arr_0. */
  if (contents->passes->len == 1 && !says (first->name, POINTS) &&
      dw_role_guess_from_name (first->name, &named) == 0)
    contents->source->plain = first;

  contents->format = "NPZ";
  contents->width = raster->width;
  contents->height = raster->height;
  contents->view_layers = g_new0 (char *, 1);
  contents->views = g_new0 (char *, 1);
  for (guint i = contents->passes->len; i < arrays->len; i++)
    read_lens (contents, arrays->pdata[i]);
  return TRUE;
}

const DwRaster *
dw_contents_array (const DwContents *contents, const DwFilePass *pass)
{
  guint index = 0;

  g_ptr_array_find (contents->passes, pass, &index);
  return &((const DwNpzArray *) contents->source->arrays->pdata[index])->raster;
}

void
dw_contents_array_keys (const DwContents *contents, const DwFilePass *pass,
                        DwSettings *keys)
{
  g_autofree char *file = g_path_get_basename (contents->name);
  const char      *names[] = { pass->name, file };

  /* A point's Z is its depth. */
  if (g_strv_length (pass->channels) == 3 && says (pass->name, POINTS))
    dw_settings_set (keys, "channel", "blue");
  if (pass->storage < DW_STORAGE_HALF)
    return;

  for (size_t i = 0; i < G_N_ELEMENTS (names); i++)
    if (says (names[i], DISPARITY "|" METRIC "|" POINTS))
      {
        dw_settings_set (keys, "encoding",
                         says (names[i], DISPARITY) ? "inverse" : "distance");
        return;
      }
}
