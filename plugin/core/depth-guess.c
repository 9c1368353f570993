/* What a depth pass's numbers mean, where its keys do not say. */
#include "config.h"

#include "core/decode.h"

#include <glib/gi18n-lib.h>

#include "core/transfer.h"

#define DEFAULT_NEAR 1.0
#define DEFAULT_FAR 100.0

#define N_SAMPLES 4096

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
  double low, high;                          /* without the sky's markers */
  double bottom_minus_top, centre_minus_rim; /* shares of high − low */
} Survey;

typedef struct
{
  DwDepthEncoding encoding;
  gboolean        invert;
} Meaning;

static double
number_at (const DwPass *pass, DwTransfer transfer, size_t index)
{
  return dw_pass_is_transparent (pass, index)
             ? NAN
             : dw_transfer_read (pass, transfer, *dw_pass_pixel (pass, index));
}

static Survey
survey_numbers (const DwPass *pass, DwTransfer transfer)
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
  Survey survey = { .low = INFINITY, .high = -INFINITY };

  for (int n = 0; n < N_SAMPLES; n++)
    {
      const size_t   index = dw_scattered_index (pass->width, pass->height, n);
      const size_t   row = index / pass->width, column = index % pass->width;
      const double   x = ((double) column + 0.5) / pass->width - 0.5;
      const double   y = ((double) row + 0.5) / pass->height - 0.5;
      const double   number = number_at (pass, transfer, index);
      const double   reach = MAX (fabs (x), fabs (y));
      const gboolean inside[N_PARTS] = { y<-0.17, y> 0.17,
                                         reach<0.25, reach> 0.42 };

      if (!isfinite (number))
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
run_flatness (const DwPass *pass, const DwDepthReading *reading, int n)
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
          1.0 / dw_depth_of_number (reading,
                                    number_at (pass, reading->transfer, index));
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
  double sum = 0.0;

  for (int n = 0; n < N_RUNS; n++)
    sum += run_flatness (pass, reading, n);
  return sum;
}

static DwStorage
source_storage (const DwPass *pass, DwTransfer transfer)
{
  const DwStorage grid =
      pass->is_file ? pass->storage : dw_transfer_find_grid (pass, transfer);

  return grid == DW_STORAGE_FLOAT ? pass->storage : grid;
}

