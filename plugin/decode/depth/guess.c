/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Completes each meaning that a depth pass may have into a reading, and
 * chooses. */
#include "config.h"

#include "decode/depth/guess.h"

#include "decode/depth/meanings.h"
#include "decode/transfer.h"

/* In scene units, for a map that gives no scale; the user is told. */
#define DEFAULT_NEAR 1.0
#define DEFAULT_FAR 100.0

/* Unity's, for the encodings that come from a game engine. */
#define DEFAULT_NEAR_PLANE 0.3
#define DEFAULT_FAR_PLANE 1000.0

#define MILLIMETRE 0.001

/* How clearly a reading must beat the presumed one: by this factor, and by
 * this many flat runs. */
#define CLEAR_FACTOR 1.3
#define CLEAR_RUNS 4.0
#define SLIGHT_FACTOR 1.1 /* for a slight favourite */

static DwStorage
grid_of (const DwPass *pass, DwTransfer transfer)
{
  const DwStorage grid = dw_transfer_find_grid (pass, transfer);

  return grid == DW_STORAGE_FLOAT ? pass->storage : grid;
}

static DwStorage
source_storage (const DwPass *pass, DwTransfer transfer)
{
  return pass->is_file ? pass->storage : grid_of (pass, transfer);
}

static void
assume_ends (DwDepthReading *reading, gboolean is_from_camera)
{
  const gboolean is_engine = reading->encoding > DW_DEPTH_INVERSE;
  const gboolean is_reciprocal = dw_depth_is_reciprocal (reading);
  const double   near = is_engine ? DEFAULT_NEAR_PLANE : DEFAULT_NEAR;
  const double   far = is_engine ? DEFAULT_FAR_PLANE : DEFAULT_FAR;

  /* Unity's ramps start at the camera, wherever its near plane is. */
  if (is_from_camera || (is_engine && !is_reciprocal))
    reading->near = 0.0;
  else if (is_reciprocal && reading->near == 0.0)
    reading->near = NAN;

  /* Scaling a ramp from 0 changes no shape. */
  reading->is_true_shape = reading->encoding == DW_DEPTH_DISTANCE ||
                           reading->near == 0.0 ||
                           (!isnan (reading->near) && !isnan (reading->far));

  /* One given end keeps the assumed ratio to the other, if it must. */
  if (isnan (reading->near))
    reading->near = reading->far <= near ? reading->far * near / far : near;
  if (isnan (reading->far) && reading->encoding == DW_DEPTH_INVERSE)
    reading->far = INFINITY;
  else if (isnan (reading->far))
    reading->far = reading->near >= far ? reading->near * far / near : far;
}

static void
unclamp_ramp (const DwNumbers *numbers, DwDepthReading *reading)
{
  reading->is_unclamped = dw_numbers_overrun (numbers, reading->invert);

  /* Surfaces pass through 0 and 1; only a background stays there. */
  if (reading->is_unclamped && numbers->all.n_zero >= DW_MANY_PROBES)
    reading->sky_marker = 0.0f;
  else if (reading->is_unclamped && dw_numbers_rest_at_one (numbers))
    reading->sky_marker = 1.0f;
}

/* Disparity that is known but for a shift: its ends become those of a room. */
static void
shift_disparity (const DwSurvey *inner, DwDepthReading *reading)
{
  const double slope = (1.0 - 1.0 / DW_ROOM_RATIO) / (inner->high - inner->low);
  const double base = 1.0 / DW_ROOM_RATIO - slope * inner->low;

  reading->near = 1.0 / (base + slope);
  reading->far = 1.0 / base;
}

static DwDepthReading
complete (const DwNumbers *numbers, DwMeaning meaning)
{
  const DwPassKeys *keys = numbers->keys;
  const DwSurvey   *inner = &numbers->inner;
  const gboolean    is_sensor = keys->encoding == DW_AUTO &&
                             meaning.encoding == DW_DEPTH_DISTANCE &&
                             numbers->source == DW_STORAGE_U16;
  const double   scale = is_sensor ? MILLIMETRE : 1.0;
  DwDepthReading reading = { .transfer = numbers->transfer,
                             .encoding = meaning.encoding,
                             .channel = keys->channel,
                             .packing = MAX (keys->packing, 0),
                             .colormap = MAX (keys->colormap, DW_COLORMAP_NONE),
                             .invert = meaning.invert,
                             .radial = keys->radial == TRUE,
                             .near = keys->near,
                             .far = keys->far,
                             .scale = isnan (keys->scale) ? scale : keys->scale,
                             .source = numbers->source,
                             .exceeds_one = numbers->all.high > 1.01,
                             .dust = numbers->all.dust,
                             .sky_marker = NAN };
  const gboolean is_ramp = meaning.encoding == DW_DEPTH_LINEAR;
  const gboolean is_open =
      isnan (keys->near) && isnan (keys->far) && reading.scale == 1.0;

  assume_ends (&reading, meaning.start == DW_START_AT_CAMERA);
  if (meaning.encoding == DW_DEPTH_DISTANCE)
    {
      DwRegion card;

      reading.sky_marker = numbers->all.sky_marker;
      reading.may_have_sky_at_one =
          keys->encoding == DW_AUTO && is_open && reading.exceeds_one &&
          dw_numbers_have_card_at_one (numbers, &card);
    }
  if (is_ramp && reading.scale == 1.0)
    unclamp_ramp (numbers, &reading);

  if (is_ramp && is_open &&
      (meaning.start == DW_START_FITTED ||
       dw_numbers_overrun (numbers, !meaning.invert)))
    reading.near = dw_depth_flattest_near (numbers->pass, reading, inner->low,
                                           inner->high);
  if (meaning.encoding == DW_DEPTH_INVERSE && is_open && !meaning.invert &&
      dw_numbers_are_signed (numbers))
    shift_disparity (inner, &reading);
  return reading;
}

