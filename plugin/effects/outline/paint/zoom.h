/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Lines that are found in a scene's `original`, and painted at its own size. */
#pragma once

#include "effects/outline/lines.h"

/* From the original's pixel coordinates to the scene's. The two factors differ
 * only by the rounding of the sides; lengths go by `y`. */
typedef struct
{
  float   x, y;
  DwPoint shift;
} DwZoom;

DwZoom dw_zoom_between (const DwScene *original, const DwScene *scene);

/* Places, widths and slopes. The `pixels` stay those of the original. */
void dw_lines_zoom (GArray *lines, const DwZoom *zoom);

/* Puts each joined end exactly on the line that it meets. Tracing leaves it up
 * to a pixel off, which shows once it is enlarged. */
gboolean dw_lines_weld (GArray *lines, DwJob *job, GError **error);

/* A new scene: `scene` with the depth of `original`, whose steps run exactly
 * along the zoomed `lines` and not in stairs. It decides what hides the ink. */
DwScene *dw_occluders_new (const DwScene *scene, const DwScene *original,
                           const GArray *lines, DwJob *job, GError **error);
