/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/defocus/coc-map.h"

#include <string.h>

#include "core/memory.h"
#include "core/vector.h"
#include "effects/common/border.h"
#include "effects/defocus/ramps.h"

#define STRIP_WIDTH 256 /* columns that one thread walks down */
#define RUN 32          /* pixels that are tested at once */

/* A step this share of the gap to the hidden surface is another object. */
#define NEW_OBJECT 0.25f

/* About √2: a slanted edge is that much farther along a row or column. */
#define SLANT 1.4f

/* From one pixel left of the map to one pixel right of it. */
static void
read_radii (const DwCocMap *coc, int y, float *restrict radii)
{
  const GeglRectangle area = coc->area;
  const DwLens        lens = coc->blur->lens;
  const float        *depth =
      coc->scene->depth + dw_scene_clamped_index (coc->scene, area.x, y);

  for (int x = 0; x < area.width; x++)
    radii[x + 1] = dw_lens_radius (&lens, depth[x]);
  radii[0] = dw_lens_radius_at (&lens, coc->scene, area.x - 1, y);
  radii[area.width + 1] =
      dw_lens_radius_at (&lens, coc->scene, area.x + area.width, y);
}

static void
snap_row (const DwCocMap *coc, int y, const float *above, const float *here,
          const float *below, float *radii)
{
  const GeglRectangle area = coc->area;
  const DwLens       *lens = &coc->blur->lens;

  for (int x = 0; x < area.width; x++)
    {
      const float across =
          dw_minmod (here[x] - here[x - 1], here[x + 1] - here[x]);
      const float down = dw_minmod (here[x] - above[x], below[x] - here[x]);

      if (dw_max (fabsf (across), fabsf (down)) < DW_RAMP_SLOPE)
        continue;
      radii[x] = fabsf (across) > fabsf (down)
                     ? dw_ramp_snap (lens, coc->scene, area.x + x, y,
                                     across > 0 ? 1 : -1, 0)
                     : dw_ramp_snap (lens, coc->scene, area.x + x, y, 0,
                                     down > 0 ? 1 : -1);
    }
}

static void
follow_border (const DwCocMap *coc, int y, size_t first)
{
  const DwLens *lens = &coc->blur->lens;
  const size_t  row = dw_scene_index (coc->scene, coc->area.x, y);

  for (int x = 0; x < coc->area.width; x++)
    {
      const DwBorderPixel *border = dw_scene_border_at (coc->scene, row + x);

      if (!border)
        continue;

      const gboolean is_split = dw_blur_splits (coc->blur, border);

      coc->radius[first + x] =
          dw_mix (dw_lens_radius (lens, border->far_depth),
                  dw_lens_radius (lens, border->near_depth),
                  is_split ? 0.0f : border->coverage);
      if (is_split)
        coc->far_colors[first + x] =
            dw_border_colors (coc->scene, coc->area.x + x, y).behind;
    }
}

/* Leads the surface at `from` in behind the nearer pixels that follow it, as
 * far as the lens can see, and over `room` pixels at most. */
static void
pass_behind (const DwCocMap *coc, size_t from, ptrdiff_t pace, int room,
             int side)
{
  const float *radius = coc->radius + from;
  DwBehind    *behind = coc->behind + from;
  const float  sight = coc->sight;

  for (int distance = 1; distance <= room; distance++)
    {
      const ptrdiff_t at = distance * pace;
      const float     gap = radius[0] - radius[at];
      const float     step = radius[at - pace] - radius[at];

      if (gap < DW_BLUR_STEP || distance > sight * gap + 1.0f ||
          (distance > 2 && step > dw_max (NEW_OBJECT * gap, DW_BLUR_STEP)))
        return;
      behind[at].distance[side] = MAX (behind[at].distance[side], distance);
    }
}

/* Whether look_for_edge would find any at so many pixels of a row. */
static inline gboolean
has_step (const DwCocMap *coc, size_t at, ptrdiff_t pace, int count)
{
  const float *radius = coc->radius + at;
  int          any = FALSE;

  for (int i = 0; i < count; i++)
    any |= fabsf (radius[i + pace] - radius[i]) >= DW_BLUR_STEP;
  return any;
}

/* Looks at the pixel `at`, which is `place` of `length`, and the next one. */
static inline void
look_for_edge (const DwCocMap *coc, size_t at, ptrdiff_t pace, int place,
               int length, int first_side)
{
  const float *radius = coc->radius + at;
  const float  step = radius[pace] - radius[0];

  if (step <= -DW_BLUR_STEP)
    pass_behind (coc, at, pace, length - 1 - place, first_side);
  else if (step >= DW_BLUR_STEP)
    pass_behind (coc, at + pace, -pace, place + 1, first_side + 1);
}

static void
measure_patches (const DwCocMap *coc, int row)
{
  const float   *radii = coc->radius + (size_t) row * coc->area.width;
  DwRadiusRange *patch =
      coc->patches + dw_coc_index (coc, 0, coc->area.y + row, DW_PATCH);

  for (int x = 0; x < coc->area.width; patch++)
    {
      const int     end = MIN (x + DW_PATCH, coc->area.width);
      DwRadiusRange range =
          row % DW_PATCH ? *patch : (DwRadiusRange){ radii[x], radii[x] };

      for (; x < end; x++)
        range = (DwRadiusRange){ dw_min (range.low, radii[x]),
                                 dw_max (range.high, radii[x]) };
      *patch = range;
    }
}

