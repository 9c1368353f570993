/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Lambert's diffuse light with wrap lighting, a GGX highlight (Walter et al.,
 * "Microfacet Models for Refraction through Rough Surfaces", 2007), a Fresnel
 * rim and toon (cel) shading, a run of pixels at a time so that the loops
 * vectorise. The highlight is GGX's distribution alone, scaled to peak at 1. */
#include "config.h"

#include "effects/relight/rig.h"

#include <string.h>

#include "effects/common/denoise.h"

/* A highlight dies away as the light sinks below this cosine. */
#define GRAZING 0.2f

/* A lit rim is full on the side towards a light, and ends at N·L = −this. */
#define RIM_WRAP 0.25f

/* Light fades over a disparity map's last codes before the sky, which are
 * often dithered with it. */
#define LAST_CODES 12.0f

/* The share of the ambient light that reaches what faces straight down. */
#define FROM_BELOW 0.35f

typedef struct
{
  int   x, y, count;
  DwSoa point, normal, view;
  float solid[DW_RUN]; /* 0 on the sky */

  /* NULL for the scene's own surfaces. Others get `shadows` from the grid. */
  const float *depths;
  DwQuad       shadows[DW_RUN];
} Run;

/* How strong each kind of light is, from 0 to 1. */
typedef struct
{
  float diffuse[DW_N_LIGHTS][DW_RUN];
  float specular[DW_N_LIGHTS][DW_RUN];
  float rim[DW_RUN];
} Levels;

static inline DwVec3
unit (DwVec3 v)
{
  return dw_vec3_scale (v, 1.0f / sqrtf (dw_vec3_dot (v, v) + 1e-30f));
}

static void
load_points (Run *restrict run, const DwScene *scene, const float *depth)
{
  const float perspective = scene->camera.projection == DW_PERSPECTIVE;
  const float pixel = 1.0f / scene->camera.pixels_per_unit;
  const float pixel_width = pixel * scene->camera.pixel_aspect;
  const float far_step = scene->depth_step.c;
  const float left = run->x + 0.5f - scene->camera.principal.x;
  const float up = (scene->camera.principal.y - run->y - 0.5f) * pixel;

  for (int i = 0; i < run->count; i++)
    {
      const float z = dw_min (depth[i], DW_SLAB_SKY);
      const float right = (left + i) * pixel_width,
                  size = z * perspective + (1 - perspective);

      dw_soa_put (&run->point, i, (DwVec3){ right * size, up * size, -z });
      dw_soa_put (
          &run->view, i,
          unit ((DwVec3){ -right * perspective, -up * perspective, 1 }));

      const float codes = 1.0f / (z * far_step + 1e-9f);

      run->solid[i] =
          dw_is_sky (depth[i]) ? 0.0f : dw_sat ((codes - 1.0f) / LAST_CODES);
    }
}

static void
load_from_scene (Run *restrict run, const DwScene *scene, const DwVec3 *normals)
{
  load_points (run, scene,
               scene->depth + dw_scene_index (scene, run->x, run->y));
  for (int i = 0; i < run->count; i++)
    dw_soa_put (&run->normal, i, normals[i]);
}

static void
load_from_grid (Run *restrict run, const DwScene *scene, const DwRig *rig)
{
  const float relief = rig->relief;
  DwVec3      normals[DW_RUN];

  load_points (run, scene, run->depths);
  dw_shape_grid_read (&rig->grid, scene, run->x, run->y, run->count,
                      run->depths, normals, run->shadows);
  for (int i = 0; i < run->count; i++)
    dw_soa_put (
        &run->normal, i,
        unit (dw_with_relief (normals[i], dw_soa_get (&run->view, i), relief)));
}

/* The way to the light, and the share of it that arrives. */
static void
aim (const DwRigLight *light, const Run *restrict run, DwSoa *restrict way,
     float *restrict arriving)
{
  const DwVec3 position = light->position, direction = light->direction;
  const float  square = light->reach * light->reach + 1e-30f;

  if (light->kind == DW_LIGHT_DIRECTIONAL)
    for (int i = 0; i < run->count; i++)
      {
        dw_soa_put (way, i, direction);
        arriving[i] = run->solid[i];
      }
  else
    for (int i = 0; i < run->count; i++)
      {
        const DwVec3 gap = dw_vec3_sub (position, dw_soa_get (&run->point, i));

        dw_soa_put (way, i, unit (gap));
        arriving[i] =
            run->solid[i] * square / (square + dw_vec3_dot (gap, gap));
      }
}

