/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Where the fog starts, and how quickly it thickens. */
#pragma once

#include "effects/fog/render.h"

/* Most of a ray passes over low fog, so automatic low fog is denser. */
#define DW_LOW_FOG_GAIN 3.0f

#define DW_FOG_TINY 1e-12f /* scene units; keeps divisions finite */

/* Resolves the distances that are "auto", and sets the rate. */
gboolean dw_fog_resolve_distances (DwFog *fog, const DwScene *scene,
                                   GError **error);
