/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What a photo's metadata comes to, as the keys of a tag. */
#pragma once

#include "io/photo/parts.h"

/* Sets the depth's keys, without their prefix. */
void dw_photo_depth_keys (const DwPhoto *photo, DwSettings *keys,
                          GPtrArray *notes);

/* Sets the camera's keys, for an upright picture of this size. */
void dw_photo_camera_keys (const DwPhoto *photo, int width, int height,
                           DwSettings *camera);
