/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The shadows that the things in view cast on each other. */
#pragma once

#include "effects/common/interleave.h"
#include "effects/common/thickness.h"

typedef struct
{
  DwVec3 direction; /* towards a sun */
  float  length;    /* of its shadows, in scene units */
  float  softness;  /* degrees that it spans */

  gboolean is_lamp; /* then it has a place in view space, and no direction */
  DwVec3   position;
} DwShadowLight;

/* How much of the light reaches each pixel of the pattern, whichever way that
 * faces. Use g_free. */
float *dw_shadows_cast (const DwInterleave *pattern, const DwSlabs *slabs,
                        const DwShadowLight *light, DwJob *job, GError **error);
