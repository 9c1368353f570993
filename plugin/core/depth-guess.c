/* What a depth pass's numbers mean, where its keys do not say. */
#include "config.h"

#include "core/decode.h"

#include "core/transfer.h"

#define DEFAULT_NEAR 1.0
#define DEFAULT_FAR 100.0

/* Unity's, for the encodings that come from a game engine. */
#define DEFAULT_NEAR_PLANE 0.3
#define DEFAULT_FAR_PLANE 1000.0

/* In 16-bit codes: no sensor sees nearer, and few see farther. */
#define SENSOR_LOW (100.0 / 65535)
#define SENSOR_HIGH (20000.0 / 65535)
#define MILLIMETRE 0.001

#define MAX_MEANINGS 4

/* Straight runs across the picture, on which a reading's flatness is tried. */
#define N_RUNS 1024
#define RUN_POINTS 9
#define FLAT_BEND 0.02

/* How clearly a reading must beat the presumed one: by this factor, and by
 * this many flat runs. */
#define CLEAR_FACTOR 1.3
#define CLEAR_RUNS 4.0

/* A difference in mean value, as a share of the map's span, that tells which
 * part of the picture is nearer. */
#define CLEAR_CONTRAST 0.08

typedef struct
{
  double   low, high;
  double   bottom_minus_top, centre_minus_rim; /* shares of high − low */
  gboolean has_zero, has_one;
  float    sky_marker;
} Survey;

typedef struct
{
  DwDepthEncoding encoding;
  gboolean        invert;
  gboolean        is_from_camera; /* a ramp that starts at 0 */
} Meaning;

/* With `inner`, without the numbers that may be markers. */
static Survey
survey_numbers (const DwPass *pass, DwTransfer transfer, gboolean inner)
{
  enum
  {
    TOP,
    BOTTOM,
    CENTRE,
    RIM,
    N_PARTS
  };
  double sums[N_PARTS] = { 0 }, counts[N_PARTS] = { 0 }, means[N_PARTS];
  Survey survey = { .low = INFINITY, .high = -INFINITY, .sky_marker = NAN };

  for (int n = 0; n < DW_N_PROBES; n++)
    {
      const size_t   index = dw_scattered_index (pass->width, pass->height, n);
      const size_t   row = index / pass->width, column = index % pass->width;
      const double   x = ((double) column + 0.5) / pass->width - 0.5;
      const double   y = ((double) row + 0.5) / pass->height - 0.5;
      const double   number = dw_transfer_number (pass, transfer, index);
      const double   reach = MAX (fabs (x), fabs (y));
      const gboolean inside[N_PARTS] = { y<-0.17, y> 0.17,
                                         reach<0.25, reach> 0.42 };

      const gboolean is_one = fabs (number - 1.0) < DW_END_TOLERANCE;
      const gboolean is_marker =
          number >= DW_SKY_DISTANCE || fabs (number - DW_HALF_MAX) < 1.0;

      survey.has_zero |= number == 0.0;
      survey.has_one |= is_one;
      if (is_marker && !(survey.sky_marker >= number))
        survey.sky_marker = (float) number;
      if (!isfinite (number) ||
          (inner && (number == 0.0 || is_one || is_marker)))
        continue;

      survey.low = MIN (survey.low, number);
      survey.high = MAX (survey.high, number);
      for (int part = 0; part < N_PARTS; part++)
        {
          sums[part] += inside[part] ? number : 0.0;
          counts[part] += inside[part];
        }
    }

  for (int part = 0; part < N_PARTS; part++)
    means[part] = sums[part] / counts[part] / (survey.high - survey.low);
  survey.bottom_minus_top = means[BOTTOM] - means[TOP];
  survey.centre_minus_rim = means[CENTRE] - means[RIM];
  return survey;
}

/* From 0 to 1: how nearly 1/z is a sloping straight line along one run. */
static double
run_flatness (const DwPass *pass, DwTransfer transfer, DwDepthCurve curve,
              int n)
{
  const size_t   start = dw_scattered_index (pass->width, pass->height, n);
  const gboolean is_row = n % 4 == 0;
  const size_t   room = is_row ? pass->width - start % pass->width
                               : pass->height - start / pass->width;
  const size_t   spacing = MAX (1, pass->height / (n % 3 == 0 ? 32 : 96));
  double         nearness[RUN_POINTS], bend = 0.0;

  if (room <= spacing * (RUN_POINTS - 1))
    return 0.0;

  for (size_t i = 0; i < RUN_POINTS; i++)
    {
      const size_t index = start + i * spacing * (is_row ? 1 : pass->width);

      nearness[i] =
          1.0 / dw_depth_of_number (curve,
                                    dw_transfer_number (pass, transfer, index));
      if (isnan (nearness[i]))
        return 0.0;
    }

  const double rise = nearness[RUN_POINTS - 1] - nearness[0];

  for (int i = 1; i < RUN_POINTS - 1; i++)
    bend = MAX (bend,
                fabs (nearness[i] - nearness[0] - rise * i / (RUN_POINTS - 1)));
  return bend < FLAT_BEND * fabs (rise) ? 1.0 - bend / (FLAT_BEND * fabs (rise))
                                        : 0.0;
}

