/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "decode/depth/survey.h"

#include "decode/probes.h"
#include "decode/transfer.h"

/* An engine's sky: the same number, at least this large and this many times the
 * nearest, in several probes. */
#define PLATEAU_DISTANCE 1e6
#define PLATEAU_RATIO 1e3
#define PLATEAU_PROBES 3

/* DWA compression leaves a sky of the largest half float above this; and an
 * empty background on both sides of 0, within this share of the largest number,
 * and this at most. */
#define LOSSY_HALF_MAX 63000.0f
#define DUST_SHARE 1e-3f
#define MOST_DUST 0.02f

/* More of the picture than the soft edges of two cards take. */
#define SHAPES_SHARE 0.05

/* Farther past 0 or 1 than a lossy file's errors go. */
#define OVERRUN 0.02

/* A step is this share of the map's range, and this many times the slopes above
 * and below it. */
#define STEP_HEIGHT 0.02
#define STEP_STEEPNESS 2.0

/* Steps of one kind must be this many, and outnumber the others so. */
#define MIN_STEPS 6
#define MAJORITY 1.5

/* A floor fills this share of the picture's lowest quarter, and changes this
 * many times more from row to row than along a row. */
#define FLOOR_SHARE 0.45
#define FLOOR_LEVELNESS 5.0f
#define FLOOR_PROBES 1024

enum
{
  TOP,
  BOTTOM,
  CENTRE,
  RIM,
  N_PARTS
};

static gboolean
is_one (double number)
{
  return fabs (number - 1.0) < DW_END_TOLERANCE;
}

static gboolean
is_marker (double number)
{
  return number >= DW_SKY_DISTANCE || fabs (number - DW_HALF_MAX) < 1.0;
}

static void
count_number (DwSurvey *survey, double number, double beside)
{
  survey->count++;
  survey->mean += number;
  survey->n_at_low =
      number < survey->low ? 1 : survey->n_at_low + (number == survey->low);
  survey->n_at_high =
      number > survey->high ? 1 : survey->n_at_high + (number == survey->high);

  /* A lone pixel past an end is a fault, not a surface. */
  survey->n_below_zero +=
      number < -OVERRUN && fabs (beside / number - 1.0) < 0.5;
  survey->n_above_one += number > 1.0 + OVERRUN && beside > 1.0;
  survey->low = MIN (survey->low, number);
  survey->high = MAX (survey->high, number);
}

/* `all` is NULL to take every number. */
static DwSurvey
survey_numbers (const DwPass *pass, DwTransfer transfer, const DwSurvey *all)
{
  double   sums[N_PARTS] = { 0 }, counts[N_PARTS] = { 0 }, means[N_PARTS];
  DwSurvey survey = { .low = INFINITY, .high = -INFINITY, .sky_marker = NAN };

  for (int n = 0; n < DW_N_PROBES; n++)
    {
      const size_t index = dw_probe_index (pass, n);
      const size_t row = index / pass->width, column = index % pass->width;
      const double x = ((double) column + 0.5) / pass->width - 0.5;
      const double y = ((double) row + 0.5) / pass->height - 0.5;
      const double number = dw_transfer_number (pass, transfer, index);
      const double reach = MAX (fabs (x), fabs (y));

      /* Thirds of the height, the middle quarter of the area, and a frame. */
      const gboolean inside[N_PARTS] = { (y < -0.17), (y > 0.17),
                                         (reach < 0.25), (reach > 0.42) };

      survey.n_zero += number == 0.0;
      survey.n_one += is_one (number);
      if (is_marker (number) && !(survey.sky_marker >= number))
        survey.sky_marker = (float) number;
      if (!isfinite (number) ||
          (all && (fabs (number) <= all->dust || is_one (number) ||
                   is_marker (number) || number >= all->sky_marker ||
                   number <= -DW_RAMP_SKY)))
        continue;

      count_number (
          &survey, number,
          dw_transfer_number (pass, transfer, column > 0 ? index - 1 : index));
      for (int part = 0; part < N_PARTS; part++)
        {
          sums[part] += inside[part] ? number : 0.0;
          counts[part] += inside[part];
        }
    }

  for (int part = 0; part < N_PARTS; part++)
    means[part] = sums[part] / counts[part] / (survey.high - survey.low);
  survey.mean /= survey.count;
  survey.bottom_minus_top = means[BOTTOM] - means[TOP];
  survey.centre_minus_rim = means[CENTRE] - means[RIM];
  survey.n_below_zero = MAX (survey.n_below_zero - survey.n_at_low, 0);
  survey.n_above_one = MAX (survey.n_above_one - survey.n_at_high, 0);
  return survey;
}

