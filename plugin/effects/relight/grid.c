/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A bilateral grid (Chen, Paris and Durand, "Real-time Edge-Aware Image
 * Processing with the Bilateral Grid", 2007) whose third axis is nearness. Its
 * blur is recursive, so that the tails reach the farthest strand. */
#include "config.h"

#include "effects/relight/grid.h"

#include "core/memory.h"
#include "core/scene/geometry.h"
#include "effects/common/edge-repair.h"

#define LEVELS 12

/* Samples along the side of a square frame: as fine as a phone's map. */
#define SAMPLES 384.0

#define CELL_SAMPLES 2.0f /* along a cell's side, at least */
#define RADIUS_CELLS 2.0f
#define BLUR_ROUNDS 2 /* a second rounds off the first one's peak */

/* The weight of a surface that faces the camera, where no other is near. */
#define FAINT 1e-12f

#define LINES 4 /* to a task */

/* The scene's pixel that a sample is taken from. */
static size_t
source_of (const DwScene *scene, const DwScene *samples, int x, int y)
{
  return dw_scene_index (scene,
                         (int) ((x + 0.5) * scene->width / samples->width),
                         (int) ((y + 0.5) * scene->height / samples->height));
}

DwScene *
dw_shape_samples (const DwScene *scene, DwJob *job, GError **error)
{
  const DwBox frame = dw_scene_frame (scene);
  DwScene     bare = *scene;

  bare.color = bare.light = bare.albedo = NULL;
  bare.border = NULL;
  bare.blurring = NULL;
  bare.object = NULL;

  g_autoptr (DwScene) reduced = dw_scene_scale (
      &bare, MIN (1.0, SAMPLES / sqrt ((double) frame.width * frame.height)),
      job, error);
  float *depth =
      reduced ? dw_alloc (dw_scene_size (reduced), sizeof *depth, error) : NULL;

  if (!depth)
    return NULL;

  g_autoptr (DwScene) samples = dw_scene_derive (reduced);

  for (int y = 0; y < samples->height; y++)
    for (int x = 0; x < samples->width; x++)
      depth[dw_scene_index (samples, x, y)] =
          dw_main_depth (scene, source_of (scene, samples, x, y));
  dw_scene_take_depth (samples, depth);
  if (scene->passes & DW_ROLE_BIT (DW_ROLE_NORMAL))
    return g_steal_pointer (&samples);

  DwVec3 *normals = dw_alloc (dw_scene_size (samples), sizeof *normals, error);

  if (!normals)
    return NULL;
  for (int y = 0; y < samples->height; y++)
    for (int x = 0; x < samples->width; x++)
      normals[dw_scene_index (samples, x, y)] =
          dw_normal_from_depth (samples, x, y);
  dw_scene_take_normal (samples, normals);
  return g_steal_pointer (&samples);
}

static inline float
level_of (const DwShapeGrid *grid, const DwScene *scene, float z)
{
  return dw_clamp (
      (dw_scene_nearness (scene, dw_min (z, scene->farthest)) - grid->lowest) *
          grid->levels_per_nearness,
      0.0f, LEVELS - 1);
}

/* The first of the eight nodes round a place, and its shares of the way to the
 * next. */
typedef struct
{
  size_t node;
  float  right, down, nearer;
} Place;

static inline Place
locate (const DwShapeGrid *grid, float x, float y, float level)
{
  const float u = x * grid->density.x, v = y * grid->density.y;
  const int   column = MIN ((int) u, grid->columns - 2);
  const int   row = MIN ((int) v, grid->rows - 2);
  const int   floor = MIN ((int) level, LEVELS - 2);

  return (Place){ ((size_t) row * grid->columns + column) * LEVELS + floor,
                  u - (float) column, v - (float) row, level - (float) floor };
}

static inline size_t
corner_node (const DwShapeGrid *grid, Place place, int corner)
{
  return place.node +
         ((size_t) (corner / 2) * grid->columns + corner % 2) * LEVELS;
}

static inline float
corner_share (Place place, int corner)
{
  return (corner % 2 ? place.right : 1.0f - place.right) *
         (corner / 2 ? place.down : 1.0f - place.down);
}

static void
splat (const DwShapeGrid *grid, DwQuad *nodes, Place place, DwQuad value)
{
  for (int corner = 0; corner < 4; corner++)
    {
      DwQuad      *node = nodes + corner_node (grid, place, corner);
      const DwQuad part = value * corner_share (place, corner);

      node[0] += part * (1.0f - place.nearer);
      node[1] += part * place.nearer;
    }
}

static inline DwQuad
slice (const DwShapeGrid *grid, const DwQuad *nodes, Place place)
{
  DwQuad lower = { 0 }, upper = { 0 };

#pragma GCC unroll 4
  for (int corner = 0; corner < 4; corner++)
    {
      const DwQuad *node = nodes + corner_node (grid, place, corner);

      lower += node[0] * corner_share (place, corner);
      upper += node[1] * corner_share (place, corner);
    }
  return lower * (1.0f - place.nearer) + upper * place.nearer;
}

/* Only what the map shows has a shape. What is left of a soft step looks like a
 * steep wall, and counts for little. */
static void
splat_samples (const DwShapeGrid *grid, const DwScene *scene,
               const DwScene *samples, const DwQuad *shadows)
{
  const float pace_x = (float) scene->width / (float) samples->width;
  const float pace_y = (float) scene->height / (float) samples->height;

  for (int y = 0; y < samples->height; y++)
    for (int x = 0; x < samples->width; x++)
      {
        const size_t i = dw_scene_index (samples, x, y);
        const float  u = (float) x + 0.5f, v = (float) y + 0.5f;
        const DwVec3 normal = samples->normal[i];
        const float  facing =
            dw_sat (dw_vec3_dot (normal, dw_scene_to_camera (samples, u, v)));
        const float weight = facing * facing;

        if (dw_is_sky (samples->depth[i]) ||
            !dw_shape_grid_joins (
                grid, scene, samples->depth[i],
                scene->depth[source_of (scene, samples, x, y)]))
          continue;

        const Place place = locate (grid, u * pace_x, v * pace_y,
                                    level_of (grid, scene, samples->depth[i]));

        splat (grid, grid->normals, place,
               (DwQuad){ normal.x, normal.y, normal.z, 1.0f } * weight);
        if (shadows)
          splat (grid, grid->shadows, place, shadows[i] * weight);
      }
}

typedef struct
{
  DwQuad *nodes;
  size_t  along, across; /* nodes to the next cell of a line, and next line */
  int     length;
  float   carry; /* the share that a cell takes from the last */
} Sweep;

static inline void
carry_over (DwQuad *restrict to, const DwQuad *restrict from, float carry)
{
  for (int level = 0; level < LEVELS; level++)
    to[level] += from[level] * carry;
}

/* Sums need no scaling, as they are divided by their weights. */
static void
sweep_lines (int start, int end, gpointer data)
{
  const Sweep *sweep = data;
  const size_t along = sweep->along;

  for (int line = start; line < end; line++)
    {
      DwQuad *cell = sweep->nodes + line * sweep->across;

      for (int n = 1; n < sweep->length; n++, cell += along)
        carry_over (cell + along, cell, sweep->carry);
      for (int n = 1; n < sweep->length; n++, cell -= along)
        carry_over (cell - along, cell, sweep->carry);
    }
}

static gboolean
blur (const DwShapeGrid *grid, DwQuad *nodes, float cells, DwJob *job,
      GError **error)
{
  const size_t row = (size_t) grid->columns * LEVELS;
  const float  carry = expf (-2.0f / dw_max (cells, 1.0f));
  Sweep        rows = { nodes, LEVELS, row, grid->columns, carry };
  Sweep        columns = { nodes, row, LEVELS, grid->rows, carry };

  for (int n = 0; n < BLUR_ROUNDS; n++)
    if (!dw_parallel_for (job, grid->rows, LINES, sweep_lines, &rows, error) ||
        !dw_parallel_for (job, grid->columns, LINES, sweep_lines, &columns,
                          error))
      return FALSE;
  return TRUE;
}

static DwQuad *
new_nodes (const DwShapeGrid *grid, GError **error)
{
  const size_t count = (size_t) grid->columns * grid->rows * LEVELS;
  DwQuad      *nodes = dw_alloc (count, sizeof *nodes, error);

  return nodes ? memset (nodes, 0, count * sizeof *nodes) : NULL;
}

gboolean
dw_shape_grid_fill (DwShapeGrid *grid, const DwScene *scene,
                    const DwScene *samples, const DwQuad *shadows, float radius,
                    DwJob *job, GError **error)
{
  const float width = (float) scene->width, height = (float) scene->height;
  const float cell = dw_max (radius / RADIUS_CELLS,
                             CELL_SAMPLES * height / (float) samples->height);

  grid->columns = 2 + (int) (width / cell);
  grid->rows = 2 + (int) (height / cell);
  grid->density = (DwPoint){ (float) (grid->columns - 1) / width,
                             (float) (grid->rows - 1) / height };
  grid->lowest = dw_scene_nearness (scene, scene->farthest);
  grid->levels_per_nearness =
      (LEVELS - 1) /
      dw_max (dw_scene_nearness (scene, scene->nearest) - grid->lowest, FAINT);

  grid->normals = new_nodes (grid, error);
  if (grid->normals && shadows)
    grid->shadows = new_nodes (grid, error);
  if (!grid->normals || (shadows && !grid->shadows))
    return FALSE;

  splat_samples (grid, scene, samples, shadows);
  return blur (grid, grid->normals, radius / cell, job, error) &&
         (!shadows || blur (grid, grid->shadows, radius / cell, job, error));
}

void
dw_shape_grid_clear (DwShapeGrid *grid)
{
  g_clear_pointer (&grid->normals, g_free);
  g_clear_pointer (&grid->shadows, g_free);
}

void
dw_shape_grid_read (const DwShapeGrid *grid, const DwScene *scene, int x, int y,
                    int count, const float *depths, DwVec3 *normals,
                    DwQuad *shadows)
{
  for (int i = 0; i < count; i++)
    {
      const Place place =
          locate (grid, (float) (x + i) + 0.5f, (float) y + 0.5f,
                  level_of (grid, scene, depths[i]));
      const DwQuad sum =
          slice (grid, grid->normals, place) + (DwQuad){ 0, 0, FAINT, FAINT };
      const float share = 1.0f / sum[3];

      normals[i] = (DwVec3){ sum[0] * share, sum[1] * share, sum[2] * share };
      if (grid->shadows)
        shadows[i] = slice (grid, grid->shadows, place) * share;
    }
}

gboolean
dw_shape_grid_joins (const DwShapeGrid *grid, const DwScene *scene, float a,
                     float b)
{
  return dw_is_sky (a) == dw_is_sky (b) &&
         fabsf (level_of (grid, scene, a) - level_of (grid, scene, b)) < 0.5f;
}
