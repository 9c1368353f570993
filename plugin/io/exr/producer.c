/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "io/exr/producer.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/error.h"

/* Blender 4.0, which made AgX the default, as an EXR's Date gives it. */
#define AGX_DATE "2023/11/14"

DwProducer
dw_exr_producer (const DwExr *exr)
{
  static const struct
  {
    const char *start; /* of an attribute's name */
    DwProducer  producer;
  } marks[] = {
    { "arnold/", DW_PRODUCER_ARNOLD },
    { "BlenderMultiChannel", DW_PRODUCER_BLENDER },
    { "cycles.", DW_PRODUCER_BLENDER },
    { "RenderTime", DW_PRODUCER_BLENDER },
    { "rs/", DW_PRODUCER_REDSHIFT },
    { "unreal/", DW_PRODUCER_UNREAL },
    { "vray", DW_PRODUCER_VRAY },
  };
  g_auto (GStrv) names = dw_exr_attribute_names (exr, 0);

  for (size_t i = 0; i < G_N_ELEMENTS (marks); i++)
    for (char **name = names; *name; name++)
      if (g_str_has_prefix (*name, marks[i].start))
        return marks[i].producer;
  return DW_PRODUCER_UNKNOWN;
}

/* NULL if the file names none. */
static const char *
space_text (const DwExr *exr, int part)
{
  static const char *const attributes[] = { "colorInteropID",
                                            "arnold/color_space",
                                            "unreal/colorSpace/destination" };

  for (size_t i = 0; i < G_N_ELEMENTS (attributes); i++)
    {
      const char *own = dw_exr_text (exr, part, attributes[i]);
      const char *text = own ? own : dw_exr_text (exr, 0, attributes[i]);

      if (text && g_utf8_validate (text, -1, NULL) &&
          !g_regex_match_simple ("^(|data|raw|unknown|linear|scene.linear)$",
                                 text, G_REGEX_CASELESS, 0))
        return text;
    }
  return NULL;
}

/* NULL for one that is not linear, or has other primaries. */
static const char *
space_named (const char *text)
{
  static const struct
  {
    const char *pattern, *space;
  } spaces[] = {
    { "^lin_ap1|acescg", "acescg" }, { "^lin_ap0|aces ?2065", "aces2065-1" },
    { "lin.*(2020)", "rec2020" },    { "lin.*p3.?d65|lin.*display.?p3", "p3" },
    { "lin.*(709|srgb)", "srgb" },
  };

  for (size_t i = 0; text && i < G_N_ELEMENTS (spaces); i++)
    if (g_regex_match_simple (spaces[i].pattern, text, G_REGEX_CASELESS, 0))
      return spaces[i].space;
  return NULL;
}

/* Before 5, Blender does not give its version. Cycles lost its Shadow pass on
 * the way to 4. */
static gboolean
is_before_agx (const DwExr *exr)
{
  const DwExrInfo *info = dw_exr_info (exr);
  const char      *date = dw_exr_text (exr, 0, "Date");
  g_auto (GStrv)   names = dw_exr_attribute_names (exr, 0);
  gboolean         is_cycles = FALSE, has_shadow = FALSE;

  for (char **name = names; *name; name++)
    is_cycles |= g_str_has_prefix (*name, "cycles.");
  for (int i = 0; i < info->n_channels; i++)
    has_shadow |= g_str_has_suffix (info->channels[i].name, ".Shadow.R");
  return !dw_exr_text (exr, 0, "Software") &&
         ((is_cycles && has_shadow) || (date && strcmp (date, AGX_DATE) < 0));
}

const char *
dw_exr_usual_view (const DwExr *exr)
{
  const DwProducer producer = dw_exr_producer (exr);
  const char      *space = space_named (space_text (exr, 0));

  if (producer == DW_PRODUCER_BLENDER)
    return is_before_agx (exr) ? "filmic" : "agx";
  if (producer == DW_PRODUCER_REDSHIFT || producer == DW_PRODUCER_UNREAL ||
      (space && g_str_has_prefix (space, "aces")))
    return "aces";
  return "standard";
}

void
dw_exr_color_keys (const DwExr *exr, int part, const char *name,
                   DwSettings *keys, GPtrArray *notes)
{
  const char *text = space_text (exr, part);
  const char *space = space_named (text);

  dw_settings_set (keys, "space", space);
  if (space || dw_exr_info (exr)->has_chromaticities)
    return;

  if (text)
    dw_notes_add (
        notes,
        _ ("“%s” is in the colour space “%s”, and was read as linear sRGB. If "
           "it looks wrong, set color-space or color-transfer."),
        name, text);
  else if (dw_exr_producer (exr) == DW_PRODUCER_REDSHIFT)
    dw_notes_add (notes,
                  _ ("“%s” names no colour space, and was read as linear sRGB. "
                     "Redshift usually renders in ACEScg: if it looks pale, "
                     "add color-space=acescg."),
                  name);
}
