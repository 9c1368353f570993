/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/intersect/object.h"

#define FIT_SIDE 32 /* samples across the object's bounds */

/* The mean cosine between a round object's normals and a ball's. A cube has
 * about 0.8. */
#define LEAST_ROUNDNESS 0.9f

/* The normals of a flat object vary by less than this, squared. */
#define LEAST_TURN 0.02f

float
dw_object_measure (const DwScene *object, GeglRectangle *bounds)
{
  double area = 0.0;
  int    left = object->width, right = 0, top = object->height, bottom = 0;

  for (int y = 0; y < object->height; y++)
    for (int x = 0; x < object->width; x++)
      {
        const float z = object->depth[dw_scene_index (object, x, y)];

        if (dw_is_sky (z))
          continue;

        const double side = dw_scene_footprint (object, z);

        area += side * side * object->camera.pixel_aspect;
        left = MIN (left, x);
        right = MAX (right, x + 1);
        top = MIN (top, y);
        bottom = y + 1;
      }
  *bounds = (GeglRectangle){ left, top, MAX (right - left, 0),
                             MAX (bottom - top, 0) };
  return (float) sqrt (area / G_PI);
}

DwVec3
dw_object_normal (const DwScene *object, int x, int y)
{
  const DwVec3 normal = object->normal[dw_scene_clamped_index (object, x, y)];
  const DwVec3 view =
      dw_scene_to_camera (object, (float) x + 0.5f, (float) y + 0.5f);

  return dw_vec3_scale (normal, copysignf (1.0f, dw_vec3_dot (normal, view)));
}

/* Gives their number. */
static int
sample_surface (const DwScene *object, GeglRectangle bounds, DwVec3 *points,
                DwVec3 *normals)
{
  int count = 0;

  for (int n = 0; n < FIT_SIDE * FIT_SIDE; n++)
    {
      const int x =
          bounds.x + (2 * (n % FIT_SIDE) + 1) * bounds.width / (2 * FIT_SIDE);
      const int y =
          bounds.y + (2 * (n / FIT_SIDE) + 1) * bounds.height / (2 * FIT_SIDE);
      const float z = dw_clamped_depth (object, x, y);

      if (dw_is_sky (z))
        continue;
      points[count] = dw_pixel_point (object, x, y, z);
      normals[count++] = dw_object_normal (object, x, y);
    }
  return count;
}

static DwVec3
mean_of (const DwVec3 *vectors, int count)
{
  DwVec3 mean = { 0 };

  for (int n = 0; n < count; n++)
    mean = dw_vec3_add (mean, dw_vec3_scale (vectors[n], 1.0f / (float) count));
  return mean;
}

/* Least squares for point = centre + radius · normal. */
gboolean
dw_object_fit_ball (const DwScene *object, GeglRectangle bounds, DwSphere *ball)
{
  DwVec3       points[FIT_SIDE * FIT_SIDE], normals[FIT_SIDE * FIT_SIDE];
  const int    count = sample_surface (object, bounds, points, normals);
  const DwVec3 middle = mean_of (points, count);
  const DwVec3 mean_normal = mean_of (normals, count);
  float        covariance = 0.0f, variance = 0.0f, roundness = 0.0f;

  *ball = (DwSphere){ middle, 0.0f };
  for (int n = 0; n < count; n++)
    {
      const DwVec3 turn = dw_vec3_sub (normals[n], mean_normal);

      covariance += dw_vec3_dot (dw_vec3_sub (points[n], middle), turn);
      variance += dw_vec3_dot (turn, turn);
    }
  if (!(variance > LEAST_TURN * (float) count && covariance > 0.0f))
    return FALSE;

  const float  radius = covariance / variance;
  const DwVec3 centre =
      dw_vec3_sub (middle, dw_vec3_scale (mean_normal, radius));

  for (int n = 0; n < count; n++)
    roundness += dw_vec3_dot (
        normals[n], dw_vec3_normalize (dw_vec3_sub (points[n], centre)));
  if (!(roundness > LEAST_ROUNDNESS * (float) count))
    return FALSE;

  *ball = (DwSphere){ centre, radius };
  return TRUE;
}

static float
facing_at (const DwScene *object, int x, int y)
{
  return fabsf (dw_vec3_dot (
      object->normal[dw_scene_clamped_index (object, x, y)],
      dw_scene_to_camera (object, (float) x + 0.5f, (float) y + 0.5f)));
}

/* Near a rounded outline, (N·V)² grows in step with the distance from it. */
float
dw_object_coverage (const DwScene *object, int x, int y, float facing)
{
  const int steps[4][2] = { { -1, 0 }, { 1, 0 }, { 0, -1 }, { 0, 1 } };
  gboolean  absent[4];
  float     growth[2] = { 0.0f, 0.0f };

  for (int n = 0; n < 4; n++)
    absent[n] =
        dw_is_sky (dw_clamped_depth (object, x + steps[n][0], y + steps[n][1]));
  if (!absent[0] && !absent[1] && !absent[2] && !absent[3])
    return 1.0f;

  for (int n = 0; n < 4; n++)
    if (!absent[n])
      {
        const float beside =
            facing_at (object, x + steps[n][0], y + steps[n][1]);

        growth[n / 2] =
            dw_max (growth[n / 2], beside * beside - facing * facing);
      }

  const float per_pixel = dw_max (growth[0], growth[1]);

  return per_pixel > 0.0f ? dw_sat (facing * facing / per_pixel) : 1.0f;
}

DwHit
dw_object_hit (const DwScene *object, DwSpot spot)
{
  if (dw_is_sky (dw_depth_at (object, spot.x, spot.y)))
    return (DwHit){ DW_SKY, 0.0f, 0.0f };

  const float z = dw_depth_between (object, spot.x, spot.y);
  const float facing = facing_at (object, (int) spot.x, (int) spot.y);

  return (DwHit){ z, facing,
                  DW_PIXEL_REACH * dw_scene_footprint (object, z) /
                      dw_max (facing, 0.01f) };
}