/* Also raises the rim's level to the share that this light allows. */
static void
measure_light (const DwLighting *lighting, int n, const Run *restrict run,
               Levels *restrict levels)
{
  const DwRig *rig = lighting->rig;
  const float  wrap = rig->wrap, per_wrapped = 1.0f / (1.0f + wrap);
  const float  width = powf (rig->roughness, 4.0f);
  const float *reaching = lighting->reaching[n];
  DwSoa        way;
  float        arriving[DW_RUN];

  aim (&rig->lights[n], run, &way, arriving);
  if (run->depths && rig->grid.shadows)
    for (int i = 0; i < run->count; i++)
      arriving[i] *= 1.0f - rig->shadows * dw_sat (run->shadows[i][n]);
  else if (reaching)
    {
      reaching += dw_interleave_index (&lighting->pattern, run->x, run->y);
      for (int i = 0; i < run->count; i++)
        arriving[i] *= dw_mix (1.0f, reaching[i], rig->shadows);
    }

  for (int i = 0; i < run->count; i++)
    {
      const DwVec3 normal = dw_soa_get (&run->normal, i);
      const float  facing = dw_vec3_dot (normal, dw_soa_get (&way, i));
      const float  n_dot_h = dw_sat (dw_vec3_dot (
           normal, unit (dw_vec3_add (dw_soa_get (&way, i),
                                      dw_soa_get (&run->view, i)))));
      const float  lobe =
          width / (n_dot_h * n_dot_h * width + (1.0f - n_dot_h * n_dot_h));

      levels->diffuse[n][i] =
          arriving[i] * dw_sat ((facing + wrap) * per_wrapped);
      levels->specular[n][i] =
          arriving[i] * lobe * lobe * dw_sat (facing * (1.0f / GRAZING));
      levels->rim[i] = dw_max (levels->rim[i],
                               arriving[i] * dw_sat (2 * (facing + RIM_WRAP)));
    }
}

static void
measure (const DwLighting *lighting, Run *run, const DwVec3 *normals,
         Levels *levels)
{
  const DwRig *rig = lighting->rig;

  if (normals)
    load_from_scene (run, lighting->scene, normals);
  else
    load_from_grid (run, lighting->scene, rig);
  memset (levels->rim, 0, sizeof levels->rim);
  for (int n = 0; n < DW_N_LIGHTS; n++)
    if (rig->lights[n].kind != DW_LIGHT_OFF)
      measure_light (lighting, n, run, levels);

  for (int i = 0; rig->rim > 0.0f && i < run->count; i++)
    {
      const float facing = fabsf (dw_vec3_dot (dw_soa_get (&run->normal, i),
                                               dw_soa_get (&run->view, i)));

      levels->rim[i] = dw_mix (run->solid[i], levels->rim[i], rig->rim_lit) *
                       powf (dw_sat (1.0f - facing), rig->rim_power);
    }
}

/* Rounds a level to `bands` steps. A riser is a pixel wide, by the level's own
 * slope; the gentler side gives that, so that no edge is taken for a slope.
 * The level's neighbours are `offset` into each of `around`. */
static void
cut_into_bands (Levels *levels, const Levels around[4], size_t offset,
                int count, int bands, float softness)
{
  float       *level = G_STRUCT_MEMBER_P (levels, offset);
  const float *left = G_STRUCT_MEMBER_P (&around[0], offset);
  const float *right = G_STRUCT_MEMBER_P (&around[1], offset);
  const float *above = G_STRUCT_MEMBER_P (&around[2], offset);
  const float *below = G_STRUCT_MEMBER_P (&around[3], offset);

  for (int i = 0; i < count; i++)
    {
      const float slope =
          fabsf (dw_minmod (level[i] - left[i], right[i] - level[i])) +
          fabsf (dw_minmod (level[i] - above[i], below[i] - level[i]));
      const float riser = dw_clamp (slope * bands + softness, 1e-4f, 1.0f);
      const float scaled = dw_sat (level[i]) * bands;
      const float whole = (float) (int) scaled;

      level[i] =
          (whole + dw_sat ((scaled - whole - 0.5f) / riser + 0.5f)) / bands;
    }
}

