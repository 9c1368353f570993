/* SPDX-License-Identifier: GPL-3.0-or-later */
/* How much of each pixel a stroke covers. */
#pragma once

#include "effects/effect.h"

typedef struct
{
  float    size; /* the diameter, in pixels */
  float    softness;
  gboolean keeps_to_edges;
} DwNib;

/* It is worked out on cells that go by the nib's size, so that a preview gets
 * the same shape, and a photo's grain is no edge. */
typedef struct
{
  GeglRectangle area; /* in the scene; may be empty */
  float         cell; /* pixels a side */
  int           columns, rows;
  float        *shares;
} DwFootprint;

gboolean dw_footprint_init (DwFootprint *print, const DwScene *scene, DwNib nib,
                            const GArray *points, DwJob *job, GError **error);
void     dw_footprint_clear (DwFootprint *print);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DwFootprint, dw_footprint_clear)

/* For a pixel in its area. */
float dw_footprint_at (const DwFootprint *print, int x, int y);
