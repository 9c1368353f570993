/* SPDX-License-Identifier: GPL-3.0-or-later */
/* How lines are drawn. Lengths are in the pixels of the lines that it draws. */
#pragma once

#include "effects/common/ink-style.h"
#include "effects/outline/lines.h"

#define DW_MAX_LINE_WIDTH 500 /* pixels; time grows with the width */

/* The passes in which the pen's lists of names are looked up. */
#define DW_NAMING_ROLES (DW_OBJECT_ID_ROLES | DW_ROLE_BIT (DW_ROLE_MATERIAL))

/* Where a silhouette's ink lies on the surface that owns it. */
typedef enum
{
  DW_ALIGN_INSIDE,
  DW_ALIGN_CENTER,
  DW_ALIGN_OUTSIDE,
} DwAlign;

typedef struct
{
  float      width;
  float      relative_width[DW_N_LINE_KINDS];
  DwColor    colors[DW_N_LINE_KINDS]; /* NaN: the style's */
  gboolean   antialias, bilevel;
  int        align; /* DwAlign */
  float      taper, taper_distance, min_width, max_width;
  float      fade, fade_start, fade_end;
  float      surface_color, darken;
  DwInkStyle style;

  float zoom; /* for the inker: how much the lines will be enlarged */

  float  close_gaps, min_length, smoothing, pointed_ends;
  float  contour_width, declutter;
  float  shade_weight;
  DwVec3 light;
  float  wobble;
  int    seed;

  /* Lists of objects and materials. */
  const char *exclude, *contour_only, *bold, *fine;
  float       bold_width, fine_width;

  gboolean lettering; /* whether it gets lines */
} DwPen;

/* Whether it treats any things by their names. */
static inline gboolean
dw_pen_has_names (const DwPen *pen)
{
  return *pen->exclude || *pen->contour_only || *pen->bold || *pen->fine;
}
