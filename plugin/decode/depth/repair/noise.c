/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Estimates the noise of a sensor, an estimator or a lossy file, as the median
 * of fourth differences of 1/z. Those vanish on planes and all but vanish on
 * curved surfaces. What is left of a surface's shape grows as the points are
 * spaced more widely, and what is left of noise does not. */
#include "config.h"

#include "decode/depth/repair.h"

#include "decode/probes.h"
#include "decode/transfer.h"
#include <stdlib.h>

#define N_RUNS 2048 /* along rows, and as many along columns */
#define MIN_RUNS 64 /* with fewer, a median is not trusted */

/* The root of the sum of the squares of 1, −4, 6, −4, 1. The larger of two such
 * deviations has about the standard deviation as its median. */
#define KERNEL_GAIN 8.37f

/* In steps. Rounding alone leaves a median of 0.3, and up to twice that among
 * many edges, or on a slope whose terraces keep time with a run's points. Less
 * than the first is never noise; less than the second only if this share of
 * runs both rise and fall; and less than the third only in a lossy or 8-bit
 * file. */
#define ROUNDING 0.42f
#define ROUNDING_IN_TIME 0.75f
#define FAINT 1.5f
#define MIN_WAVERING 0.3f

/* At twice the spacing, noise grows by less than this. */
#define GROWTH 1.45f

/* As shares of the depth: less is a float's own error, and more is foliage. */
#define LEAST_NOISE 1e-5f
#define MOST_NOISE 0.03f

/* A chequer deviates alike everywhere. It has none of random noise's outliers,
 * and counts as this share of its median. */
#define EVEN 0.9f
#define PATTERN_SHARE 0.4f

/* In pixels. */
#define WIDEST_SPACING 4

/* DWA codes blocks of this many pixels a side. This share of the runs across
 * their borders are rough, and more than inside them by this many standard
 * errors. */
#define BLOCK 8
#define MIN_ROUGH 0.1f
#define SIGNIFICANT 3.5f

/* In steps: a rougher run crosses an edge, which may lie on a border by chance.
 */
#define ROUGHEST 8.0f

/* A block that holds an edge is rougher than the usual one, by at least this.
 */
#define BESIDE_EDGES 1.2f

/* In steps: the noise of a JPEG that has lost its ringing, and of video. */
#define JPEG_NOISE 0.3f
#define VIDEO_NOISE 0.45f

/* Video's luma has this many steps, so stretched to 8 bits it skips every
 * seventh code. This many must be missing for each that is not, with this many
 * probes beside them. */
#define LUMA_STEPS 219
#define MIN_SKIPPED 4
#define MIN_BESIDE 8

typedef struct
{
  const DwScene *scene;
  DwDepthStep    shape; /* how the noise grows with depth */
} Measuring;

/* Medians over the picture. */
typedef struct
{
  float of_shape, of_step, of_depth;
  float wavering; /* the share of the runs that both rise and fall */
  float evenness; /* the lower quartile over the median */

  /* The runs that rounding cannot explain, and their own median. */
  int   n_rough;
  float rough_share, rough_of_shape;
} Deviation;

/* Leaves the values sorted. */
static float
median (float *values, int count)
{
  qsort (values, count, sizeof *values, dw_compare_floats);
  return count > 0 ? values[count / 2] : 0.0f;
}

/* In scene units; NaN unless all five points lie on surfaces. */
static float
run_deviation (const DwScene *scene, size_t middle, ptrdiff_t pace, int *wavers)
{
  static const double kernel[] = { 1.0, -4.0, 6.0, -4.0, 1.0 };
  const float        *centre = scene->depth + middle;
  double              sum = 0.0;
  gboolean            rises = FALSE, falls = FALSE;

  for (int i = -2; i <= 2; i++)
    {
      const float *point = centre + i * pace;

      if (!isfinite (*point))
        return NAN;
      sum += kernel[i + 2] / *point;
      rises |= i > -2 && *point > *(point - pace);
      falls |= i > -2 && *point < *(point - pace);
    }
  *wavers |= rises && falls;
  return (float) (fabs (sum) * *centre * *centre / KERNEL_GAIN);
}