static void
measure_zones (const DwCocMap *coc, int top, int bottom)
{
  float *zones = coc->zones + dw_coc_index (coc, 0, coc->area.y + top, DW_ZONE);

  for (int x = 0; x < coc->area.width; x += DW_ZONE)
    zones[x / DW_ZONE] = INFINITY;
  for (int y = top; y < bottom; y += DW_PATCH)
    for (int x = 0; x < coc->area.width; x += DW_PATCH)
      zones[x / DW_ZONE] =
          dw_min (zones[x / DW_ZONE],
                  dw_coc_patch (coc, coc->area.x + x, coc->area.y + y).low);
}

/* Takes one row of zones. */
static void
measure_rows (int start, int end, gpointer data)
{
  const DwCocMap     *coc = data;
  const GeglRectangle area = coc->area;
  const size_t        pitch = area.width + 2;
  g_autofree float   *rows = g_new (float, pitch *(end - start + 2));

  for (int row = start - 1; row <= end; row++)
    read_radii (coc, area.y + row, rows + (row - start + 1) * pitch);

  for (int row = start; row < end; row++)
    {
      const size_t first = (size_t) row * area.width;
      const float *here = rows + (row - start + 1) * pitch + 1;

      memcpy (coc->radius + first, here, area.width * sizeof *here);
      if (coc->blur->has_ramps)
        snap_row (coc, area.y + row, here - pitch, here, here + pitch,
                  coc->radius + first);
      if (coc->far_colors)
        follow_border (coc, area.y + row, first);
      measure_patches (coc, row);

      memset (coc->behind + first, 0, area.width * sizeof *coc->behind);
      for (int x = 0; x < area.width - 1; x += RUN)
        {
          const int count = MIN (RUN, area.width - 1 - x);

          for (int i = 0, any = has_step (coc, first + x, 1, count);
               any && i < count; i++)
            look_for_edge (coc, first + x + i, 1, x + i, area.width, 0);
        }
    }
  measure_zones (coc, start, end);
}

DW_VECTORISED_RANGE (measure_rows)

static void
measure_columns (int start, int end, gpointer data)
{
  const DwCocMap     *coc = data;
  const GeglRectangle area = coc->area;

  for (int y = 0; y < area.height - 1; y++)
    for (int x = start; x < end; x += RUN)
      {
        const size_t at = (size_t) y * area.width + x;
        const int    count = MIN (RUN, end - x);

        for (int i = 0, any = has_step (coc, at, area.width, count);
             any && i < count; i++)
          look_for_edge (coc, at + i, area.width, y, area.height, 2);
      }
}

DW_VECTORISED_RANGE (measure_columns)

static size_t
count_squares (const DwCocMap *coc, size_t side)
{
  return dw_coc_index (coc, coc->scene->width, coc->scene->height, side) + 1;
}

gboolean
dw_coc_map_init (DwCocMap *coc, const DwBlur *blur, const DwScene *scene,
                 GeglRectangle needed, DwJob *job, GError **error)
{
  /* The margin holds `sight` times the widest gap, which is two radii. */
  const float         widest = blur->lens.max_radius * blur->aperture.stretch;
  const int           margin = DW_ZONE * (2 + (int) (4.0f * widest) / DW_ZONE);
  const GeglRectangle area =
      dw_clip_to_scene (scene, dw_rectangle_grow (needed, margin));

  *coc = (DwCocMap){ blur, scene, area, SLANT * blur->aperture.stretch };
  coc->zones = g_new (float, count_squares (coc, DW_ZONE));
  if (scene->border && blur->edge_repair)
    {
      coc->far_colors =
          dw_alloc_zeros (count_squares (coc, 1), sizeof (DwColor), error);
      if (!coc->far_colors)
        return FALSE;
    }
  coc->radius = dw_alloc (count_squares (coc, 1), sizeof (float), error);
  if (coc->radius)
    coc->behind = dw_alloc (count_squares (coc, 1), sizeof (DwBehind), error);
  if (coc->behind)
    coc->patches =
        dw_alloc (count_squares (coc, DW_PATCH), sizeof (DwRadiusRange), error);

  return coc->patches &&
         dw_parallel_for (job, area.height, DW_ZONE, measure_rows_fast, coc,
                          error) &&
         dw_parallel_for (job, area.width, STRIP_WIDTH, measure_columns_fast,
                          coc, error);
}

void
dw_coc_map_clear (DwCocMap *coc)
{
  g_free (coc->radius);
  g_free (coc->behind);
  g_free (coc->patches);
  g_free (coc->zones);
  g_free (coc->far_colors);
}

DwRadiusRange
dw_coc_range (const DwCocMap *coc, int x, int y, int reach)
{
  const int     column = (x - coc->area.x) / DW_PATCH;
  const int     row = (y - coc->area.y) / DW_PATCH;
  const int     around = (reach + DW_PATCH - 1) / DW_PATCH;
  const int     across = (coc->area.width + DW_PATCH - 1) / DW_PATCH;
  const int     right = MIN (column + around, across - 1);
  const int     bottom = MIN (row + around, (coc->area.height - 1) / DW_PATCH);
  DwRadiusRange range = { INFINITY, -INFINITY };

  for (int j = MAX (row - around, 0); j <= bottom; j++)
    for (int i = MAX (column - around, 0); i <= right; i++)
      {
        const DwRadiusRange patch = coc->patches[(size_t) j * across + i];

        range = (DwRadiusRange){ dw_min (range.low, patch.low),
                                 dw_max (range.high, patch.high) };
      }
  return range;
}
