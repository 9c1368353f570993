/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Dequantisation (debanding) of coarse depth. The border between two terraces
 * is a contour line, where the true depth is known: halfway between theirs.
 * Each terrace becomes a ramp between its nearer and farther contours, weighted
 * by inverse distance, and an edge-stopping à trous blur evens out the
 * contours' own jaggedness. Distances are a chamfer transform (Borgefors,
 * "Distance transformations in digital images", 1986) that stays within a
 * terrace. */
#include "config.h"

#include "decode/depth/repair.h"

#include "core/memory.h"
#include "core/vector.h"

/* Depth is coarse if a step is this share of the usual depth, or the range. */
#define COARSE_OF_DEPTH 2e-3f
#define COARSE_OF_RANGE 1e-3f

/* Half floats have steps of 1e-3 of the depth, which show as bands in normals
 * that are made from them. */
#define COARSE_FOR_NORMALS 9e-4f

/* In quantisation steps: between a riser, which is 1, and a jump of 2. Unlike
 * the usual test for a step, it finds rounding, and not where a surface
 * ends. */
#define MAX_RISER 1.5f

/* A terrace with contours of one kind only levels out over this share of the
 * picture's height. */
#define LEVELLING 0.05f

/* In pixels: taps 1, 2 and 4 apart make one tent that reaches 7. */
#define WIDEST_BLUR 4

/* The path to the closest contour: its length in tenths of a pixel, and in the
 * low byte the contour's offset in depth, in 256ths of a step. */
typedef guint32 Path;

#define STRAIGHT (10u << 8) /* one pixel, in tenths */
#define DIAGONAL (14u << 8) /* √2 pixels */
#define NO_PATH (1u << 31)

typedef struct
{
  DwScene *scene;
  Path    *paths[2];  /* to nearer and to farther contours */
  float   *planes[2]; /* the same memory, once the ramps are made */
  int      stride;
} Dequantising;

gboolean
dw_depth_is_coarse (const DwScene *scene)
{
  const float usual = dw_scene_quantile (scene, 0.5f);
  const float step = dw_scene_depth_step (scene, usual);
  const float range = dw_scene_quantile (scene, 0.95f) - scene->nearest;

  return scene->farthest > scene->nearest &&
         (step > COARSE_OF_DEPTH * usual ||
          (scene->depth_step.b > COARSE_FOR_NORMALS &&
           !(scene->passes & DW_ROLE_BIT (DW_ROLE_NORMAL))) ||
          (range > 0.0f && step > COARSE_OF_RANGE * range));
}

/* `side` is −1 to look for a nearer terrace, and 1 for a farther one. */
static inline Path
path_across (DwDepthStep step, float here, float there, float side)
{
  const float middle = 0.5f * (here + there);
  const float rise = side * (there - here);
  const float offset = rise / dw_depth_step_at (step, here);
  const int   is_riser = (rise > 0.0f) &
                       (rise < MAX_RISER * dw_depth_step_at (step, middle)) &
                       (rise < DW_SKY);
  const Path path =
      STRAIGHT / 2 + (Path) (int) dw_clamp (128.0f * offset + 0.5f, 0, 255);

  return is_riser ? path : NO_PATH;
}

static void
mark_risers (DwDepthStep step, const float *here, const float *there,
             float side, int count, Path *paths)
{
  for (int i = 0; i < count; i++)
    {
      const Path path = path_across (step, here[i], there[i], side);

      paths[i] = MIN (paths[i], path);
    }
}

static void
find_contours (int start, int end, gpointer data)
{
  const Dequantising *work = data;
  const DwScene      *scene = work->scene;
  const DwDepthStep   step = scene->depth_step;
  const int           width = scene->width;

  for (int y = start; y < end; y++)
    for (int kind = 0; kind < 2; kind++)
      {
        const float  side = kind ? 1.0f : -1.0f;
        const float *row = scene->depth + dw_scene_index (scene, 0, y);
        Path        *paths = work->paths[kind] + dw_scene_index (scene, 0, y);

        for (int x = 0; x < width; x++)
          paths[x] = NO_PATH;
        mark_risers (step, row, row + 1, side, width - 1, paths);
        mark_risers (step, row + 1, row, side, width - 1, paths + 1);
        if (y > 0)
          mark_risers (step, row, row - width, side, width, paths);
        if (y < scene->height - 1)
          mark_risers (step, row, row + width, side, width, paths);
      }
}

DW_VECTORISED_RANGE (find_contours)

/* A path never leaves its terrace. */
static inline void
extend (const float *depth, Path *paths, ptrdiff_t from, Path length, int count)
{
  for (int i = 0; i < count; i++)
    {
      const Path longer = paths[i + from] + length;
      const Path path = depth[i] == depth[i + from] ? longer : NO_PATH;

      paths[i] = MIN (paths[i], path);
    }
}

/* One half of a chamfer distance transform; `pace` is 1 or −1. */
static void
chamfer_sweep (const DwScene *scene, Path *all, int pace)
{
  const int       width = scene->width;
  const ptrdiff_t back = (ptrdiff_t) -pace * width;

  for (int n = 0; n < scene->height; n++)
    {
      const size_t first =
          dw_scene_index (scene, 0, pace > 0 ? n : scene->height - 1 - n);
      const float *depth = scene->depth + first;
      Path        *paths = all + first;

      if (n > 0)
        {
          extend (depth, paths, back, STRAIGHT, width);
          extend (depth, paths, back + 1, DIAGONAL, width - 1);
          extend (depth + 1, paths + 1, back - 1, DIAGONAL, width - 1);
        }

      int  x = pace > 0 ? 0 : width - 1;
      Path path = paths[x];

      for (int i = 1; i < width; i++)
        {
          const Path longer = path + STRAIGHT;
          const Path barrier = depth[x] == depth[x + pace] ? 0 : NO_PATH;

          x += pace;
          path = MIN (paths[x], longer | barrier);
          paths[x] = path;
        }
    }
}

