/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Camera calibration from normals, by model selection: of the spaces and
 * cameras that may have made a normal pass, believe the plainest that fits. */
#include "config.h"

#include "decode/normal/normal.h"

#include "decode/normal/leaning.h"
#include "decode/normal/shift.h"

/* In degrees. No other model is tried once one is this exact, and a less
 * plain one must cut the cost to this share. */
#define EXACT 0.6f
#define CLEAR_GAIN 0.6f

/* The share for another kind of camera, if its fit is good but not exact. */
#define DECISIVE_GAIN 0.35f

/* The medians, in degrees, up to which a fit is used: facets keep even a
 * right one from being close. Depth with assumed ends is distorted, so there a
 * fit must be closer, and over more directions than a few planes have. */
#define GOOD_AXES 12.0f
#define GOOD_CAMERA 5.0f
#define GOOD_SHIFT 3.0f
#define DISTORTED_SHARE 0.35f

/* A shift is looked for above this cost, in degrees, and must cut it to this
 * share. Noise and smooth shading alone gain a hundredth or two. */
#define FLAWLESS 0.3f
#define SHIFT_GAIN 0.85f

/* The shares of normals that lean as the depth does: enough to believe their
 * flips, and too many for chance. */
#define LEANING_SHARE 0.6f
#define RELATED_SHARE 0.3f

/* Above this median, in degrees, or with fewer directions than this, the smooth
 * pixels are not the last word. The averages must cut the cost to this share.
 */
#define ROUGH 1.5f
#define FEW_DIRECTIONS 3
#define AVERAGING_GAIN 0.85f

/* The perspective fits that were tried, which a shift may go on from. */
typedef struct
{
  DwNormalFit fit[6]; /* three spaces, with planar and radial depth */
  int         count;
} Trials;

static gboolean
is_convincing (const DwSlopeProbes *probes, const DwNormalContext *context)
{
  return context->is_true_shape || probes->variety >= DW_MIN_VARIETY;
}

/* The fit that a space starts from, and what may be fitted in it. */
static DwNormalFit
start_in (DwNormalSpace space, const DwPassKeys *keys,
          const DwNormalContext *context)
{
  const gboolean is_world = space == DW_SPACE_WORLD;

  return (DwNormalFit){
    .camera = context->scene->camera,
    .radial = context->radial,
    .space = space,
    .axes = is_world && context->world ? *context->world : DW_VIEW_AXES,
    .may_flip = { !is_world && keys->flip[0] == DW_AUTO,
                  !is_world && keys->flip[1] == DW_AUTO,
                  !is_world && keys->flip[2] == DW_AUTO },
    .may_turn = is_world && !context->world,
    .cost = INFINITY,
    .median = INFINITY,
  };
}

static gboolean
may_be_in (DwNormalSpace space, const DwSlopeProbes *probes,
           const DwPassKeys *keys, const DwNormalContext *context)
{
  /* A free rotation would undo the flip that someone asked for. */
  const gboolean has_flips = keys->flip[0] != DW_AUTO ||
                             keys->flip[1] != DW_AUTO ||
                             keys->flip[2] != DW_AUTO;

  if (keys->space != DW_AUTO)
    return keys->space == (int) space;
  if (space == DW_SPACE_WORLD)
    return context->world || (!has_flips && is_convincing (probes, context));
  return space == DW_SPACE_VIEW || context->is_true_shape;
}

static DwNormalFit
fit_spaces (const DwSlopeProbes *probes, const DwPassKeys *keys,
            const DwNormalContext *context, DwCamera camera, gboolean radial,
            Trials *trials)
{
  static const DwNormalSpace spaces[] = { DW_SPACE_VIEW, DW_SPACE_RAY,
                                          DW_SPACE_WORLD };
  const float share = context->is_true_shape ? 1.0f : DISTORTED_SHARE;
  DwNormalFit best = { .cost = INFINITY };

  for (size_t i = 0; i < G_N_ELEMENTS (spaces) && best.cost > EXACT; i++)
    {
      if (!may_be_in (spaces[i], probes, keys, context))
        continue;

      DwNormalFit start = start_in (spaces[i], keys, context);

      start.camera = camera;
      start.radial = radial;
      start.may_zoom = context->may_zoom && is_convincing (probes, context);

      DwNormalFit fit = dw_normal_fit (probes, start);

      if (trials)
        trials->fit[trials->count++] = fit;
      if (fit.may_zoom && fit.median > share * GOOD_CAMERA)
        {
          start.may_zoom = FALSE;
          fit = dw_normal_fit (probes, start);
        }
      if (fit.cost < CLEAR_GAIN * best.cost)
        best = fit;
    }
  return best;
}

