/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "decode/normal/select.h"

#include "decode/normal/shift.h"

/* In degrees. No other model is tried once one is this exact, and a less
 * plain one must cut the cost to this share. */
#define EXACT 0.6f
#define CLEAR_GAIN 0.6f

/* The share for another kind of camera, if its fit is good but not exact. */
#define DECISIVE_GAIN 0.35f

/* A shift is looked for above this cost, in degrees, and must cut it to this
 * share. Noise and smooth shading alone gain a hundredth or two. */
#define FLAWLESS 0.3f
#define SHIFT_GAIN 0.85f

#define GOOD_SHIFT 3.0f /* the median, in degrees */

/* On the few probes that screen it, a shift must cut the cost to this share. */
#define SCREENING_GAIN 0.95f

typedef struct
{
  const DwSlopeProbes   *probes;
  const DwSlopeProbes   *few; /* for screening; NULL if `probes` are few */
  const DwPassKeys      *keys;
  const DwNormalContext *context;

  /* The perspective fits that were tried, which a shift may go on from: three
   * spaces, with planar and radial depth. */
  DwNormalFit tried[6];
  int         n_tried;
} Selection;

/* Distorted depth must show more directions than a few planes have. */
static gboolean
is_convincing (const DwSlopeProbes *probes, const DwNormalContext *context)
{
  return context->is_true_shape || probes->variety >= DW_MIN_VARIETY;
}

DwNormalFit
dw_normal_start_in (DwNormalSpace space, const DwPassKeys *keys,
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

gboolean
dw_normal_may_be_in (DwNormalSpace space, const DwSlopeProbes *probes,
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

/* A fit that costs more than `rival` on a few probes is left at that. */
static DwNormalFit
screened_fit (const Selection *selection, DwNormalFit start, float rival)
{
  if (selection->few && rival < INFINITY)
    {
      const DwNormalFit rough = dw_normal_fit (selection->few, start);

      if (rough.cost > rival)
        return rough;
    }
  return dw_normal_fit (selection->probes, start);
}

/* `rival` is the cost of the best other camera. */
static DwNormalFit
fit_spaces (Selection *selection, DwCamera camera, gboolean radial, float rival)
{
  static const DwNormalSpace spaces[] = { DW_SPACE_VIEW, DW_SPACE_RAY,
                                          DW_SPACE_WORLD };
  const DwNormalContext     *context = selection->context;
  DwNormalFit                best = { .cost = INFINITY };

  for (size_t i = 0; i < G_N_ELEMENTS (spaces) && best.cost > EXACT; i++)
    {
      if (!dw_normal_may_be_in (spaces[i], selection->probes, selection->keys,
                                context))
        continue;

      DwNormalFit start =
          dw_normal_start_in (spaces[i], selection->keys, context);

      start.camera = camera;
      start.radial = radial;
      start.may_zoom =
          context->may_zoom && is_convincing (selection->probes, context);

      DwNormalFit fit =
          screened_fit (selection, start, dw_min (rival, best.cost));

      if (camera.projection == DW_PERSPECTIVE)
        selection->tried[selection->n_tried++] = fit;
      if (fit.may_zoom &&
          fit.median > dw_normal_leniency (context) * DW_GOOD_CAMERA)
        {
          start.may_zoom = FALSE;
          fit = dw_normal_fit (selection->probes, start);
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
  return fit->median < DW_GOOD_CAMERA &&
         fit->cost <
             (fit->median < EXACT ? CLEAR_GAIN : DECISIVE_GAIN) * best->cost;
}

/* What a shift must beat: the best that a centred camera does, even with
 * another lens than was given, whose error a shift could partly hide. */
static float
centred_cost (const Selection *selection, DwNormalFit fit)
{
  if (selection->context->may_zoom)
    return fit.cost;

  fit.may_zoom = TRUE;
  return dw_normal_fit (selection->probes, fit).cost;
}

/* If it also takes another space or radial depth, it must gain far more. */
static gboolean
is_good_shift (const DwNormalFit *fit, const DwNormalFit *best)
{
  const gboolean is_as_plain =
      fit->radial <= best->radial &&
      (fit->space == best->space || fit->space == DW_SPACE_VIEW);
  const float gain = fit->cost < EXACT ? CLEAR_GAIN : DECISIVE_GAIN;

  return fit->median < GOOD_SHIFT &&
         (is_as_plain || fit->cost < gain * best->cost);
}

static DwNormalFit
fit_shift (const Selection *selection, DwNormalFit best)
{
  const DwSlopeProbes   *probes = selection->probes, *few = selection->few;
  const DwNormalContext *context = selection->context;
  const float            assumed =
      context->may_zoom ? context->scene->camera.pixels_per_unit : 0.0f;
  float to_beat =
      dw_min (SHIFT_GAIN * best.cost, best.cost - dw_chance_gain (probes));
  DwNormalFit rough = best;

  if (few)
    dw_normal_measure (few, &rough);
  for (int i = 0; i < selection->n_tried && to_beat > SHIFT_GAIN * FLAWLESS;
       i++)
    {
      const DwNormalFit start = selection->tried[i];

      if (few &&
          isinf (dw_normal_fit_shift (few, start, context->may_shift, assumed,
                                      SCREENING_GAIN * rough.cost)
                     .cost))
        continue;

      const DwNormalFit fit = dw_normal_fit_shift (
          probes, start, context->may_shift, assumed, to_beat);

      if (fit.cost < to_beat && is_good_shift (&fit, &best) &&
          fit.cost < SHIFT_GAIN * centred_cost (selection, start))
        {
          best = fit;
          to_beat = SHIFT_GAIN * fit.cost;
        }
    }
  return best;
}

DwNormalFit
dw_normal_select (const DwSlopeProbes *probes, const DwPassKeys *keys,
                  const DwNormalContext *context)
{
  g_autofree DwSlopeProbes *few = dw_sample_thin_out (probes);
  Selection                 selection = { probes, few, keys, context };
  DwCamera                  camera = context->scene->camera;
  DwNormalFit best = fit_spaces (&selection, camera, context->radial, INFINITY);

  /* One plane fits any camera. */
  if (!context->is_true_shape || probes->variety < 2)
    return best;

  if (best.cost > EXACT && context->may_be_radial)
    {
      const DwNormalFit fit = fit_spaces (&selection, camera, TRUE, best.cost);

      if (is_better_camera (&fit, &best))
        best = fit;
    }
  if (best.cost > EXACT && context->may_be_orthographic)
    {
      camera.projection = DW_ORTHOGRAPHIC;
      camera.pixels_per_unit = (float) probes->height / probes->probe[0].z;

      const DwNormalFit fit = fit_spaces (&selection, camera, FALSE, best.cost);

      if (fit.may_zoom && is_better_camera (&fit, &best))
        best = fit;
    }
  if (best.cost > FLAWLESS && (context->may_shift[0] || context->may_shift[1]))
    return fit_shift (&selection, best);
  return best;
}
