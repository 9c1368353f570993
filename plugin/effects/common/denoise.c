/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Edge-preserving smoothing of depth and normals. It is the recursive filter of
 * Gastal and Oliveira, "Domain Transform for Edge-Aware Image and Video
 * Processing", 2011, at its simplest: where a bilateral filter would weigh a
 * neighbour, this stops dead at a step, and both rounds have one radius. */
#include "config.h"

#include "effects/common/denoise.h"

#include "core/memory.h"
#include "core/scene/geometry.h"

/* Bumpiness is the median turn of the normal over a share of the picture's
 * height, on a grid. It runs from 0 to 1 between two turns, in degrees. */
#define GRID 40
#define BUMP_SIZE 0.01f
#define SMOOTH_TURN 8.0f
#define BUMPY_TURN 16.0f

/* Depth is coarse if its step passes this share of the picture's height. */
#define COARSE_STEP 0.001f

/* In coarse depth, a jump of fewer steps than this may be noise. */
#define SURE_CODES 12.0f

#define BLUR_ROUNDS 2 /* a second hides the streaks of a separable filter */
#define ROWS 4        /* to a task */
#define COLUMNS 64    /* to a task */

float
dw_typical_bump (const DwScene *scene)
{
  const int gap =
      MAX (1, (int) lroundf (BUMP_SIZE * dw_scene_frame_height (scene)));
  float turns[GRID * GRID];
  int   count = 0;

  if (scene->passes & DW_ROLE_BIT (DW_ROLE_NORMAL))
    return 0.0f;

  for (int n = 0, x, y; n < GRID * GRID; n++)
    {
      dw_grid_pixel (scene, GRID, n, &x, &y);

      const size_t here = dw_scene_index (scene, x, y);
      const size_t before = dw_scene_clamped_index (scene, x - gap, y - gap);
      const size_t after = dw_scene_clamped_index (scene, x + gap, y + gap);

      /* An even curve turns as much before as after, and is no bump. */
      if (!dw_is_sky (scene->depth[here] + scene->depth[before] +
                      scene->depth[after]))
        turns[count++] =
            dw_vec3_dot (scene->normal[here],
                         dw_vec3_normalize (dw_vec3_add (
                             scene->normal[before], scene->normal[after])));
    }
  if (count == 0)
    return 0.0f;

  qsort (turns, count, sizeof *turns, dw_compare_floats);

  return acosf (dw_clamp (turns[count / 2], -1.0f, 1.0f)) / DW_RADIANS (1.0);
}

float
dw_bumpiness (const DwScene *scene)
{
  return dw_sat ((dw_typical_bump (scene) - SMOOTH_TURN) /
                 (BUMPY_TURN - SMOOTH_TURN));
}

gboolean
dw_normals_are_coarse (const DwScene *scene)
{
  return !(scene->passes & DW_ROLE_BIT (DW_ROLE_NORMAL)) &&
         dw_scene_depth_step (scene, dw_scene_quantile (scene, 0.5f)) >
             COARSE_STEP * dw_typical_size (scene);
}

typedef struct
{
  const DwScene *scene;
  guint8        *jumps;
  gboolean       has_edges; /* bumpy depth has none that can be trusted */
} Search;

static inline gboolean
surely_jumps (const Search *search, int x, int y, int dx, int dy)
{
  const DwScene *scene = search->scene;
  const float    here = scene->depth[dw_scene_index (scene, x, y)];
  const float    next = dw_clamped_depth (scene, x + dx, y + dy);

  return dw_is_sky (here + next) ||
         (search->has_edges &&
          fabsf (next - here) >
              SURE_CODES * dw_scene_depth_step (scene, 0.5f * (here + next)) &&
          dw_depth_jumps (scene, x, y, dx, dy));
}

static void
find_jumps (int start, int end, gpointer data)
{
  const Search  *search = data;
  const DwScene *scene = search->scene;

  for (int y = start; y < end; y++)
    for (int x = 0; x < scene->width; x++)
      search->jumps[dw_scene_index (scene, x, y)] =
          (surely_jumps (search, x, y, 1, 0) ? DW_BREAK_RIGHT : 0) |
          (surely_jumps (search, x, y, 0, 1) ? DW_BREAK_DOWN : 0);
}

guint8 *
dw_find_breaks (const DwScene *scene, DwJob *job, GError **error)
{
  g_autofree guint8 *jumps = dw_alloc (dw_scene_size (scene), 1, error);
  Search             search = { scene, jumps, dw_bumpiness (scene) < 0.5f };

  if (!jumps || !dw_parallel_for (job, scene->height, DW_BAND_ROWS, find_jumps,
                                  &search, error))
    return NULL;
  return g_steal_pointer (&jumps);
}

typedef struct
{
  const DwScene *scene;
  float         *values;
  int            channels;
  const guint8  *breaks;
  float          carry; /* the share that a pixel takes from the last */
  float          leak;  /* the same across a break */
} Blur;

static inline void
carry_over (Blur blur, size_t pixel, size_t last, gboolean is_broken)
{
  float *restrict to = blur.values + pixel * blur.channels;
  const float *restrict from = blur.values + last * blur.channels;
  const float share = is_broken ? blur.leak : blur.carry;

  /* Beyond a break, a value may be infinite. */
  if (is_broken && share == 0.0f)
    return;
  for (int c = 0; c < blur.channels; c++)
    to[c] = dw_mix (to[c], from[c], share);
}

/* A recursive filter, there and back: its cost is the same at any radius. It
 * runs along several rows or columns abreast, as each step awaits the last. */
