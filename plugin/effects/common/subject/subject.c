/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/common/subject/subject.h"

#include "effects/common/subject/figure.h"

/* Of the way from the subject's back to the background, in nearness: room for
 * hair and ears, which a depth map puts too far away. */
#define CLEARANCE 0.3f

#define SOLID 0.9f      /* a matte's value inside its subject */
#define LEAST_CELLS 8   /* fewer are a speck */
#define OUTLIERS 0.005f /* of a subject's cells, left out at each end */

/* A subject's sides turn away beyond the cells that are measured. So its range
 * is widened by shares of itself, and of the gap to the background. */
#define OWN_MARGIN 0.05f
#define GAP_MARGIN 0.1f

/* In front, of both together. An arm on a table is easily taken for the table,
 * and a foreground that is too sharp does no harm. */
#define FRONT_MARGIN 0.45f

/* A picked figure that lies at the likeliest one's depths, and has less than
 * this share of its area, is a part of it. */
#define PART 0.5f

/* The share of the background that is farther than its typical depth. */
#define FARTHER_SHARE 0.35f

/* The heights of the cells that lie inside the mask with their neighbours: on
 * its rim, a map blends the subject with what is behind it. */
static GArray *
inner_heights (const DwHeightMap *map, const guint8 *mask)
{
  GArray *heights = g_array_new (FALSE, FALSE, sizeof (float));

  for (int y = 0; y < map->height; y++)
    for (int x = 0; x < map->width; x++)
      {
        gboolean is_inside = TRUE;

        for (int i = 0; i < 9; i++)
          is_inside &=
              mask[dw_height_map_index (map, x + i % 3 - 1, y + i / 3 - 1)];
        if (is_inside)
          g_array_append_vals (
              heights, map->heights + dw_height_map_index (map, x, y), 1);
      }
  return heights;
}

static float
background_height (const DwHeightMap *map, float limit)
{
  g_autoptr (GArray) behind = g_array_new (FALSE, FALSE, sizeof (float));

  for (int i = 0; i < dw_height_map_size (map); i++)
    if (map->heights[i] < limit)
      g_array_append_val (behind, map->heights[i]);
  return dw_quantile (behind, FARTHER_SHARE, limit);
}

static gboolean
measure (const DwHeightMap *map, const guint8 *mask, DwSubject *subject)
{
  g_autoptr (GArray) heights = inner_heights (map, mask);

  if (heights->len < LEAST_CELLS)
    return FALSE;

  const float low = dw_quantile (heights, OUTLIERS, 0.0f);
  const float high = dw_quantile (heights, 1.0f - OUTLIERS, 0.0f);
  const float gap = low - background_height (map, low);
  const float margin = OWN_MARGIN * (high - low) + GAP_MARGIN * gap;

  *subject = (DwSubject){
    dw_height_map_depth_of (map, high + FRONT_MARGIN * (high - low + gap)),
    dw_height_map_depth_of (map, dw_quantile (heights, 0.5f, 0.0f)),
    dw_height_map_depth_of (map, low - dw_min (margin, 2 * GAP_MARGIN * gap)),
    (float) heights->len / dw_height_map_size (map),
  };
  return !dw_is_sky (subject->far);
}

static gboolean
measure_matte (const DwHeightMap *map, DwSubject *subject)
{
  g_autofree guint8 *mask = g_new0 (guint8, dw_height_map_size (map));

  for (int i = 0; i < dw_height_map_size (map); i++)
    mask[i] = map->matte[i] >= SOLID;
  return measure (map, mask, subject);
}

static gboolean
measure_figure (const DwHeightMap *map, float pick, DwSubject *subject)
{
  g_autofree guint8 *figure = dw_find_figure (map, pick);

  return measure (map, figure, subject);
}

static gboolean
holds (const DwSubject *subject, float pick)
{
  return isnan (pick) || (pick >= subject->near && pick <= subject->far);
}

gboolean
dw_find_subject (const DwScene *scene, float pick, DwSubject *subject)
{
  g_auto (DwHeightMap) map;

  dw_height_map_init (&map, scene, pick);
  if (map.matte && measure_matte (&map, subject) && holds (subject, pick))
    return TRUE;

  const gboolean has_likeliest =
      measure_figure (&map, NAN, subject) && holds (subject, pick);
  DwSubject picked;

  if (isnan (pick) ||
      !measure_figure (&map, dw_height_map_height_of (&map, pick), &picked) ||
      (has_likeliest && picked.area < PART * subject->area))
    return has_likeliest;
  *subject = picked;
  return TRUE;
}

float
dw_background_depth (const DwScene *scene, float depth)
{
  g_auto (DwHeightMap) map;

  dw_height_map_init (&map, scene, NAN);
  return dw_height_map_depth_of (
      &map, background_height (&map, dw_height_map_height_of (&map, depth)));
}

float
dw_depth_behind_subject (const DwScene *scene)
{
  DwSubject subject;

  if (!dw_find_subject (scene, NAN, &subject))
    return dw_scene_quantile (scene, 0.5f);

  const float background =
      dw_max (dw_background_depth (scene, subject.far), subject.far);

  return dw_min (1.0f /
                     dw_mix (1.0f / subject.far, 1.0f / background, CLEARANCE),
                 scene->farthest);
}
