/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/outline/vector/stencil.h"

#include "core/memory.h"

#define RAY_STEP 0.5f /* pixels */

/* Pixels at each end of a ray that are not tested, since a fitted curve is not
 * quite the painted one. Ink that is cut also ends that much short, and so
 * under the nearer object's own line. */
#define LEEWAY 0.85f

typedef struct
{
  const DwStencil *stencil;
  const DwStrokes *strokes;
} Painting;

static void
paint_rows (int start, int end, gpointer data)
{
  const Painting *painting = data;
  DwBand band = { { 0, start, painting->stencil->width, end - start } };
  g_autofree DwColor *pixels = band.pixels =
      g_new (DwColor, dw_band_size (&band));
  guint8 *inked = painting->stencil->inked + (size_t) start * band.area.width;

  dw_strokes_paint (painting->strokes, DW_LINE_NONE, &band);
  for (size_t i = 0; i < dw_band_size (&band); i++)
    inked[i] = pixels[i].a > 0.0f;
}

gboolean
dw_stencil_paint (DwStencil *stencil, const DwStrokes *strokes, DwJob *job,
                  GError **error)
{
  const DwScene *scene = strokes->painter.scene;
  DwStrokes      bare = *strokes;

  bare.painter.pen.style = (DwInkStyle){ .color.a = 1.0f, .intensity = 1.0f };
  *stencil = (DwStencil){ scene->width, scene->height, strokes->painter.zoom,
                          dw_alloc (dw_scene_size (scene), 1, error) };
  return stencil->inked &&
         dw_parallel_for (job, scene->height, DW_BAND_ROWS, paint_rows,
                          &(Painting){ stencil, &bare }, error);
}

static gboolean
is_bare (const DwStencil *stencil, DwPoint at)
{
  const float x = at.x * stencil->zoom, y = at.y * stencil->zoom;

  return x >= 0.0f && x < (float) stencil->width && y >= 0.0f &&
         y < (float) stencil->height &&
         !stencil->inked[(size_t) y * stencil->width + (size_t) x];
}

float
dw_stencil_clip (const DwStencil *stencil, DwPoint from, DwPoint way,
                 float reach)
{
  const float pixel = dw_max (1.0f, 1.0f / stencil->zoom);
  const float step = RAY_STEP * pixel, leeway = LEEWAY * pixel;

  for (int i = 0; (float) i * step <= reach - 2.0f * leeway; i++)
    if (is_bare (stencil, dw_step (from, way, leeway + (float) i * step)))
      return (float) i * step;
  return reach;
}
