/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Chooses a swatch for each patch, in light and in shadow. */
#pragma once

#include "effects/tone/shapes/patches.h"

/* Resolves and checks the keys that need no patches, and sets the coverage. */
gboolean dw_levels_prepare (DwTones *tones, DwToneKeys *keys,
                            const DwScene *scene, GError **error);

/* Resolves `white` and `black`, and fills `labels`. Returns the DwSwatch of
 * each label. */
GArray *dw_levels_assign (DwToneKeys *keys, const DwSheet *sheet,
                          DwPatches *patches, guint32 *labels, GError **error);
