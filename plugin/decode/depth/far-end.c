/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Decides whether a pass's far end is sky or a wall, where no marker says so. A
 * rasteriser writes its clip end on the sky, and a stretched map gives its last
 * code to whatever is farthest. */
#include "config.h"

#include "decode/depth/guess.h"

#include "decode/depth/survey.h"
#include "decode/probes.h"
#include "decode/transfer.h"

#define MIN_PROBES 4 /* in a region that is judged by the other passes */
#define ALL 0.99
#define NEARLY_ALL 0.9
#define MOST 0.75

/* A Z-buffer's last value lies under the clip end by more than a float's error,
 * and by less than this share of the clip end's last digit. */
#define UNDER_CLIP 0.003

/* In scene units: a round number from here on is likelier a clip end. */
#define LEAST_CLIP 50.0

/* As a share: how near to a whole number counts as one. */
#define WHOLE 1e-4

/* A sky lies this many times as far as any surface. The narrow gap will do if
 * nothing at all joins it. Beyond the wide one, its number need not be round,
 * nor its place at the top. */
#define NARROW_GAP 1.15
#define SKY_GAP 1.5
#define WIDE_GAP 5.0

/* As a share of 1/z: a pixel that bends more may be a mixture of two things. */
#define MOST_BEND 0.02f

/* A stretched map's end is compared with the next two 8-bit codes. A surface
 * that tails off has at most this many times their pixels at the end; less if
 * the end lies along the top, since hills come close to a sky. */
#define CODE (1.0f / 255)
#define TAIL 4.0
#define TAIL_ON_TOP 1.0

/* Of a map's range, over one span. */
#define GENTLE_RISE 0.15f

/* Shares of a row, or of a border, that count as a part and as next to none. */
#define PART 0.25
#define TRACE 0.05

/* How nearly a stored normal must be a given vector. */
#define NORMAL_TOLERANCE 0.02f

typedef struct
{
  const DwPass        *pass;
  const DwOtherPasses *others;
  DwTransfer           transfer;
  float                end;
} Judging;

typedef gboolean (*PixelTest) (const DwPass *pass, size_t index);

static gboolean
is_vector (const float *pixel, float xy, float z)
{
  return fabsf (pixel[0] - xy) < NORMAL_TOLERANCE &&
         fabsf (pixel[1] - xy) < NORMAL_TOLERANCE &&
         fabsf (pixel[2] - z) < NORMAL_TOLERANCE;
}

static gboolean
has_no_normal (const DwPass *pass, size_t index)
{
  const float *pixel = dw_pass_pixel (pass, index);

  return dw_pass_is_transparent (pass, index) || isnan (pixel[0]) ||
         is_vector (pixel, 0.0f, 0.0f) || is_vector (pixel, 0.5f, 0.5f);
}

/* Some renderers give the sky a normal that faces the camera. */
static gboolean
has_surface_normal (const DwPass *pass, size_t index)
{
  const float *pixel = dw_pass_pixel (pass, index);

  return !has_no_normal (pass, index) && !is_vector (pixel, 0.0f, 1.0f) &&
         !is_vector (pixel, 0.5f, 1.0f);
}

static float
gap_at (const Judging *judging, size_t index)
{
  return fabsf (dw_transfer_number (judging->pass, judging->transfer, index) -
                judging->end);
}

/* The share of the far end where the role's pass meets the test; NaN if there
 * is no such pass, or too little of the end. */
static double
share_where (const Judging *judging, DwRole role, PixelTest test)
{
  const DwPass *other = NULL;
  int           count = 0, met = 0;

  for (int n = 0; n < DW_N_PROBES; n++)
    if (gap_at (judging, dw_probe_index (judging->pass, n)) < DW_END_TOLERANCE)
      {
        other = other ? other : dw_other_pass (judging->others, role);
        if (!other || other->channels < 3)
          return NAN;
        count++;
        met += test (other, dw_probe_index (other, n));
      }
  return count < MIN_PROBES ? NAN : (double) met / count;
}

/* Whether the number is at or just under one of two digits, such as 250, or is
 * large and whole. */
static gboolean
is_clip_end (double number, gboolean *is_under)
{
  for (int digits = 0; digits <= 2; digits++)
    {
      const double unit = pow (10.0, ceil (log10 (number)) - digits);
      const double gap =
          ceil (number * (1.0 - DW_END_TOLERANCE) / unit) * unit - number;

      *is_under = gap > DW_END_TOLERANCE * number;
      if (gap < UNDER_CLIP * unit)
        return *is_under || number >= LEAST_CLIP;
    }
  *is_under = FALSE;
  return number >= LEAST_CLIP && fabs (round (number) / number - 1.0) < WHOLE;
}

