/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Screen-space ambient occlusion (SSAO). Things get a back (thickness.h), each
 * pixel searches its horizons in a few directions (visibility.c), and
 * neighbours pool their directions (interleave.h). */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "effects/ao/batches.h"
#include "effects/ao/upsample.h"
#include "effects/common/colors.h"
#include "effects/common/denoise.h"
#include "effects/common/edge-repair.h"
#include "effects/render.h"

/* The automatic radius, as a share of the picture's height. */
#define RADIUS_SHARE 0.15f

/* The automatic thickness, in radii: enough to reach through all that a pixel
 * searches. */
#define THICKNESS_RADII 2.0f

/* The automatic smoothing (a share of the height) and strength of bumpy depth.
 */
#define BUMPY_SMOOTHING 0.008f
#define BUMPY_STRENGTH 0.7f

/* Keeps the arithmetic finite for a radius of 0, in scene units. */
#define MIN_RADIUS 1e-9f

/* Pixels: the least side of a frame that is traced at half its size, and its
 * least radius; and how far the repair of edges looks. */
#define LARGE_SIDE 3000.0f
#define LARGE_RADIUS 100.0f
#define REPAIR_REACH 3

/* A floor is tested on a grid, to within a share of the view's height, by the
 * shares of the solid points that lie on it and under it. */
#define FLOOR_GRID 40
#define FLOOR_TOLERANCE 0.005f
#define MIN_ON_FLOOR 0.06f
#define MAX_UNDER_FLOOR 0.02f

typedef struct
{
  float    radius, strength;
  int      quality;
  float    thickness, smoothing;
  gboolean thin_objects, extend_ground, edge_repair;

  /* The scene, or its fields with denoised depth and normals of our own. */
  DwScene  shape;
  gboolean is_denoised;

  DwSlabs  slabs;
  DwScene *copy; /* of `shape`, smaller, to trace in; or NULL */
  DwGround ground;
  gboolean has_ground;
} Ao;

static const DwChoice qualities[] = {
  { "draft", N_ ("Draft") },
  { "normal", N_ ("Standard") },
  { "best", N_ ("Best") },
  { NULL, NULL },
};

/* In the order of `qualities`. */
enum
{
  QUALITY_DRAFT,
  QUALITY_NORMAL,
  QUALITY_BEST,
};

static const DwHorizonSearch searches[] = {
  [QUALITY_DRAFT] = { .planes = 1, .steps = 8 },
  [QUALITY_NORMAL] = { .planes = 2, .steps = 10 },
  [QUALITY_BEST] = { .planes = 6, .steps = 24 },
};

#define FIELD(name) offsetof (Ao, name)

static const DwParam params[] = {
  { "radius", N_ ("Radius"), N_ ("How far away things still shade a surface"),
    DW_PARAM_SPAN, FIELD (radius), "auto", .max = DW_PARAM_HUGE },
  { "strength", N_ ("Strength"),
    N_ ("How dark the shade is: 1 is true to an evenly bright sky; "
        "automatically, "
        "bumpy depth gets less"),
    DW_PARAM_NUMBER, FIELD (strength), "auto", .max = 10, .slider_max = 4 },
  { "quality", N_ ("Quality"),
    N_ ("Better quality finds thinner things, and takes longer"),
    DW_PARAM_CHOICE, FIELD (quality), "normal", .choices = qualities },

  { "thickness", N_ ("Thickness"),
    N_ ("How far things are taken to reach behind what shows of them; lower it "
        "if they cast dark halos"),
    DW_PARAM_SPAN, FIELD (thickness), "auto", .max = DW_PARAM_HUGE,
    .group = N_ ("Advanced") },
  { "thin-objects", N_ ("Narrow things are thin"),
    N_ ("Take poles, limbs and leaves to be no thicker than they are wide"),
    DW_PARAM_BOOL, FIELD (thin_objects), "yes", .group = N_ ("Advanced") },
  { "extend-ground", N_ ("Extend the ground"),
    N_ ("Let a flat ground shade things even where it is hidden or out of "
        "frame"),
    DW_PARAM_BOOL, FIELD (extend_ground), "yes", .group = N_ ("Advanced") },
  { "smoothing", N_ ("Smoothing"),
    N_ ("Evens out bumps smaller than this; automatically, only those of a "
        "noisy depth map"),
    DW_PARAM_LENGTH, FIELD (smoothing), "auto", .max = 1000, .slider_max = 50,
    .group = N_ ("Advanced") },
  DW_EDGE_REPAIR_PARAM (Ao, edge_repair, N_ ("Advanced")),
  { NULL },
};

