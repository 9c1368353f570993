/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Scaling and cropping leave some maps with a few transparent lines along a
 * side. They are no sky: no sky is that thin and that straight. Nor is a
 * step that runs along a side a thing: a network's padding made it. */
#include "config.h"

#include "decode/depth/repair.h"

#include <string.h>

/* In pixels; anything thicker is taken for sky. */
#define MAX_BORDER 4

/* A false rim is at most this share of the longer side thick. 1/z changes this
 * many times as much across it as across the next lines, and on average by this
 * share of its greatest. */
#define RIM_SHARE 0.002
#define RIM_CONTRAST 8.0
#define RIM_RISE 0.03

#define N_SIDES 4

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

static Side
side_of (int width, int height, int n)
{
  const ptrdiff_t last_row = (ptrdiff_t) (height - 1) * width;
  const Side      sides[N_SIDES] = { { 0, 1, width, width, height },
                                     { last_row, 1, -width, width, height },
                                     { 0, width, 1, height, width },
                                     { width - 1, width, -1, height, width } };

  return sides[n];
}

void
dw_depth_fill_border (DwPass *pass)
{
  for (int n = 0; n < N_SIDES; n++)
    {
      const Side side = side_of (pass->width, pass->height, n);

      fill_side (pass, &side);
    }
}

/* The mean change in 1/z from one line to another. */
static double
rise_between (const DwScene *scene, const Side *side, int from, int to)
{
  double sum = 0.0;

  for (int place = 0; place < side->length; place++)
    sum += fabsf (1.0f / scene->depth[index_on (side, from, place)] -
                  1.0f / scene->depth[index_on (side, to, place)]);
  return sum / side->length;
}

void
dw_depth_trim_rim (DwScene *scene)
{
  const int rim = (int) ceil (RIM_SHARE * MAX (scene->width, scene->height));

  for (int n = 0; n < N_SIDES; n++)
    {
      const Side side = side_of (scene->width, scene->height, n);

      if (side.count <= 2 * rim ||
          rise_between (scene, &side, 0, rim) <=
              MAX (RIM_CONTRAST * rise_between (scene, &side, rim, 2 * rim),
                   RIM_RISE / dw_scene_quantile (scene, 0.0f)))
        continue;
      for (int line = 0; line < rim; line++)
        for (int place = 0; place < side.length; place++)
          scene->depth[index_on (&side, line, place)] =
              scene->depth[index_on (&side, rim, place)];
    }
}
