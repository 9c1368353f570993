/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Scaling and cropping leave some maps with a few transparent lines along a
 * side. They are no sky: no sky is that thin and that straight. */
#include "config.h"

#include "decode/depth/repair.h"

#include <string.h>

/* In pixels; anything thicker is taken for sky. */
#define MAX_BORDER 4

/* The lines along one side, from the outside in; strides are in pixels. */
typedef struct
{
  ptrdiff_t first, along, inwards;
  int       length, count;
} Side;

static size_t
index_on (const Side *side, int line, int place)
{
  return side->first + line * side->inwards + place * side->along;
}

static int
count_opaque (const DwPass *pass, const Side *side, int line)
{
  int count = 0;

  for (int place = 0; place < side->length; place++)
    count += !dw_pass_is_transparent (pass, index_on (side, line, place));
  return count;
}

static void
fill_side (DwPass *pass, const Side *side)
{
  const int limit = MIN (MAX_BORDER, side->count / 8);
  int       border = 0;

  while (border <= limit && count_opaque (pass, side, border) == 0)
    border++;

  /* An object that all but touches the side has sky beside it. */
  if (border > limit || count_opaque (pass, side, border) < side->length / 2)
    return;

  for (int line = 0; line < border; line++)
    for (int place = 0; place < side->length; place++)
      memcpy (pass->pixels + index_on (side, line, place) * pass->channels,
              dw_pass_pixel (pass, index_on (side, border, place)),
              pass->channels * sizeof (float));
}

void
dw_depth_fill_border (DwPass *pass)
{
  const int       width = pass->width, height = pass->height;
  const ptrdiff_t last_row = (ptrdiff_t) (height - 1) * width;
  const Side      sides[] = { { 0, 1, width, width, height },
                              { last_row, 1, -width, width, height },
                              { 0, width, 1, height, width },
                              { width - 1, width, -1, height, width } };

  for (size_t i = 0; i < G_N_ELEMENTS (sides); i++)
    fill_side (pass, &sides[i]);
}
