/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Inked lines as curves. They are joined into strokes (chains.c), and their
 * centre lines are fitted (spline.c), ordered for a plotter (tour.c), and given
 * their widths and colours (ink.c). */
#pragma once

#include "core/drawing.h"
#include "effects/outline/paint/strokes.h"

/* `strokes` are the same lines, as they are painted. With `is_plain`, the
 * drawing has only centre lines. */
DwDrawing *dw_lines_draw (const GArray *lines, const DwStrokes *strokes,
                          gboolean is_plain, DwJob *job, GError **error);
