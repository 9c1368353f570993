/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Brush strokes as the value of a key, with semicolons between them. A stroke
 * is the points that it runs through, and any of its table's keys that are
 * different for it:
 *
 *     brush=farther size=40 120,80 160,95; 50%,20%
 */
#pragma once

#include <gegl.h>

#include "core/settings/param.h"

#define DW_MAX_STROKE_POINTS 50000 /* in all; hours of painting */

/* The field of a DW_PARAM_STROKES. */
typedef struct
{
  const char *text; /* the settings' own, so it lasts only through `prepare` */
  DwUnits     units;
  GeglMatrix3 matrix; /* from the points as they are written to the scene's */
} DwStrokes;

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

/* Lays the stroke's keys over the `fields` of its table, and gives its DwPoints
 * in the scene. */
GArray *dw_stroke_read (const DwBrushStroke *stroke, const DwStrokes *strokes,
                        const DwParam *table, gpointer fields, GError **error);

/* The table's row for strokes, or NULL. */
const DwParam *dw_params_find_strokes (const DwParam *table);
