/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Inked lines as curves. They are joined into strokes (chains.c), and their
 * centre lines are fitted (spline.c), ordered for a plotter (tour.c), and given
 * their widths and colours (ink.c). */
#pragma once

#include "core/drawing.h"
#include "effects/outline/find/cracks.h"
#include "effects/outline/pen.h"

/* In the pixels of the cracks' scene. With `is_plain`, the drawing has only
 * centre lines. */
DwDrawing *dw_lines_draw (const GArray *lines, const DwCracks *cracks,
                          const DwPen *pen, gboolean is_plain, DwJob *job,
                          GError **error);
