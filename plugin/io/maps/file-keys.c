/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "io/maps/file-keys.h"

#include <glib/gi18n-lib.h>

static const DwChoice layouts[] = {
  { "single", N_ ("One picture") },
  { "depth-right", N_ ("Depth on the right") },
  { "depth-left", N_ ("Depth on the left") },
  { "depth-below", N_ ("Depth below") },
  { "depth-above", N_ ("Depth above") },
  { NULL, NULL },
};

static const DwChoice orientations[] = {
  { "1", "1" }, { "2", "2" }, { "3", "3" }, { "4", "4" },   { "5", "5" },
  { "6", "6" }, { "7", "7" }, { "8", "8" }, { NULL, NULL },
};

const DwParam dw_map_file_params[] = {
  { DW_KEY_LAYOUT, N_ ("Layout"),
    N_ ("Where the depth map is, in a file that also shows its picture"),
    DW_PARAM_CHOICE, offsetof (DwMapKeys, layout), "auto", .choices = layouts },
  { DW_KEY_MAP_ORIENTATION, N_ ("Map orientation"),
    N_ ("The EXIF orientation of maps whose files have none: 1 is upright, 3 "
        "turns them over, 6 to the right and 8 to the left"),
    DW_PARAM_CHOICE, offsetof (DwMapKeys, orientation), "auto",
    .choices = orientations },
  { NULL },
};

gboolean
dw_map_keys_read (const DwSettings *settings, DwMapKeys *keys, GError **error)
{
  if (!dw_params_fill (dw_map_file_params, NULL, settings, NULL, keys, error))
    return FALSE;

  /* Choices count from 0. */
  keys->orientation += keys->orientation != DW_AUTO;
  return TRUE;
}
