/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The middles of thin marks, as chains of pixels. */
#pragma once

#include "effects/outline/marks/top-hat.h"

/* A byte for each pixel, and a frame of empty ones round them. */
typedef struct
{
  guint8   *map;
  ptrdiff_t pitch;
  ptrdiff_t steps[8]; /* to the neighbours, clockwise from the right */
  GArray   *pixels;   /* guint32: the places in `map` that are not 0 */
} DwSkeleton;

/* Of the marks whose contrast is at least `least`, and stands out from the
 * grain. Clear `skeleton` even if it fails. */
gboolean dw_skeleton_make (DwSkeleton *skeleton, const DwTopHat *hat,
                           float least, DwJob *job, GError **error);
void     dw_skeleton_clear (DwSkeleton *skeleton);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DwSkeleton, dw_skeleton_clear)

static inline int
dw_skeleton_x (const DwSkeleton *skeleton, ptrdiff_t place)
{
  return (int) (place % skeleton->pitch) - 1;
}

static inline int
dw_skeleton_y (const DwSkeleton *skeleton, ptrdiff_t place)
{
  return (int) (place / skeleton->pitch) - 1;
}
