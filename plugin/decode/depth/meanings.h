/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What a depth pass's numbers may mean, where its keys do not say. */
#pragma once

#include "decode/depth/depth.h"
#include "decode/depth/survey.h"
#include "decode/probes.h"

#define DW_MAX_MEANINGS 7

/* A 0 to 1 map stays within this of its ends, though it was converted. */
#define DW_UNIT_SLACK 0.001

/* Probes past an end that show a ramp to be unclamped; and as many where a sky
 * lies at the end, round which a lossy file overshoots. */
#define DW_FEW_PROBES 4
#define DW_MANY_PROBES (DW_N_PROBES / 50)

/* Disparity spans at least this ratio; a lone object's distances may not. */
#define DW_LEAST_SPAN 1.5

/* A pass in one transfer. */
typedef struct
{
  const DwPass        *pass;
  const DwPassKeys    *keys;
  const DwOtherPasses *others;
  DwTransfer           transfer;
  DwStorage            source;
  DwSurvey             all, inner;
} DwNumbers;

typedef enum
{
  DW_START_ASSUMED,
  DW_START_AT_CAMERA,
  DW_START_FITTED
} DwRampStart;

typedef struct
{
  DwDepthEncoding encoding;
  gboolean        invert;
  DwRampStart     start;

  /* It is never chosen, but later meanings must beat it. */
  gboolean is_decoy;

  /* Later meanings need not beat it by much. */
  gboolean is_slight_favourite;
} DwMeaning;

static inline gboolean
dw_numbers_are_float (const DwNumbers *numbers)
{
  return dw_storage_top_code (numbers->source) == 0.0;
}

/* Whether they are from a NumPy file, and so an estimator's rather than a
 * renderer's. */
gboolean dw_numbers_are_estimate (const DwNumbers *numbers);

/* Whether surfaces go on below 0, or else above 1. */
static inline gboolean
dw_numbers_overrun (const DwNumbers *numbers, gboolean below)
{
  const DwSurvey *inner = &numbers->inner;
  const int       at_end = below ? inner->n_zero : inner->n_one;

  return (below ? inner->n_below_zero : inner->n_above_one) >=
         (at_end < DW_FEW_PROBES ? DW_FEW_PROBES
                                 : MAX (DW_MANY_PROBES, at_end / 8));
}

/* Whether more of it holds exactly 1 than surfaces that pass through 1 do. */
static inline gboolean
dw_numbers_rest_at_one (const DwNumbers *numbers)
{
  return numbers->all.n_one >=
         (numbers->source == DW_STORAGE_FLOAT ? DW_FEW_PROBES : DW_MANY_PROBES);
}

/* More than the stray negative numbers that a sharp filter leaves. */
static inline gboolean
dw_numbers_are_signed (const DwNumbers *numbers)
{
  return dw_numbers_overrun (numbers, TRUE) &&
         numbers->inner.low < -0.01 * numbers->inner.high;
}

/* Whether a region of exactly 1 ends in steps, as a background does. */
gboolean dw_numbers_have_card_at_one (const DwNumbers *numbers, DwRegion *card);

/* Lists what the numbers may mean, the likeliest first; returns how many. */
int dw_list_meanings (const DwNumbers *numbers,
                      DwMeaning        meanings[DW_MAX_MEANINGS]);
