/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Enlarging a photo's map. */
#pragma once

#include "core/scene/scene.h"

/* Fills `to`, which is larger and shows the same frame, with the scene's depth.
 * `certainty` is dw_depth_snap's, or NULL. */
gboolean dw_depth_upsample (const DwScene *scene, const float *certainty,
                            DwPass *to, DwJob *job, GError **error);
