/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What all that look for marks on a surface ask of it. */
#pragma once

#include "effects/outline/find/cracks.h"

/* Pixel sizes are given for a frame of this height. */
#define DW_MARKS_HEIGHT 720.0f

/* How many times larger they are here. The pixels themselves set a floor. */
static inline float
dw_marks_scale (const DwScene *scene)
{
  return dw_clamp (dw_scene_frame_height (scene) / DW_MARKS_HEIGHT, 1.0f, 8.0f);
}

/* Whether a pixel shows a surface's own paint: no sky and no wire. */
static inline gboolean
dw_shows_paint (const DwCracks *cracks, size_t pixel)
{
  return !dw_is_sky (cracks->scene->depth[pixel]) &&
         !(cracks->is_wire && cracks->is_wire[pixel]);
}

/* Whether a line or an undrawn step runs along a crack. */
static inline gboolean
dw_crack_is_taken (const DwCracks *cracks, DwCrack crack)
{
  return (dw_crack_bits (cracks, crack) & (DW_CRACK_KIND | DW_CRACK_STEP)) != 0;
}