/* Whether the pixel lies in line with the next two, which `pace` leads to. */
static gboolean
is_in_line (const Judging *judging, size_t index, ptrdiff_t pace)
{
  float run[3];

  if (index + 2 * pace >= dw_pass_size (judging->pass))
    return FALSE;

  for (int i = 0; i < 3; i++)
    run[i] =
        dw_transfer_number (judging->pass, judging->transfer, index + i * pace);

  /* A filter's tail bends little, but as much as it lies off the end. */
  return fabsf (run[1] / run[0] + run[1] / run[2] - 2.0f) <
         dw_min (MOST_BEND, 0.25f * (judging->end / run[0] - 1.0f));
}

/* A pixel that a filter has mixed with the end is not. */
static gboolean
is_on_surface (const Judging *judging, size_t index)
{
  const ptrdiff_t row = judging->pass->width;

  return (is_in_line (judging, index, 1) || is_in_line (judging, index, -1)) &&
         (is_in_line (judging, index, row) ||
          is_in_line (judging, index, -row));
}

static float
next_farthest (const Judging *judging)
{
  float next = 0.0f;

  for (int n = 0; n < DW_N_PROBES; n++)
    {
      const size_t index = dw_probe_index (judging->pass, n);
      const float  number =
          dw_transfer_number (judging->pass, judging->transfer, index);

      if (number > next && number < judging->end &&
          is_on_surface (judging, index))
        next = number;
    }
  return next;
}

/* Without `has_shapes` the picture is flat cards, and the last is one of them.
 */
static DwFarEnd
judge_plateau (const Judging *judging, const DwPassKeys *keys,
               const DwDepthReading *reading, gboolean has_shapes)
{
  const double no_normal = share_where (judging, DW_ROLE_NORMAL, has_no_normal);

  if (no_normal > NEARLY_ALL ||
      (isnan (no_normal) && has_shapes &&
       share_where (judging, DW_ROLE_COLOR, dw_pass_is_transparent) >
           NEARLY_ALL))
    return DW_END_SKY;

  gboolean       is_under;
  const gboolean is_round = is_clip_end (judging->end, &is_under);
  const DwRegion region = dw_survey_region (
      judging->pass, judging->transfer, judging->end,
      (float) dw_storage_step (reading->source, judging->end), TRUE);
  const double   gap = judging->end / next_farthest (judging);
  const gboolean is_detached = region.step > ALL;
  const gboolean is_apart =
      is_detached ? gap > NARROW_GAP : region.step > MOST && gap > SKY_GAP;
  const gboolean is_aloft = region.of_bottom < TRACE;
  const gboolean is_above = is_aloft && region.of_top > PART;
  const gboolean is_remote =
      is_aloft && gap > WIDE_GAP && judging->end >= LEAST_CLIP;

  if (!has_shapes && !is_under)
    return DW_END_UNJUDGED;

  /* With the encoding, as in the tags that we write, it only speaks of 0. */
  if ((is_apart || is_under) && keys->empty == DW_EMPTY_SKY &&
      keys->encoding == DW_AUTO)
    return DW_END_SKY;
  if (!isnan (no_normal))
    return is_apart && is_round ? DW_END_DOUBTFUL : DW_END_UNJUDGED;
  if (is_under || (is_apart && (is_remote || (is_round && is_above))))
    return DW_END_SKY;

  const gboolean is_suspect = gap > NARROW_GAP
                                  ? region.step > 0.5 && (is_round || is_aloft)
                                  : is_detached && is_round && is_aloft;

  return is_suspect ? DW_END_DOUBTFUL : DW_END_UNJUDGED;
}

/* A pass of distances, whose farthest number may be the clip end. */
static void
judge_distances (Judging *judging, const DwPassKeys *keys,
                 DwDepthReading *reading)
{
  const DwSurvey survey = dw_survey_all (judging->pass, judging->transfer);
  const double   far = keys->far / dw_depth_mapping (reading).slope;
  const gboolean is_plateau = survey.n_at_high >= MIN_PROBES;

  /* Both keys together say where the sky is, however little of it shows. */
  if (keys->empty == DW_EMPTY_SKY && survey.high <= far * (1.0 + UNDER_CLIP))
    {
      reading->far_end = DW_END_SKY;
      reading->plateau =
          (float) (is_plateau && survey.high > far * (1.0 - UNDER_CLIP)
                       ? survey.high
                       : far);
      return;
    }
  if (!is_plateau || !(survey.high > survey.low) || survey.high <= 0.0 ||
      keys->empty == DW_EMPTY_FILL || far * (1.0 - UNDER_CLIP) > survey.high)
    return;

  reading->plateau = judging->end = (float) survey.high;
  reading->far_end =
      judge_plateau (judging, keys, reading, dw_survey_has_shapes (&survey));
}

