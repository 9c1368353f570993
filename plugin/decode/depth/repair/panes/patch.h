/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Fitting one cell's patch to samples of a pane. */
#pragma once

#include "decode/depth/repair/panes/panes.h"

/* A patch is fitted to its cell and the eight round it. */
#define DW_PATCH_WINDOW (3 * DW_PANE_CELL)

typedef struct
{
  float x, y, level; /* the window runs from −1 to 1 */
} DwPaneSample;

typedef struct
{
  DwPaneSample items[DW_PATCH_WINDOW * DW_PATCH_WINDOW];
  int          count;
} DwPaneSamples;

static inline float
dw_patch_level (const DwPatch *patch, float x, float y)
{
  const float *t = patch->terms;

  return t[0] + x * (t[1] + x * t[3] + y * t[4]) + y * (t[2] + y * t[5]);
}

static inline float
dw_level_step (const DwScene *scene, float level)
{
  return dw_scene_depth_step (scene, 1.0f / level) * level * level;
}

/* Starts from nothing. FALSE if the samples lie on no smooth surface. */
gboolean dw_patch_seed (const DwScene *scene, const DwPaneSamples *samples,
                        DwPatch *patch);

/* Starts from a patch that is nearly right. */
void dw_patch_refit (const DwScene *scene, const DwPaneSamples *samples,
                     DwPatch *patch);
