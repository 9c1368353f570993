/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Creases (normal discontinuities): turns of the normal that stand out from the
 * turns beside them. A tight smooth curve turns as much, but evenly. */
#include "config.h"

#include "effects/outline/find/criteria.h"

/* Depth steps this many pixel widths high hide the turns of a surface. */
#define COARSE_DEPTH 2.0f

/* The noise in a normal from depth, as a slope, for each such pixel width. */
#define DEPTH_NOISE 4.0f

/* Two turns are one if they lead this nearly the same way, the second is more
 * than a trace of the first, and the turning then dies away to this share. */
#define SAME_WAY 0.9f
#define TRACE 0.1f
#define DIED_AWAY 0.3f

/* A crease passes the limit by this many times the turn beside it. The rim of
 * a round body turns 2.4 times more in its last pixel than in the one before.
 */
#define STANDING_OUT 1.5f
#define STANDING_OUT_AT_RIM 3.0f

/* Pixels to each side that a normal from depth is made from. */
#define HEMMED_REACH 2

/* Pixels by which two planes' crossing may be off, even in exact depth. */
#define LEAST_TOLERANCE 0.15f

/* Depth is flat if its slope changes by less within so many cracks. */
#define BUMP_SLOPE 0.1f
#define BUMP_REACH 2

static gboolean
is_step (const DwCracks *cracks, DwCrack crack)
{
  return (dw_crack_bits (cracks, crack) & DW_CRACK_STEP) != 0;
}

/* The angle between two pixels' normals, given as offsets along the axis. */
static inline float
angle_between (const DwScene *scene, DwCrack crack, int from, int to)
{
  const DwVec3 chord =
      dw_vec3_sub (scene->normal[dw_crack_pixel (scene, crack, from)],
                   scene->normal[dw_crack_pixel (scene, crack, to)]);

  return (float) G_PI - 2.0f * dw_acos (0.5f * dw_vec3_length (chord));
}

/* NaN where the surface has ended. */
static inline float
turn_at (const DwCracks *cracks, DwCrack crack, int offset)
{
  const DwCrack moved = dw_crack_along (crack, offset);

  if (!dw_crack_exists (cracks->scene, moved) || is_step (cracks, moved))
    return NAN;
  return angle_between (cracks->scene, moved, 0, 1);
}

/* A normal from depth, between the picture's border and a step, has no flat
 * side to be taken from. */
static gboolean
is_hemmed_in (const DwScene *scene, DwCrack crack)
{
  return !(scene->passes & DW_ROLE_BIT (DW_ROLE_NORMAL)) &&
         MIN (MIN (crack.x, scene->width - 2 + crack.axis - crack.x),
              MIN (crack.y, scene->height - 1 - crack.axis - crack.y)) <
             HEMMED_REACH;
}

/* The shoulders of a blurred step turn too. */
static gboolean
is_shoulder (const DwCracks *cracks, DwCrack crack)
{
  const int reach = MAX (
      cracks->blur, is_hemmed_in (cracks->scene, crack) ? HEMMED_REACH : 0);

  for (int dy = -reach; reach > 0 && dy <= reach + crack.axis; dy++)
    for (int dx = -reach; dx <= reach + 1 - crack.axis; dx++)
      if (is_step (cracks, (DwCrack){ crack.x + dx, crack.y + dy, 0 }) ||
          is_step (cracks, (DwCrack){ crack.x + dx, crack.y + dy, 1 }))
        return TRUE;
  return FALSE;
}

float
dw_normal_noise (const DwCracks *cracks, DwCrack crack)
{
  const DwScene *scene = cracks->scene;
  const float    z = dw_crack_depth (scene, crack, 0);

  if (scene->passes & DW_ROLE_BIT (DW_ROLE_NORMAL))
    return 0.0f;

  const float coarseness =
      dw_scene_depth_step (scene, z) / dw_scene_footprint (scene, z);

  return coarseness < COARSE_DEPTH ? atanf (DEPTH_NOISE * coarseness)
                                   : INFINITY;
}

/* Whether the next pixel's normal, on the side `way`, only finishes this turn:
 * a mixed pixel or a narrow bevel, rather than a face of its own. */
