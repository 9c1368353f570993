/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Upsampling, for scale.c. Both fill planes of `to`, which has the planes of
 * `from` and no shorter side. */
#pragma once

#include "core/scene/scene.h"

/* Colour, light and albedo. */
gboolean dw_enlarge_colors (const DwScene *from, DwScene *to, DwJob *job,
                            GError **error);

/* All the others. */
gboolean dw_enlarge_data (const DwScene *from, DwScene *to, DwJob *job,
                          GError **error);
