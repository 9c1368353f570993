/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/light.h"

#include "core/memory.h"

typedef struct
{
  const DwLightStage *stage;
  DwBand              band;
  const DwColor      *paint;
} Work;

/* `a` and `share` of `b`, with the alpha of `a`. */
static inline DwColor
plus (DwColor a, DwColor b, float share)
{
  return (DwColor){ a.r + b.r * share, a.g + b.g * share, a.b + b.b * share,
                    a.a };
}

/* How much of a picture's pixel is the render's. */
static inline float
render_share (DwColor light, DwColor picture)
{
  return picture.a > 0.0f ? dw_sat (light.a / picture.a) : 0.0f;
}

/* The paint, and for added light the render too: lamps shine on both. */
static void
separate_rows (int start, int end, gpointer data)
{
  const Work    *work = data;
  const DwScene *scene = work->stage->shown;
  const size_t   first = dw_scene_index (scene, 0, start);
  const size_t   last = dw_scene_index (scene, 0, end);
  const float    unit = dw_view_transform_unit (scene->view);
  DwColor       *out = work->band.pixels;

  dw_view_transform_apply (scene->view, scene->light + first, out + first,
                           last - first);
  for (size_t i = first; i < last; i++)
    {
      const float share = render_share (scene->light[i], scene->color[i]);

      out[i] = plus (scene->color[i], out[i], -share);
      if (work->stage->use == DW_LIGHT_ADDED)
        out[i] = plus (plus ((DwColor){ .a = out[i].a }, out[i], unit),
                       scene->light[i], share);
    }
}

gboolean
dw_light_stage_init (DwLightStage *stage, DwScene *shown, DwLightUse use,
                     DwJob *job, GError **error)
{
  if (use == DW_LIGHT_UNUSED || !shown->light)
    return TRUE;

  *stage = (DwLightStage){ use, shown, dw_scene_derive (shown) };
  dw_scene_use_light_as_color (stage->lit);
  if (!shown->is_painted)
    return TRUE;

  DwColor *pixels = dw_alloc (dw_scene_size (shown), sizeof *pixels, error);

  if (!pixels)
    return FALSE;
  if (use != DW_LIGHT_ADDED)
    stage->paint = dw_scene_derive (shown);
  dw_scene_take_color (stage->paint ? stage->paint : stage->lit, pixels);
  if (!stage->paint)
    dw_scene_use_color_as_light (stage->lit);
  return dw_parallel_for (job, shown->height, DW_BAND_ROWS, separate_rows,
                          &(Work){ stage, { .pixels = pixels } }, error);
}

void
dw_light_stage_clear (DwLightStage *stage)
{
  g_clear_pointer (&stage->lit, dw_scene_unref);
  g_clear_pointer (&stage->paint, dw_scene_unref);
}

/* What the light adds to the view of what was there. */
static void
show_added (const void *state, const DwScene *lit, int x, int y, int count,
            DwColor *pixels)
{
  const DwColor *below = lit->color + dw_scene_index (lit, x, y);
  DwColor        before[DW_SPAN], after[DW_SPAN];

  for (int i = 0; i < count; i++)
    after[i] = plus (below[i], pixels[i], pixels[i].a);
  dw_view_transform_apply (lit->view, below, before, count);
  dw_view_transform_apply (lit->view, after, after, count);
  for (int i = 0; i < count; i++)
    if (pixels[i].a > 0.0f)
      pixels[i] = plus ((DwColor){ .a = pixels[i].a },
                        plus (after[i], before[i], -1.0f), 1.0f / pixels[i].a);
}

static void
finish_rows (int start, int end, gpointer data)
{
  const Work    *work = data;
  const DwScene *lit = work->stage->lit;
  DwBand         rows = work->band;
  const size_t   first = (size_t) start * rows.area.width;

  rows.area.y += start;
  rows.area.height = end - start;
  rows.pixels += first;
  if (work->stage->use == DW_LIGHT_ADDED)
    {
      dw_band_fill (&rows, lit, show_added, NULL);
      return;
    }

  dw_view_transform_apply (lit->view, rows.pixels, rows.pixels,
                           dw_band_size (&rows));
  for (size_t i = 0; work->paint && i < dw_band_size (&rows); i++)
    rows.pixels[i] =
        plus (work->paint[first + i], rows.pixels[i],
              render_share (rows.pixels[i], work->paint[first + i]));
}

gboolean
dw_light_stage_finish (const DwLightStage *stage, const DwBand *band,
                       const DwColor *paint, DwJob *job, GError **error)
{
  return dw_parallel_for (job, band->area.height, DW_BAND_ROWS, finish_rows,
                          &(Work){ stage, *band, paint }, error);
}
