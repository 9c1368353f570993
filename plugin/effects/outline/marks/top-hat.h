/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Thin marks on a surface: joints, and the strokes of letters. */
#pragma once

#include "effects/outline/find/cracks.h"

#define DW_RELIEF_ONE 8192 /* a contrast of 1 */

/* Cells are squares of pixels that share what is known of their surroundings.
 */
typedef struct
{
  const DwScene *scene;
  int            radius; /* marks are up to twice this wide */

  /* The contrast of each pixel with the ground round it, in brightness. */
  gint16 *relief;

  int    cell, columns, rows;
  float *grain;   /* of each cell: the contrast that the ground itself has */
  gint8 *is_dark; /* of each cell: whether marks are darker than the ground */
} DwTopHat;

/* Keeps clear of the lines of both `cracks` and `more`. Clear `hat` even if it
 * fails. */
gboolean dw_top_hat_make (DwTopHat *hat, const DwCracks *cracks,
                          const DwCracks *more, DwJob *job, GError **error);
void     dw_top_hat_clear (DwTopHat *hat);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DwTopHat, dw_top_hat_clear)

static inline size_t
dw_top_hat_cell (const DwTopHat *hat, int x, int y)
{
  return (size_t) (y / hat->cell) * hat->columns + x / hat->cell;
}

/* 0 outside the picture. */
static inline int
dw_relief_at (const DwTopHat *hat, int x, int y)
{
  return x < 0 || y < 0 || x >= hat->scene->width || y >= hat->scene->height
             ? 0
             : hat->relief[dw_scene_index (hat->scene, x, y)];
}
