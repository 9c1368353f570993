/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Thin marks on a surface: joints, and the strokes of letters. */
#pragma once

#include "effects/outline/find/cracks.h"
#include "effects/outline/marks/filters.h"

#define DW_RELIEF_ONE 2048 /* a contrast of 1 */

typedef struct
{
  gboolean has_dark_marks;

  /* Contrasts of the ground itself: all round, and of its highest step here. */
  float grain, step;
} DwGround;

/* It has pixels of its own, `zoom` times smaller than the scene's: the strokes
 * of small letters come apart only between those. Cells are squares of pixels
 * that share what is known of their surroundings. */
typedef struct
{
  const DwScene *scene;
  DwPlaneSize    size;
  int            zoom;
  int            radius; /* marks are up to twice this wide */

  /* How much lighter or darker each pixel is than the ground round it. It is
   * in proportion to what a mark covers, and a contrast where it is faint. */
  gint16 *relief;

  int       cell, columns, rows;
  DwGround *grounds; /* one for each cell */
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

static inline const DwGround *
dw_ground_at (const DwTopHat *hat, int x, int y)
{
  return &hat->grounds[dw_top_hat_cell (hat, x, y)];
}

/* 0 outside the picture. */
static inline int
dw_relief_at (const DwTopHat *hat, int x, int y)
{
  return x < 0 || y < 0 || x >= hat->size.width || y >= hat->size.height
             ? 0
             : hat->relief[(size_t) y * hat->size.width + x];
}
