/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What a table makes of its strokes. */
#pragma once

#include "core/settings/param.h"
#include "core/settings/stroke-text.h"

/* Lays the stroke's keys over the `fields` of its table, and gives its DwPoints
 * in the scene. */
GArray *dw_stroke_read (const DwBrushStroke  *stroke,
                        const DwBrushStrokes *strokes, const DwParam *table,
                        gpointer fields, GError **error);

/* The table's row for strokes, or NULL. */
const DwParam *dw_params_find_strokes (const DwParam *table);
