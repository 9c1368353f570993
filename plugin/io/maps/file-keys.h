/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The keys that say how a map lies in its file. */
#pragma once

#include "core/settings/param.h"

#define DW_KEY_LAYOUT "layout"
#define DW_KEY_MAP_ORIENTATION "map-orientation"

/* Where the map is. */
typedef enum
{
  DW_LAYOUT_SINGLE,
  DW_LAYOUT_RIGHT,
  DW_LAYOUT_LEFT,
  DW_LAYOUT_BELOW,
  DW_LAYOUT_ABOVE,
} DwLayout;

/* DW_AUTO where nothing is said. */
typedef struct
{
  int layout;      /* DwLayout */
  int orientation; /* EXIF's 1 to 8 */
} DwMapKeys;

extern const DwParam dw_map_file_params[];

gboolean dw_map_keys_read (const DwSettings *settings, DwMapKeys *keys,
                           GError **error);
