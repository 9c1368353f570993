/* SPDX-License-Identifier: GPL-3.0-or-later */
/* How a region of one number meets the rest of the picture. A sky lies behind a
 * step all round; a wall, or the near end of a floor, joins other surfaces. */
#include "config.h"

#include "decode/depth/survey.h"

#include "decode/transfer.h"

#define N_LINES 48 /* rows, and as many columns: a sample will do */

/* A step rises this many times more in the first span than in the second, and
 * by this many codes more. */
#define STEEPNESS 3.0f
#define CODES 2.5f

/* In pixels. So wide a span holds much of the surface's own slope too. */
#define FILTER_WIDTH 4
#define FILTERED_STEEPNESS 1.5f

typedef enum
{
  UNKNOWN,
  STEP,
  RUN_OUT
} Border;

typedef struct
{
  const DwPass *pass;
  DwTransfer    transfer;
  float         number, code;
  gboolean      is_distance;
  int           n_run_outs, n_steps;
} Walk;

/* A row or a column; the stride is in pixels. */
typedef struct
{
  size_t first, stride;
  int    length;
} Line;

/* NaN beyond the line's ends. */
static float
number_on (const Walk *walk, Line line, int place)
{
  return place < 0 || place >= line.length
             ? NAN
             : dw_transfer_number (walk->pass, walk->transfer,
                                   line.first + place * line.stride);
}

static gboolean
is_inside (const Walk *walk, float number)
{
  return fabsf (number - walk->number) <=
         DW_END_TOLERANCE * dw_max (walk->number, 1.0f);
}

static float
gap_to (const Walk *walk, float number)
{
  return walk->is_distance ? fabsf (walk->number / number - 1.0f) * walk->number
                           : fabsf (number - walk->number);
}

/* `place` is the region's last pixel, and `span` leads out of it. */
static Border
border_over (const Walk *walk, Line line, int place, int span, float steepness)
{
  const float first = gap_to (walk, number_on (walk, line, place + span));
  const float second =
      gap_to (walk, number_on (walk, line, place + 2 * span)) - first;

  if (isnan (second) || !(first > 0.0f))
    return UNKNOWN;

  /* A thing that is thinner than two spans has its other side in the second. */
  return first > steepness * dw_max (second, 0.0f) + CODES * walk->code
             ? STEP
             : RUN_OUT;
}

/* A pixel filter softens a step in distances, and a line may cross it at a
 * slant. */
static gboolean
is_filtered_step (const Walk *walk, size_t index)
{
  const DwPass *pass = walk->pass;
  const size_t  x = index % pass->width, y = index / pass->width;
  const Line    row = { index - x, 1, pass->width };
  const Line    column = { x, pass->width, pass->height };

  for (int span = -FILTER_WIDTH; span <= FILTER_WIDTH; span += 2 * FILTER_WIDTH)
    if (border_over (walk, row, (int) x, span, FILTERED_STEEPNESS) == STEP ||
        border_over (walk, column, (int) y, span, FILTERED_STEEPNESS) == STEP)
      return TRUE;
  return FALSE;
}

static void
judge_border (Walk *walk, Line line, int place, int way)
{
  const int span = walk->is_distance ? 1 : dw_survey_span (walk->pass);
  Border    border = border_over (walk, line, place, way * span, STEEPNESS);

  if (border == RUN_OUT && walk->is_distance &&
      is_filtered_step (walk, line.first + place * line.stride))
    border = STEP;
  walk->n_steps += border == STEP;
  walk->n_run_outs += border == RUN_OUT;
}

/* Returns the share of the line that is inside. */
static double
walk_line (Walk *walk, Line line)
{
  gboolean was_inside = is_inside (walk, number_on (walk, line, 0));
  int      count = was_inside;

  for (int place = 1; place < line.length; place++)
    {
      const gboolean inside = is_inside (walk, number_on (walk, line, place));

      if (inside != was_inside)
        judge_border (walk, line, place - was_inside, inside ? -1 : 1);
      count += inside;
      was_inside = inside;
    }
  return (double) count / line.length;
}

DwRegion
dw_survey_region (const DwPass *pass, DwTransfer transfer, float number,
                  float code, gboolean is_distance)
{
  const size_t width = pass->width, height = pass->height;
  Walk         walk = { pass, transfer, number, code, is_distance };
  DwRegion     region = { 0 };

  for (size_t n = 0; n < N_LINES; n++)
    {
      const size_t row = n * (height - 1) / (N_LINES - 1);
      const size_t column = n * (width - 1) / (N_LINES - 1);
      const double share =
          walk_line (&walk, (Line){ row * width, 1, pass->width });

      walk_line (&walk, (Line){ column, width, pass->height });
      region.of_top = n == 0 ? share : region.of_top;
      region.of_bottom = share;
    }

  const double count = MAX (walk.n_run_outs + walk.n_steps, 1);

  region.run_out = walk.n_run_outs / count;
  region.step = walk.n_steps / count;
  return region;
}