static gboolean
continues (const DwCracks *cracks, DwCrack crack, int way, float turn,
           float next)
{
  return next > TRACE * turn &&
         angle_between (cracks->scene, crack, MIN (way, 0), MAX (way, 0) + 1) >
             SAME_WAY * (turn + next);
}

gboolean
dw_is_crease (const DwCracks *cracks, DwCrack crack)
{
  const float turn = turn_at (cracks, crack, 0);
  float       whole = turn;
  float       beside[2];

  for (int side = 0; side < 2; side++)
    {
      const int way = 2 * side - 1;

      beside[side] = turn_at (cracks, crack, way);
      if (continues (cracks, crack, way, turn, beside[side]))
        {
          const float beyond = turn_at (cracks, crack, 2 * way);

          if (side == 0 ? beside[side] >= turn : beside[side] > turn)
            return FALSE;
          if (beyond < DIED_AWAY * beside[side])
            {
              whole += beside[side] - beyond;
              beside[side] = beyond;
            }
        }
    }

  const gboolean at_rim = isnan (beside[0]) || isnan (beside[1]);
  const float    background =
      isnan (beside[1]) ? beside[0] : dw_min (beside[0], beside[1]);
  const float limit = dw_max ((float) DW_RADIANS (cracks->rules.crease_angle),
                              dw_normal_noise (cracks, crack));

  const gboolean stands_out =
      isnan (background)
          ? whole > 2.0f * limit
          : whole > limit + STANDING_OUT * background &&
                (!at_rim || whole > STANDING_OUT_AT_RIM * background);

  return stands_out && !is_shoulder (cracks, crack);
}

gboolean
dw_is_bump (const DwCracks *cracks, DwCrack crack)
{
  const DwScene *scene = cracks->scene;
  const float    z = dw_crack_depth (scene, crack, 0);
  const float    own = dw_crack_rise (scene, crack);
  const float    least = BUMP_SLOPE * dw_nearness_per_pixel (scene, z);

  for (int i = -BUMP_REACH; i <= BUMP_REACH; i++)
    if (!(fabsf (dw_crack_rise (scene, dw_crack_along (crack, i)) - own) <
          least))
      return FALSE;
  return dw_nearness_step (scene, z) < least;
}

/* How much the slope changes beyond the cracks beside this one: 0 on planes. */
static float
unevenness (const DwCracks *cracks, DwCrack crack)
{
  float sum = 0.0f;

  for (int way = -1; way <= 1; way += 2)
    if (dw_crack_bits (cracks, dw_crack_along (crack, 2 * way)) == 0)
      sum += fmaxf (
          fabsf (
              dw_crack_rise (cracks->scene, dw_crack_along (crack, 2 * way)) -
              dw_crack_rise (cracks->scene, dw_crack_along (crack, way))),
          0.0f);
  return sum;
}

/* Two planes meet where their lines of nearness cross. */
DwCrossing
dw_locate_crease (const DwCracks *cracks, DwCrack crack)
{
  const DwScene   *scene = cracks->scene;
  const DwCrossing somewhere = { 0.5f, 0.5f };
  float            nearness[4];

  for (int way = -1; way <= 1; way += 2)
    if (!dw_crack_exists (scene, dw_crack_along (crack, way)) ||
        dw_crack_bits (cracks, dw_crack_along (crack, way)) != 0)
      return somewhere;

  for (int i = 0; i < 4; i++)
    nearness[i] =
        dw_scene_nearness (scene, dw_crack_depth (scene, crack, i - 1));

  const float before = nearness[1] - nearness[0],
              after = nearness[3] - nearness[2];
  const float at = (nearness[2] - nearness[1] - after) / (before - after);
  const float noise =
      dw_nearness_step (scene, dw_crack_depth (scene, crack, 0));
  const float tolerance =
      LEAST_TOLERANCE +
      (2.0f * noise + unevenness (cracks, crack)) / fabsf (before - after);

  return at > -0.1f && at < 1.1f && tolerance < somewhere.tolerance &&
                 cracks->blur == 0
             ? (DwCrossing){ dw_sat (at), tolerance }
             : somewhere;
}
