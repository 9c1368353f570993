/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The thickness heuristic of occlusion and shadows. A point that lies a and b
 * from the two ends of any chord of a ball, or of a chord across a rod, has
 * 2·√(a·b) of that body behind it. The chords are the runs of each row and
 * column between jumps in depth. Where a whole front is in view and bulges, as
 * a turned box does, the back is its mirror. */
#include "config.h"

#include "effects/common/thickness.h"

#include "core/memory.h"
#include "core/scene/geometry.h"

#define COLUMNS 64 /* to a task */

/* Pixels that a surface is taken to run on for where its end is hidden, as a
 * share of the picture's height. */
#define HIDDEN_RUN 0.25f

/* A front that bulges by this share of its width tells the whole shape. */
#define FULL_BULGE 0.6f

/* A hollow in a front is no hole: this share of the round body stays. */
#define LEAST_MIRROR 0.4f

typedef struct
{
  const DwScene *scene;
  DwSlabs       *slabs;
  float          thickness;
  gboolean       by_width;
} Building;

/* At pixel i, of a body whose back is its front, turned half round. */
static inline float
bulge (const float *run, size_t stride, int count, int i)
{
  return dw_max (run[0] + run[(count - 1) * stride] - run[i * stride] -
                     run[(count - 1 - i) * stride],
                 0.0f);
}

/* Thins the slabs of `count` pixels from (x, y), along (dx, dy). */
static void
thin_run (const Building *building, int x, int y, int dx, int dy, int count)
{
  const DwScene *scene = building->scene;
  const size_t   first = dw_scene_index (scene, x, y);
  const size_t   stride = dw_scene_index (scene, dx, dy);
  const float   *run = scene->depth + first;
  const gboolean starts_in_view =
      dw_clamped_depth (scene, x - dx, y - dy) > *run;
  const gboolean ends_in_view =
      dw_clamped_depth (scene, x + count * dx, y + count * dy) >
      run[(count - 1) * stride];
  const float pace = dx ? scene->camera.pixel_aspect : 1.0f; /* in rows */
  const float hidden = HIDDEN_RUN * dw_scene_frame_height (scene) / pace;
  const float before = 0.5f + (starts_in_view ? 0.0f : hidden);
  const float after = (float) count - 0.5f + (ends_in_view ? 0.0f : hidden);

  if (!starts_in_view && !ends_in_view)
    return;

  const float trust = starts_in_view && ends_in_view
                          ? dw_sat (bulge (run, stride, count, count / 2) /
                                    (FULL_BULGE * count * pace *
                                     dw_scene_footprint (scene, *run)))
                          : 0.0f;

  for (int i = 0; i < count; i++)
    {
      DwSlab     *slab = &building->slabs->level[0][first + i * stride];
      const float pixel = pace * dw_scene_footprint (scene, slab->front);
      float       thickness = 2.0f * sqrtf ((before + i) * (after - i)) * pixel;

      if (trust > 0.0f)
        thickness =
            dw_mix (thickness,
                    dw_max (bulge (run, stride, count, i) + 2.0f * pixel,
                            LEAST_MIRROR * thickness),
                    trust);
      slab->back = dw_min (slab->back, slab->front + thickness);
    }
}

static void
fill_rows (int start, int end, gpointer data)
{
  const Building *building = data;
  const DwScene  *scene = building->scene;

  for (int y = start; y < end; y++)
    {
      const float *depth = scene->depth + dw_scene_index (scene, 0, y);
      DwSlab *row = building->slabs->level[0] + dw_scene_index (scene, 0, y);

      for (int x = 0; x < scene->width; x++)
        row[x] =
            (DwSlab){ dw_min (depth[x], DW_SLAB_SKY),
                      dw_min (depth[x] + building->thickness, DW_SLAB_SKY) };

      for (int x = 0, first = 0; building->by_width && x < scene->width; x++)
        if (x == scene->width - 1 || dw_depth_jumps (scene, x, y, 1, 0))
          {
            thin_run (building, first, y, 1, 0, x + 1 - first);
            first = x + 1;
          }
    }
}

static void
thin_columns (int start, int end, gpointer data)
{
  const Building *building = data;
  const DwScene  *scene = building->scene;
  int             first[COLUMNS] = { 0 };

  for (int y = 0; y < scene->height; y++)
    for (int x = start; x < end; x++)
      if (y == scene->height - 1 || dw_depth_jumps (scene, x, y, 0, 1))
        {
          thin_run (building, x, first[x - start], 0, 1,
                    y + 1 - first[x - start]);
          first[x - start] = y + 1;
        }
}

gboolean
dw_slabs_build (DwSlabs *slabs, const DwScene *scene, float thickness,
                gboolean by_width, DwJob *job, GError **error)
{
  Building building = { scene, slabs, thickness, by_width };
  int      heights[DW_SLAB_LEVELS];

  for (int n = 0; n < DW_SLAB_LEVELS; n++)
    {
      slabs->width[n] = ((scene->width - 1) >> n) + 1;
      heights[n] = ((scene->height - 1) >> n) + 1;
      slabs->level[n] = dw_alloc ((size_t) slabs->width[n] * heights[n],
                                  sizeof (DwSlab), error);
      if (!slabs->level[n])
        return FALSE;
    }

  if (!dw_parallel_for (job, scene->height, DW_BAND_ROWS, fill_rows, &building,
                        error) ||
      (by_width && !dw_parallel_for (job, scene->width, COLUMNS, thin_columns,
                                     &building, error)))
    return FALSE;

  for (int n = 1; n < DW_SLAB_LEVELS; n++)
    for (size_t y = 0; y < (size_t) heights[n]; y++)
      for (size_t x = 0; x < (size_t) slabs->width[n]; x++)
        slabs->level[n][y * slabs->width[n] + x] =
            slabs->level[n - 1][2 * (y * slabs->width[n - 1] + x)];
  return TRUE;
}

void
dw_slabs_clear (DwSlabs *slabs)
{
  for (int n = 0; n < DW_SLAB_LEVELS; n++)
    g_clear_pointer (&slabs->level[n], g_free);
}
