/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Scores a reading by planarity. Along a plane, 1/z is a straight line across
 * the picture, and only the right reading of a pass's numbers keeps it so. */
#include "config.h"

#include "decode/depth/guess.h"

#include "decode/probes.h"
#include "decode/search.h"
#include "decode/transfer.h"

/* The straight runs that a reading is tried on, and the points on each. */
#define N_RUNS 1024
#define RUN_POINTS 9

/* A run's bend as a share of its rise: it starts to score below the first, and
 * scores in full below the second. */
#define FLAT_BEND 0.02
#define EXACT_BEND 0.0005

/* The search for a ramp's nearest depth, as shares of its farthest. It ends
 * with steps of 0.6%. */
#define LEAST_NEAR 0.001
#define MOST_NEAR 0.5
#define N_COARSE 8
#define N_HALVINGS 7

/* Fewer flat runs than this show nothing. */
#define FEW_RUNS 4.0

static double
nearness_of (DwDepthMapping mapping, double number)
{
  return 1.0 / dw_depth_of_number (mapping, (float) number);
}

/* From 0 to 1: how nearly 1/z is a sloping straight line along one run. */
static double
run_flatness (const DwPass *pass, const DwDepthReading *reading,
              DwDepthMapping mapping, int n)
{
  const size_t   start = dw_probe_index (pass, n);
  const gboolean is_row = n % 4 == 0;
  const size_t   room = is_row ? pass->width - start % pass->width
                               : pass->height - start / pass->width;
  const size_t   spacing = MAX (1, pass->height / (n % 3 == 0 ? 32 : 96));
  const size_t   stride = spacing * (is_row ? 1 : pass->width);
  double         numbers[RUN_POINTS], nearness[RUN_POINTS];

  if (room <= spacing * (RUN_POINTS - 1))
    return 0.0;

  for (size_t i = 0; i < RUN_POINTS; i++)
    {
      numbers[i] =
          dw_transfer_number (pass, reading->transfer, start + i * stride);
      nearness[i] = nearness_of (mapping, numbers[i]);
      if (isnan (nearness[i]))
        return 0.0;
    }

  /* Codes that line up more exactly than they are rounded do so by chance. */
  const double middle = numbers[RUN_POINTS / 2];
  const double rounded = middle + dw_storage_step (reading->source, middle) / 2;
  const double rise = nearness[RUN_POINTS - 1] - nearness[0];
  double       bend =
      fabs (nearness_of (mapping, rounded) - nearness[RUN_POINTS / 2]);

  for (int i = 1; i < RUN_POINTS - 1; i++)
    bend = MAX (bend,
                fabs (nearness[i] - nearness[0] - rise * i / (RUN_POINTS - 1)));
  if (!(bend < FLAT_BEND * fabs (rise)))
    return 0.0;
  return log (FLAT_BEND / MAX (bend / fabs (rise), EXACT_BEND)) /
         log (FLAT_BEND / EXACT_BEND);
}

double
dw_depth_flatness (const DwPass *pass, const DwDepthReading *reading)
{
  const DwDepthMapping mapping = dw_depth_mapping (reading);
  double               sum = 0.0;

  for (int n = 0; n < N_RUNS; n++)
    sum += run_flatness (pass, reading, mapping, n);
  return sum;
}

/* The near end that puts the level `first` at `share` of the depth of the level
 * `last`. It is rounded, since the user is shown it. */
static double
near_for (double far, double share, double first, double last)
{
  return round (100 * far * (share * last - first) /
                (1.0 - first - share * (1.0 - last))) /
         100;
}

double
dw_depth_flattest_near (const DwPass *pass, DwDepthReading ramp, double low,
                        double high)
{
  const double first = MIN (ramp.invert ? 1.0 - high : low, 0.0);
  const double last = MAX (ramp.invert ? 1.0 - low : high, 1.0);
  DwSearch     search = { LEAST_NEAR, log (MOST_NEAR / LEAST_NEAR) / N_COARSE,
                          N_COARSE, N_HALVINGS, INFINITY };
  double       share;

  do
    {
      share = MIN (search.centre * exp (search.offset), MOST_NEAR);
      ramp.near = near_for (ramp.far, share, first, last);
    }
  while (dw_search_step (&search, share, -dw_depth_flatness (pass, &ramp)));

  return near_for (ramp.far,
                   -search.least < FEW_RUNS ? 1.0 / DW_ROOM_RATIO : search.best,
                   first, last);
}
