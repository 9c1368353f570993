/* Ambient occlusion: things get a back (slabs.h), each pixel searches a few
 * slices of its sky (horizon.h), and neighbours pool their slices (patch.h). */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "core/decode.h"
#include "effects/edge-repair.h"
#include "effects/lighting/horizon.h"
#include "effects/lighting/normals.h"
#include "effects/lighting/soften.h"

/* The automatic radius, as a share of the picture's height. */
#define RADIUS_SHARE 0.15f

/* The automatic thickness, in radii. */
#define THICKNESS_RADII 2.0f

/* The automatic smoothing (a share of the height) and strength of bumpy depth.
 */
#define BUMPY_SMOOTHING 0.008f
#define BUMPY_STRENGTH 0.7f

/* Keeps the arithmetic finite for a radius of 0, in scene units. */
#define MIN_RADIUS 1e-9f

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

  /* The scene, or its fields with softened depth and normals of our own. */
  DwScene  shape;
  gboolean is_softened;

  DwSlabs  slabs;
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
static const DwHorizonSearch searches[] = {
  { .slices = 1, .steps = 8 },
  { .slices = 2, .steps = 10 },
  { .slices = 6, .steps = 24 },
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
  };
}

/* Whether a fair part of the picture lies on the plane, and hardly any under.
 */
static gboolean
is_floor (const DwScene *scene, DwGround ground)
{
  int solid = 0, on = 0, under = 0;

  for (int n = 0; n < FLOOR_GRID * FLOOR_GRID; n++)
    {
      const int x =
          (2 * (n % FLOOR_GRID) + 1) * scene->width / (2 * FLOOR_GRID);
      const int y =
          (2 * (n / FLOOR_GRID) + 1) * scene->height / (2 * FLOOR_GRID);
      const float z = scene->depth[dw_scene_index (scene, x, y)];

      if (dw_is_sky (z))
        continue;

      const DwVec3 point = dw_scene_point (scene, x + 0.5f, y + 0.5f, z);
      const float  height = dw_vec3_dot (point, ground.up) - ground.level;
      const float  allowed =
          FLOOR_TOLERANCE * scene->height * dw_scene_footprint (scene, z);

      solid++;
      on += fabsf (height) <= allowed;
      under += height < -2.0f * allowed;
    }
  return on > MIN_ON_FLOOR * solid && under < MAX_UNDER_FLOOR * solid;
}

static gboolean
soften (Ao *ao, const DwScene *scene, DwJob *job, GError **error)
{
  ao->is_softened = TRUE;
  ao->shape.passes &= ~DW_ROLE_BIT (DW_ROLE_NORMAL);
  ao->shape.normal = NULL;
  ao->shape.depth = dw_soften_depth (scene, ao->smoothing, job, error);
  return ao->shape.depth && dw_normal_derive (&ao->shape, job, error);
}

static gboolean
prepare (void *state, const DwScene *scene, DwJob *job, GError **error)
{
  Ao *ao = state;

  if (isnan (ao->radius))
    ao->radius = RADIUS_SHARE * dw_typical_size (scene);
  if (isnan (ao->thickness))
    ao->thickness = THICKNESS_RADII * ao->radius;

  ao->has_ground = ao->extend_ground &&
                   dw_ground_find (scene, scene->up, &ao->ground, NULL) &&
                   is_floor (scene, ao->ground);

  const float bumpiness = dw_bumpiness (scene);

  if (isnan (ao->strength))
    ao->strength = dw_mix (1.0f, BUMPY_STRENGTH, bumpiness);
  if (isnan (ao->smoothing))
    ao->smoothing = BUMPY_SMOOTHING * bumpiness * scene->height;

  ao->shape = *scene;
  dw_job_aim (job, 0.45);
  if ((ao->smoothing > 0.0f || dw_normals_are_coarse (scene)) &&
      !soften (ao, scene, job, error))
    return FALSE;
  return dw_slabs_build (&ao->slabs, &ao->shape, ao->thickness,
                         ao->thin_objects, job, error);
}

typedef struct
{
  const Ao      *ao;
  const DwPatch *patch;
  const float   *openness;
  const DwBand  *region;
} Painting;

/* Past 1, strength is a power, which darkens without clipping. */
static DwColor
shade (const void *data, const DwScene *scene, int x, int y)
{
  const Painting *painting = data;
  const float     strength = painting->ao->strength;
  const float     open =
      dw_sat (painting->openness[dw_patch_index (painting->patch, x, y)]);
  const float grey =
      strength > 1.0f ? powf (open, strength) : dw_mix (1.0f, open, strength);

  return (DwColor){ grey, grey, grey, 1.0f };
}

static void
paint_rows (int start, int end, gpointer data)
{
  const Painting     *painting = data;
  const DwScene      *scene = painting->patch->scene;
  const GeglRectangle area = painting->region->area;
  const DwBand        band = dw_band_rows (painting->region, start, end);
  DwColor            *pixel = band.pixels;

  for (int y = area.y + start; y < area.y + end; y++)
    for (int x = area.x; x < area.x + area.width; x++)
      *pixel++ = shade (painting, scene, x, y);

  if (!painting->ao->edge_repair)
    return;

  dw_edge_repair (scene, &band, DW_BLEND_MULTIPLY, shade, painting);
  for (DwColor *mixed = band.pixels; mixed < pixel; mixed++)
    mixed->a = 1.0f; /* whatever the rounding of the shares */
}

static gboolean
render_region (const void *state, const DwScene *scene, const DwBand *region,
               DwJob *job, GError **error)
{
  const Ao         *ao = state;
  DwHorizonSearch   search = searches[ao->quality];
  g_auto (DwPatch)  patch = { 0 };
  g_autofree float *openness = NULL;

  search.radius = dw_max (ao->radius, MIN_RADIUS);
  search.ground = ao->has_ground ? &ao->ground : NULL;
  dw_job_aim (job, 0.5);
  if (!dw_patch_init (&patch, &ao->shape, &region->area, job, error))
    return FALSE;

  openness = dw_patch_new_values (&patch, error);
  dw_job_aim (job, 0.95);
  if (!openness ||
      !dw_horizon_trace (&search, &ao->slabs, &patch, openness, job, error) ||
      !dw_patch_filter (&patch, openness, job, error) ||
      !dw_patch_even_out (&patch, openness, job, error))
    return FALSE;

  dw_job_aim (job, 1.0);
  return dw_parallel_for (job, region->area.height, DW_BAND_ROWS, paint_rows,
                          &(Painting){ ao, &patch, openness, region }, error);
}

static DwProduct
describe (const void *state, const DwScene *scene)
{
  return (DwProduct){ .blend = DW_BLEND_MULTIPLY };
}

static void
clear (void *state)
{
  Ao *ao = state;

  dw_slabs_clear (&ao->slabs);
  if (ao->is_softened)
    {
      g_free (ao->shape.depth);
      g_free (ao->shape.normal);
    }
}

const DwEffect dw_ao_effect = {
  .name = "ao",
  .title = N_ ("Ambient Occlusion"),
  .menu_label = N_ ("Ambient Occlusion…"),
  .blurb = N_ ("Shade corners, creases and the places where things touch"),
  .params = params,
  .state_size = sizeof (Ao),
  .needs = needs,
  .prepare = prepare,
  .render_region = render_region,
  .describe = describe,
  .presets = presets,
  .clear = clear,
};