/* `phase` is the place in a block of each run's middle, or DW_AUTO for any. */
static Deviation
measure (const Measuring *measuring, int spacing, int phase)
{
  const DwScene *scene = measuring->scene;
  const int      margin = 2 * spacing;
  float          shares[3][N_RUNS], rough[N_RUNS];
  int            count = 0, n_rough = 0, wavering = 0;

  for (int n = 0; n < N_RUNS; n++)
    {
      const size_t index = dw_scattered_index (scene->width, scene->height, n);
      int x = (int) (index % scene->width), y = (int) (index / scene->width);
      int wavers = FALSE;

      x += phase == DW_AUTO ? 0 : phase - x % BLOCK;
      y += phase == DW_AUTO ? 0 : phase - y % BLOCK;
      if (MIN (x, y) < margin || x + margin >= scene->width ||
          y + margin >= scene->height)
        continue;

      const size_t middle = dw_scene_index (scene, x, y);
      const float  z = scene->depth[middle];
      const float  across = run_deviation (scene, middle, spacing, &wavers);
      const float  down = run_deviation (
           scene, middle, (ptrdiff_t) spacing * scene->width, &wavers);
      const float deviation = dw_max (across, down);

      if (!isfinite (across + down))
        continue;

      shares[0][count] = deviation / dw_depth_step_at (measuring->shape, z);
      shares[1][count] = deviation / dw_scene_depth_step (scene, z);
      shares[2][count] = deviation / z;
      if (shares[1][count] > ROUNDING_IN_TIME && shares[1][count] < ROUGHEST &&
          shares[2][count] > LEAST_NOISE)
        rough[n_rough++] = shares[0][count];
      count++;
      wavering += wavers;
    }
  if (count < MIN_RUNS)
    return (Deviation){ NAN, NAN, NAN, NAN };

  const float of_shape = median (shares[0], count);

  return (Deviation){ .of_shape = of_shape,
                      .of_step = median (shares[1], count),
                      .of_depth = median (shares[2], count),
                      .wavering = (float) wavering / (float) count,
                      .evenness = shares[0][count / 4] / of_shape,
                      .n_rough = n_rough,
                      .rough_share = (float) n_rough / (float) count,
                      .rough_of_shape = median (rough, n_rough) };
}

static gboolean
exceeds_rounding (Deviation deviation, gboolean is_lossy)
{
  const float least = !is_lossy                           ? FAINT
                      : deviation.wavering > MIN_WAVERING ? ROUNDING
                                                          : ROUNDING_IN_TIME;

  return deviation.of_step > least && deviation.of_depth > LEAST_NOISE;
}

/* The largest deviation that does not grow with the spacing; else 0. A pattern
 * hides from the spacings that are multiples of its period. */
static float
steady_deviation (const Measuring *measuring, gboolean is_lossy)
{
  float largest = 0.0f, share = 1.0f;

  for (int spacing = 1; spacing <= WIDEST_SPACING; spacing++)
    {
      const Deviation own = measure (measuring, spacing, DW_AUTO);

      if (!exceeds_rounding (own, is_lossy) || own.of_shape <= largest ||
          (own.of_depth > MOST_NOISE && own.of_step > 2.0f))
        continue;

      if (measure (measuring, 2 * spacing, DW_AUTO).of_shape <
          GROWTH * own.of_shape)
        {
          largest = own.of_shape;
          share = own.evenness > EVEN ? PATTERN_SHARE : 1.0f;
        }
    }
  return share * largest;
}

/* The deviation that compression leaves at its blocks' borders; else 0. */
static float
block_deviation (const Measuring *measuring)
{
  const Deviation border = measure (measuring, 1, 0);
  const Deviation inside = measure (measuring, 1, BLOCK / 2);

  return border.rough_share > MIN_ROUGH &&
                 (float) (border.n_rough - inside.n_rough) >
                     SIGNIFICANT *
                         sqrtf ((float) (border.n_rough + inside.n_rough))
             ? BESIDE_EDGES * border.rough_of_shape
             : 0.0f;
}

