/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "core/scene/camera.h"

DwPoint
dw_camera_shift (const DwCamera *camera, int width, int height)
{
  const float   side = dw_camera_longer_side (camera, width, height);
  const DwPoint centre =
      dw_camera_off_axis (camera, 0.5f * (float) width, 0.5f * (float) height);

  return (DwPoint){ centre.x / side, centre.y / side };
}

void
dw_camera_set_shift (DwCamera *camera, int width, int height, DwPoint shift)
{
  const float side = dw_camera_longer_side (camera, width, height);

  camera->principal =
      (DwPoint){ 0.5f * (float) width - shift.x * side / camera->pixel_aspect,
                 0.5f * (float) height + shift.y * side };
}

void
dw_camera_resize (DwCamera *camera, int width, int height, int new_width,
                  int new_height)
{
  camera->pixels_per_unit *= (float) new_height / (float) height;
  dw_camera_set_shift (camera, new_width, new_height,
                       dw_camera_shift (camera, width, height));
}
