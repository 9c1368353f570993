/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "io/file-camera.h"

#include "core/settings/camera-keys.h"

/* Less than these comes from rounding: of a matrix, and of a picture's sides or
 * densities. */
#define LEAST_SHIFT 1e-4
#define LEAST_STRETCH 0.005

gboolean
dw_file_camera_set_text (DwSettings *camera, const char *key, const char *text)
{
  const gboolean allowed =
      dw_param_check (dw_params_find (dw_camera_params, key), key, text, NULL);

  if (allowed)
    dw_settings_set (camera, key, text);
  return allowed;
}

gboolean
dw_file_camera_set (DwSettings *camera, const char *key, double value)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  return dw_file_camera_set_text (
      camera, key, g_ascii_formatd (text, sizeof text, "%.6g", value));
}

void
dw_file_camera_set_shift (DwSettings *camera, double x, double y)
{
  if (hypot (x, y) > LEAST_SHIFT)
    {
      dw_file_camera_set (camera, "shift-x", fabs (x) < LEAST_SHIFT ? 0.0 : x);
      dw_file_camera_set (camera, "shift-y", fabs (y) < LEAST_SHIFT ? 0.0 : y);
    }
}

void
dw_file_camera_set_pixel_aspect (DwSettings *camera, double aspect)
{
  if (fabs (aspect - 1.0) > LEAST_STRETCH)
    dw_file_camera_set (camera, "pixel-aspect", aspect);
}

double
dw_file_camera_get (const DwSettings *camera, const char *key, double otherwise)
{
  const char *text = dw_settings_get (camera, key);

  return text && !g_str_equal (text, "auto") ? g_ascii_strtod (text, NULL)
                                             : otherwise;
}
