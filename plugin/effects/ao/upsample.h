/* SPDX-License-Identifier: GPL-3.0-or-later */
/* From the openness of a small copy of a scene to that of its own pixels. */
#pragma once

#include "effects/ao/visibility.h"

/* The part of the copy that is needed for an area of the scene. */
GeglRectangle dw_upsample_source (const DwScene *scene, GeglRectangle area,
                                  const DwScene *copy);

/* `search` has filled that part. Gives a value for each pixel of the area; free
 * them with g_free. */
float *dw_upsample_openness (const DwHorizonSearch *search,
                             const DwScene *scene, GeglRectangle area,
                             DwJob *job, GError **error);
