/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The lines that are already on the sheet, as folds see them. An edge is one
 * that a fold stops at or carries on from: any line of a shape but a scrap. */
#pragma once

#include "effects/outline/folds/relief.h"

/* A point of an edge. */
typedef struct
{
  DwPoint    at;
  DwPoint    way;    /* a unit vector along it; at an end, outwards */
  gboolean   is_end; /* a loose one */
  int        line, end;
  DwLineKind kind; /* of an end */
} DwAnchor;

/* A cell's byte. */
#define DW_FOLD_TRIED 1u
#define DW_FOLD_NEAR 2u
#define DW_FOLD_TAKEN 4u /* another fold would crowd one that is drawn */

typedef struct
{
  const DwRelief *relief;
  GArray         *lines;
  GArray         *anchors;
  guint32        *edges; /* for each cell: an anchor, counted from 1, or 0 */
  guint8         *marks;
  GArray *scraps; /* two DwScraps for each line that was there at first */
} DwSheet;

gboolean dw_sheet_init (DwSheet *sheet, const DwRelief *relief, GArray *lines,
                        GError **error);
void     dw_sheet_clear (DwSheet *sheet);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DwSheet, dw_sheet_clear)

/* The anchor that a cell belongs to, or NULL. */
const DwAnchor *dw_sheet_anchor (const DwSheet *sheet, size_t cell);

/* What a fold that heads this way meets here, or NULL. */
const DwAnchor *dw_sheet_meet (const DwSheet *sheet, DwPoint at,
                               DwPoint heading);

/* Takes the fold. */
void dw_sheet_add (DwSheet *sheet, DwLine fold);

/* Removes the scraps that folds have replaced. */
void dw_sheet_drop_scraps (DwSheet *sheet);
