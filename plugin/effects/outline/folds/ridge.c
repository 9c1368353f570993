/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The ridges of the tilt. */
#include "config.h"

#include "effects/outline/folds/ridge.h"

#include "core/scene/geometry.h"

/* A foot is at most this many units from the crest, and comes before the tilt
 * rises again by this many radians. */
#define WIDEST_FLANK 22.0f
#define NEXT_RISE 0.03f

/* A wide blur moves a narrow crest on a slope. Past this many cells, the fine
 * one is asked. */
#define BROAD_OFFSET 1.0f

/* Of a ridge that is as long as it is wide, nothing is drawn. */
#define ROUNDEST 0.7f

/* A normal from rounded depth is off by this, for each step to a cell. */
#define ROUNDING_TILT 0.25f

static float
interpolate (const DwRelief *relief, const float *plane, float x, float y)
{
  const float  u = dw_clamp (x, 0.0f, (float) relief->width - 1.0f);
  const float  v = dw_clamp (y, 0.0f, (float) relief->height - 1.0f);
  const int    column = (int) u, row = (int) v;
  const float *cell = plane + (size_t) row * relief->width + column;
  const int    right = column + 1 < relief->width;
  const int    down = row + 1 < relief->height ? relief->width : 0;

  return dw_mix (dw_mix (cell[0], cell[right], u - (float) column),
                 dw_mix (cell[down], cell[down + right], u - (float) column),
                 v - (float) row);
}

/* Walks down one side of a ridge, and returns how far the tilt fell. */
static float
descend (const DwRelief *relief, DwPoint at, DwPoint way, DwPoint *foot)
{
  float top = relief->tilt[dw_relief_cell (relief, at)], fall = 0.0f;

  *foot = at;
  for (int i = 0; i < (int) (WIDEST_FLANK * relief->unit); i++)
    {
      const DwPoint next = dw_step (at, way, 1.0f);

      if (dw_relief_ends (relief, at, next))
        break;

      const float tilt = relief->tilt[dw_relief_cell (relief, next)];

      top = i == 0 ? dw_max (top, tilt) : top;
      if (top - tilt < fall - NEXT_RISE)
        break;
      at = next;
      if (top - tilt > fall)
        {
          fall = top - tilt;
          *foot = at;
        }
    }
  return fall;
}

/* Normals from coarse depth have ridges of their own, along its terraces. */
static float
tilt_noise (const DwRelief *relief, DwPoint at)
{
  const DwScene *scene = relief->cracks->scene;
  const float    z = dw_depth_at (scene, at.x * (float) relief->pace + 0.5f,
                                  at.y * (float) relief->pace + 0.5f);

  if (scene->passes & DW_ROLE_BIT (DW_ROLE_NORMAL))
    return 0.0f;
  return ROUNDING_TILT * dw_scene_depth_step (scene, z) /
         dw_scene_footprint (scene, z);
}

static DwVec3
normal_at (const DwRelief *relief, DwPoint at)
{
  const DwScene *scene = relief->cracks->scene;
  const size_t   cell = dw_relief_cell (relief, at);

  return scene->normal[dw_scene_index (
      scene, (int) (cell % relief->width) * relief->pace,
      (int) (cell / relief->width) * relief->pace)];
}

/* A flat face between two edges is a ridge too. Depth alone cannot tell it from
 * one of a smooth mesh's facets. */
static gboolean
is_on_face (const DwRelief *relief, DwPoint at, DwPoint across)
{
  if (!(relief->cracks->scene->passes & DW_ROLE_BIT (DW_ROLE_NORMAL)))
    return FALSE;
  for (int way = -1; way <= 1; way += 2)
    {
      const DwPoint beside =
          dw_step (at, across, (float) way * DW_FACE_WIDTH * relief->unit);

      if (dw_vec3_length (dw_vec3_sub (normal_at (relief, at),
                                       normal_at (relief, beside))) <
          DW_FACE_TURN)
        return TRUE;
    }
  return FALSE;
}

/* The crest is found from the Hessian (Steger, "An unbiased detector of
 * curvilinear structures", 1998). */
static DwRidge
ridge_in (const DwRelief *relief, const float *plane, DwPoint at)
{
  float   v[3][3];
  DwRidge ridge = { 0 };

  for (int j = 0; j < 3; j++)
    for (int i = 0; i < 3; i++)
      v[j][i] = interpolate (relief, plane, at.x + (float) (i - 1),
                             at.y + (float) (j - 1));

  const float xx = v[1][0] - 2.0f * v[1][1] + v[1][2];
  const float yy = v[0][1] - 2.0f * v[1][1] + v[2][1];
  const float xy = 0.25f * (v[0][0] - v[0][2] - v[2][0] + v[2][2]);
  const float spread = dw_length (0.5f * (xx - yy), xy);
  const float sharpest = 0.5f * (xx + yy) - spread;

  if (!(sharpest < 0.0f && sharpest + 2.0f * spread > ROUNDEST * sharpest))
    return ridge;

  const float angle = 0.5f * atan2f (2.0f * xy, xx - yy);

  ridge.along = (DwPoint){ cosf (angle), sinf (angle) };

  const DwPoint across = dw_across (ridge.along);

  if (is_on_face (relief, at, across))
    return ridge;

  ridge.offset =
      -0.5f *
      (across.x * (v[1][2] - v[1][0]) + across.y * (v[2][1] - v[0][1])) /
      sharpest;
  ridge.height =
      dw_max (dw_min (descend (relief, at, across, &ridge.feet[0]),
                      descend (relief, at, (DwPoint){ -across.x, -across.y },
                               &ridge.feet[1])) -
                  tilt_noise (relief, at),
              0.0f);
  return ridge;
}

DwRidge
dw_relief_ridge (const DwRelief *relief, DwPoint at)
{
  const DwRidge broad = ridge_in (relief, relief->broad, at);

  if (broad.height > 0.0f && fabsf (broad.offset) < BROAD_OFFSET)
    return broad;

  const DwRidge fine = ridge_in (relief, relief->tilt, at);

  return fine.height > 0.0f && fabsf (fine.offset) < BROAD_OFFSET ? fine
                                                                  : broad;
}

static DwVec3
depth_normal_at (const DwRelief *relief, DwPoint at)
{
  const size_t cell = dw_relief_cell (relief, at);

  return dw_normal_from_depth (relief->cracks->scene,
                               (int) (cell % relief->width) * relief->pace,
                               (int) (cell / relief->width) * relief->pace);
}

void
dw_relief_weigh (const DwRelief *relief, DwPoint at, DwPoint foot,
                 DwAgreement *sums)
{
  const DwVec3 swing =
      dw_vec3_sub (normal_at (relief, at), normal_at (relief, foot));

  sums->swing += dw_vec3_dot (swing, swing);
  sums->shared +=
      dw_vec3_dot (swing, dw_vec3_sub (depth_normal_at (relief, at),
                                       depth_normal_at (relief, foot)));
}
