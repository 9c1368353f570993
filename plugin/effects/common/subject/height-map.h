/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A scene's depth on a coarse grid, which is the same for a preview as at full
 * size, and the same whatever the range of the map. */
#pragma once

#include "core/scene/scene.h"

typedef struct
{
  int    width, height;
  float *heights; /* 1/z, scaled: about 0 for the farthest, 1 for the nearest */
  float *matte;   /* the least in each cell; NULL if the scene has none */
  float  base, range; /* 1/z = base + range · height */
} DwHeightMap;

/* Cells along a side of a square picture. Others have as many in all. */
#define DW_HEIGHT_MAP_SIDE 96

/* What is much nearer than the depth `pick`, unless that is NaN, lies above 1,
 * so as not to flatten the rest. */
void dw_height_map_init (DwHeightMap *map, const DwScene *scene, float pick);
void dw_height_map_clear (DwHeightMap *map);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DwHeightMap, dw_height_map_clear)

static inline int
dw_height_map_size (const DwHeightMap *map)
{
  return map->width * map->height;
}

/* The border repeats. */
static inline int
dw_height_map_index (const DwHeightMap *map, int x, int y)
{
  return CLAMP (y, 0, map->height - 1) * map->width +
         CLAMP (x, 0, map->width - 1);
}

static inline float
dw_height_map_at (const DwHeightMap *map, int x, int y)
{
  return map->heights[dw_height_map_index (map, x, y)];
}

static inline float
dw_height_map_height_of (const DwHeightMap *map, float depth)
{
  return (dw_min (1.0f / depth, 1e30f) - map->base) / map->range;
}

static inline float
dw_height_map_depth_of (const DwHeightMap *map, float height)
{
  return 1.0f / dw_max (map->base + map->range * height, 0.0f);
}
