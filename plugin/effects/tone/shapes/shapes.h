/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Turns a scene into a few flat shapes. */
#pragma once

#include "effects/tone/tones.h"

/* Resolves the keys of the tones. `render` is what the scene's source
 * was reduced from, and gives the letters their shapes. Takes the progress to
 * 0.5. */
gboolean dw_tones_lay (DwTones *tones, DwToneKeys *keys, const DwScene *scene,
                       const DwScene *render, GPtrArray *notes, DwJob *job,
                       GError **error);
void     dw_tones_clear (DwTones *tones);
