/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The camera that an EXR's attributes describe. */
#pragma once

#include "core/settings/settings.h"
#include "io/exr/openexr.h"

typedef struct
{
  gboolean is_orthographic;

  /* In scene units, at depth 1 in perspective: the picture's width, and how far
   * its centre is to the right of the optical axis and above it. */
  double width, centre[2];
} DwExrView;

/* Sets the camera keys that the part, or else the first part, gives. `name` is
 * the file's, for the notes. */
void dw_exr_camera (const DwExr *exr, int part, const char *name,
                    DwSettings *camera, GPtrArray *notes);

/* For row vectors, into OpenEXR's camera space: +X right, +Y up, +Z ahead. */
gboolean dw_exr_world_to_camera (const DwExr *exr, int part, double matrix[16]);

/* Sets the projection, its size and its shift, for the pixel aspect that
 * `camera` has. Fails if the keys do not allow it. */
gboolean dw_exr_set_view (DwSettings *camera, const DwExrInfo *info,
                          DwExrView view);
