/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Sets a parameter from what the picture shows at a point of the full-size
 * scene. */
#pragma once

#include "core/scene/scene.h"
#include "ui/model.h"

/* NaN outside the picture, or if the scene has no depth. */
float dw_pick_depth (const DwScene *scene, DwPoint point);

/* The depth of a point parameter: that of the position anchored to it, else
 * that of the surface there. */
float dw_pick_depth_of (DwModel *model, const DwScene *scene,
                        const DwParam *point);

/* Whether the parameter is picked by dragging out a distance. */
gboolean dw_pick_measures (DwModel *model, const DwParam *param);

/* `start` is where the drag began. `prefers_material` is for a list that takes
 * both objects and materials. */
void dw_pick (DwModel *model, const DwScene *scene, const DwParam *param,
              DwPoint start, DwPoint point, gboolean prefers_material);

/* What a click sets until the user chooses: the first main point or position
 * on show, else the first point. Where a click paints, only one that is
 * still "auto". May be NULL. */
const DwParam *dw_pick_default (DwModel *model);

/* Translated, with its group, since several lights share their labels. */
char *dw_pick_name (const DwParam *param);
