/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Pictures as grids of mean brightness, and how alike two of those are. */
#pragma once

#include "core/scene/pass.h"

/* A summed-area table (Crow 1984). */
typedef struct
{
  int     width, height;
  double *sums; /* one more each way */
} DwSums;

gboolean dw_sums_init (DwSums *sums, const DwPass *color, GError **error);
void     dw_sums_clear (DwSums *sums);

typedef struct
{
  int   columns, rows;
  float means[];
} DwPatch;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DwPatch, g_free)

/* The box, which lies in the picture, in so many cells. */
DwPatch *dw_patch_new (const DwSums *sums, DwBox box, int columns, int rows);

/* The patch as it was before it had the turn. */
DwPatch *dw_patch_unturn (const DwPatch *patch, DwTurn turn);

/* Normalised cross-correlation, from -1 to 1, of two patches of one size. */
double dw_patch_correlation (const DwPatch *a, const DwPatch *b);

/* Whether their edges lie in the same places, to a cell. */
gboolean dw_patches_coincide (const DwPatch *a, const DwPatch *b);
