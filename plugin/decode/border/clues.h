/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What decoding has learnt of a photo's map and matte. */
#pragma once

#include <glib.h>

typedef struct
{
  gboolean has_soft_steps; /* else only the matte's rim is a border */
  double   matte_zoom;     /* the scene's pixels to a side of one of its own */
  gboolean is_loose;       /* its steps stray, as a sensor's do */
  gboolean
      is_ramp; /* its codes are evenly spaced in distance, not in disparity */
} DwBorderClues;