static const DwPreset presets[] = {
  { "subtle", N_ ("Subtle"), "strength=0.6" },
  { "deep", N_ ("Deep shade"), "strength=2" },
  { "clay", N_ ("Clay render"), "strength=1.4 quality=best" },
  { "grime", N_ ("Grime"), "strength=3.5 quality=best" },
  { NULL, NULL, NULL },
};

static DwNeeds
needs (const void *state)
{
  const Ao *ao = state;

  return (DwNeeds){
    .required = DW_ROLE_BIT (DW_ROLE_DEPTH),
    .optional = DW_ROLE_BIT (DW_ROLE_NORMAL) |
                (ao->edge_repair ? DW_ROLE_BIT (DW_ROLE_COLOR) : 0),
    .smooth_depth = TRUE,
    .follows_blur = TRUE,
  };
}

/* Whether a fair part of the picture lies on the plane, and hardly any under.
 */
static gboolean
is_floor (const DwScene *scene, DwGround ground)
{
  int solid = 0, on = 0, under = 0;

  for (int n = 0, x, y; n < FLOOR_GRID * FLOOR_GRID; n++)
    {
      dw_grid_pixel (scene, FLOOR_GRID, n, &x, &y);

      const float z = scene->depth[dw_scene_index (scene, x, y)];

      if (dw_is_sky (z))
        continue;

      const float height =
          dw_height_above (ground, dw_pixel_point (scene, x, y, z));
      const float allowed = dw_view_height (scene, FLOOR_TOLERANCE, z);

      solid++;
      on += fabsf (height) <= allowed;
      under += height < -2.0f * allowed;
    }
  return on > MIN_ON_FLOOR * solid && under < MAX_UNDER_FLOOR * solid;
}

static gboolean
denoise (Ao *ao, const DwScene *scene, DwJob *job, GError **error)
{
  ao->is_denoised = TRUE;
  ao->shape.passes &= ~DW_ROLE_BIT (DW_ROLE_NORMAL);
  ao->shape.normal = NULL;
  ao->shape.depth = dw_denoise_depth (scene, ao->smoothing, job, error);
  return ao->shape.depth && dw_normal_derive (&ao->shape, job, error);
}

/* Shade changes slowly along a surface, so a large picture is traced at half
 * its size. At a third, narrow faces would turn blotchy. */
static gboolean
make_copy (Ao *ao, const DwScene *scene, DwJob *job, GError **error)
{
  if (dw_scene_longer_side (scene) < LARGE_SIDE ||
      ao->radius * dw_scene_frame_height (scene) <
          LARGE_RADIUS * dw_typical_size (scene) ||
      ao->quality == QUALITY_BEST)
    return TRUE;

  ao->copy = dw_scene_scale_surfaces (&ao->shape, 0.5, job, error);
  return ao->copy != NULL;
}

static const DwScene *
traced_scene (const Ao *ao)
{
  return ao->copy ? ao->copy : &ao->shape;
}

static gboolean
prepare (void *state, const DwScene *scene, DwJob *job, GError **error)
{
  Ao *ao = state;

  dw_resolve (&ao->radius, RADIUS_SHARE * dw_typical_size (scene));
  dw_resolve (&ao->thickness, THICKNESS_RADII * ao->radius);

  ao->has_ground = ao->extend_ground &&
                   dw_ground_find (scene, scene->up, &ao->ground, NULL) &&
                   is_floor (scene, ao->ground);

  const float bumpiness = dw_bumpiness (scene);

  dw_resolve (&ao->strength, dw_mix (1.0f, BUMPY_STRENGTH, bumpiness));
  dw_resolve (&ao->smoothing,
              BUMPY_SMOOTHING * bumpiness * dw_scene_frame_height (scene));

  ao->shape = *scene;
  dw_job_aim (job, 0.45);
  if ((ao->smoothing > 0.0f || dw_normals_are_coarse (scene)) &&
      !denoise (ao, scene, job, error))
    return FALSE;
  return make_copy (ao, scene, job, error) &&
         dw_slabs_build (&ao->slabs, traced_scene (ao), ao->thickness,
                         ao->thin_objects, job, error);
}

typedef struct
{
  const Ao     *ao;
  GeglRectangle area;
  const float  *openness; /* of its pixels */
} Shading;

