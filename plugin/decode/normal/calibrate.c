/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Camera calibration from normals, by model selection: of the spaces and
 * cameras that may have made a normal pass, believe the plainest that fits. */
#include "config.h"

#include "decode/normal/normal.h"

#include "core/scene/geometry.h"
#include "decode/probes.h"

/* Stratified sampling, so that a floor does not outvote the things on it: each
 * of CELLS³ cells of directions gives only so many probes. */
#define CELLS 7
#define PROBES_PER_CELL 32
#define MIN_PROBES 16

/* The pass is smooth at a probe if its neighbours are within this cosine:
 * 14°. */
#define SMOOTH 0.97f

/* A slope is lost in quantisation if a step takes more pixels than this. */
#define MAX_TERRACE 4.0f

/* In degrees. No other model is tried once one is this exact, and a less
 * plain one must cut the cost to this share. */
#define EXACT 0.6f
#define CLEAR_GAIN 0.6f

/* The share for another kind of camera, if its fit is good but not exact. */
#define DECISIVE_GAIN 0.35f

/* The medians, in degrees, up to which a fit is used: bump maps keep even a
 * right one from being close. Depth with assumed ends is distorted, so there a
 * fit must be closer, and over more directions than a few planes have. */
#define GOOD_AXES 12.0f
#define GOOD_CAMERA 5.0f
#define DISTORTED_SHARE 0.35f
#define MIN_VARIETY 12

/* Of the normals that tilt by this sine (12°), this share must lean as the
 * slope does, to within this cosine (20°). */
#define MIN_TILT 0.2f
#define LEANING_SHARE 0.6f
#define SAME_LEAN 0.94f

static gboolean
read_normal (const DwPass *pass, const DwNormalReading *reading, int x, int y,
             DwVec3 *normal)
{
  const size_t index = (size_t) y * pass->width + x;
  const size_t around[] = { index, index - 1, index + 1, index - pass->width,
                            index + pass->width };

  for (size_t i = 0; i < G_N_ELEMENTS (around); i++)
    {
      const DwVec3 v = dw_normal_unpack (pass, reading->transfer,
                                         reading->encoding, around[i]);

      if (i == 0)
        *normal = dw_vec3_normalize (v);
      if (!(dw_vec3_length (v) > 0.5f &&
            dw_vec3_dot (dw_vec3_normalize (v), *normal) > SMOOTH))
        return FALSE;
    }

  *normal = (DwVec3){ reading->flip[0] ? -normal->x : normal->x,
                      reading->flip[1] ? -normal->y : normal->y,
                      reading->flip[2] ? -normal->z : normal->z };
  return TRUE;
}

static gboolean
read_slopes (const DwScene *scene, int x, int y, DwSlopeProbe *probe)
{
  const float z = scene->depth[dw_scene_index (scene, x, y)];
  const float rate =
      dw_scene_nearness_per_unit (scene, dw_scene_nearness (scene, z));
  const DwPoint place =
      dw_camera_off_axis (&scene->camera, (float) x + 0.5f, (float) y + 0.5f);
  float right, down;

  dw_depth_slopes (scene, x, y, &right, &down);
  probe->u = place.x;
  probe->v = place.y;
  probe->z = z;
  probe->right = -right / (rate * scene->camera.pixel_aspect);
  probe->up = down / rate;

  const float slope = hypotf (probe->right, probe->up);

  return isfinite (slope) &&
         dw_scene_depth_step (scene, z) <
             MAX_TERRACE * (slope + dw_scene_footprint (scene, z));
}

static int
cell_of (DwVec3 normal)
{
  const float point[] = { 0.5f + 0.5f * normal.x, 0.5f + 0.5f * normal.y,
                          0.5f + 0.5f * normal.z };

  return dw_cube_cell (point, CELLS);
}

static void
take_probes (const DwScene *scene, const DwPass *pass, DwNormalReading *reading,
             DwSlopeProbes *probes)
{
  int counts[CELLS * CELLS * CELLS] = { 0 };
  int n_seen = 0, n_facing[2] = { 0, 0 };

  probes->height = scene->height;
  for (int n = 0; n < 2 * DW_N_PROBES && probes->count < DW_MAX_PROBES; n++)
    {
      const size_t  index = dw_scattered_index (scene->width, scene->height, n);
      const int     x = (int) (index % scene->width);
      const int     y = (int) (index / scene->width);
      DwSlopeProbe *probe = &probes->probe[probes->count];

      if (x < 1 || y < 1 || x > scene->width - 2 || y > scene->height - 2 ||
          dw_is_sky (scene->depth[index]) ||
          !read_normal (pass, reading, x, y, &probe->stored))
        continue;

      int *count = &counts[cell_of (probe->stored)];

      n_seen++;
      n_facing[0] += probe->stored.y > SMOOTH;
      n_facing[1] += probe->stored.z > SMOOTH;
      if (*count < PROBES_PER_CELL && read_slopes (scene, x, y, probe))
        {
          probes->count++;
          probes->variety += ++*count == 2;
        }
    }

  for (int i = 0; i < 2; i++)
    reading->floor_share[i] = (float) n_facing[i] / (float) MAX (n_seen, 1);
}

