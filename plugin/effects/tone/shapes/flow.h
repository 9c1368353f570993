/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Finds the lines that a picture's greys suggest. */
#pragma once

#include "effects/tone/shapes/sheet.h"

/* For each pixel, how much darker it is than what lies to both sides of the
 * line through it, as a contrast. `sigma` is about half a line's width, in
 * pixels. Use g_free. */
float *dw_flow_dog (const DwSheet *sheet, float sigma, DwJob *job,
                    GError **error);
