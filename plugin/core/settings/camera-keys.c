/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "core/settings/camera-keys.h"

#include <glib/gi18n-lib.h>

static const DwChoice world_ups[] = {
  { "y", N_ ("Y (Maya, Unity)") },
  { "z", N_ ("Z (Blender, Unreal)") },
  { NULL, NULL },
};

static const DwChoice projections[] = {
  { "perspective", N_ ("Perspective") },
  { "orthographic", N_ ("Orthographic") },
  { NULL, NULL },
};

#define CAMERA_KEY(field) \
  .offset = offsetof (DwCameraKeys, field), .initial = "auto"

const DwParam dw_camera_params[] = {
  { "projection", N_ ("Projection"),
    N_ ("The kind of camera that made the picture"), DW_PARAM_CHOICE,
    CAMERA_KEY (projection), .choices = projections },
  { "fov", N_ ("Field of view"), N_ ("The camera's vertical field of view"),
    DW_PARAM_NUMBER, CAMERA_KEY (fov), .min = 0.1, .max = 179, .slider_min = 5,
    .slider_max = 120, .unit = N_ ("°"),
    .shown_when = "projection!=orthographic" },
  { "ortho-height", N_ ("View height"),
    N_ ("Scene units across the height of an orthographic picture"),
    DW_PARAM_NUMBER, CAMERA_KEY (ortho_height), .min = 1e-9, .max = 1e9,
    .slider_min = 0.1, .slider_max = 100,
    .shown_when = "projection=orthographic" },
  { "shift-x", N_ ("Shift X"),
    N_ ("Lens shift to the right, as a share of the picture's longer side"),
    DW_PARAM_NUMBER, CAMERA_KEY (shift_x), .min = -100, .max = 100,
    .slider_min = -1, .slider_max = 1 },
  { "shift-y", N_ ("Shift Y"),
    N_ ("Lens shift upwards, as a share of the picture's longer side"),
    DW_PARAM_NUMBER, CAMERA_KEY (shift_y), .min = -100, .max = 100,
    .slider_min = -1, .slider_max = 1 },
  { "pixel-aspect", N_ ("Pixel aspect"),
    N_ ("A pixel's width divided by its height"), DW_PARAM_NUMBER,
    CAMERA_KEY (pixel_aspect), .min = 0.1, .max = 10, .slider_min = 0.5,
    .slider_max = 2 },
  { "world-x", N_ ("World X axis"),
    N_ ("Where this axis of the world points, as the camera sees it"),
    DW_PARAM_DIRECTION, CAMERA_KEY (world_x) },
  { "world-y", N_ ("World Y axis"),
    N_ ("Where this axis of the world points, as the camera sees it"),
    DW_PARAM_DIRECTION, CAMERA_KEY (world_y) },
  { "world-z", N_ ("World Z axis"),
    N_ ("Where this axis of the world points, as the camera sees it"),
    DW_PARAM_DIRECTION, CAMERA_KEY (world_z) },
  { "world-up", N_ ("Upward axis"), N_ ("The axis of the world that points up"),
    DW_PARAM_CHOICE, CAMERA_KEY (world_up), .choices = world_ups },
  { "focus-distance", N_ ("Focused at"),
    N_ ("The distance that the photo was focused at, in scene units"),
    DW_PARAM_NUMBER, CAMERA_KEY (focus_distance), .min = 1e-9, .max = 1e9,
    .slider_min = 0.1, .slider_max = 100 },
  { NULL },
};

gboolean
dw_camera_keys_copy (const DwSettings *from, DwSettings *to)
{
  gboolean has_any = FALSE;

  for (const DwParam *param = dw_camera_params; param->key; param++)
    if (dw_settings_get (from, param->key))
      {
        dw_settings_set (to, param->key, dw_settings_get (from, param->key));
        has_any = TRUE;
      }
  return has_any;
}