static int
find_floor_way (const DwPass *pass, DwTransfer transfer)
{
  const size_t span = dw_survey_span (pass);
  const size_t width = pass->width, height = pass->height;
  int          count = 0, brighter = 0, darker = 0;

  for (int n = 0; n < FLOOR_PROBES; n++)
    {
      const size_t index = dw_probe_index (pass, n);

      if (index / width < height * 3 / 4 || index / width + span >= height ||
          index % width + span >= width)
        continue;

      const float here = dw_transfer_number (pass, transfer, index);
      const float down =
          dw_transfer_number (pass, transfer, index + span * width) - here;
      const float least =
          FLOOR_LEVELNESS *
          fabsf (dw_transfer_number (pass, transfer, index + span) - here);

      count++;
      brighter += down > least;
      darker += -down > least;
    }
  return (brighter > FLOOR_SHARE * count) - (darker > FLOOR_SHARE * count);
}

static void
find_lossy_markers (const DwPass *pass, DwTransfer transfer, DwSurvey *survey)
{
  const float dust = dw_min (DUST_SHARE * (float) survey->high, MOST_DUST);
  int         at_top = 0, elsewhere_far = 0;

  if (survey->n_zero >= PLATEAU_PROBES && survey->low < 0.0 &&
      survey->low > -dust)
    survey->dust = dust;

  for (int n = 0; n < DW_N_PROBES && survey->high > LOSSY_HALF_MAX; n++)
    {
      const float number =
          dw_transfer_number (pass, transfer, dw_probe_index (pass, n));

      if (number > LOSSY_HALF_MAX && number < DW_HALF_MAX - 1.0f)
        at_top++;
      else if (number > LOSSY_HALF_MAX / 2 && isfinite (number))
        elsewhere_far += fabsf (number - DW_HALF_MAX) > 1.0f;
    }
  if (at_top >= PLATEAU_PROBES * (1 + elsewhere_far))
    survey->sky_marker = LOSSY_HALF_MAX;
}

DwSurvey
dw_survey_all (const DwPass *pass, DwTransfer transfer)
{
  DwSurvey survey = survey_numbers (pass, transfer, NULL);

  if (isnan (survey.sky_marker) && survey.n_at_high >= PLATEAU_PROBES &&
      survey.high >= MAX (PLATEAU_DISTANCE, PLATEAU_RATIO * survey.low))
    survey.sky_marker = (float) survey.high;
  find_lossy_markers (pass, transfer, &survey);
  survey.floor_way = find_floor_way (pass, transfer);
  return survey;
}

DwSurvey
dw_survey_inner (const DwPass *pass, DwTransfer transfer, const DwSurvey *all)
{
  DwSurvey survey = survey_numbers (pass, transfer, all);

  survey.sky_marker = all->sky_marker;
  survey.floor_way = all->floor_way;
  return survey;
}

gboolean
dw_survey_has_shapes (const DwSurvey *survey)
{
  return survey->count - survey->n_at_low - survey->n_at_high >
         SHAPES_SHARE * survey->count;
}

gboolean
dw_survey_bright_is_near (const DwSurvey *survey)
{
  if (fabs (survey->bottom_minus_top) > DW_CLEAR_CONTRAST)
    return survey->bottom_minus_top > 0.0;
  if (survey->floor_way != 0)
    return survey->floor_way > 0;
  return survey->centre_minus_rim > DW_CLEAR_CONTRAST;
}

/* A thing's top is a step, but its foot joins the ground. So on the way down
 * the picture, most steps lead nearer. */
gboolean
dw_survey_things_are_bright (const DwPass *pass, DwTransfer transfer,
                             const DwSurvey *inner)
{
  const size_t stride = (size_t) dw_survey_span (pass) * pass->width;
  int          brighter = 0, darker = 0;

  for (int n = 0; n < DW_N_PROBES; n++)
    {
      const size_t start = dw_probe_index (pass, n);
      float        run[4];

      if (start + 3 * stride >= dw_pass_size (pass))
        continue;
      for (size_t i = 0; i < 4; i++)
        run[i] = dw_transfer_number (pass, transfer, start + i * stride);

      const float rise = run[2] - run[1];

      /* 0 may be empty, in either direction. */
      if (run[1] != 0.0f && run[2] != 0.0f &&
          fabsf (rise) > STEP_HEIGHT * (inner->high - inner->low) &&
          fabsf (rise) > STEP_STEEPNESS * (fabsf (run[1] - run[0]) +
                                           fabsf (run[3] - run[2])))
        {
          brighter += rise > 0.0f;
          darker += rise < 0.0f;
        }
    }
  return brighter >= MIN_STEPS && brighter > MAJORITY * darker;
}
