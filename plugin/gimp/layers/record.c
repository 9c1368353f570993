/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "gimp/layers/record.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "gimp/adapter/adapter.h"

#define RESULT_PARASITE "depthwright-result"
#define SELECTION_PARASITE "depthwright-selection"
#define VERSION "1"

DwSettings *
dw_record_read (int image, int layer)
{
  g_autofree char *text = dw_gimp_get_parasite (image, layer, RESULT_PARASITE);

  if (!text)
    return NULL;

  DwSettings *record = dw_settings_parse (text, NULL);

  return record ? record : dw_settings_new ();
}

void
dw_record_write (int image, int layer, const DwSettings *record)
{
  g_autofree char *text = dw_settings_to_string (record);

  dw_gimp_set_parasite (image, layer, RESULT_PARASITE, text);
}

DwSettings *
dw_record_new (const DwEffect *effect, const DwSettings *settings,
               const char *picture, DwBlend blend)
{
  static const char *const blends[] = {
    [DW_BLEND_ADDITION] = "addition",
    [DW_BLEND_MULTIPLY] = "multiply",
    [DW_BLEND_REPLACE] = "replace",
  };
  DwSettings *record = dw_settings_new ();

  dw_settings_set (record, "version", VERSION);
  dw_settings_set (record, "effect", effect->name);
  dw_settings_set_nested (record, "settings", settings);
  dw_settings_set (record, "picture", picture);
  dw_settings_set (record, "blend", blends[blend]);
  return record;
}

void
dw_record_write_frame (int image, int layer, int frame, const char *label,
                       const char *name)
{
  g_autoptr (DwSettings) record = dw_settings_new ();
  g_autofree char       *number = g_strdup_printf ("%d", frame);

  dw_settings_set (record, "version", VERSION);
  dw_settings_set (record, "frame", number);
  dw_settings_set (record, "label", label);
  dw_settings_set (record, "name", name);
  dw_record_write (image, layer, record);
}

gboolean
dw_record_is_split (const DwSettings *record)
{
  return dw_settings_get (record, "split") != NULL;
}

gboolean
dw_record_is_frame (const DwSettings *record)
{
  return dw_settings_get (record, "frame") != NULL;
}

int
dw_record_frame (const DwSettings *record)
{
  double frame = 0.0;

  dw_settings_get_numbers (record, "frame", &frame, 1);
  return (int) CLAMP (frame, 0, G_MAXINT);
}

/* The result's key, and the part's. */
static const char *const part_keys[][2] = {
  [DW_PART_DEPTH] = { "depth", "depth-of" },
  [DW_PART_PAPER] = { "paper", "paper-of" },
};

void
dw_record_write_part (int image, int layer, DwPart part, DwSettings *record)
{
  g_autofree char *id = g_uuid_string_random ();
  g_autofree char *text =
      g_strdup_printf ("version=" VERSION " %s=%s", part_keys[part][1], id);

  dw_gimp_set_parasite (image, layer, RESULT_PARASITE, text);
  dw_settings_set (record, part_keys[part][0], id);
}

gboolean
dw_record_is_depth (const DwSettings *record)
{
  return dw_settings_get (record, "depth-of") != NULL;
}

gboolean
dw_record_is_part_of (const DwSettings *record, DwPart part,
                      const DwSettings *result)
{
  const char *id = dw_settings_get (record, part_keys[part][1]);

  return id &&
         g_strcmp0 (id, dw_settings_get (result, part_keys[part][0])) == 0;
}

void
dw_record_write_hand_work (int image, int layer)
{
  dw_gimp_set_parasite (image, layer, RESULT_PARASITE,
                        "version=" VERSION " hand-work=yes");
}

gboolean
dw_record_is_hand_work (const DwSettings *record)
{
  return dw_settings_get (record, "hand-work") != NULL;
}

void
dw_record_write_look (int image, int group, const DwSettings *settings,
                      const DwSettings *result)
{
  g_autoptr (DwSettings) record = dw_settings_new ();
  g_autoptr (DwSettings) look = dw_settings_copy (settings);
  g_autoptr (DwSettings) step = dw_settings_get_nested (result, "settings");

  /* A selection has become a channel by now. */
  if (dw_settings_get (look, "matte-layer"))
    dw_settings_set (look, "matte-layer",
                     dw_settings_get (step, "matte-layer"));
  dw_settings_set (record, "version", VERSION);
  dw_settings_set_nested (record, "look", look);
  dw_settings_set (record, "picture", dw_settings_get (result, "picture"));
  dw_record_write (image, group, record);
}

gboolean
dw_record_is_look (const DwSettings *record)
{
  return dw_settings_get (record, "look") != NULL;
}

gboolean
dw_record_is_result (const DwSettings *record)
{
  return record && !dw_record_is_frame (record) &&
         !dw_record_is_depth (record) &&
         !dw_settings_get (record, "paper-of") &&
         !dw_record_is_hand_work (record) && !dw_record_is_look (record);
}

gboolean
dw_record_is_of (const DwSettings *record, const DwEffect *effect)
{
  return g_strcmp0 (dw_settings_get (record, "effect"), effect->name) == 0;
}

gboolean
dw_record_is_view (const DwSettings *record)
{
  return dw_record_is_of (record, &dw_view_effect);
}

DwSettings *
dw_record_settings (const DwSettings *record, const char *name,
                    const DwEffect **effect, GError **error)
{
  const char            *effect_name = dw_settings_get (record, "effect");
  const char            *pairs = dw_settings_get (record, "settings");
  g_autoptr (DwSettings) settings = dw_settings_parse (pairs, NULL);
  DwNeeds                needs;

  *effect = effect_name ? dw_effect_find (effect_name) : NULL;
  if (g_strcmp0 (dw_settings_get (record, "version"), VERSION) == 0 &&
      *effect && pairs && settings &&
      dw_effect_check (*effect, settings, &needs, NULL))
    return g_steal_pointer (&settings);

  return dw_fail_null (
      error, DW_ERROR_SETTING,
      _ ("The settings that “%s” remembers are damaged, or from a "
         "newer version of Depthwright. Delete the layer, and run its "
         "effect again."),
      name);
}

/* A name can change, and a tattoo does not outlast copying the image. */
void
dw_record_keep_selection (DwSettings *record, int image, const char *name)
{
  g_autofree char *id = g_uuid_string_random ();
  g_autofree char *text = g_strconcat ("version=" VERSION " id=", id, NULL);
  g_autofree char *label = g_strdup_printf (_ ("Selection of %s"), name);

  dw_gimp_set_parasite (image, dw_gimp_selection_keep (image, label),
                        SELECTION_PARASITE, text);
  dw_settings_set (record, "selection", id);
}

int
dw_record_find_selection (const DwSettings *record, int image)
{
  const char     *id = dw_settings_get (record, "selection");
  int             count = 0;
  g_autofree int *channels = id ? dw_gimp_list_channels (image, &count) : NULL;

  for (int i = count - 1; i >= 0; i--)
    {
      g_autofree char *text =
          dw_gimp_get_parasite (image, channels[i], SELECTION_PARASITE);
      g_autoptr (DwSettings) mark = dw_settings_parse (text, NULL);

      if (g_strcmp0 (dw_settings_get (mark, "id"), id) == 0)
        return channels[i];
    }
  return DW_NO_ITEM;
}
