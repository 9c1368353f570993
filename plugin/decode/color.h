/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Colour passes. */
#pragma once

#include "core/scene/pass.h"
#include "core/color.h"

/* Makes a colour pass finite, and gives it sRGB's primaries instead of
 * `primaries`, which may be DW_AUTO. Colours beyond that gamut go below 0. */
gboolean dw_color_decode (DwPass *pass, int primaries, DwJob *job,
                          GError **error);