/* The foot of a blurred step comes close to the end too, but is steep. */
static gboolean
is_gentle (const Judging *judging, size_t index)
{
  const DwPass *pass = judging->pass;
  const int     span = dw_survey_span (pass);
  const int x = (int) (index % pass->width), y = (int) (index / pass->width);

  for (int i = 0; i < 9; i++)
    {
      const size_t column = CLAMP (x + (i % 3 - 1) * span, 0, pass->width - 1);
      const size_t row = CLAMP (y + (i / 3 - 1) * span, 0, pass->height - 1);

      if (gap_at (judging, row * pass->width + column) > GENTLE_RISE)
        return FALSE;
    }
  return TRUE;
}

/* Whether a pixel lies at the end, and a surface comes close to it. */
static gboolean
reaches_end (const Judging *judging)
{
  const DwPass *pass = judging->pass;
  const float   inwards = judging->end > 0.5f ? -3 * CODE : 3 * CODE;
  const float   close =
      fabsf ((float) dw_transfer_store (pass, judging->transfer,
                                        judging->end + inwards) -
             judging->end);
  gboolean is_at = FALSE, is_close = FALSE;

  for (size_t i = 0; i < dw_pass_size (pass) && !(is_at && is_close); i++)
    {
      const float gap = fabsf (*dw_pass_pixel (pass, i) - judging->end);

      if (gap <= close && !dw_pass_is_transparent (pass, i))
        {
          is_at |= gap < DW_END_TOLERANCE;
          is_close =
              is_close || (gap >= DW_END_TOLERANCE && is_gentle (judging, i));
        }
    }
  return is_at && is_close;
}

static DwFarEnd
judge_stretched (const Judging *judging, const DwDepthReading *reading)
{
  int exact = 0, at_end = 0, beside = 0;

  for (int n = 0; n < DW_N_PROBES; n++)
    {
      const size_t index = dw_probe_index (judging->pass, n);
      const float  gap = gap_at (judging, index);

      exact += gap < DW_END_TOLERANCE;
      at_end += gap < 0.5f * CODE;
      beside +=
          gap >= 0.5f * CODE && gap < 2.5f * CODE && is_gentle (judging, index);
    }
  if (exact < MIN_PROBES)
    return reaches_end (judging) ? DW_END_SURFACE : DW_END_UNJUDGED;
  if (share_where (judging, DW_ROLE_NORMAL, has_no_normal) > NEARLY_ALL)
    return DW_END_SKY;

  const DwRegion region =
      dw_survey_region (judging->pass, judging->transfer, judging->end,
                        (float) dw_storage_step (reading->source, 1.0), FALSE);
  const gboolean tails_off =
      at_end <= beside * (region.of_top > PART ? TAIL_ON_TOP : TAIL);
  const gboolean is_enclosed = region.of_top < TRACE && region.run_out > 0.5;

  /* In disparity, the ground runs out into a true sky, at the horizon. */
  const gboolean is_solid =
      reading->encoding == DW_DEPTH_LINEAR &&
      share_where (judging, DW_ROLE_NORMAL, has_surface_normal) > 1.0 - TRACE;

  return (region.run_out > PART && tails_off) ||
                 (region.run_out > TRACE && is_solid) || is_enclosed
             ? DW_END_SURFACE
             : DW_END_SKY;
}

/* A ramp or disparity from 0 to 1, whose far end is sky by default. */
static void
judge_map (Judging *judging, const DwPassKeys *keys, DwDepthReading *reading)
{
  const gboolean is_ramp = reading->encoding == DW_DEPTH_LINEAR;

  if (is_ramp && keys->empty == DW_EMPTY_FILL)
    reading->far_end = DW_END_SURFACE;
  if (keys->empty != DW_AUTO || !isnan (keys->far) || reading->scale != 1.0)
    return;

  judging->end = dw_depth_white_is_near (reading) ? 0.0f : 1.0f;

  const DwFarEnd verdict = judge_stretched (judging, reading);

  /* A named encoding says that its end is sky. */
  if (keys->encoding != DW_AUTO)
    reading->far_end =
        verdict == DW_END_SURFACE ? DW_END_DOUBTFUL : DW_END_UNJUDGED;
  else
    reading->far_end = verdict;
  if (reading->far_end == DW_END_SURFACE && !is_ramp)
    reading->far = DW_ROOM_RATIO * reading->near;
}

void
dw_depth_judge_far_end (const DwPass *pass, const DwPassKeys *keys,
                        const DwOtherPasses *others, DwDepthReading *reading)
{
  Judging judging = { pass, others, reading->transfer };

  if (reading->encoding == DW_DEPTH_DISTANCE)
    {
      if (isnan (reading->sky_marker) && !reading->invert &&
          dw_storage_top_code (reading->source) == 0.0)
        judge_distances (&judging, keys, reading);
    }
  else if (!reading->is_object && !reading->exceeds_one &&
           !reading->is_unclamped &&
           (reading->encoding == DW_DEPTH_LINEAR ||
            (reading->encoding == DW_DEPTH_INVERSE && isinf (reading->far))))
    judge_map (&judging, keys, reading);
}