static void
chamfer_transform (int start, int end, gpointer data)
{
  const Dequantising *work = data;

  for (int kind = start; kind < end; kind++)
    {
      chamfer_sweep (work->scene, work->paths[kind], 1);
      chamfer_sweep (work->scene, work->paths[kind], -1);
    }
}

DW_VECTORISED_RANGE (chamfer_transform)

static inline float
inverse_distance (Path path, float no_path_length)
{
  const float length = (float) (int) (path >> 8);

  return 1.0f / (path < NO_PATH ? length : no_path_length);
}

static void
make_ramps (int start, int end, gpointer data)
{
  const Dequantising *work = data;
  const DwScene       scene = *work->scene;
  const float         level = 10.0f * LEVELLING * (float) scene.height;
  Path               *nearer = work->paths[0], *farther = work->paths[1];

  for (size_t i = dw_scene_index (&scene, 0, start);
       i < dw_scene_index (&scene, 0, end); i++)
    {
      const float z = scene.depth[i];
      const float to_near = inverse_distance (nearer[i], level);
      const float to_far = inverse_distance (farther[i], level);
      const float offset = (to_far * (float) (int) (farther[i] & 255) -
                            to_near * (float) (int) (nearer[i] & 255)) /
                           (256.0f * (to_near + to_far));
      const float moved = z + offset * dw_scene_depth_step (&scene, z);

      work->planes[0][i] = dw_is_sky (z) ? z : moved;
    }
}

DW_VECTORISED_RANGE (make_ramps)

/* Neighbours count in opposite pairs, so that a slope keeps its place, and only
 * where they lie in line with the pixel. */
static void
blur_span (DwDepthStep step, const float *from, ptrdiff_t reach, int count,
           float *to)
{
  for (int i = 0; i < count; i++)
    {
      const float z = from[i];
      const float bend = from[i - reach] + from[i + reach] - 2 * z;
      const float limit = MAX_RISER * dw_depth_step_at (step, z);

      to[i] = z + 0.25f * (fabsf (bend) < limit ? bend : 0.0f);
    }
}

static void
blur_across (int start, int end, gpointer data)
{
  const Dequantising *work = data;
  const DwScene      *scene = work->scene;
  const int           stride = work->stride;

  for (int y = start; y < end; y++)
    {
      const float *from = work->planes[0] + dw_scene_index (scene, 0, y);
      float       *to = work->planes[1] + dw_scene_index (scene, 0, y);

      for (int x = 0; x < MIN (stride, scene->width); x++)
        {
          to[x] = from[x];
          to[scene->width - 1 - x] = from[scene->width - 1 - x];
        }
      if (scene->width > 2 * stride)
        blur_span (scene->depth_step, from + stride, stride,
                   scene->width - 2 * stride, to + stride);
    }
}

DW_VECTORISED_RANGE (blur_across)

static void
blur_down (int start, int end, gpointer data)
{
  const Dequantising *work = data;
  const DwScene      *scene = work->scene;

  for (int y = start; y < end; y++)
    {
      const size_t first = dw_scene_index (scene, 0, y);
      const int    room = MIN (y, scene->height - 1 - y);

      blur_span (scene->depth_step, work->planes[1] + first,
                 (ptrdiff_t) MIN (work->stride, room) * scene->width,
                 scene->width, work->planes[0] + first);
    }
}

DW_VECTORISED_RANGE (blur_down)

static void
store_rows (int start, int end, gpointer data)
{
  const Dequantising *work = data;
  const DwScene       scene = *work->scene;
  const float        *blurred = work->planes[0];

  for (size_t i = dw_scene_index (&scene, 0, start);
       i < dw_scene_index (&scene, 0, end); i++)
    {
      const float z = scene.depth[i];
      const float slack = 0.5f * dw_min (dw_scene_depth_step (&scene, z), z);
      const float kept = dw_clamp (blurred[i], z - slack, z + slack);

      scene.depth[i] = dw_is_sky (z) ? z : kept;
    }
}

DW_VECTORISED_RANGE (store_rows)

static gboolean
for_rows (Dequantising *work, DwRangeFunc func, DwJob *job, GError **error)
{
  return dw_parallel_for (job, work->scene->height, DW_BAND_ROWS, func, work,
                          error);
}

gboolean
dw_depth_dequantise (DwScene *scene, DwJob *job, GError **error)
{
  if (!scene->depth || !dw_depth_is_coarse (scene))
    return dw_job_continues (job, error);

  const size_t     size = dw_scene_size (scene);
  g_autofree void *memory = dw_alloc (size, 2 * sizeof (Path), error);

  if (!memory)
    return FALSE;

  Dequantising work = { scene,
                        { memory, (Path *) memory + size },
                        { memory, (float *) memory + size } };

  if (!for_rows (&work, find_contours_fast, job, error) ||
      !dw_parallel_for (job, 2, 1, chamfer_transform_fast, &work, error) ||
      !for_rows (&work, make_ramps_fast, job, error))
    return FALSE;

  for (work.stride = 1; work.stride <= WIDEST_BLUR; work.stride *= 2)
    if (!for_rows (&work, blur_across_fast, job, error) ||
        !for_rows (&work, blur_down_fast, job, error))
      return FALSE;
  return for_rows (&work, store_rows_fast, job, error);
}
