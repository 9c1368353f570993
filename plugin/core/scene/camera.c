/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "core/scene/camera.h"

static DwPoint
centre_of (DwBox frame)
{
  return (DwPoint){ (float) (frame.x + 0.5 * frame.width),
                    (float) (frame.y + 0.5 * frame.height) };
}

DwPoint
dw_camera_shift (const DwCamera *camera, DwBox frame)
{
  const float   side = dw_camera_longer_side (camera, frame);
  const DwPoint centre = centre_of (frame);
  const DwPoint place = dw_camera_off_axis (camera, centre.x, centre.y);

  return (DwPoint){ place.x / side, place.y / side };
}

void
dw_camera_set_shift (DwCamera *camera, DwBox frame, DwPoint shift)
{
  const float   side = dw_camera_longer_side (camera, frame);
  const DwPoint centre = centre_of (frame);

  camera->principal =
      (DwPoint){ centre.x - shift.x * side / camera->pixel_aspect,
                 centre.y + shift.y * side };
}

void
dw_camera_resize (DwCamera *camera, DwBox frame, DwBox new_frame)
{
  camera->pixels_per_unit *= (float) new_frame.height / (float) frame.height;
  dw_camera_set_shift (camera, new_frame, dw_camera_shift (camera, frame));
}
