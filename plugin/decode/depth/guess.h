/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Finding a depth pass's reading, where its keys do not give it. */
#pragma once

#include "decode/depth/depth.h"

/* Finds where in the pass the depth is, and resolves the keys that say so.
 * `numbers` becomes a grey pass, or NULL if the first channel holds them. */
gboolean dw_depth_extract (DwPass *pass, DwPassKeys *keys, DwPass **numbers,
                           gboolean *lost_alpha, DwJob *job, GError **error);

/* Whether the alpha varies over the picture, as coverage does not. */
gboolean dw_alpha_holds_data (const DwPass *pass);

/* Negates a pass whose numbers are all negative, and says if it did. */
gboolean dw_depth_undo_sign (DwPass *pass, const DwPassKeys *keys);

/* About how many of a thousand short runs lie on planes, in this reading. */
double dw_depth_flatness (const DwPass *pass, const DwDepthReading *reading);

/* The near end at which a ramp's planes are flattest. Its numbers run from
 * `low` to `high`, which is beyond 0 and 1 if it is unclamped. */
double dw_depth_flattest_near (const DwPass *pass, DwDepthReading ramp,
                               double low, double high);

/* Resolves the keys that are "auto": as in `model`, if that is given and suits
 * the numbers, or else from the pixels. */
DwDepthReading dw_depth_guess (const DwPass *pass, const DwPassKeys *given,
                               const DwDepthReading *model,
                               const DwOtherPasses  *others);

/* Sets the reading's `far_end`, and what follows from it. */
void dw_depth_judge_far_end (const DwPass *pass, const DwPassKeys *keys,
                             const DwOtherPasses *others,
                             DwDepthReading      *reading);
