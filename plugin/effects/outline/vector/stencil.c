/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/outline/vector/stencil.h"

#include "core/memory.h"

#define RAY_STEP 0.5f /* pixels */

/* Pixels at each end of a ray that are not tested, since a fitted curve is not
 * quite the painted one. Ink that is cut also ends that much short, and so
 * under the nearer object's own line. */
#define LEEWAY 0.75f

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
dw_stencil_paint (DwStencil *stencil, const GArray *lines,
                  const DwCracks *cracks, const DwPen *pen, DwJob *job,
                  GError **error)
{
  const DwScene *scene = cracks->scene;
  DwStrokes      strokes = { *cracks, *pen };

  strokes.pen.antialias = TRUE;
  strokes.pen.bilevel = FALSE;
  strokes.pen.style = (DwInkStyle){ .color.a = 1.0f, .intensity = 1.0f };
  *stencil = (DwStencil){ scene->width, scene->height,
                          dw_alloc (dw_scene_size (scene), 1, error) };

  const gboolean is_done =
      stencil->inked && dw_strokes_build (&strokes, lines, job, error) &&
      dw_parallel_for (job, scene->height, DW_BAND_ROWS, paint_rows,
                       &(Painting){ stencil, &strokes }, error);

  dw_strokes_clear (&strokes);
  return is_done;
}

static gboolean
is_bare (const DwStencil *stencil, DwPoint at)
{
  return at.x >= 0.0f && at.x < (float) stencil->width && at.y >= 0.0f &&
         at.y < (float) stencil->height &&
         !stencil->inked[(size_t) at.y * stencil->width + (size_t) at.x];
}

float
dw_stencil_clip (const DwStencil *stencil, DwPoint from, DwPoint way,
                 float reach)
{
  for (int i = 0; (float) i * RAY_STEP <= reach - 2.0f * LEEWAY; i++)
    if (is_bare (stencil, dw_step (from, way, LEEWAY + (float) i * RAY_STEP)))
      return (float) i * RAY_STEP;
  return reach;
}
