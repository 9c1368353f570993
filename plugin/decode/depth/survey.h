/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What a sample of a depth pass's pixels shows, before it is known what the
 * numbers mean. */
#pragma once

#include "decode/depth/reading.h"

/* A difference in mean value, as a share of the map's span, that tells which
 * part of the picture is nearer. */
#define DW_CLEAR_CONTRAST 0.08

typedef struct
{
  double low, high, mean;
  double bottom_minus_top, centre_minus_rim; /* shares of high − low */
  int floor_way; /* 1 if a floor brightens downwards, −1 if it darkens, else 0
                  */
  float sky_marker; /* NaN if there is none */
  float dust;       /* a lossy file's 0 lies within this of it */

  /* Counts of probes. The last two leave out the repeats of `low` and `high`,
   * which may be markers. */
  int count, n_zero, n_one, n_at_low, n_at_high;
  int n_below_zero, n_above_one;
} DwSurvey;

/* In pixels: slopes are measured over this, which is wider than a blurred step.
 */
static inline int
dw_survey_span (const DwPass *pass)
{
  return MAX (4, pass->height / 64);
}

DwSurvey dw_survey_all (const DwPass *pass, DwTransfer transfer);

/* Without the numbers that may be markers: 0, 1 and the sky's. */
DwSurvey dw_survey_inner (const DwPass *pass, DwTransfer transfer,
                          const DwSurvey *all);

/* Whether it shows more than one flat card before another. */
gboolean dw_survey_has_shapes (const DwSurvey *survey);

/* A picture's bottom is usually nearer than its top. Failing that, as under a
 * ceiling, its floor comes nearer on the way down; and failing that, its centre
 * is nearer than its rim. */
gboolean dw_survey_bright_is_near (const DwSurvey *survey);

/* Whether the things that stand in the picture are brighter than what is behind
 * them. FALSE if it shows too few. */
gboolean dw_survey_things_are_bright (const DwPass *pass, DwTransfer transfer,
                                      const DwSurvey *inner);

/* The part of the picture that holds one number. */
typedef struct
{
  double of_top, of_bottom; /* shares of the first and the last row */

  /* Shares of its border, both 0 if none was met: where a surface runs out into
   * the region, and where it ends in a step. */
  double run_out, step;
} DwRegion;

/* With `is_distance`, slopes are those of 1/z. `code` is the numbers' step. */
DwRegion dw_survey_region (const DwPass *pass, DwTransfer transfer,
                           float number, float code, gboolean is_distance);
