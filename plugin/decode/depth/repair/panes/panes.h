/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the stages of dw_depth_fill_panes share. A pane is any see-through
 * surface, flat or not. It is fitted in 1/z, which is called its level. */
#pragma once

#include <gegl.h>

#include "decode/depth/repair.h"

#define DW_PANE_CELL 8 /* pixels a side */

/* Static jumps by at least this share of the distance. */
#define DW_PANE_JUMP 0.003f

#define DW_PATCH_TERMS 6

/* A quadratic about the middle of a cell. */
typedef struct
{
  float    terms[DW_PATCH_TERMS];
  float    tolerance; /* a pixel that is no farther off lies on it */
  int      pane;      /* the last one that had a patch here, counted from 1 */
  gboolean is_fitted; /* else it only carries on from a neighbour */
  gboolean is_curved;
} DwPatch;

/* Where a pixel lies, as seen from a pane. */
typedef enum
{
  DW_PANE_UNKNOWN,
  DW_PANE_BEHIND,
  DW_PANE_ON,
  DW_PANE_BEFORE,
} DwPaneSide;

/* In the mask. */
enum
{
  DW_PANE_SEAM = 1,
  DW_PANE_FLAT,
  DW_PANE_CURVED,
};

typedef struct
{
  DwScene *scene;
  float    empty_level; /* 0 if pixels without data are sky, else NaN */
  int      columns, rows;
  guint8  *specks;  /* how many each cell has; at most 1 once it is tried */
  DwPatch *patches; /* one to a cell */
  guint8  *mask;    /* the pixels of the panes that are done */

  /* The pane in hand. */
  int           pane;
  GeglRectangle cells;
} DwPanes;

static inline float
dw_panes_level (const DwPanes *panes, int x, int y)
{
  const float z =
      panes->scene->depth[dw_scene_clamped_index (panes->scene, x, y)];

  return isnan (z) ? panes->empty_level : 1.0f / z;
}

static inline const DwPatch *
dw_panes_patch_at (const DwPanes *panes, int x, int y)
{
  return &panes->patches[(size_t) (y / DW_PANE_CELL) * panes->columns +
                         x / DW_PANE_CELL];
}

/* The specks in a cell and the eight round it. */
int dw_panes_count_specks (const DwPanes *panes, int column, int row);

/* Starts a new pane at a cell, and follows it as far as its static goes. FALSE
 * if no smooth surface is there. `queue` has room for every cell. */
gboolean dw_pane_fit (DwPanes *panes, int column, int row, int *queue);

/* Where the pixel lies, and the pane's level there unless that is unknown. */
DwPaneSide dw_pane_side (const DwPanes *panes, int x, int y, float *level);

/* Whether a pixel on the pane is surely of it, and not of a solid that only
 * passes through its surface. */
gboolean dw_pane_is_sample (const DwPanes *panes, int x, int y);

/* Finds the pane's rim and, if what it holds is static, fills that. */
gboolean dw_pane_fill (DwPanes *panes, gboolean *is_filled, GError **error);

void dw_panes_close_seams (DwPanes *panes);

/* Smooths curved panes where their patches fit loosely, or `specks`, counted
 * anew, still has any. */
gboolean dw_panes_melt (DwPanes *panes, DwJob *job, GError **error);
