/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Inked lines as curves. */
#pragma once

#include "core/drawing.h"
#include "effects/outline/pen.h"

/* With `is_plain`, the drawing has only centre lines. */
DwDrawing *dw_lines_draw (const GArray *lines, const DwScene *scene,
                          const DwPen *pen, gboolean is_plain, DwJob *job,
                          GError **error);
