/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Judges a normal pass by its fit to the depth: at its smooth pixels, and if
 * they leave a doubt, after its bumps are averaged out. */
#include "config.h"

#include "decode/normal/leaning.h"
#include "decode/normal/normal.h"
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
