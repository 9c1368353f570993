/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "decode/border/survey.h"

#include "core/memory.h"
#include "decode/border/links.h"

#define USUAL_SIDE \
  1200.0f /* the longer one, in pixels; about a phone's matte */
#define UNITS_A_SIDE 1024.0f
#define LEAST_UNIT 0.5f /* in pixels; a map's steps are never finer */

#define RAMP_OFFSET 1.0f /* of the median depth */

#define OUTLIERS 0.02f /* of the pixels, which the range leaves out */
#define MOST_NEARNESS 1e6f

/* Rounds of blur that hide the terraces of eight bits, and a matte's strands.
 */
#define DEPTH_BLUR 2
#define MATTE_BLUR 8

typedef struct
{
  DwBorderSurvey *survey;
  const DwScene  *scene;
} Reducing;

static void
reduce_rows (int start, int end, gpointer data)
{
  const DwBorderSurvey *survey = ((const Reducing *) data)->survey;
  const DwScene        *scene = ((const Reducing *) data)->scene;
  const int             zoom = survey->zoom;

  for (int y = start; y < end; y++)
    for (int x = 0; x < survey->nearness.width; x++)
      survey->nearness.values[dw_survey_index (survey, x, y)] = dw_min (
          dw_survey_nearness (
              survey, scene->depth[dw_scene_clamped_index (
                          scene, x * zoom + zoom / 2, y * zoom + zoom / 2)]),
          MOST_NEARNESS);
}

/* Scales the nearness to a range of 1, from the farthest to all but outliers.
 */
static void
normalise (DwBorderSurvey *survey)
{
  DwCells           *nearness = &survey->nearness;
  g_autoptr (GArray) samples = g_array_new (FALSE, FALSE, sizeof (float));

  for (int n = 0; n < 1024; n++)
    g_array_append_val (samples, nearness->values[dw_scattered_index (
                                     nearness->width, nearness->height, n)]);

  const float most = dw_quantile (samples, 1.0f - OUTLIERS, 1.0f);
  const float least = dw_quantile (samples, OUTLIERS, 0.0f);
  const float range = dw_max (most - least, dw_max (0.1f * most, 1e-3f));

  survey->nearness_scale /= range;
  for (size_t i = 0; i < dw_cells_size (nearness); i++)
    nearness->values[i] /= range;
}

static inline float
squared_distance (const DwBorderSurvey *survey, gint32 closest, int x, int y)
{
  const DwContourPoint *point =
      &g_array_index (survey->points, DwContourPoint, closest);
  const float dx = (float) (x - point->x), dy = (float) (y - point->y);

  return dx * dx + dy * dy;
}

/* Takes the point of the neighbour (u, v), if that is closer. */
static inline void
adopt_closer (DwBorderSurvey *survey, int x, int y, int u, int v)
{
  if (u < 0 || u >= survey->nearness.width || v < 0 ||
      v >= survey->nearness.height)
    return;

  const size_t at = dw_survey_index (survey, x, y);
  const gint32 other = survey->closest[dw_survey_index (survey, u, v)];

  if (other < 0 || other == survey->closest[at])
    return;

  const float square = squared_distance (survey, other, x, y);

  if (square < survey->distance.values[at])
    {
      survey->distance.values[at] = square;
      survey->closest[at] = other;
    }
}

/* One pass of Danielsson's distance transform, down and right (`way` 1) or up
 * and left. It leaves squares in `distance`. */
static void
sweep (DwBorderSurvey *survey, int way)
{
  const int width = survey->nearness.width;
  const int height = survey->nearness.height;

  for (int y = way > 0 ? 0 : height - 1; y >= 0 && y < height; y += way)
    for (int x = way > 0 ? 0 : width - 1; x >= 0 && x < width; x += way)
      {
        adopt_closer (survey, x, y, x - way, y);
        for (int aside = -1; aside <= 1; aside++)
          adopt_closer (survey, x, y, x + way * aside, y - way);
      }
}

