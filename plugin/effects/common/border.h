/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Separates the two colours that a pixel on a photo's border mixes. They come
 * from the picture as it is now, so results that lie on it count. */
#pragma once

#include "core/scene/scene.h"

typedef struct
{
  DwColor near, far;

  /* The farther surface as it probably is. `far` has the noise and clipping of
   * a pixel that hardly shows it. */
  DwColor behind;
} DwBorderColors;

/* For a pixel of dw_scene_border_at. Mixed by its coverage, the colours give
 * the pixel's own, and both have its alpha. */
DwBorderColors dw_border_colors (const DwScene *scene, int x, int y);