/* Smooth shading over facets keeps even the right camera from being exact. */
static gboolean
is_better_camera (const DwNormalFit *fit, const DwNormalFit *best)
{
  return fit->median < GOOD_CAMERA &&
         fit->cost <
             (fit->median < EXACT ? CLEAR_GAIN : DECISIVE_GAIN) * best->cost;
}

/* What a shift must beat: the best that a centred camera does, even with
 * another lens than was given, whose error a shift could partly hide. */
static float
centred_cost (const DwSlopeProbes *probes, const DwNormalContext *context,
              DwNormalFit fit)
{
  if (context->may_zoom)
    return fit.cost;

  fit.may_zoom = TRUE;
  return dw_normal_fit (probes, fit).cost;
}

static gboolean
is_as_plain (const DwNormalFit *fit, const DwNormalFit *best)
{
  return fit->radial <= best->radial &&
         (fit->space == best->space || fit->space == DW_SPACE_VIEW);
}

static DwNormalFit
fit_shift (const DwSlopeProbes *probes, const DwNormalContext *context,
           const Trials *trials, DwNormalFit best)
{
  const float assumed =
      context->may_zoom ? context->scene->camera.pixels_per_unit : 0.0f;
  float to_beat =
      dw_min (SHIFT_GAIN * best.cost, best.cost - dw_chance_gain (probes));

  for (int i = 0; i < trials->count && to_beat > SHIFT_GAIN * FLAWLESS; i++)
    {
      const DwNormalFit *start = &trials->fit[i];
      const DwNormalFit  fit = dw_normal_fit_shift (
           probes, *start, context->may_shift, assumed, to_beat);

      if (fit.cost < to_beat && fit.median < GOOD_SHIFT &&
          (is_as_plain (&fit, &best) ||
           fit.cost <
               (fit.cost < EXACT ? CLEAR_GAIN : DECISIVE_GAIN) * best.cost) &&
          fit.cost < SHIFT_GAIN * centred_cost (probes, context, *start))
        {
          best = fit;
          to_beat = SHIFT_GAIN * fit.cost;
        }
    }
  return best;
}

static DwNormalFit
fit_cameras (const DwSlopeProbes *probes, const DwPassKeys *keys,
             const DwNormalContext *context)
{
  const DwScene *scene = context->scene;
  Trials         trials = { .count = 0 };
  DwNormalFit    best = fit_spaces (probes, keys, context, scene->camera,
                                    context->radial, &trials);

  /* One plane fits any camera. */
  if (!context->is_true_shape || probes->variety < 2)
    return best;

  if (best.cost > EXACT && context->may_be_radial)
    {
      const DwNormalFit fit =
          fit_spaces (probes, keys, context, scene->camera, TRUE, &trials);

      if (is_better_camera (&fit, &best))
        best = fit;
    }
  if (best.cost > EXACT && context->may_be_orthographic)
    {
      const DwCamera    flat = { DW_ORTHOGRAPHIC,
                                 (float) scene->height / probes->probe[0].z,
                                 scene->camera.pixel_aspect,
                                 scene->camera.principal };
      const DwNormalFit fit =
          fit_spaces (probes, keys, context, flat, FALSE, NULL);

      if (fit.may_zoom && is_better_camera (&fit, &best))
        best = fit;
    }
  if (best.cost > FLAWLESS && (context->may_shift[0] || context->may_shift[1]))
    return fit_shift (probes, context, &trials, best);
  return best;
}

/* Without a fit, an object's pass is read as the scene's is. */
static DwNormalFit
presume (const DwPassKeys *keys, const DwNormalContext *context)
{
  const DwNormalReading *model = context->model;
  const DwNormalSpace    usual = model ? model->fit.space : DW_SPACE_VIEW;
  DwNormalFit            fit =
      start_in (keys->space == DW_AUTO ? usual : (DwNormalSpace) keys->space,
                keys, context);

  for (int a = 0; a < 3 && model && model->fit.space == fit.space; a++)
    if (fit.may_flip[a])
      fit.axes.axis[a] = dw_vec3_scale (model->fit.axes.axis[a],
                                        model->flip[a] ? -1.0f : 1.0f);
  return fit;
}

