/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Painting on the preview, for a table that has strokes. Places are in the
 * preview's coordinates. */
#pragma once

#include "ui/preview/handles.h"

/* Adds a stroke with the brush that the form shows; and carries that on. */
void dw_brush_begin (const DwCanvas *canvas, DwPoint place);
void dw_brush_move (const DwCanvas *canvas, DwPoint place, gboolean is_end);

/* The scene whose depth shows, with any strokes, and the place in that. */
const DwScene *dw_brush_locate (const DwCanvas *canvas, DwPoint place,
                                DwPoint *point);

/* Gives the brush the depth that shows there. */
void dw_brush_pick (const DwCanvas *canvas, DwPoint place);

/* The brush's depth; NULL while it takes none. */
const DwParam *dw_brush_depth (DwModel *model);

void dw_brush_draw (const DwCanvas *canvas, cairo_t *cr, DwPoint place);

/* Whether the key was the brush's. */
gboolean dw_brush_press_key (DwModel *model, const GdkEventKey *event);

void dw_brush_undo (DwModel *model);
