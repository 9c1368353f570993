/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Camera keys from a file's numbers. A value that its key does not allow is
 * left out, as if the file had none, and so is one that says nothing. */
#pragma once

#include "core/settings/settings.h"

gboolean dw_file_camera_set (DwSettings *camera, const char *key, double value);
gboolean dw_file_camera_set_text (DwSettings *camera, const char *key,
                                  const char *text);

void dw_file_camera_set_shift (DwSettings *camera, double x, double y);
void dw_file_camera_set_pixel_aspect (DwSettings *camera, double aspect);

double dw_file_camera_get (const DwSettings *camera, const char *key,
                           double otherwise);
