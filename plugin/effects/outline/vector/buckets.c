/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/outline/vector/buckets.h"

#define NONE (-1)

/* Square, with about a point to a cell. Each cell is a linked list. */
struct DwBuckets
{
  const DwPoint *points;
  int            side;
  float          cells_per_pixel;
  int           *heads, *nexts;
};

static int
cell_along (const DwBuckets *buckets, float coordinate)
{
  return (int) dw_clamp (coordinate * buckets->cells_per_pixel, 0.0f,
                         (float) buckets->side - 1.0f);
}

static int *
head_of (const DwBuckets *buckets, DwPoint at)
{
  return &buckets->heads[cell_along (buckets, at.y) * buckets->side +
                         cell_along (buckets, at.x)];
}

DwBuckets *
dw_buckets_new (const DwPoint *points, int count)
{
  const int  side = 1 + (int) sqrt (count);
  DwBuckets *buckets = g_new (DwBuckets, 1);
  float      extent = 1.0f;

  for (int i = 0; i < count; i++)
    extent = dw_max (extent, dw_max (points[i].x, points[i].y));

  *buckets =
      (DwBuckets){ points, side, (float) side / extent,
                   g_new (int, (size_t) side *side), g_new (int, count) };
  for (int i = 0; i < side * side; i++)
    buckets->heads[i] = NONE;
  for (int i = count - 1; i >= 0; i--)
    {
      buckets->nexts[i] = *head_of (buckets, points[i]);
      *head_of (buckets, points[i]) = i;
    }
  return buckets;
}

void
dw_buckets_free (DwBuckets *buckets)
{
  g_free (buckets->heads);
  g_free (buckets->nexts);
  g_free (buckets);
}

void
dw_buckets_remove (DwBuckets *buckets, int index)
{
  int *link = head_of (buckets, buckets->points[index]);

  while (*link != index)
    link = &buckets->nexts[*link];
  *link = buckets->nexts[index];
}

void
dw_buckets_find (const DwBuckets *buckets, DwPoint at, float radius,
                 GArray *found)
{
  const int right = cell_along (buckets, at.x + radius),
            bottom = cell_along (buckets, at.y + radius);

  g_array_set_size (found, 0);
  for (int y = cell_along (buckets, at.y - radius); y <= bottom; y++)
    for (int x = cell_along (buckets, at.x - radius); x <= right; x++)
      for (int i = buckets->heads[y * buckets->side + x]; i != NONE;
           i = buckets->nexts[i])
        if (dw_distance (at, buckets->points[i]) <= radius)
          g_array_append_val (found, i);
}
