/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Ink for a printer that has no greys. */
#pragma once

#include "effects/outline/pen.h"

/* Makes inked lines and their pen opaque: what was pale becomes thin. A preview
 * stays anti-aliased, to look as the reduced result will. */
void dw_lines_make_opaque (GArray *lines, DwPen *pen, const DwScene *scene);

/* How many pixels thick the line is at a point, counted along the row or column
 * that crosses it more steeply. `before` is that of the point before, or 0. */
int dw_line_thickness (const DwLine *line, int index, const DwPen *pen,
                       int before);
