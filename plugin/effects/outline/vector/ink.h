/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A fitted line as DwStrokes: bare, and as it looks. */
#pragma once

#include "core/drawing.h"
#include "effects/outline/vector/stencil.h"

/* Where strokes of this kind lie, from 0 for the lowest. */
int dw_stroke_layer (const DwStroke *stroke);

/* Appends a stroke for each kind that the line's DwRibs have in turn. It is
 * opaque, and has their mean width and colour. */
void dw_ink_centres (const DwLine *line, const GArray *ribs, GArray *strokes);

/* Appends the strokes that give it its widths and colours. Spoils `ribs`. */
void dw_ink_shapes (const DwLine *line, GArray *ribs, const DwStencil *stencil,
                    GArray *strokes);
