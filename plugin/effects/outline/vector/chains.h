/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Lines, cut and joined into strokes. */
#pragma once

#include "effects/outline/lines.h"

/* New DwLines: what shows of these, each as long as it can be, and `zoom` times
 * smaller. */
GArray *dw_lines_chain (const GArray *lines, float zoom);
