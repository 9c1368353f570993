/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/intersect/object.h"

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
