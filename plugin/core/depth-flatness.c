/* Along a plane, 1/z is a straight line across the picture. Only the right
 * reading of a pass's numbers keeps it so. */
#include "config.h"

#include "core/decode.h"

#include "core/transfer.h"

/* Straight runs across the picture, on which a reading is tried. */
#define N_RUNS 1024
#define RUN_POINTS 9

/* A run's bend as a share of its rise: it starts to score below the first, and
 * scores in full below the second. */
#define FLAT_BEND 0.02
#define EXACT_BEND 0.0005

/* The search for a ramp's near end, as shares of its far end. */
#define LEAST_NEAR 0.001
#define MOST_NEAR 0.5
#define N_COARSE 8
#define N_HALVINGS 7

static double
nearness_of (DwDepthCurve curve, double number)
{
  return 1.0 / dw_depth_of_number (curve, (float) number);
}

/* From 0 to 1: how nearly 1/z is a sloping straight line along one run. */
static double
run_flatness (const DwPass *pass, const DwDepthReading *reading,
              DwDepthCurve curve, int n)
{
  const size_t   start = dw_scattered_index (pass->width, pass->height, n);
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
      nearness[i] = nearness_of (curve, numbers[i]);
      if (isnan (nearness[i]))
        return 0.0;
    }

  /* Codes that line up more exactly than they are rounded do so by chance. */
  const double middle = numbers[RUN_POINTS / 2];
  const double rounded = middle + dw_storage_step (reading->source, middle) / 2;
  const double rise = nearness[RUN_POINTS - 1] - nearness[0];
  double bend = fabs (nearness_of (curve, rounded) - nearness[RUN_POINTS / 2]);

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
  const DwDepthCurve curve = dw_depth_curve (reading);
  double             sum = 0.0;

  for (int n = 0; n < N_RUNS; n++)
    sum += run_flatness (pass, reading, curve, n);
  return sum;
}

/* A coarse sweep, then ever smaller steps round the best so far. */
double
dw_depth_flattest_near (const DwPass *pass, DwDepthReading ramp)
{
  double pace = log (MOST_NEAR / LEAST_NEAR) / N_COARSE;
  double best = 0.0, centre = 0.0, most = -1.0;

  for (int i = 0; i <= N_COARSE + 2 * N_HALVINGS; i++)
    {
      const int fine = i - N_COARSE;

      if (fine > 0 && fine % 2 == 1)
        {
          centre = best;
          pace /= 2;
        }

      const double trial = fine > 0 ? centre * exp (fine % 2 ? pace : -pace)
                                    : ramp.far * LEAST_NEAR * exp (i * pace);

      /* The user is shown this number. */
      ramp.near = round (MIN (trial, ramp.far * MOST_NEAR) * 100) / 100;

      const double score = dw_depth_flatness (pass, &ramp);

      if (score > most)
        {
          most = score;
          best = ramp.near;
        }
    }
  return best;
}
