/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/fog/distances.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "effects/common/subject/subject.h"

/* Automatic fog is measured from this share of the picture. Its reach is a
 * compromise: it should hide a little of the middle ground, and much of the far
 * distance. */
#define START_QUANTILE 0.2f
#define MIDDLE_QUANTILE 0.65f
#define MIDDLE_FOG 0.15f
#define FAR_QUANTILE 0.92f
#define FAR_FOG 0.65f

/* Exponential fog's automatic density, for each unit of that reach. */
#define EXP_DENSITY 1.4f
#define EXP2_DENSITY 1.8f

/* Behind a subject, the reach ends at the background, within these shares of
 * the subject's distance. */
#define LEAST_BEHIND 0.2f
#define MOST_BEHIND 3.0f

/* A photo's distances are guesses, ever wilder towards the back, where a wall
 * may read as sky. With a longest path of this many times the distance to the
 * fog, the fog grows about as disparity falls. */
#define PHOTO_PATH 1.5f

/* How much it hides of a black background, which soon turns flat, and of one as
 * bright as the fog. */
#define HAZE_ON_BLACK 0.1f
#define HAZE_ON_BRIGHT 0.5f
#define N_BACKGROUND_SAMPLES 1024

/* How far behind its start automatic linear fog is total. */
static float
usual_reach (const DwScene *scene)
{
  const float near = dw_scene_quantile (scene, START_QUANTILE);
  const float middle = dw_scene_quantile (scene, MIDDLE_QUANTILE) - near;
  const float far = dw_scene_quantile (scene, FAR_QUANTILE) - near;
  const float range = scene->farthest - scene->nearest;

  /* A wall may fill nearly all of the picture. */
  if (far <= 0.0f)
    return (range > 0.0f ? range : near) / FAR_FOG;
  return sqrtf (dw_max (middle, 0.01f * far) / MIDDLE_FOG * far / FAR_FOG);
}

static float
clear_depth (const DwFog *fog, const DwScene *scene)
{
  const float depth = dw_scene_quantile (scene, fog->clear);

  return fog->clear > 0.0f && dw_scene_quantile (scene, FAR_QUANTILE) > depth
             ? depth
             : scene->nearest;
}

/* Moves the start behind the subject, and gives the distance from there to the
 * background. FALSE if nothing stands out. */
static gboolean
place_behind_subject (const DwScene *scene, float *start, float *behind)
{
  /* The camera's focus tells which is the subject, but a matte tells better. */
  const float pick = scene->focus_distance > 0.0f && !scene->matte
                         ? scene->focus_distance
                         : NAN;
  DwSubject   subject;

  if (!dw_find_subject (scene, pick, &subject))
    return FALSE;

  *start = subject.far;
  *behind =
      dw_clamp (dw_background_depth (scene, subject.far) - subject.far,
                LEAST_BEHIND * subject.middle, MOST_BEHIND * subject.middle);
  return TRUE;
}

static float
background_haze (const DwFog *fog, const DwScene *scene, float start)
{
  g_autoptr (GArray) shares = g_array_new (FALSE, FALSE, sizeof (float));
  const float own = dw_max (dw_color_luminance (fog->color), DW_FOG_TINY);

  for (int n = 0; scene->color && n < N_BACKGROUND_SAMPLES; n++)
    {
      const size_t at = dw_scattered_index (scene->width, scene->height, n);
      const float  share =
          sqrtf (dw_sat (dw_color_luminance (scene->color[at]) / own));

      if (scene->depth[at] > start)
        g_array_append_val (shares, share);
    }
  return dw_mix (HAZE_ON_BLACK, HAZE_ON_BRIGHT,
                 dw_quantile (shares, 0.5f, 0.5f));
}

/* The automatic start and reach. Distances that are given mean what they say,
 * in a photo too. */
static void
place_fog (DwFog *fog, const DwScene *scene, float *start, float *reach)
{
  const gboolean is_haze =
      scene->is_estimate &&
      isnan (fog->mode == DW_FOG_LINEAR ? fog->end : fog->density);

  *start = clear_depth (fog, scene);
  *reach = usual_reach (scene);

  const gboolean has_subject =
      (fog->subject || is_haze) && place_behind_subject (scene, start, reach);

  if (!is_haze)
    {
      dw_resolve (&fog->longest_path, 0.0f);
      return;
    }

  const float usual = has_subject ? *start : dw_scene_quantile (scene, 0.5f);

  if (!has_subject)
    *reach = dw_clamp (dw_background_depth (scene, *start) - *start,
                       LEAST_BEHIND * usual, MOST_BEHIND * usual);
  dw_resolve (&fog->longest_path, dw_min (PHOTO_PATH * usual, *reach));
  *reach = dw_max (dw_fog_limit_path (*reach, fog->longest_path), DW_FOG_TINY) /
           (fog->subject ? 1.0f : background_haze (fog, scene, *start));
}

gboolean
dw_fog_resolve_distances (DwFog *fog, const DwScene *scene, GError **error)
{
  const gboolean linear = fog->mode == DW_FOG_LINEAR;
  const float    near = dw_scene_quantile (scene, START_QUANTILE);
  float          start, reach;

  /* In a scene of one depth, percentages of the range all agree. */
  if (linear && (fog->end < fog->start ||
                 (fog->end == fog->start && scene->nearest < scene->farthest)))
    return dw_fail (error, DW_ERROR_SETTING,
                    _ ("The fog must end beyond its start, but “end” is %g and "
                       "“start” is %g. Raise “end” or lower “start”."),
                    fog->end, fog->start);

  place_fog (fog, scene, &start, &reach);
  if (fog->height_fog)
    reach /= DW_LOW_FOG_GAIN;

  if (isnan (fog->start))
    {
      fog->start = start;
      if (linear && fog->end <= fog->start)
        fog->start = 0.5f * fog->end;
    }
  dw_resolve (
      &fog->end,
      (fog->longest_path > 0.0f ? fog->start : dw_max (fog->start, near)) +
          reach);
  dw_resolve (&fog->density,
              (fog->mode == DW_FOG_EXP2 ? EXP2_DENSITY : EXP_DENSITY) / reach);

  fog->rate = linear
                  ? fog->strength / dw_max (fog->end - fog->start, DW_FOG_TINY)
                  : fog->strength * fog->density;
  return TRUE;
}
