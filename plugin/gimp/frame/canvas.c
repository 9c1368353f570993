/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "gimp/frame/canvas.h"

/* In pixels. An XCF keeps a path's points as 32-bit floats. */
#define ROUNDING 0.02

/* In pixels. No run of crops and scalings takes a ruler's side beyond these. */
#define SHORTEST 1e-3
#define LONGEST 1e8

DwCanvas
dw_canvas_new (int width, int height)
{
  return (DwCanvas){ { { { width, 0, 0 }, { 0, height, 0 }, { 0, 0, 1 } } },
                     width,
                     height };
}

DwCanvas
dw_canvas_part (const DwCanvas *canvas, GeglRectangle area)
{
  DwCanvas part = { canvas->ruler, area.width, area.height };

  part.ruler.coeff[0][2] -= area.x;
  part.ruler.coeff[1][2] -= area.y;
  return part;
}

static double
snap (double value, double reach)
{
  return fabs (value - round (value)) < reach ? round (value) : value;
}

DwCanvasChange
dw_canvas_change (const DwCanvas *old, const DwCanvas *now)
{
  GeglMatrix3 matrix =
      dw_matrix_after (now->ruler, dw_matrix_inverse (old->ruler));

  for (int row = 0; row < 2; row++)
    {
      double *numbers = matrix.coeff[row];

      for (int i = 0; i < 2; i++)
        if (fabs (fabs (numbers[i]) - 1.0) < 0.5)
          numbers[i] =
              snap (numbers[i], ROUNDING / MAX (old->width, old->height));
      numbers[2] = snap (numbers[2], ROUNDING);
    }
  return (DwCanvasChange){ matrix, old->width, old->height, now->width,
                           now->height };
}

DwBox
dw_change_box (const DwCanvasChange *change)
{
  return dw_box_map (&change->matrix,
                     (DwBox){ 0, 0, change->old_width, change->old_height });
}

gboolean
dw_change_resamples (const DwCanvasChange *change)
{
  for (int row = 0; row < 2; row++)
    {
      const double *numbers = change->matrix.coeff[row];

      if (fabs (numbers[0] + numbers[1]) != 1.0 ||
          numbers[2] != round (numbers[2]))
        return TRUE;
    }
  return FALSE;
}

gboolean
dw_change_is_none (const DwCanvasChange *change)
{
  return change->width == change->old_width &&
         change->height == change->old_height &&
         !dw_change_resamples (change) &&
         gegl_matrix3_is_identity (&change->matrix);
}

gboolean
dw_canvas_is_valid (const DwCanvas *canvas)
{
  const gboolean swaps = dw_turn_of (&canvas->ruler).swaps;

  for (int row = 0; row < 2; row++)
    {
      const double *numbers = canvas->ruler.coeff[row];
      const double  side = fabs (numbers[row != swaps]);

      if (!(side > SHORTEST && side < LONGEST && numbers[row == swaps] == 0.0 &&
            fabs (numbers[2]) < LONGEST))
        return FALSE;
    }
  return canvas->width > 0 && canvas->height > 0;
}

gboolean
dw_canvas_read (const DwSettings *from, const char *key, DwCanvas *canvas)
{
  double n[8];

  if (!dw_settings_get_numbers (from, key, n, G_N_ELEMENTS (n)))
    return FALSE;

  const DwCanvas read = {
    { { { n[2], n[3], n[4] }, { n[5], n[6], n[7] }, { 0, 0, 1 } } },
    (int) CLAMP (n[0], 0, LONGEST),
    (int) CLAMP (n[1], 0, LONGEST),
  };

  if (dw_canvas_is_valid (&read))
    *canvas = read;
  return dw_canvas_is_valid (&read);
}

void
dw_canvas_write (DwSettings *to, const char *key, const DwCanvas *canvas)
{
  float numbers[8] = { (float) canvas->width, (float) canvas->height };

  for (int i = 0; i < 6; i++)
    numbers[2 + i] = (float) canvas->ruler.coeff[i / 3][i % 3];
  dw_settings_set_numbers (to, key, numbers, G_N_ELEMENTS (numbers));
}