static gboolean
is_convincing (const DwSlopeProbes *probes, const DwNormalContext *context)
{
  return context->is_true_shape || probes->variety >= MIN_VARIETY;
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
            const DwNormalContext *context, DwCamera camera, gboolean radial)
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

static DwNormalFit
fit_cameras (const DwSlopeProbes *probes, const DwPassKeys *keys,
             const DwNormalContext *context)
{
  const DwScene *scene = context->scene;
  DwNormalFit    best =
      fit_spaces (probes, keys, context, scene->camera, context->radial);

  /* One plane fits any camera. */
  if (!context->is_true_shape || probes->variety < 2)
    return best;

  if (best.cost > EXACT && context->may_be_radial)
    {
      const DwNormalFit fit =
          fit_spaces (probes, keys, context, scene->camera, TRUE);

      if (is_better_camera (&fit, &best))
        best = fit;
    }
  if (best.cost > EXACT && context->may_be_orthographic)
    {
      const DwCamera    flat = { DW_ORTHOGRAPHIC,
                                 (float) scene->height / probes->probe[0].z,
                                 scene->camera.pixel_aspect,
                                 scene->camera.principal };
      const DwNormalFit fit = fit_spaces (probes, keys, context, flat, FALSE);

      if (fit.may_zoom && is_better_camera (&fit, &best))
        best = fit;
    }
  return best;
}

/* The share of the tilted probes that lean as the depth does. */
static float
leaning_share (const DwSlopeProbes *probes, const DwAxes *axes)
{
  int agreeing = 0, count = 0;

  for (const DwSlopeProbe *p = probes->probe; p < probes->probe + probes->count;
       p++)
    {
      const DwVec3 normal = dw_axes_apply (axes, p->stored);
      const float  tilt = hypotf (normal.x, normal.y);

      count += tilt > MIN_TILT;
      agreeing +=
          tilt > MIN_TILT && normal.x * p->right + normal.y * p->up >
                                 SAME_LEAN * tilt * hypotf (p->right, p->up);
    }
  return count < MIN_PROBES ? 0.0f : (float) agreeing / (float) count;
}

/* Depth grows the way that a view-space normal leans, whatever the camera and
 * the depth's curve. So flips can be found where nothing else can. */
static gboolean
fit_leaning (const DwSlopeProbes *probes, DwNormalFit *fit)
{
  const DwAxes start = fit->axes;
  float        to_beat = LEANING_SHARE, facing = 0.0f;

  for (int flips = 0; flips < 4; flips++)
    {
      const gboolean flip_x = flips & 1, flip_y = flips >> 1;
      DwAxes         axes = start;

      axes.axis[0].x *= flip_x ? -1.0f : 1.0f;
      axes.axis[1].y *= flip_y ? -1.0f : 1.0f;

      const float share = leaning_share (probes, &axes);

      if (share > to_beat && flip_x <= fit->may_flip[0] &&
          flip_y <= fit->may_flip[1])
        {
          fit->axes = axes;
          to_beat = share + 0.05f;
        }
    }
  if (to_beat == LEANING_SHARE)
    return FALSE;

  for (int i = 0; i < probes->count; i++)
    facing += probes->probe[i].stored.z;
  if (fit->may_flip[2] && facing < -MIN_TILT * (float) probes->count)
    fit->axes.axis[2].z = -1.0f;
  return TRUE;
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
  const gboolean    leans = may_be_in (DW_SPACE_VIEW, probes, keys, context) &&
                         fit_leaning (probes, &leaning);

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
      reading->verdict = DW_NORMALS_POOR;
    }
}

void
dw_normal_calibrate (const DwPass *pass, const DwPassKeys *keys,
                     const DwNormalContext *context, DwNormalReading *reading)
{
  g_autofree DwSlopeProbes *probes = g_new0 (DwSlopeProbes, 1);
  const DwVec3             *axis = reading->fit.axes.axis;

  for (int a = 0; a < 3; a++)
    reading->flip[a] = keys->flip[a] == TRUE;
  reading->fit = presume (keys, context);
  reading->verdict = DW_NORMALS_UNCHECKED;

  take_probes (context->scene, pass, reading, probes);
  reading->variety = probes->variety;
  if (probes->count < MIN_PROBES)
    return;
  judge (probes, keys, context, reading);

  /* Hardly any program turns both X and Y round, but swapped depth does. */
  reading->is_depth_swapped =
      context->is_direction_assumed && reading->fit.space == DW_SPACE_VIEW &&
      axis[0].x < 0.0f && axis[1].y < 0.0f && axis[2].z > 0.0f;
  if (reading->is_depth_swapped)
    {
      reading->fit = presume (keys, context);
      reading->verdict = DW_NORMALS_UNCHECKED;
    }
}