static inline void
sweep (Blur blur, int start, int end, int way)
{
  const gboolean is_row = way == DW_BREAK_RIGHT;
  const size_t   width = blur.scene->width;
  const size_t   along = is_row ? 1 : width, across = is_row ? width : 1;
  const int      length = is_row ? blur.scene->width : blur.scene->height;

  for (int n = 0; n < length - 1; n++)
    for (size_t line = start; line < (size_t) end; line++)
      {
        const size_t i = n * along + line * across;

        carry_over (blur, i + along, i, blur.breaks[i] & way);
      }
  for (int n = length - 2; n >= 0; n--)
    for (size_t line = start; line < (size_t) end; line++)
      {
        const size_t i = n * along + line * across;

        carry_over (blur, i, i + along, blur.breaks[i] & way);
      }
}

/* A value and its weight are common enough to have their loop unrolled. */
static inline void
sweep_unrolled (Blur blur, int start, int end, int way)
{
  if (blur.channels == 2)
    sweep ((Blur){ blur.scene, blur.values, 2, blur.breaks, blur.carry,
                   blur.leak },
           start, end, way);
  else
    sweep (blur, start, end, way);
}

static void
blur_rows (int start, int end, gpointer data)
{
  sweep_unrolled (*(const Blur *) data, start, end, DW_BREAK_RIGHT);
}

static void
blur_columns (int start, int end, gpointer data)
{
  sweep_unrolled (*(const Blur *) data, start, end, DW_BREAK_DOWN);
}

gboolean
dw_blur_leaking (const DwScene *scene, const guint8 *breaks, float leak,
                 float *values, int channels, float radius, DwJob *job,
                 GError **error)
{
  const float carry = expf (-2.0f / radius);
  Blur        blur = { scene, values, channels, breaks, carry, leak * carry };

  for (int n = 0; n < BLUR_ROUNDS; n++)
    if (!dw_parallel_for (job, scene->height, ROWS, blur_rows, &blur, error) ||
        !dw_parallel_for (job, scene->width, COLUMNS, blur_columns, &blur,
                          error))
      return FALSE;
  return TRUE;
}

gboolean
dw_blur_between (const DwScene *scene, const guint8 *breaks, float *values,
                 int channels, float radius, DwJob *job, GError **error)
{
  return dw_blur_leaking (scene, breaks, 0.0f, values, channels, radius, job,
                          error);
}

static gboolean
blur_surfaces (const DwScene *scene, float *values, int channels, float radius,
               DwJob *job, GError **error)
{
  if (radius <= 0.0f)
    return TRUE;

  g_autofree guint8 *breaks = dw_find_breaks (scene, job, error);

  return breaks &&
         dw_blur_between (scene, breaks, values, channels, radius, job, error);
}

/* Blurs nearness, which keeps planes flat. */
float *
dw_denoise_depth (const DwScene *scene, float radius, DwJob *job,
                  GError **error)
{
  const size_t      size = dw_scene_size (scene);
  g_autofree float *depth = dw_alloc (size, sizeof *depth, error);

  if (!depth)
    return NULL;

  for (size_t i = 0; i < size; i++)
    depth[i] = dw_scene_nearness (scene, scene->depth[i]);
  if (!blur_surfaces (scene, depth, 1, radius, job, error))
    return NULL;
  for (size_t i = 0; i < size; i++)
    {
      const float z = dw_scene_depth_of_nearness (scene, depth[i]);

      depth[i] = z > 0.0f && z < DW_SKY ? z : scene->depth[i];
    }
  return g_steal_pointer (&depth);
}

typedef struct
{
  const DwScene *scene;
  DwVec3        *normals;
  float          relief;
} Shaping;

/* A soft edge in a depth map looks like a steep wall. Such normals are
 * shortened, so that they count for little in the blur. Those of coarse depth
 * are made afresh, now that it has lost its terraces. */
static void
weigh_normals (int start, int end, gpointer data)
{
  const Shaping *shaping = data;
  const DwScene *scene = shaping->scene;
  const gboolean is_coarse = dw_normals_are_coarse (scene);

  for (int y = start; y < end; y++)
    for (int x = 0; x < scene->width; x++)
      {
        const size_t i = dw_scene_index (scene, x, y);
        const DwVec3 normal =
            is_coarse ? dw_normal_from_depth (scene, x, y) : scene->normal[i];
        const float facing = dw_vec3_dot (
            normal, dw_scene_to_camera (scene, x + 0.5f, y + 0.5f));

        shaping->normals[i] =
            dw_vec3_scale (normal, dw_clamp (2 * facing, 0.01f, 1));
      }
}

static void
apply_relief (int start, int end, gpointer data)
{
  const Shaping *shaping = data;
  const DwScene *scene = shaping->scene;

  for (int y = start; y < end; y++)
    for (int x = 0; x < scene->width; x++)
      {
        DwVec3 *normal = &shaping->normals[dw_scene_index (scene, x, y)];

        *normal = dw_vec3_normalize (dw_with_relief (
            *normal, dw_scene_to_camera (scene, x + 0.5f, y + 0.5f),
            shaping->relief));
      }
}

DwVec3 *
dw_denoise_normals (const DwScene *scene, float radius, float relief,
                    DwJob *job, GError **error)
{
  g_autofree DwVec3 *normals =
      dw_alloc (dw_scene_size (scene), sizeof *normals, error);
  Shaping shaping = { scene, normals, relief };

  if (normals &&
      dw_parallel_for (job, scene->height, DW_BAND_ROWS, weigh_normals,
                       &shaping, error) &&
      blur_surfaces (scene, (float *) normals, 3, radius, job, error) &&
      dw_parallel_for (job, scene->height, DW_BAND_ROWS, apply_relief, &shaping,
                       error))
    return g_steal_pointer (&normals);
  return NULL;
}
