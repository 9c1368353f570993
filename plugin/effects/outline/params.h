/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The outline's state, its keys and its presets. */
#pragma once

#include "effects/outline/paint/strokes.h"
#include "effects/outline/wires/wires.h"

typedef struct
{
  DwLineRules rules;
  DwPen       pen;
  gboolean    separate_kinds;
  gboolean    makes_paths;   /* the index of `output` */
  gboolean    plain_vectors; /* the index of `vector-strokes` */

  DwWires    wires;
  DwCracks   cracks;
  GArray    *lines; /* DwLine */
  DwStrokes  strokes;
  GPtrArray *notes;
  DwScene   *occluders; /* NULL unless the lines are painted at another size */

  /* With `separate_kinds`: those that are switched on, and their labels. */
  DwLineKind  part_kinds[DW_N_LINE_KINDS];
  const char *parts[DW_N_LINE_KINDS];
} DwOutline;

extern const DwParam  dw_outline_params[];
extern const DwPreset dw_outline_presets[];
extern const char     dw_outline_first_use[];
