/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Settings that follow their picture onto a changed canvas. */
#pragma once

#include "core/scene/framing.h"
#include "core/settings/param.h"

typedef struct
{
  GeglMatrix3 matrix; /* from the old pixel coordinates to the new */
  int         old_width, old_height, width, height;
} DwCanvasChange;

/* Rewrites the table's points, strokes, lengths and directions, so that they
 * mean the same in the picture as before. A default that would not is spelt
 * out. */
void dw_settings_follow (DwSettings *settings, const DwParam *table,
                         const DwCanvasChange *change);

/* The same for a parameter's field, where the matrix does not scale. */
void dw_field_follow (gpointer field, DwParamType type,
                      const GeglMatrix3 *matrix);