static double
flatness (const DwPass *pass, const DwDepthReading *reading)
{
  const DwDepthCurve curve = dw_depth_curve (reading);
  double             sum = 0.0;

  for (int n = 0; n < N_RUNS; n++)
    sum += run_flatness (pass, reading->transfer, curve, n);
  return sum;
}

static DwStorage
source_storage (const DwPass *pass, DwTransfer transfer)
{
  const DwStorage grid =
      pass->is_file ? pass->storage : dw_transfer_find_grid (pass, transfer);

  return grid == DW_STORAGE_FLOAT ? pass->storage : grid;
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

static DwDepthReading
complete (const DwPassKeys *keys, DwTransfer transfer, DwStorage source,
          Meaning meaning)
{
  const gboolean is_sensor = keys->encoding == DW_AUTO &&
                             meaning.encoding == DW_DEPTH_DISTANCE &&
                             source == DW_STORAGE_U16;
  const double   scale = is_sensor ? MILLIMETRE : 1.0;
  DwDepthReading reading = { .transfer = transfer,
                             .encoding = meaning.encoding,
                             .channel = keys->channel,
                             .packing = MAX (keys->packing, 0),
                             .invert = meaning.invert,
                             .radial = keys->radial == TRUE,
                             .near = keys->near,
                             .far = keys->far,
                             .scale = isnan (keys->scale) ? scale : keys->scale,
                             .source = source };

  assume_ends (&reading, meaning.is_from_camera);
  return reading;
}

/* A picture's bottom is usually nearer than its top; failing that, its centre
 * is nearer than its rim. */
static gboolean
bright_is_near (const Survey *survey)
{
  if (fabs (survey->bottom_minus_top) > CLEAR_CONTRAST)
    return survey->bottom_minus_top > 0.0;
  return survey->centre_minus_rim > CLEAR_CONTRAST;
}

/* A sensor's codes are not stretched to fill the range, and 0 is a hole that
 * lies well below them all. */
static gboolean
looks_like_sensor (const Survey *inner, DwStorage source)
{
  if (source != DW_STORAGE_U16 || !(inner->low > SENSOR_LOW) ||
      !isfinite (inner->low))
    return FALSE;
  if (inner->has_zero)
    return inner->high < 0.95 && !(inner->bottom_minus_top > CLEAR_CONTRAST);
  return inner->high < SENSOR_HIGH && !inner->has_one &&
         !(inner->bottom_minus_top > CLEAR_CONTRAST);
}

/* Numbers beyond 1 are distances, unless they are an estimator's raw output. */
static int
list_unbounded (const DwPass *pass, const DwPassKeys *keys, const Survey *inner,
                Meaning *meanings)
{
  const gboolean may_be_inverse =
      inner->bottom_minus_top > CLEAR_CONTRAST && isnan (inner->sky_marker) &&
      keys->near != 0.0f && keys->invert != TRUE &&
      g_regex_match_simple ("disparity[^/]*$|\\.pfm$", pass->name,
                            G_REGEX_CASELESS, 0);
  int count = 0;

  if (may_be_inverse)
    meanings[count++] = (Meaning){ DW_DEPTH_INVERSE, FALSE };
  meanings[count++] = (Meaning){ DW_DEPTH_DISTANCE, keys->invert == TRUE };
  return count;
}

static int
list_bounded (const DwPassKeys *keys, const Survey *survey, DwStorage source,
              Meaning *meanings)
{
  const gboolean is_float = dw_storage_top_code (source) == 0.0;
  const gboolean has_ends = !isnan (keys->near) && !isnan (keys->far);
  const gboolean may_be_inverse = keys->near != 0.0f;
  const gboolean is_bright_near = bright_is_near (survey);
  int            count = 0;

  if (keys->invert != DW_AUTO)
    {
      /* Whoever sets invert means a ramp's direction, unless it is plain that
       * the map is disparity. */
      const double rise =
          keys->invert ? -survey->bottom_minus_top : survey->bottom_minus_top;

      meanings[count++] = (Meaning){ DW_DEPTH_LINEAR, keys->invert };
      if (may_be_inverse && rise > CLEAR_CONTRAST)
        meanings[count++] = (Meaning){ DW_DEPTH_INVERSE, keys->invert };
      return count;
    }

  /* Floats that stop short of 1 were not stretched: a small scene. */
  const gboolean is_small = is_float && survey->high < 0.999 && !has_ends;

  if (is_small)
    meanings[count++] = (Meaning){ DW_DEPTH_DISTANCE, FALSE };
  if (may_be_inverse && is_bright_near)
    meanings[count++] = (Meaning){ DW_DEPTH_INVERSE, FALSE };
  if (!is_small)
    meanings[count++] = (Meaning){ DW_DEPTH_LINEAR, is_bright_near };
  if (may_be_inverse && !is_bright_near && isnan (keys->far))
    meanings[count++] = (Meaning){ DW_DEPTH_INVERSE, TRUE };
  if (!is_small && isnan (keys->near) && !survey->has_zero && !is_bright_near)
    meanings[count++] = (Meaning){ DW_DEPTH_LINEAR, FALSE, TRUE };
  return count;
}

/* Lists what the numbers may mean, the likeliest first; returns how many. */
static int
list_meanings (const DwPass *pass, const DwPassKeys *keys, DwTransfer transfer,
               DwStorage source, Meaning meanings[MAX_MEANINGS])
{
  const Survey survey = survey_numbers (pass, transfer, FALSE);
  const Survey inner = survey_numbers (pass, transfer, TRUE);

  if (keys->encoding != DW_AUTO)
    meanings[0] = (Meaning){ keys->encoding, keys->invert == TRUE };
  else if (!isnan (keys->scale) || (keys->invert != TRUE && isnan (keys->far) &&
                                    looks_like_sensor (&inner, source)))
    meanings[0] = (Meaning){ DW_DEPTH_DISTANCE, keys->invert == TRUE };
  else if (survey.high > 1.001)
    return list_unbounded (pass, keys, &inner, meanings);
  else
    return list_bounded (keys, &survey, source, meanings);
  return 1;
}

/* A lone object shows too little to guess from, and must share the scene's
 * units: it is read as the scene is, if its numbers are of the same kind. */
static DwPassKeys
inherit (const DwPass *pass, DwPassKeys keys, const DwDepthReading *model)
{
  const int known =
      keys.transfer != DW_AUTO ? keys.transfer : dw_transfer_prove (pass);
  const DwTransfer transfer =
      known != DW_AUTO ? (DwTransfer) known : model->transfer;
  const gboolean is_alike =
      model->encoding == DW_DEPTH_DISTANCE
          ? dw_storage_top_code (source_storage (pass, transfer)) ==
                dw_storage_top_code (model->source)
          : model->encoding < DW_DEPTH_UNITY_PACKED &&
                (model->exceeds_one ||
                 survey_numbers (pass, transfer, FALSE).high <= 1.001);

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
                const DwDepthReading *model)
{
  const DwPassKeys keys = model ? inherit (pass, *given, model) : *given;
  const int        known =
      keys.transfer != DW_AUTO ? keys.transfer : dw_transfer_prove (pass);
  const DwTransfer presumed =
      known != DW_AUTO ? (DwTransfer) known : dw_transfer_presume (pass);
  const DwTransfer transfers[] = { presumed, dw_transfer_other (presumed) };
  DwDepthReading   best = { 0 };
  double           to_beat = -1.0;

  /* Planes are flat in only one reading. */
  for (int t = 0; t < (known == DW_AUTO ? 2 : 1); t++)
    {
      const DwStorage source = source_storage (pass, transfers[t]);
      Meaning         meanings[MAX_MEANINGS];
      const int       count =
          list_meanings (pass, &keys, transfers[t], source, meanings);

      for (int m = 0; m < count; m++)
        {
          const DwDepthReading reading =
              complete (&keys, transfers[t], source, meanings[m]);
          const double score = flatness (pass, &reading);

          if (score > to_beat)
            {
              best = reading;
              to_beat = score * CLEAR_FACTOR + CLEAR_RUNS;
            }
        }
    }

  const Survey survey = survey_numbers (pass, best.transfer, FALSE);

  best.exceeds_one = survey.high > 1.01;
  best.sky_marker =
      best.encoding == DW_DEPTH_DISTANCE ? survey.sky_marker : NAN;
  return best;
}
