/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "gimp/layers/resample.h"

typedef struct
{
  GeglBuffer          *colors;
  const GeglMatrix3   *to_pass;
  GeglSamplerType      method;
  const DwBand        *band;
  const GeglRectangle *area;
} Sampling;

static void
sample_rows (int start, int end, gpointer data)
{
  const Sampling      *work = data;
  const GeglMatrix3    matrix = *work->to_pass;
  const GeglRectangle *area = work->area;
  GeglBufferMatrix2    pace = { { { matrix.coeff[0][0], matrix.coeff[0][1] },
                                  { matrix.coeff[1][0], matrix.coeff[1][1] } } };
  GeglSampler         *sampler = gegl_buffer_sampler_new (
              work->colors, babl_format ("RGBA float"), work->method);

  for (int y = area->y + start; y < area->y + end; y++)
    for (int x = area->x; x < area->x + area->width; x++)
      {
        double column = x + 0.5, row = y + 0.5;

        gegl_matrix3_transform_point (&matrix, &column, &row);
        gegl_sampler_get (sampler, column, row, &pace,
                          dw_band_pixel_at (work->band, x, y),
                          GEGL_ABYSS_CLAMP);
      }
  g_object_unref (sampler);
}

void
dw_resample_colors (const DwPass *pass, const GeglRectangle *source,
                    const GeglMatrix3 *to_pass, GeglSamplerType method,
                    const DwBand *band, const GeglRectangle *area)
{
  const GeglRectangle    all = { 0, 0, pass->width, pass->height };
  g_autoptr (GeglBuffer) colors = gegl_buffer_linear_new_from_data (
      pass->pixels, babl_format ("RGBA float"), &all, GEGL_AUTO_ROWSTRIDE, NULL,
      NULL);
  Sampling work = { colors, to_pass, method, band, area ? area : &band->area };

  gegl_buffer_set_abyss (colors, source ? source : &all);
  dw_parallel_for (NULL, work.area->height, DW_BAND_ROWS, sample_rows, &work,
                   NULL);
}
