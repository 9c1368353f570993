/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A scene is decoded and rendered upright, and shown as its canvas has it. */
#pragma once

#include "core/scene/scene.h"

DwLay dw_scene_lay (const DwScene *scene);

/* The upright scene on a canvas, with sky and no colour round it. */
DwScene *dw_scene_put (DwScene *upright, const DwLay *lay, GError **error);

/* The scene's window, upright. */
DwScene *dw_scene_lift (DwScene *scene, GError **error);

/* A new scene: this one with a smaller window. */
DwScene *dw_scene_narrow (DwScene *scene, GeglRectangle window);

/* A new scene: this enlarged one, with lengths counted in its own pixels. */
DwScene *dw_scene_as_full_size (DwScene *scene);

/* A new scene: this one, known to be an enlargement of `original`. */
DwScene *dw_scene_with_original (DwScene *scene, DwScene *original);