/* Past 1, strength is a power, which darkens without clipping. */
static void
shade_span (const void *data, const DwScene *scene, int x, int y, int count,
            DwColor *pixels)
{
  const Shading *shading = data;
  const float    strength = shading->ao->strength;
  const float   *open = shading->openness +
                      (size_t) (y - shading->area.y) * shading->area.width +
                      (x - shading->area.x);

  for (int i = 0; i < count; i++)
    pixels[i] =
        dw_grey (strength > 1.0f ? powf (dw_sat (open[i]), strength)
                                 : dw_mix (1.0f, dw_sat (open[i]), strength));
}

static void
shade_band (const void *data, const DwScene *scene, const DwBand *band)
{
  const Shading *shading = data;

  dw_band_fill (band, scene, shade_span, shading);
  if (!shading->ao->edge_repair)
    return;

  dw_edge_repair (scene, band, DW_BLEND_MULTIPLY, shade_span, shading);
  for (size_t i = 0, size = dw_band_size (band); i < size; i++)
    band->pixels[i].a = 1.0f; /* whatever the rounding of the shares */
}

/* Sets `area` to the pixels that it gives a value for, which hold the region
 * and as much round it as the repair of edges looks at. */
static float *
find_openness (const Ao *ao, GeglRectangle *area, DwJob *job, GError **error)
{
  g_auto (DwInterleave) pattern = { 0 };
  GeglRectangle         traced = *area;
  DwHorizonSearch       search = searches[ao->quality];

  if (ao->copy)
    {
      gegl_rectangle_intersect (
          area, GEGL_RECTANGLE (0, 0, ao->shape.width, ao->shape.height),
          GEGL_RECTANGLE (area->x - REPAIR_REACH, area->y - REPAIR_REACH,
                          area->width + 2 * REPAIR_REACH,
                          area->height + 2 * REPAIR_REACH));
      traced = dw_upsample_source (&ao->shape, *area, ao->copy);
    }

  dw_job_aim (job, 0.5);
  if (!dw_interleave_init (&pattern, traced_scene (ao), &traced, job, error))
    return NULL;

  g_autofree float *openness = search.openness =
      dw_interleave_new_values (&pattern, error);

  search.radius = dw_max (ao->radius, MIN_RADIUS);
  search.ground = ao->has_ground ? &ao->ground : NULL;
  search.slabs = &ao->slabs;
  search.pattern = &pattern;
  dw_job_aim (job, ao->copy ? 0.8 : 0.95);
  if (!openness || !dw_trace_in_batches (&search, job, error) ||
      !dw_interleave_blur (&pattern, openness, job, error) ||
      !dw_interleave_flatten (&pattern, openness, job, error))
    return NULL;

  dw_job_aim (job, 0.95);
  if (ao->copy)
    return dw_upsample_openness (&search, &ao->shape, *area, job, error);

  *area = pattern.area;
  return g_steal_pointer (&openness);
}

static gboolean
render_region (const void *state, const DwScene *scene, const DwBand *region,
               DwJob *job, GError **error)
{
  const Ao         *ao = state;
  Shading           shading = { ao, region->area };
  g_autofree float *openness = find_openness (ao, &shading.area, job, error);

  shading.openness = openness;
  return openness && dw_render_in_bands (shade_band, &shading, &ao->shape,
                                         region, job, error);
}

static void
clear (void *state)
{
  Ao *ao = state;

  dw_slabs_clear (&ao->slabs);
  g_clear_pointer (&ao->copy, dw_scene_unref);
  if (ao->is_denoised)
    {
      g_free (ao->shape.depth);
      g_free (ao->shape.normal);
    }
}

static char *
explain_empty (const void *state, const DwScene *scene)
{
  const Ao *ao = state;

  return g_strdup (
      ao->strength == 0.0f
          ? _ ("“strength” is 0. Raise it.")
          : _ ("No corner or crease is within its reach. Raise “radius”."));
}

const DwEffect dw_ao_effect = {
  .name = "ao",
  .title = N_ ("Ambient Occlusion"),
  .menu_label = N_ ("Ambient Occlusion…"),
  .blurb = N_ ("Shade corners, creases and the places where things touch"),
  .menu_group = DW_MENU_LIGHT,
  .params = params,
  .state_size = sizeof (Ao),
  .needs = needs,
  .prepare = prepare,
  .render_region = render_region,
  .blend = DW_BLEND_MULTIPLY,
  .explain_empty = explain_empty,
  .presets = presets,
  .clear = clear,
};