static void
judge (const DwSlopeProbes *probes, const DwPassKeys *keys,
       const DwNormalContext *context, DwNormalReading *reading)
{
  const DwNormalFit best = fit_cameras (probes, keys, context);
  const float       share = context->is_true_shape ? 1.0f : DISTORTED_SHARE;
  DwNormalFit       leaning = start_in (DW_SPACE_VIEW, keys, context);
  const float leaning_share = may_be_in (DW_SPACE_VIEW, probes, keys, context)
                                  ? dw_normal_fit_leaning (probes, &leaning)
                                  : 0.0f;
  const gboolean leans = leaning_share > LEANING_SHARE;

  /* A rotation can make up for some of the depth's distortion, and be wrong. */
  const gboolean is_needless =
      leans && best.space != DW_SPACE_VIEW && best.median > share * GOOD_CAMERA;

  if (best.median <= share * GOOD_AXES && !is_needless)
    {
      reading->fit = best;
      reading->verdict = DW_NORMALS_FITTED;
    }
  else if (leans)
    {
      reading->fit = leaning;
      reading->verdict = DW_NORMALS_LEANING;
    }
  else
    {
      reading->fit.median = best.median;
      /* Where the depth's shape is not known, it may be the one at fault. */
      reading->verdict =
          !context->is_true_shape && leaning_share > RELATED_SHARE
              ? DW_NORMALS_DOUBTFUL
              : DW_NORMALS_UNFIT;
    }
}

static DwNormalReading
read_probes (const DwSlopeProbes *probes, const DwPassKeys *keys,
             const DwNormalContext *context, DwNormalReading reading)
{
  reading.fit = presume (keys, context);
  reading.verdict = DW_NORMALS_UNCHECKED;
  reading.variety = probes->variety;
  for (int i = 0; i < 2; i++)
    reading.floor_share[i] = probes->floor_share[i];
  if (probes->count >= DW_MIN_PROBES)
    judge (probes, keys, context, &reading);
  return reading;
}

static gboolean
is_beyond_doubt (const DwNormalReading *reading)
{
  return reading->verdict == DW_NORMALS_FITTED &&
         reading->fit.median <= ROUGH && reading->variety >= FEW_DIRECTIONS;
}

/* `probes` are the averages. */
static gboolean
averages_know_better (const DwSlopeProbes   *probes,
                      const DwNormalReading *smooth,
                      const DwNormalReading *averaged)
{
  if (averaged->verdict == DW_NORMALS_UNCHECKED)
    return FALSE;

  /* Some rotation fits one direction to any floor, as of a pass that is all one
   * colour. */
  if (averaged->verdict == DW_NORMALS_UNFIT && smooth->variety < FEW_DIRECTIONS)
    return TRUE;
  if (smooth->verdict != DW_NORMALS_FITTED ||
      averaged->verdict != DW_NORMALS_FITTED)
    return averaged->verdict > smooth->verdict;

  DwNormalFit rival = smooth->fit;

  dw_normal_measure (probes, &rival);
  return averaged->fit.cost < AVERAGING_GAIN * rival.cost;
}

/* By keys that leave nothing to be found, or by lying in the depth's own file
 * as Unity's do. */
static gboolean
is_vouched_for (const DwPassKeys *keys, const DwNormalReading *reading)
{
  return reading->encoding == DW_NORMAL_UNITY_PACKED ||
         (keys->space != DW_AUTO && !reading->fit.may_turn &&
          keys->flip[0] != DW_AUTO && keys->flip[1] != DW_AUTO &&
          keys->flip[2] != DW_AUTO);
}

void
dw_normal_calibrate (const DwPass *pass, const DwPassKeys *keys,
                     const DwNormalContext *context, DwNormalReading *reading)
{
  const DwNormalSource source = { pass, reading->transfer, reading->encoding,
                                  reading->flip };
  const DwVec3        *axis = reading->fit.axes.axis;

  for (int a = 0; a < 3; a++)
    reading->flip[a] = keys->flip[a] == TRUE;

  g_autofree DwSlopeProbes *smooth = dw_sample_smooth (context->scene, &source);

  *reading = read_probes (smooth, keys, context, *reading);
  if (!is_beyond_doubt (reading))
    {
      g_autofree DwSlopeProbes *averages =
          dw_sample_averaged (context->scene, &source);
      const DwNormalReading other =
          read_probes (averages, keys, context, *reading);

      if (averages_know_better (averages, reading, &other))
        *reading = other;

      /* Only a depth that shows clean surfaces can speak against the normals.
       */
      if (reading->verdict == DW_NORMALS_UNFIT &&
          other.verdict == DW_NORMALS_UNCHECKED)
        reading->verdict = DW_NORMALS_DOUBTFUL;
    }

  /* Hardly any program turns both X and Y round, but swapped depth does. */
  reading->is_depth_swapped =
      context->is_direction_assumed && reading->fit.space == DW_SPACE_VIEW &&
      axis[0].x < 0.0f && axis[1].y < 0.0f && axis[2].z > 0.0f;
  if (reading->is_depth_swapped)
    {
      reading->fit = presume (keys, context);
      reading->verdict = DW_NORMALS_UNCHECKED;
    }
  if (reading->verdict == DW_NORMALS_UNFIT && is_vouched_for (keys, reading))
    reading->verdict = DW_NORMALS_DOUBTFUL;
}
