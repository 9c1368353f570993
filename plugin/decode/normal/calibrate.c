/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Judges a normal pass by its fit to the depth: at its smooth pixels, and if
 * they leave a doubt, after its bumps are averaged out. */
#include "config.h"

#include "decode/normal/leaning.h"
#include "decode/normal/normal.h"
#include "decode/normal/relief.h"
#include "decode/normal/select.h"

/* The median, in degrees, up to which a fit's axes are used: facets keep even a
 * right one from being close. */
#define GOOD_AXES 12.0f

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

/* A rotation must cut the cost of view normals to these shares: before the
 * relief is fitted, and after. */
#define SCREENING_GAIN 0.8f
#define ROTATION_GAIN 0.6f

/* The median, in degrees, up to which a frame's own normals may be lit. Most of
 * it is the error of a coarse depth's slopes. */
#define ROUGH_AXES 30.0f

/* Without a fit, an object's pass is read as the scene's is. */
static DwNormalFit
presume (const DwPassKeys *keys, const DwNormalContext *context)
{
  const DwNormalReading *model = context->model;
  const DwNormalSpace    usual = model ? model->fit.space : DW_SPACE_VIEW;
  DwNormalFit            fit = dw_normal_start_in (
                 keys->space == DW_AUTO ? usual : (DwNormalSpace) keys->space, keys,
      context);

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
  const DwNormalFit best = dw_normal_select (probes, keys, context);
  const float       share = dw_normal_leniency (context);
  DwNormalFit       leaning = dw_normal_start_in (DW_SPACE_VIEW, keys, context);
  const float       leaning_share =
      dw_normal_may_be_in (DW_SPACE_VIEW, probes, keys, context)
                ? dw_normal_fit_leaning (probes, &leaning)
                : 0.0f;
  const gboolean leans = leaning_share > LEANING_SHARE;

  /* A rotation can make up for some of the depth's distortion, and be wrong. */
  const gboolean is_needless = leans && best.space != DW_SPACE_VIEW &&
                               best.median > share * DW_GOOD_CAMERA;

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

static DwNormalFit
fit_relief (DwNormalSpace space, const DwSlopeProbes *probes,
            const DwPassKeys *keys, DwNormalContext context)
{
  DwNormalFit start = dw_normal_start_in (space, keys, &context);

  /* So it will be, once its relief is fitted. */
  context.is_true_shape = TRUE;
  start.may_zoom = context.may_zoom;
  return dw_normal_may_be_in (space, probes, keys, &context)
             ? dw_normal_fit_relief (probes, start, context.is_reciprocal)
             : start;
}

/* A quick look, which spares view normals the search for a relief. */
static gboolean
may_be_turned (const DwSlopeProbes *probes, const DwPassKeys *keys,
               const DwNormalContext *context)
{
  const DwNormalFit view = dw_normal_start_in (DW_SPACE_VIEW, keys, context);
  const DwNormalFit world = dw_normal_start_in (DW_SPACE_WORLD, keys, context);

  return dw_normal_fit (probes, world).cost <
         SCREENING_GAIN * dw_normal_fit (probes, view).cost;
}

/* A stretched map's wrong relief keeps right normals from fitting, and may let
 * world normals lean as view normals would. But a free relief suits wrong ones
 * better too, so their edges must vouch for them. */
static void
allow_for_relief (const DwSlopeProbes *probes, const DwNormalSource *source,
                  const DwPassKeys *keys, const DwNormalContext *context,
                  DwNormalReading *reading)
{
  const gboolean leans = reading->verdict == DW_NORMALS_LEANING;

  if (leans && !may_be_turned (probes, keys, context))
    return;

  const DwEdgeMatch edges = dw_normal_match_edges (context->scene, source);

  if (edges == DW_EDGES_FOREIGN)
    {
      reading->verdict = leans ? DW_NORMALS_LEANING : DW_NORMALS_UNFIT;
      return;
    }

  const DwNormalFit view = fit_relief (DW_SPACE_VIEW, probes, keys, *context);
  const DwNormalFit world = fit_relief (DW_SPACE_WORLD, probes, keys, *context);
  const gboolean    is_world = world.cost < ROTATION_GAIN * view.cost;
  const DwNormalFit best = is_world ? world : view;
  const gboolean    is_close = best.median <= GOOD_AXES;

  if (isinf (best.cost) || (leans && !is_world) ||
      (edges != DW_EDGES_OWN && !is_close))
    return;

  if (best.median > ROUGH_AXES && context->needs_directions)
    {
      reading->verdict = is_world ? DW_NORMALS_UNFIT : reading->verdict;
      return;
    }
  reading->fit = best;
  reading->verdict =
      is_close && edges == DW_EDGES_OWN ? DW_NORMALS_FITTED : DW_NORMALS_ROUGH;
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
      if (context->is_stretched && smooth->count >= DW_MIN_PROBES &&
          reading->verdict != DW_NORMALS_UNCHECKED &&
          reading->verdict != DW_NORMALS_FITTED)
        allow_for_relief (smooth, &source, keys, context, reading);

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
