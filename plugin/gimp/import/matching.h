/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Finds which part of a file's picture a layer shows, and which way up. GIMP
 * keeps no record of what was done to a photo before our first run. */
#pragma once

#include "core/scene/pass.h"

/* Both are colour passes. `to_file` maps the layer's pixel coordinates. The
 * layer may have been cropped, scaled, flipped, turned by right angles, graded
 * and retouched. The error is DW_ERROR_PASS if it shows something else. */
gboolean dw_match_picture (const DwPass *layer, const DwPass *file,
                           GeglMatrix3 *to_file, GError **error);