static DwDepthReading
complete (const DwPassKeys *keys, DwTransfer transfer, DwStorage source,
          Meaning meaning)
{
  DwDepthReading reading = { .transfer = transfer,
                             .encoding = meaning.encoding,
                             .invert = meaning.invert,
                             .near = keys->near,
                             .far = keys->far,
                             .scale = isnan (keys->scale) ? 1.0 : keys->scale,
                             .source = source };

  /* One given end keeps the assumed ratio to the other, if it must. */
  if (isnan (reading.near))
    reading.near = reading.far <= DEFAULT_NEAR
                       ? reading.far * DEFAULT_NEAR / DEFAULT_FAR
                       : DEFAULT_NEAR;
  if (isnan (reading.far) && meaning.encoding == DW_DEPTH_INVERSE)
    reading.far = INFINITY;
  else if (isnan (reading.far))
    reading.far = reading.near >= DEFAULT_FAR
                      ? reading.near * DEFAULT_FAR / DEFAULT_NEAR
                      : DEFAULT_FAR;

  if (meaning.encoding == DW_DEPTH_DISTANCE)
    reading.scale *= MAX (dw_storage_top_code (source), 1.0);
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

/* Lists what the numbers may mean, the likeliest first; returns how many. */
static int
list_meanings (const DwPassKeys *keys, const Survey *survey, DwStorage source,
               Meaning meanings[3])
{
  const gboolean invert = keys->invert == TRUE;
  const gboolean is_float = dw_storage_top_code (source) == 0.0;
  const gboolean has_ends = !isnan (keys->near) && !isnan (keys->far);
  const gboolean may_be_inverse = keys->near != 0.0f;
  const gboolean is_bright_near = bright_is_near (survey);
  int            count = 0;

  if (keys->encoding != DW_AUTO)
    meanings[count++] = (Meaning){ keys->encoding, invert };
  else if (survey->high > 1.001 || !isnan (keys->scale))
    meanings[count++] = (Meaning){ DW_DEPTH_DISTANCE, invert };
  else if (keys->invert != DW_AUTO)
    {
      /* Whoever sets invert means a ramp's direction, unless it is plain that
       * the map is disparity. */
      const double rise =
          invert ? -survey->bottom_minus_top : survey->bottom_minus_top;

      meanings[count++] = (Meaning){ DW_DEPTH_LINEAR, invert };
      if (may_be_inverse && rise > CLEAR_CONTRAST)
        meanings[count++] = (Meaning){ DW_DEPTH_INVERSE, invert };
    }
  else
    {
      /* Floats that stop short of 1 were not stretched: a small scene. */
      if (is_float && survey->high < 0.999 && !has_ends)
        meanings[count++] = (Meaning){ DW_DEPTH_DISTANCE, FALSE };
      if (may_be_inverse && is_bright_near)
        meanings[count++] = (Meaning){ DW_DEPTH_INVERSE, FALSE };
      if (count == 0 || meanings[0].encoding != DW_DEPTH_DISTANCE)
        meanings[count++] = (Meaning){ DW_DEPTH_LINEAR, is_bright_near };
      if (may_be_inverse && !is_bright_near && isnan (keys->far))
        meanings[count++] = (Meaning){ DW_DEPTH_INVERSE, TRUE };
    }
  return count;
}

static void
note_assumptions (const DwPass *pass, const DwPassKeys *keys,
                  const DwDepthReading *reading, DwScene *scene)
{
  const gboolean is_inverse = reading->encoding == DW_DEPTH_INVERSE;

  if (reading->encoding == DW_DEPTH_DISTANCE)
    return;

  if (keys->encoding == DW_AUTO && is_inverse != reading->invert)
    dw_scene_note (scene,
                   _ ("“%s”: white is taken as near. If it is far, set the "
                      "depth encoding to linear."),
                   pass->name);
  else if (keys->encoding == DW_AUTO)
    dw_scene_note (scene,
                   _ ("“%s”: black is taken as near. If it is far, set the "
                      "depth encoding to inverse."),
                   pass->name);

  if (is_inverse && isnan (keys->near))
    dw_scene_note (
        scene, _ ("“%s”: read as disparity, with the near end assumed at %g."),
        pass->name, reading->near);
  else if (!is_inverse && (isnan (keys->near) || isnan (keys->far)))
    dw_scene_note (scene,
                   _ ("“%s”: read as a ramp, assumed to run from %g to %g."),
                   pass->name, reading->near, reading->far);
}

DwDepthReading
dw_depth_guess (const DwPass *pass, const DwPassKeys *keys, DwScene *scene)
{
  const int known =
      keys->transfer != DW_AUTO ? keys->transfer : dw_transfer_prove (pass);
  const DwTransfer presumed =
      known != DW_AUTO ? (DwTransfer) known : dw_transfer_presume (pass);
  const DwTransfer transfers[] = { presumed, presumed == DW_TRANSFER_SRGB
                                                 ? DW_TRANSFER_LINEAR
                                                 : DW_TRANSFER_SRGB };
  DwDepthReading   best = { 0 };
  double           to_beat = -1.0;

  /* Planes are flat in only one reading. */
  for (int t = 0; t < (known == DW_AUTO ? 2 : 1); t++)
    {
      const Survey    survey = survey_numbers (pass, transfers[t]);
      const DwStorage source = source_storage (pass, transfers[t]);
      Meaning         meanings[3];
      const int       count = list_meanings (keys, &survey, source, meanings);

      for (int m = 0; m < count; m++)
        {
          const DwDepthReading reading =
              complete (keys, transfers[t], source, meanings[m]);
          const double score = flatness (pass, &reading);

          if (score > to_beat)
            {
              best = reading;
              to_beat = score * CLEAR_FACTOR + CLEAR_RUNS;
            }
        }
    }

  if (known == DW_AUTO && best.transfer != pass->transfer)
    dw_scene_note (scene,
                   _ ("“%s”: taken to have been converted when it was opened, "
                      "and read with transfer=%s."),
                   pass->name,
                   best.transfer == DW_TRANSFER_SRGB ? "srgb" : "linear");
  note_assumptions (pass, keys, &best, scene);
  return best;
}
