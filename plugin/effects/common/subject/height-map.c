/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/common/subject/height-map.h"

#include <stdlib.h>

#define SAMPLES 3         /* along a cell's side; their median is its height */
#define OUTLIERS 0.01f    /* of the cells, left out at each end of the range */
#define LOWEST_PICK 0.25f /* as a height */
#define MOST_CELLS (4 * DW_HEIGHT_MAP_SIDE) /* along a panorama */

/* Of the nearest 1/z: less is a flat picture, whose rounding is no shape. */
#define LEAST_RANGE 1e-3f

static void
sample_cell (DwHeightMap *map, const DwScene *scene, int column, int row)
{
  const int at = dw_height_map_index (map, column, row);
  float     samples[SAMPLES * SAMPLES], matte = 1.0f;

  for (int i = 0; i < SAMPLES * SAMPLES; i++)
    {
      const int    across = i % SAMPLES, down = i / SAMPLES;
      const double x = (column + (across + 0.5) / SAMPLES) / map->width;
      const double y = (row + (down + 0.5) / SAMPLES) / map->height;
      const size_t pixel = dw_scene_index (scene, (int) (x * scene->width),
                                           (int) (y * scene->height));

      samples[i] = dw_min (1.0f / scene->depth[pixel], 1e30f);
      if (scene->matte)
        matte = dw_min (matte, scene->matte[pixel]);
    }
  qsort (samples, G_N_ELEMENTS (samples), sizeof *samples, dw_compare_floats);
  map->heights[at] = samples[SAMPLES * SAMPLES / 2];
  if (map->matte)
    map->matte[at] = matte;
}

static int
count_cells (int side, int other_side)
{
  const double cells = DW_HEIGHT_MAP_SIDE * sqrt ((double) side / other_side);

  return (int) lround (CLAMP (cells, 1.0, MOST_CELLS));
}

void
dw_height_map_init (DwHeightMap *map, const DwScene *scene, float pick)
{
  *map = (DwHeightMap){ count_cells (scene->width, scene->height),
                        count_cells (scene->height, scene->width) };

  const int          size = dw_height_map_size (map);
  g_autoptr (GArray) all = g_array_new (FALSE, FALSE, sizeof (float));

  map->heights = g_new (float, size);
  map->matte = scene->matte ? g_new (float, size) : NULL;
  for (int i = 0; i < size; i++)
    sample_cell (map, scene, i % map->width, i / map->width);

  g_array_append_vals (all, map->heights, size);

  float top = dw_quantile (all, 1.0f - OUTLIERS, 0.0f);

  map->base = dw_quantile (all, OUTLIERS, 0.0f);
  if (1.0f / pick > map->base)
    top = dw_min (top, map->base + (1.0f / pick - map->base) / LOWEST_PICK);
  map->range = dw_max (top - map->base, dw_max (LEAST_RANGE * top, 1e-30f));
  for (int i = 0; i < size; i++)
    map->heights[i] = dw_min ((map->heights[i] - map->base) / map->range, 1e6f);
}

void
dw_height_map_clear (DwHeightMap *map)
{
  g_free (map->heights);
  g_free (map->matte);
}
