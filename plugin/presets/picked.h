/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The settings that belong to a picture, and not to a style. */
#pragma once

#include "effects/effect.h"

/* Whether the value is a point, a distance, names or "up". */
gboolean dw_is_of_scene (const DwParam *param, const char *value);

/* The points, distances, names and "up" among `settings`. A value that one of
 * the effect's own presets has suits any scene, and is left out. */
DwSettings *dw_picked_values (const DwEffect   *effect,
                              const DwSettings *settings);
