/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What is kept of the marks between lifting and stamping them. */
#pragma once

#include "effects/common/lettering/lettering.h"
#include "effects/tone/letters/letters.h"

/* A mark and its surroundings, in the pixels of the source. */
typedef struct
{
  GeglRectangle area;
  float        *ink;    /* above a half on the strokes */
  float        *margin; /* pixels inside the clear margin; below 0 outside it */
  DwColor       color;  /* the local one */
  gboolean      is_light, is_letter;
  int           word; /* the first matte of its word */
} DwMatte;

struct DwLetters
{
  DwMatte *mattes;
  int      count;
  float   *planes; /* all of theirs */
};
