/* A crease is a turn of the normal that stands out from the turns beside it.
 * A tight smooth curve turns as much, but evenly. */
#include "config.h"

#include "effects/outline/creases.h"

/* Depth steps this many pixel widths high hide the turns of a surface. */
#define COARSE_DEPTH 4.0f

static gboolean
is_step (const DwCracks *cracks, DwCrack crack)
{
  return (dw_crack_bits (cracks, crack) & DW_CRACK_STEP) != 0;
}

/* The angle between two pixels' normals, given as offsets along the axis. */
static float
angle_between (const DwScene *scene, DwCrack crack, int from, int to)
{
  const DwVec3 chord =
      dw_vec3_sub (scene->normal[dw_crack_pixel (scene, crack, from)],
                   scene->normal[dw_crack_pixel (scene, crack, to)]);

  return 2.0f * asinf (dw_sat (0.5f * dw_vec3_length (chord)));
}

/* NaN where the surface has ended. */
static float
turn_at (const DwCracks *cracks, DwCrack crack, int offset)
{
  const DwCrack moved = dw_crack_along (crack, offset);

  if (!dw_crack_exists (cracks->scene, moved) || is_step (cracks, moved))
    return NAN;
  return angle_between (cracks->scene, moved, 0, 1);
}

static gboolean
is_near_step (const DwCracks *cracks, DwCrack crack, int reach)
{
  for (int dy = -reach; dy <= reach + crack.axis; dy++)
    for (int dx = -reach; dx <= reach + 1 - crack.axis; dx++)
      if (is_step (cracks, (DwCrack){ crack.x + dx, crack.y + dy, 0 }) ||
          is_step (cracks, (DwCrack){ crack.x + dx, crack.y + dy, 1 }))
        return TRUE;
  return FALSE;
}

/* Whether the normals here say anything about the surface. */
static gboolean
is_trustworthy (const DwCracks *cracks, DwCrack crack)
{
  const DwScene *scene = cracks->scene;
  const float    z = scene->depth[dw_crack_pixel (scene, crack, 0)];

  if (!(scene->passes & DW_ROLE_BIT (DW_ROLE_NORMAL)) &&
      dw_scene_depth_step (scene, z) >
          COARSE_DEPTH * dw_scene_footprint (scene, z) * scene->scale)
    return FALSE;
  return cracks->blur == 0 || !is_near_step (cracks, crack, cracks->blur);
}

/* Whether the next pixel's normal, on the side `way`, only finishes this turn:
 * a mixed pixel or a narrow bevel, rather than a face of its own. */
static gboolean
continues (const DwCracks *cracks, DwCrack crack, int way, float turn,
           float next)
{
  return next > 0.1f * turn &&
         angle_between (cracks->scene, crack, MIN (way, 0), MAX (way, 0) + 1) >
             0.9f * (turn + next);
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
          if (beyond < 0.5f * beside[side])
            {
              whole += beside[side] - beyond;
              beside[side] = beyond;
            }
        }
    }

  const gboolean at_rim = isnan (beside[0]) || isnan (beside[1]);
  const float    background = fminf (beside[0], beside[1]);
  const float    limit = (float) DW_RADIANS (cracks->rules.crease_angle);

  if (isnan (background))
    return whole > 2.0f * limit && is_trustworthy (cracks, crack);
  return whole > limit + 0.f * background &&
         whole > (at_rim ? 3.0f : 2.0f) * background &&
         is_trustworthy (cracks, crack);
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
    nearness[i] = dw_scene_nearness (
        scene, scene->depth[dw_crack_pixel (scene, crack, i - 1)]);

  const float before = nearness[1] - nearness[0],
              after = nearness[3] - nearness[2];
  const float at = (nearness[2] - nearness[1] - after) / (before - after);
  const float doubt =
      0.15f + 2.0f *
                  dw_nearness_step (
                      scene, scene->depth[dw_crack_pixel (scene, crack, 0)]) /
                  fabsf (before - after);

  return at > -0.1f && at < 1.1f && doubt < somewhere.doubt && cracks->blur == 0
             ? (DwCrossing){ dw_sat (at), doubt }
             : somewhere;
}
