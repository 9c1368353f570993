/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "gimp/results/sketch.h"

/* The root of the summed squares of all pixels' differences, in linear light:
 * what one pixel of middle grey does if it changes by six codes. */
#define ROUNDING 0.02

/* Each of a hash's lowest bits is the sign of one channel in one sum. */
static guint32
signs_at (double x, double y, int picture)
{
  guint32 hash = (guint32) (int) floor (x) * 0x9e3779b1u +
                 (guint32) (int) floor (y) * 0x85ebca77u + (guint32) picture;

  hash = (hash ^ hash >> 16) * 0x7feb352du;
  hash = (hash ^ hash >> 15) * 0x846ca68bu;
  return hash ^ hash >> 16;
}

static float
with_sign (float number, guint32 signs, int bit)
{
  return number * (float) ((int) (signs >> bit & 1) * 2 - 1);
}

void
dw_sketch_add (DwSketch *sketch, const DwTree *tree, const DwBand *band)
{
  const GeglMatrix3 to_frame = dw_matrix_inverse (tree->frame.change.matrix);
  const double     *across = to_frame.coeff[0], *down = to_frame.coeff[1];
  const DwColor    *pixel = band->pixels;
  DwSketch          own = *sketch;

  for (int y = band->area.y; y < band->area.y + band->area.height; y++)
    for (int x = band->area.x; x < band->area.x + band->area.width;
         x++, pixel++)
      {
        if (!(pixel->a > 0.0f))
          continue;

        const guint32 signs = signs_at (
            across[0] * (x + 0.5) + across[1] * (y + 0.5) + across[2],
            down[0] * (x + 0.5) + down[1] * (y + 0.5) + down[2], band->picture);

        for (int i = 0; i < DW_SKETCH_SIZE; i++)
          own.sums[i] += pixel->a * (with_sign (pixel->r, signs, 4 * i) +
                                     with_sign (pixel->g, signs, 4 * i + 1) +
                                     with_sign (pixel->b, signs, 4 * i + 2) +
                                     with_sign (1.0f, signs, 4 * i + 3));
      }
  *sketch = own;
}

void
dw_sketch_write (const DwSketch *sketch, DwSettings *record)
{
  float numbers[DW_SKETCH_SIZE];

  for (int i = 0; i < DW_SKETCH_SIZE; i++)
    numbers[i] = (float) sketch->sums[i];
  dw_settings_set_numbers (record, "sketch", numbers, DW_SKETCH_SIZE);
}

gboolean
dw_sketches_agree (const DwSettings *one, const DwSettings *other)
{
  DwSketch a, b;
  gboolean agree =
      dw_settings_get_numbers (one, "sketch", a.sums, DW_SKETCH_SIZE) &&
      dw_settings_get_numbers (other, "sketch", b.sums, DW_SKETCH_SIZE);

  for (int i = 0; agree && i < DW_SKETCH_SIZE; i++)
    agree = fabs (a.sums[i] - b.sums[i]) < ROUNDING;
  return agree;
}
