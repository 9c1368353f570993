/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Shadows from colour over albedo: a pixel is lit if it has more than half of
 * the sun that a surface with its normal can get. */
#include "config.h"

#include "effects/tone/light/votes.h"

/* An albedo is fully trusted from this many times the least. */
#define SURE_ALBEDO 3.0f

/* Sunlight that adds less than this many spreads cannot be told from shadow. */
#define FAINTEST 2.0f
#define LEAST_SPREAD 0.02f

/* With half of this share of the full sun, a surface is lit whichever way it
 * faces: there is another lamp, or it glows. */
#define OTHER_LIGHT 0.9f

typedef struct
{
  const DwFaces    *faces;
  const DwDaylight *daylight;
  float             bias;
  DwVote           *votes;
  float             strength; /* of the sun */
} Work;

static inline DwVote
vote_at (const Work *work, size_t i)
{
  const DwScene    *scene = work->faces->scene;
  const DwDaylight *daylight = work->daylight;
  const DwVec3      shape = work->faces->shape.normal[i];
  const DwVec3      normal = work->faces->is_vague ? shape : scene->normal[i];
  const float       ambient = dw_daylight_ambient (daylight, normal);
  const float added = dw_irradiance (scene, i, daylight->shoulder) - ambient;
  const float faintest =
      FAINTEST * dw_max (daylight->spread, LEAST_SPREAD) * ambient;
  const float on_shape = dw_vec3_dot (daylight->sun, shape);
  const float on_bump = dw_max (dw_vec3_dot (daylight->sun, normal), faintest);
  const float form = dw_form_shadow (on_shape / work->strength, work->bias);
  const float known =
      dw_sat ((dw_color_luminance (scene->albedo[i]) / DW_LEAST_ALBEDO - 1.0f) /
              (SURE_ALBEDO - 1.0f));

  if (known == 0.0f)
    return (DwVote){ form, DW_GUESS };

  const float unseen = dw_sat (1.5f - on_shape / faintest);
  const float by_sun = dw_max (dw_max (form, unseen),
                               dw_cast_shadow (added / on_bump, work->bias));
  const float by_others = dw_cast_shadow (
      added / dw_max (OTHER_LIGHT * work->strength, 2.0f * faintest),
      work->bias);

  /* The far side of a bump is dark in the sun too, and so tells little. */
  return (DwVote){
    dw_min (by_sun, by_others),
    dw_max (known * dw_sat (on_bump / dw_max (on_shape, faintest)), DW_GUESS)
  };
}

static void
vote_rows (int start, int end, gpointer data)
{
  const Work    *work = data;
  const DwScene *scene = work->faces->scene;

  for (size_t i = dw_scene_index (scene, 0, start);
       i < dw_scene_index (scene, 0, end); i++)
    work->votes[i] = vote_at (work, i);
}

gboolean
dw_vote_by_picture (const DwFaces *faces, const DwDaylight *daylight,
                    float bias, DwVote *votes, DwJob *job, GError **error)
{
  return dw_parallel_for (
      job, faces->scene->height, DW_BAND_ROWS, vote_rows,
      &(Work){ faces, daylight, bias, votes, dw_vec3_length (daylight->sun) },
      error);
}
