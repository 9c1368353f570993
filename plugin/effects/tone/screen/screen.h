/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The patterns that are fixed to the page: all but hatching. */
#pragma once

#include "effects/tone/params.h"

typedef struct DwScreen DwScreen;

/* Resolves `period` and `lpi`, for hatching too. */
DwScreen *dw_screen_new (DwToneKeys *keys, const DwScene *scene,
                         GPtrArray *notes, GError **error);
void      dw_screen_free (DwScreen *screen);

/* The ink's alpha on up to DW_SPAN pixels from (x, y), each of which lies in a
 * tone with the given share of ink. */
void dw_screen_print (const DwScreen *screen, int x, int y, int count,
                      const float *coverage, float *ink);

/* The pixel may lie outside the scene. */
typedef float (*DwCoverageFunc) (int x, int y, gconstpointer data);

/* The `coverage` to print for a tone that varies from pixel to pixel. The
 * smallest dots and holes each get one value, so that they come out whole. */
void dw_screen_sample (const DwScreen *screen, int x, int y, int count,
                       DwCoverageFunc coverage_at, gconstpointer data,
                       float *coverage);
