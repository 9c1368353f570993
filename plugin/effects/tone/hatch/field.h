/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Which way the strokes run at each place on the page, and where they end. */
#pragma once

#include "effects/common/denoise.h"
#include "effects/common/points.h"
#include "effects/tone/tones.h"

/* Unit directions on the page. Only their common sign is arbitrary. */
typedef struct
{
  DwPoint along, across;
} DwCross;

/* A grid of cells, none of which is much smaller than a pixel of the page. */
typedef struct
{
  int      width, height;
  DwPoint  pace; /* cells to a pixel of the page */
  DwCross *crosses;
  guint8  *breaks; /* DW_BREAK_ bits */
} DwField;

/* `angle` is in degrees, and serves where the form says nothing. */
gboolean dw_field_find (DwField *field, const DwScene *scene, float angle,
                        DwJob *job, GError **error);
void     dw_field_clear (DwField *field);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DwField, dw_field_clear)

/* Of a place on the page. */
static inline int
dw_field_cell (const DwField *field, DwPoint at)
{
  return (int) dw_clamp (at.y * field->pace.y, 0, field->height - 1) *
             field->width +
         (int) dw_clamp (at.x * field->pace.x, 0, field->width - 1);
}

/* The sets of strokes run along, across, and then on the two diagonals. */
DwPoint dw_field_way (const DwField *field, DwPoint at, int set);

/* Whether a break lies between two cells that touch. */
gboolean dw_field_parts (const DwField *field, int from, int to);
