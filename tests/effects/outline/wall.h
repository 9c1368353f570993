/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A flat wall with paint on it. */
#pragma once

#include "effects/outline/ink.h"

#define WALL_SIDE 96
#define WALL_SAMPLES 4 /* along a pixel's side */

/* The light at a place, in pixel coordinates. */
typedef DwColor (*Paint) (double x, double y);

static inline DwColor
wall_grey (double light)
{
  return (DwColor){ (float) light, (float) light, (float) light, 1 };
}

static inline void
wall_pixel (int x, int y, float *pixel, gconstpointer paint)
{
  const int count = WALL_SAMPLES * WALL_SAMPLES;

  pixel[0] = pixel[1] = pixel[2] = 0;
  pixel[3] = 1;
  for (int i = 0; i < WALL_SAMPLES; i++)
    for (int j = 0; j < WALL_SAMPLES; j++)
      {
        const DwColor color = (*(const Paint *) paint) (
            x + (i + 0.5) / WALL_SAMPLES, y + (j + 0.5) / WALL_SAMPLES);

        pixel[0] += color.r / (float) count;
        pixel[1] += color.g / (float) count;
        pixel[2] += color.b / (float) count;
      }
}

/* An anti-aliased pass. */
static inline DwPass *
wall_pass (Paint paint)
{
  return dw_test_pass ("paint", WALL_SIDE, WALL_SIDE, 4, wall_pixel, &paint);
}

/* Its depth, with a disc before it or none, and one painted pass. */
static inline DwTestPasses
wall_with (const Disc *disc, DwRole role, Paint paint)
{
  DwTestPasses passes = ink_discs (WALL_SIDE, disc, disc != NULL, 10, 1);

  passes.role[role] = wall_pass (paint);
  return passes;
}