static gboolean
is_on_near_side (const DwBorderSurvey *survey, const DwContourPoint *point,
                 size_t at)
{
  if (point->source == DW_FROM_DEPTH)
    return survey->nearness.values[at] > 0.5f * (point->near + point->far);
  return (survey->matte.values[at] >= 0.5f) == (point->source == DW_FROM_MATTE);
}

static void
measure_distances (DwBorderSurvey *survey)
{
  const DwContourPoint *points = (DwContourPoint *) survey->points->data;
  const float           reach = DW_FAR_REACH * survey->unit;
  float                *distance = survey->distance.values;

  for (size_t i = 0; i < dw_cells_size (&survey->distance); i++)
    {
      distance[i] = reach * reach;
      survey->closest[i] = -1;
    }
  for (guint i = 0; i < survey->points->len; i++)
    {
      const size_t at = dw_survey_index (survey, points[i].x, points[i].y);

      distance[at] = 0.0f;
      survey->closest[at] = (gint32) i;
    }
  sweep (survey, 1);
  sweep (survey, -1);

  for (size_t i = 0; i < dw_cells_size (&survey->distance); i++)
    {
      const gint32 closest = survey->closest[i];

      distance[i] = (sqrtf (distance[i]) + 0.5f) / survey->unit;
      if (closest < 0)
        continue;
      if (points[closest].source != DW_FROM_NOTHING &&
          is_on_near_side (survey, points + closest, i))
        distance[i] = -distance[i];
      if (points[closest].source == DW_FROM_NOTHING ||
          distance[i] < -DW_NEAR_REACH)
        survey->closest[i] = -1;
    }
}

gboolean
dw_border_survey_init (DwBorderSurvey *survey, const DwScene *scene,
                       DwBorderClues clues, DwJob *job, GError **error)
{
  const DwBox frame = dw_scene_frame (scene);
  const float side =
      dw_min ((float) MAX (frame.width, frame.height), DW_MAX_SIDE);
  const float offset =
      clues.is_ramp ? RAMP_OFFSET * dw_scene_quantile (scene, 0.5f) : 0.0f;
  const int zoom = MAX ((int) lroundf (side / USUAL_SIDE), 1);

  *survey = (DwBorderSurvey){
    zoom, dw_max (side / (float) zoom / UNITS_A_SIDE, LEAST_UNIT),
    clues.is_loose ? DW_LOOSE_MISFIT : 1.0f, scene->nearest + offset, offset
  };
  if (!dw_cells_init (&survey->nearness, scene->width, scene->height, zoom,
                      error) ||
      !dw_cells_init (&survey->distance, scene->width, scene->height, zoom,
                      error) ||
      !dw_parallel_for (job, survey->nearness.height, DW_BAND_ROWS, reduce_rows,
                        &(Reducing){ survey, scene }, error) ||
      (scene->matte &&
       !dw_cells_reduce (
           &survey->matte,
           &(DwCells){ scene->width, scene->height, scene->matte }, zoom,
           error)))
    return FALSE;

  normalise (survey);
  dw_cells_blur (&survey->nearness, DEPTH_BLUR);
  if (scene->matte)
    dw_cells_blur (&survey->matte, MATTE_BLUR);

  survey->points = dw_contour_find (&survey->nearness, &survey->matte,
                                    clues.has_soft_steps, survey->unit, error);
  if (!survey->points ||
      !dw_contour_link (survey->points, &survey->nearness, survey->unit, error))
    return FALSE;

  survey->closest = dw_alloc (dw_cells_size (&survey->nearness),
                              sizeof *survey->closest, error);
  if (!survey->closest)
    return FALSE;
  measure_distances (survey);
  return dw_job_continues (job, error);
}

void
dw_border_survey_clear (DwBorderSurvey *survey)
{
  dw_cells_clear (&survey->nearness);
  dw_cells_clear (&survey->matte);
  dw_cells_clear (&survey->distance);
  g_clear_pointer (&survey->points, g_array_unref);
  g_clear_pointer (&survey->closest, g_free);
}
