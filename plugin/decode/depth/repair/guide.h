/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The picture at its map's size, to guide a filter. */
#pragma once

#include "core/scene/scene.h"

/* For each of the scene's pixels, the mean square root of the colours that it
 * covers. NULL on failure. */
DwColor *dw_guide_new (const DwScene *scene, const DwPass *color, DwJob *job,
                       GError **error);
