/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The objects or materials that a mask picks by name. */
#pragma once

#include "core/scene/scene.h"

/* Raises `cover`, a plane of the scene's size, to the share of each pixel that
 * the named things fill, in any of the roles' passes. `key` is what an error
 * calls the list. */
gboolean dw_picks_cover (const DwScene *scene, DwRoles roles, const char *key,
                         const char *list, float *cover, DwJob *job,
                         GError **error);
