/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The paper under a result. It ends with the scene's window. */
#include "config.h"

#include "core/vector.h"
#include "effects/render.h"

#include "core/scene/laying.h"
#include "effects/common/colors.h"

typedef struct
{
  const DwRender *render;
  const DwBand   *band;
  GeglRectangle   area;
} Papering;

static void
add_to_rows (int start, int end, gpointer data)
{
  const Papering     *work = data;
  const GeglRectangle area = work->area;
  const DwColor       paper = work->render->product.paper;
  const guint8       *shape = work->render->product.paper_shape;

  for (int y = area.y + start; y < area.y + end; y++)
    {
      const size_t first = dw_scene_index (work->render->scene, area.x, y);
      DwColor     *pixels = dw_band_pixel_at (work->band, area.x, y);

      for (int i = 0; i < area.width; i++)
        {
          const float share = shape ? (float) shape[first + i] / 255.0f : 1.0f;

          if (pixels[i].a == 0.0f && share == 1.0f && paper.a == 1.0f)
            dw_quad_store (&pixels[i], dw_quad_load (&paper));
          else if (share > 0.0f)
            pixels[i] = dw_color_over (pixels[i],
                                       dw_with_alpha (paper, paper.a * share));
        }
    }
}

void
dw_render_add_paper (const DwRender *render, const DwBand *band)
{
  Papering work = { render, band, dw_scene_lay (render->scene).window };

  if (render->product.paper.a > 0.0f &&
      gegl_rectangle_intersect (&work.area, &work.area, &band->area))
    dw_parallel_for (NULL, work.area.height, DW_BAND_ROWS, add_to_rows, &work,
                     NULL);
}
