/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The few pixels of a picture that matting works on, row by row. */
#pragma once

#include "core/scene/scene.h"
#include "decode/border/cells.h"

enum
{
  DW_NEAR_SIDE,
  DW_FAR_SIDE,
  DW_N_SIDES,
};

typedef struct
{
  int    x;
  DwVec3 color; /* linear, from 0 to 1 */
  float  coverage;

  /* What each side looks like here, and how well that is known. */
  DwVec3 sides[DW_N_SIDES];
  float  weights[DW_N_SIDES];
} DwBandPixel;

typedef struct
{
  int          width, height;
  size_t      *rows; /* each one's first pixel, and one more for the end */
  DwBandPixel *pixels;
} DwMattingBand;

/* Takes the pixels of the scene, reduced `zoom` times, that lie in a chosen
 * square. There is a flag for each square of `side` of those pixels. Each side
 * starts with the pixel's colour, and all else is 0. */
gboolean dw_matting_band_init (DwMattingBand *band, const DwScene *scene,
                               int zoom, const guint8 *chosen, int side,
                               DwJob *job, GError **error);
void     dw_matting_band_clear (DwMattingBand *band);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DwMattingBand, dw_matting_band_clear)

/* Writes the pixels' coverage to cells of the band's size. */
void dw_matting_band_store (const DwMattingBand *band, DwCells *coverage);

static inline DwBandPixel *
dw_matting_row (const DwMattingBand *band, int y)
{
  return band->pixels + band->rows[y];
}

/* Makes a coverage 0 or 1 within `margin` of those, with no jump. */
static inline float
dw_coverage_settle (float coverage, float margin)
{
  const float lesser = dw_min (coverage, 1.0f - coverage);
  const float settled =
      dw_clamp (2.0f * (lesser - margin), 0.0f, dw_max (lesser, 0.0f));

  return coverage < 0.5f ? settled : 1.0f - settled;
}
