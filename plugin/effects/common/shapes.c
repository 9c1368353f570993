/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/common/shapes.h"

/* With a margin, and cut to the picture. */
static GeglRectangle
bounds_of (const DwScene *scene, float left, float top, float right,
           float bottom)
{
  const float width = (float) scene->width, height = (float) scene->height;
  const int   x = (int) dw_clamp (left - 2.0f, 0.0f, width);
  const int   y = (int) dw_clamp (top - 2.0f, 0.0f, height);

  return (
      GeglRectangle){ x, y, (int) dw_clamp (right + 3.0f, (float) x, width) - x,
                      (int) dw_clamp (bottom + 3.0f, (float) y, height) - y };
}

GeglRectangle
dw_sphere_bounds (const DwScene *scene, DwSphere sphere)
{
  const DwVec3 centre = sphere.centre;
  const float  r = sphere.radius;

  if (!dw_is_in_view (scene, -centre.z - r))
    return (GeglRectangle){ 0, 0, scene->width, scene->height };

  /* The cube round it, whose front and back have these scales. */
  const float front = 1.0f / dw_scene_footprint (scene, -centre.z - r);
  const float back = 1.0f / dw_scene_footprint (scene, -centre.z + r);
  const float x = scene->camera.principal.x, y = scene->camera.principal.y;
  const float aspect = scene->camera.pixel_aspect;

  return bounds_of (
      scene,
      x + dw_min ((centre.x - r) * front, (centre.x - r) * back) / aspect,
      y - dw_max ((centre.y + r) * front, (centre.y + r) * back),
      x + dw_max ((centre.x + r) * front, (centre.x + r) * back) / aspect,
      y - dw_min ((centre.y - r) * front, (centre.y - r) * back));
}

GeglRectangle
dw_below_plane_bounds (const DwScene *scene, DwGround plane)
{
  const float width = (float) scene->width, height = (float) scene->height;

  if (scene->camera.projection != DW_PERSPECTIVE || plane.level >= 0.0f ||
      plane.up.y <= 0.0f)
    return (GeglRectangle){ 0, 0, scene->width, scene->height };

  /* The horizon is highest at one side of the picture. */
  const DwCamera *camera = &scene->camera;
  const float     side =
      dw_camera_off_axis (camera, plane.up.x > 0.0f ? 0.0f : width, 0.0f).x;
  const float horizon =
      camera->principal.y -
      (plane.up.z * camera->pixels_per_unit - side * plane.up.x) / plane.up.y;

  return bounds_of (scene, 0.0f, horizon, width, height);
}
