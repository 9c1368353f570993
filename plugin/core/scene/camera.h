/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A camera's intrinsics: the way between pixel coordinates and view space. */
#pragma once

#include "core/scene/framing.h"
#include "core/settings/camera-keys.h"

typedef struct
{
  DwProjection projection;

  /* Rows across one scene unit: at depth 1 in perspective, where this is the
   * focal length, and at any depth in an orthographic view. */
  float pixels_per_unit;

  float pixel_aspect; /* a pixel's width over its height */

  /* Where the optical axis meets the picture, in pixel coordinates: at its
   * centre, unless the lens is shifted or the picture cropped. */
  DwPoint principal;
} DwCamera;

/* Of a frame as it is displayed, in pixel heights. */
static inline float
dw_camera_longer_side (const DwCamera *camera, DwBox frame)
{
  return dw_max ((float) frame.width * camera->pixel_aspect,
                 (float) frame.height);
}

/* Lens shift as Blender counts it: how far the frame has moved to the right
 * and upwards, in shares of its longer side as it is displayed. */
DwPoint dw_camera_shift (const DwCamera *camera, DwBox frame);
void    dw_camera_set_shift (DwCamera *camera, DwBox frame, DwPoint shift);

/* For the same view in another number of pixels. The pixel aspect stays: sides
 * that scale by different factors are taken to have been rounded. */
void dw_camera_resize (DwCamera *camera, DwBox frame, DwBox new_frame);

/* The height of a pixel at depth z, in scene units. */
static inline float
dw_camera_footprint (const DwCamera *camera, float z)
{
  return (camera->projection == DW_PERSPECTIVE ? z : 1.0f) /
         camera->pixels_per_unit;
}

/* Columns across one scene unit, as `pixels_per_unit` is rows. */
static inline float
dw_camera_columns_per_unit (const DwCamera *camera)
{
  return camera->pixels_per_unit / camera->pixel_aspect;
}

/* How far pixel coordinates are to the right of the optical axis and above it,
 * both in pixel heights. */
static inline DwPoint
dw_camera_off_axis (const DwCamera *camera, float x, float y)
{
  return (DwPoint){ (x - camera->principal.x) * camera->pixel_aspect,
                    camera->principal.y - y };
}

/* The view-space point at pixel coordinates (x, y) and depth z. */
static inline DwVec3
dw_camera_unproject (const DwCamera *camera, float x, float y, float z)
{
  const float   size = dw_camera_footprint (camera, z);
  const DwPoint place = dw_camera_off_axis (camera, x, y);

  return (DwVec3){ place.x * size, place.y * size, -z };
}

/* The pixel coordinates of a view-space point in front of the camera. */
static inline DwPoint
dw_camera_project (const DwCamera *camera, DwVec3 point)
{
  const float rows = 1.0f / dw_camera_footprint (camera, -point.z);

  return (DwPoint){ camera->principal.x + point.x * rows / camera->pixel_aspect,
                    camera->principal.y - point.y * rows };
}