/* Whether floats that are read as distances might as well be disparity: they
 * grow towards the bottom and no plane vouches for them, or planes are flatter
 * in disparity. */
static gboolean
may_be_disparity (const DwNumbers *numbers, double flatness)
{
  const double contrast = numbers->inner.bottom_minus_top;

  if (numbers->keys->encoding != DW_AUTO || !isnan (numbers->keys->scale) ||
      !dw_numbers_are_float (numbers) || !isnan (numbers->all.sky_marker) ||
      contrast < -DW_CLEAR_CONTRAST ||
      numbers->inner.high < DW_LEAST_SPAN * numbers->inner.low)
    return FALSE;
  if (dw_numbers_are_estimate (numbers))
    return TRUE;

  const DwDepthReading inverse = { .transfer = numbers->transfer,
                                   .encoding = DW_DEPTH_INVERSE,
                                   .near = 1.0,
                                   .far = INFINITY,
                                   .scale = 1.0,
                                   .source = numbers->source };
  const double         rival = dw_depth_flatness (numbers->pass, &inverse);

  return contrast > DW_CLEAR_CONTRAST
             ? flatness < rival * CLEAR_FACTOR + CLEAR_RUNS
             : rival > flatness * CLEAR_FACTOR + CLEAR_RUNS;
}

/* A lone object shows too little to guess from, and must share the scene's
 * units: it is read as the scene is, if its numbers are of the same kind. */
static DwPassKeys
inherit (const DwPass *pass, DwPassKeys keys, const DwDepthReading *model)
{
  const int        known = dw_transfer_prove (pass, keys.transfer);
  const DwTransfer transfer =
      known != DW_AUTO ? (DwTransfer) known : model->transfer;
  const gboolean is_alike =
      model->encoding == DW_DEPTH_DISTANCE
          ? dw_storage_top_code (source_storage (pass, transfer)) ==
                dw_storage_top_code (model->source)
          : model->encoding < DW_DEPTH_UNITY_PACKED &&
                (model->exceeds_one || model->is_unclamped ||
                 dw_survey_all (pass, transfer).high <= 1.0 + DW_UNIT_SLACK);

  if (keys.encoding == DW_AUTO ? !is_alike
                               : keys.encoding != (int) model->encoding)
    return keys;

  keys.transfer = transfer;
  keys.encoding = model->encoding;
  keys.invert = keys.invert == DW_AUTO ? model->invert : keys.invert;
  keys.scale = isnan (keys.scale) ? (float) model->scale : keys.scale;
  if (isnan (keys.near) && !(keys.far <= model->near))
    keys.near = (float) model->near;
  if (isnan (keys.far) && isfinite (model->far) && model->far > keys.near)
    keys.far = (float) model->far;
  return keys;
}

DwDepthReading
dw_depth_guess (const DwPass *pass, const DwPassKeys *given,
                const DwDepthReading *model, const DwOtherPasses *others)
{
  const DwPassKeys keys = model ? inherit (pass, *given, model) : *given;
  const int        known = dw_transfer_prove (pass, keys.transfer);
  const DwTransfer presumed =
      known != DW_AUTO ? (DwTransfer) known : dw_transfer_presume (pass);
  const DwTransfer transfers[] = { presumed, dw_transfer_other (presumed) };
  DwDepthReading   best = { 0 };
  double           to_beat = -1.0;

  /* Planes are flat in only one reading. */
  for (int t = 0; t < (known == DW_AUTO ? 2 : 1); t++)
    {
      DwNumbers numbers = { pass,
                            &keys,
                            others,
                            transfers[t],
                            source_storage (pass, transfers[t]),
                            dw_survey_all (pass, transfers[t]) };
      DwMeaning meanings[DW_MAX_MEANINGS];

      numbers.inner = dw_survey_inner (pass, transfers[t], &numbers.all);

      const int count = dw_list_meanings (&numbers, meanings);

      for (int m = 0; m < count; m++)
        {
          const DwDepthReading reading = complete (&numbers, meanings[m]);
          const double         score = dw_depth_flatness (pass, &reading);

          if (score <= to_beat)
            continue;

          to_beat = score * (meanings[m].is_slight_favourite ? SLIGHT_FACTOR
                                                             : CLEAR_FACTOR) +
                    CLEAR_RUNS;
          if (!meanings[m].is_decoy)
            {
              best = reading;
              best.may_be_disparity = best.encoding == DW_DEPTH_DISTANCE &&
                                      may_be_disparity (&numbers, score);
            }
        }
    }

  best.grid = pass->is_file ? grid_of (pass, best.transfer) : best.source;
  best.is_object = model != NULL;
  best.has_model_far =
      model && best.encoding == DW_DEPTH_INVERSE && isnan (given->far);
  return best;
}
