/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What is kept of the marks between lifting and stamping them. */
#pragma once

#include "effects/common/lettering/lettering.h"

#define DW_WIDEST_MARGIN 8 /* pixels of the render */

/* A mark and its surroundings, in the pixels of the render. */
typedef struct
{
  GeglRectangle area;
  float        *ink;  /* above a half on the strokes */
  float   *nearness;  /* minus the pixels to its strokes, over its own ground */
  float    thickness; /* of a stroke */
  DwColor  color;     /* the local one */
  gboolean is_light, is_letter;
  int      word; /* the first matte of its word */
} DwMatte;

struct DwLetters
{
  DwMatte *mattes;
  int      count;
  DwBox    frame;  /* of the render */
  float   *planes; /* all of theirs */
  float    period; /* of the pattern on the page; 0 if there is none */
};