static gboolean
is_rendered (const DwDepthReading *reading, const DwOtherPasses *others)
{
  return !isnan (reading->sky_marker) ||
         (reading->plateau > 0.0f && reading->far_end == DW_END_SKY) ||
         dw_other_pass (others, DW_ROLE_NORMAL);
}

static float
deviation_of_codes (const Measuring *measuring, const DwDepthReading *reading)
{
  const DwDepthStep step = measuring->scene->depth_step;
  const float       least = reading->is_video      ? VIDEO_NOISE
                            : reading->had_ringing ? JPEG_NOISE
                                                   : 0.0f;

  return dw_max (steady_deviation (measuring, TRUE), least * (step.a + step.c));
}

static float
deviation_of_numbers (const Measuring *measuring, const DwDepthReading *reading,
                      const DwOtherPasses *others)
{
  const float    blocks = dw_storage_top_code (reading->source) == 0.0
                              ? block_deviation (measuring)
                              : 0.0f;
  const gboolean is_lossy = blocks > 0.0f || reading->had_ringing ||
                            dw_depth_has_lossy_markers (reading);
  const float steady = steady_deviation (measuring, is_lossy);

  if (is_lossy)
    return steady > 0.0f ? steady : blocks;

  /* A render's fine detail must not be taken for noise. */
  return steady > 0.0f && !is_rendered (reading, others) ? steady : 0.0f;
}

gboolean
dw_depth_is_video (const DwPass *pass, const DwDepthReading *reading)
{
  int counts[G_MAXUINT8 + 1] = { 0 }, skipped = 0, used = 0;

  if (reading->source != DW_STORAGE_U8)
    return FALSE;

  for (int n = 0; n < DW_N_PROBES; n++)
    {
      const float number = dw_transfer_number (pass, reading->transfer,
                                               dw_probe_index (pass, n));

      if (number >= 0.0f && number <= 1.0f)
        counts[lroundf (number * G_MAXUINT8)]++;
    }
  for (int luma = 0; luma < LUMA_STEPS; luma++)
    {
      const long below = lround (luma * 255.0 / LUMA_STEPS);
      const long above = lround ((luma + 1) * 255.0 / LUMA_STEPS);

      if (above - below > 1 && counts[below] > 0 && counts[above] > 0)
        {
          skipped += counts[below + 1] == 0 &&
                     counts[below] + counts[above] >= MIN_BESIDE;
          used += counts[below + 1] > 0;
        }
    }
  return skipped >= MIN_SKIPPED * (1 + used);
}

DwDepthStep
dw_depth_measure_noise (const DwScene *scene, const DwDepthReading *reading,
                        const DwOtherPasses *others)
{
  /* Noise is even in a map's numbers; in distances it grows with them. */
  const gboolean  is_distance = reading->encoding == DW_DEPTH_DISTANCE;
  const gboolean  is_reciprocal = dw_depth_is_reciprocal (reading);
  const Measuring measuring = {
    scene, { !is_distance && !is_reciprocal, is_distance, is_reciprocal }
  };

  /* A renderer's floats and an engine's buffers are exact. */
  if (reading->source != DW_STORAGE_U8 &&
      (reading->encoding > DW_DEPTH_INVERSE ||
       (reading->source == DW_STORAGE_FLOAT && isfinite (reading->sky_marker) &&
        reading->sky_marker > 2 * DW_HALF_MAX)))
    return (DwDepthStep){ 0 };

  return dw_depth_step_scale (
      measuring.shape,
      reading->source == DW_STORAGE_U8
          ? deviation_of_codes (&measuring, reading)
          : deviation_of_numbers (&measuring, reading, others));
}

float
dw_depth_noise_left (const DwScene *scene, DwDepthStep noise, int spacing)
{
  return measure (&(Measuring){ scene, noise }, spacing, DW_AUTO).of_shape;
}
