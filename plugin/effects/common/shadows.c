/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Screen-space contact shadows, by ray marching through the slabs. Each pixel
 * sends one ray to a spot of its own on the light's disc (a Vogel spiral), and
 * neighbours pool their rays into a penumbra. */
#include "config.h"

#include "effects/common/shadows.h"

#define STEPS 48 /* along a ray, closer together at its start */

/* The bias against self-shadowing: a ray starts this many pixel widths up. */
#define LIFT 1.5f

/* A shadow fades out over this last share of its length. */
#define FADE 0.5f

/* A ray towards the camera stops at this share of its first depth. */
#define NEAREST 0.05f

#define GOLDEN_ANGLE 2.3999632f /* radians */

typedef struct
{
  const DwInterleave  *pattern;
  const DwSlabs       *slabs;
  const DwShadowLight *light;
  float               *reaching;
  DwPoint              spots[DW_N_PHASES]; /* on the light's disc, as slopes */
} Casting;

/* The share of light that passes along `ray` from `start`. */
static float
march (const Casting *casting, DwVec3 start, DwVec3 ray, float jitter)
{
  const DwScene *scene = casting->pattern->scene;
  const DwSlab  *slabs = casting->slabs->level[0];
  const float    perspective = scene->camera.projection == DW_PERSPECTIVE;
  const float    density = scene->camera.pixels_per_unit;
  const float    width = scene->width, height = scene->height;
  const float    narrowing = 1.0f / scene->camera.pixel_aspect;
  const DwPoint  axis = scene->camera.principal;
  float          along[STEPS], depth[STEPS];
  int            column[STEPS], row[STEPS];

  for (int n = 0; n < STEPS; n++)
    {
      const float share = (n + jitter) * (1.0f / STEPS);

      along[n] = share * (0.25f + 0.75f * share);
      depth[n] = -start.z - ray.z * along[n];

      const float zoom =
          density / (depth[n] * perspective + (1.0f - perspective));
      const float x = axis.x + (start.x + ray.x * along[n]) * zoom * narrowing;
      const float y = axis.y - (start.y + ray.y * along[n]) * zoom;

      column[n] = (int) (dw_clamp (x, -1.0f, width) + 1.0f) - 1;
      row[n] = (int) (dw_clamp (y, -1.0f, height) + 1.0f) - 1;
    }

  for (int n = 0; n < STEPS; n++)
    {
      if ((guint) column[n] >= (guint) scene->width ||
          (guint) row[n] >= (guint) scene->height)
        break;

      const DwSlab slab = slabs[dw_scene_index (scene, column[n], row[n])];

      /* A slab is as deep as a step at least, so that no ray leaps it. */
      if (depth[n] > slab.front &&
          depth[n] < slab.back + fabsf (depth[n] - depth[MAX (n - 1, 0)]))
        return dw_smoothstep ((along[n] - (1.0f - FADE)) / FADE);
    }
  return 1.0f;
}

static float
cast_pixel (const Casting *casting, int x, int y)
{
  const DwScene *scene = casting->pattern->scene;
  const float    z = scene->depth[dw_scene_index (scene, x, y)];
  DwVec3         normal;

  if (dw_is_sky (z))
    return 1.0f;

  const int    n_rays = dw_interleave_count (casting->pattern, x, y, &normal);
  const DwVec3 start = dw_vec3_add (
      dw_vec3_add (
          dw_pixel_point (scene, x, y, z),
          dw_vec3_scale (normal, LIFT * dw_scene_footprint (scene, z))),
      dw_vec3_scale (dw_scene_to_camera (scene, x + 0.5f, y + 0.5f),
                     dw_min (dw_scene_depth_step (scene, z), 0.5f * z)));
  DwVec3 way = casting->light->direction;
  float  length = casting->light->length;

  if (casting->light->is_lamp)
    {
      const DwVec3 gap = dw_vec3_sub (casting->light->position, start);

      way = dw_vec3_normalize (gap);
      length = dw_min (length, dw_vec3_length (gap));
    }
  if (scene->camera.projection == DW_PERSPECTIVE && way.z > 0.0f)
    length = dw_min (length, (1.0f - NEAREST) * -start.z / way.z);

  const DwVec3 across = dw_vec3_normalize (dw_vec3_cross (
      way, fabsf (way.z) < 0.99f ? (DwVec3){ 0, 0, 1 } : (DwVec3){ 0, 1, 0 }));
  const DwVec3 up = dw_vec3_cross (way, across);
  float        sum = 0.0f;

  for (int n = 0; n < n_rays; n++)
    {
      const int     phase = dw_phase (x, y, n);
      const DwPoint spot = casting->spots[phase];
      DwVec3        ray =
          dw_vec3_add (way, dw_vec3_add (dw_vec3_scale (across, spot.x),
                                         dw_vec3_scale (up, spot.y)));

      /* Whether a surface faces the light is for the shading to say. */
      ray = dw_vec3_sub (
          ray, dw_vec3_scale (normal, dw_min (dw_vec3_dot (ray, normal), 0)));
      sum += march (casting, start, dw_vec3_scale (ray, length),
                    (phase * 7 % DW_N_PHASES + 0.5f) / DW_N_PHASES);
    }
  return sum / n_rays;
}

static void
cast_rows (int start, int end, gpointer data)
{
  const Casting      *casting = data;
  const GeglRectangle area = casting->pattern->area;
  float *reaching = casting->reaching + (size_t) start * area.width;

  for (int y = area.y + start; y < area.y + end; y++)
    for (int x = area.x; x < area.x + area.width; x++)
      *reaching++ = cast_pixel (casting, x, y);
}

float *
dw_shadows_cast (const DwInterleave *pattern, const DwSlabs *slabs,
                 const DwShadowLight *light, DwJob *job, GError **error)
{
  g_autofree float *reaching = dw_interleave_new_values (pattern, error);
  Casting           casting = { pattern, slabs, light, reaching };

  for (int n = 0; n < DW_N_PHASES; n++)
    {
      const float slope = tanf (DW_RADIANS (0.5f * light->softness)) *
                          sqrtf ((n + 0.5f) / DW_N_PHASES);

      casting.spots[n] = (DwPoint){ slope * cosf (n * GOLDEN_ANGLE),
                                    slope * sinf (n * GOLDEN_ANGLE) };
    }

  if (!reaching ||
      !dw_parallel_for (job, pattern->area.height, DW_BAND_ROWS, cast_rows,
                        &casting, error) ||
      !dw_interleave_blur (pattern, reaching, job, error))
    return NULL;
  return g_steal_pointer (&reaching);
}