/* The levels one pixel over. Where that is outside the picture, they stay. */
static void
measure_beside (const DwLighting *lighting, const Run *run, int dx, int dy,
                Levels *levels)
{
  const DwRig   *rig = lighting->rig;
  const DwScene *scene = lighting->scene;
  const int      first = MAX (run->x + dx, 0);
  const int      skipped = first - (run->x + dx);
  Run            beside;
  Levels         found;

  beside.x = first;
  beside.y = CLAMP (run->y + dy, 0, scene->height - 1);
  beside.count = MIN (run->count - skipped, scene->width - first);
  if (beside.count <= 0)
    return;

  const size_t size = beside.count * sizeof (float);

  beside.depths = run->depths ? run->depths + skipped : NULL;
  measure (lighting, &beside,
           run->depths
               ? NULL
               : rig->normals + dw_scene_index (scene, beside.x, beside.y),
           &found);
  memcpy (levels->rim + skipped, found.rim, size);
  for (int n = 0; n < DW_N_LIGHTS; n++)
    if (rig->lights[n].kind != DW_LIGHT_OFF)
      {
        memcpy (levels->diffuse[n] + skipped, found.diffuse[n], size);
        memcpy (levels->specular[n] + skipped, found.specular[n], size);
      }
}

static void
make_toon (const DwLighting *lighting, const Run *run, Levels *levels)
{
  static const int offsets[4][2] = { { -1, 0 }, { 1, 0 }, { 0, -1 }, { 0, 1 } };
  const DwRig     *rig = lighting->rig;
  Levels           around[4];

  for (int n = 0; n < 4; n++)
    {
      around[n] = *levels;
      measure_beside (lighting, run, offsets[n][0], offsets[n][1], &around[n]);
    }

  cut_into_bands (levels, around, offsetof (Levels, rim), run->count, 1,
                  rig->band_softness);
  for (size_t n = 0; n < DW_N_LIGHTS; n++)
    if (rig->lights[n].kind != DW_LIGHT_OFF)
      {
        const size_t row = n * sizeof levels->rim;

        cut_into_bands (levels, around, offsetof (Levels, diffuse) + row,
                        run->count, rig->bands, rig->band_softness);
        cut_into_bands (levels, around, offsetof (Levels, specular) + row,
                        run->count, 1, rig->band_softness);
      }
}

static inline void
add_light (float sums[restrict 3][DW_RUN], const float *restrict level,
           int count, DwColor color, float gain)
{
  const float parts[] = { color.r, color.g, color.b };

  for (int c = 0; c < 3; c++)
    for (int i = 0; i < count; i++)
      sums[c][i] += level[i] * (parts[c] * color.a * gain);
}

/* A hemisphere light: brightest on what faces up. */
static void
add_ambient (const DwLighting *lighting, const Run *run, DwLitRun *lit)
{
  const DwRig *rig = lighting->rig;
  const DwVec3 up =
      isnan (lighting->scene->up.x) ? (DwVec3){ 0, 1, 0 } : lighting->scene->up;
  float level[DW_RUN];

  for (int i = 0; i < run->count; i++)
    level[i] =
        run->solid[i] *
        dw_mix (FROM_BELOW, 1.0f,
                0.5f + 0.5f * dw_vec3_dot (dw_soa_get (&run->normal, i), up));
  add_light (lit->diffuse, level, run->count, rig->ambient_color,
             rig->ambient * rig->diffuse);
}

/* Takes either `depths` or `normals`. */
static void
shade (const DwLighting *lighting, int x, int y, int count, const float *depths,
       const DwVec3 *normals, DwLitRun *lit)
{
  const DwRig *rig = lighting->rig;
  Run          run;
  Levels       levels;

  run.x = x;
  run.y = y;
  run.count = count;
  run.depths = depths;
  measure (lighting, &run, normals, &levels);
  if (rig->bands > 0)
    make_toon (lighting, &run, &levels);

  memset (lit, 0, sizeof *lit);
  memcpy (lit->solid, run.solid, count * sizeof *run.solid);
  if (rig->ambient > 0.0f)
    add_ambient (lighting, &run, lit);
  add_light (lit->gloss, levels.rim, count, rig->rim_color, rig->rim);
  for (int n = 0; n < DW_N_LIGHTS; n++)
    {
      const DwRigLight *light = &rig->lights[n];

      if (light->kind == DW_LIGHT_OFF)
        continue;
      add_light (lit->diffuse, levels.diffuse[n], count, light->color,
                 light->intensity * rig->diffuse);
      add_light (lit->gloss, levels.specular[n], count, light->color,
                 light->intensity * rig->specular);
    }
}

void
dw_rig_shade (const DwLighting *lighting, int x, int y, int count,
              const DwVec3 *normals, DwLitRun *lit)
{
  shade (lighting, x, y, count, NULL, normals, lit);
}

void
dw_rig_shade_depths (const DwLighting *lighting, int x, int y, int count,
                     const float *depths, DwLitRun *lit)
{
  shade (lighting, x, y, count, depths, NULL, lit);
}
