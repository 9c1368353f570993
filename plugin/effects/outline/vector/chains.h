/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Lines, cut and joined into strokes. */
#pragma once

#include "effects/outline/lines.h"

/* New DwLines: what shows of these, each of one kind throughout, and as long as
 * it can be. */
GArray *dw_lines_chain (const GArray *lines);
