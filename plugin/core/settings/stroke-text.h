/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Brush strokes as the value of a key, with semicolons between them. A stroke
 * is the points that it runs through, and any of its table's keys that are
 * different for it:
 *
 *     brush=farther size=40 120,80 160,95; 50%,20%
 */
#pragma once

#include "core/settings/settings.h"

#define DW_MAX_STROKE_POINTS 50000 /* in all; hours of painting */

typedef struct
{
  DwSettings *keys;
  GPtrArray  *points; /* as text; at least one */
} DwBrushStroke;

/* An array of DwBrushStroke, or NULL if the text is malformed or too long. */
GArray *dw_strokes_parse (const char *text);
char   *dw_strokes_to_string (const GArray *strokes);

/* Adds one that has no keys and no points yet, and returns it. */
DwBrushStroke *dw_strokes_add (GArray *strokes);
