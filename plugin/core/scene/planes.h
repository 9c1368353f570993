/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A scene's planes, for the code that gives them all another size. */
#pragma once

#include "core/scene/scene.h"

typedef struct
{
  gpointer pixels;
  size_t   size; /* of one */
} DwPlane;

/* DwPlanes of all that the scene has, in a fixed order. */
GArray *dw_scene_list_planes (const DwScene *scene);

/* A scene with the same planes at this size, left for the caller to fill, and
 * with no second object. All else is the same. */
DwScene *dw_scene_new_like (const DwScene *scene, int width, int height,
                            GError **error);
