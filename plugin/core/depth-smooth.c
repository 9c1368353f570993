/* The border between two terraces is a contour line, where the true depth is
 * known: halfway between theirs. Each terrace becomes a ramp from its nearer
 * contour to its farther one, and a small blur then evens out the contours'
 * own jaggedness. */
#include "config.h"

#include "core/decode.h"

#include "core/error.h"
#include "core/vector.h"

/* Depth is coarse if a step is this share of the usual depth, or the range. */
#define COARSE_OF_DEPTH 2e-3f
#define COARSE_OF_RANGE 1e-3f

/* In quantisation steps; a greater jump is a real one. */
#define MAX_RISER 1.5f

/* A terrace with contours of one kind only levels out over this share of the
 * picture's height. */
#define LEVELLING 0.05f

#define WIDEST_BLUR 4

/* The way to the closest contour: its length in tenths of a pixel, and in the
 * low byte the contour's offset in depth, in 256ths of a step. */
typedef guint32 Way;

#define STRAIGHT (10u << 8)
#define DIAGONAL (14u << 8)
#define NO_WAY (1u << 31)

typedef struct
{
  DwScene *scene;
  Way     *ways[2];   /* to nearer and to farther contours */
  float   *planes[2]; /* the same memory, once the ramps are made */
  int      stride;
} Smoothing;

static gboolean
is_coarse (const DwScene *scene)
{
  const float usual = dw_scene_quantile (scene, 0.5f);
  const float step = dw_scene_depth_step (scene, usual);
  const float range = dw_scene_quantile (scene, 0.95f) - scene->nearest;

  return scene->farthest > scene->nearest &&
         (step > COARSE_OF_DEPTH * usual ||
          (range > 0.0f && step > COARSE_OF_RANGE * range));
}

/* `side` is −1 to look for a nearer terrace, and 1 for a farther one. */
static inline Way
way_across (DwDepthStep step, float here, float there, float side)
{
  const float middle = 0.5f * (here + there);
  const float rise = side * (there - here);
  const float offset = rise / (step.a + here * (step.b + here * step.c));
  const int   is_riser =
      (rise > 0.0f) &
      (rise < MAX_RISER * (step.a + middle * (step.b + middle * step.c))) &
      (rise < DW_SKY);
  const Way way =
      STRAIGHT / 2 + (Way) (int) dw_clamp (128.0f * offset + 0.5f, 0, 255);

  return is_riser ? way : NO_WAY;
}

static void
meet_terraces (DwDepthStep step, const float *here, const float *there,
               float side, int count, Way *ways)
{
  for (int i = 0; i < count; i++)
    {
      const Way way = way_across (step, here[i], there[i], side);

      ways[i] = MIN (ways[i], way);
    }
}

static void
find_contours (int start, int end, gpointer data)
{
  const Smoothing  *smoothing = data;
  const DwScene    *scene = smoothing->scene;
  const DwDepthStep step = scene->depth_step;
  const int         width = scene->width;

  for (int y = start; y < end; y++)
    for (int kind = 0; kind < 2; kind++)
      {
        const float  side = kind ? 1.0f : -1.0f;
        const float *row = scene->depth + dw_scene_index (scene, 0, y);
        Way *ways = smoothing->ways[kind] + dw_scene_index (scene, 0, y);

        for (int x = 0; x < width; x++)
          ways[x] = NO_WAY;
        meet_terraces (step, row, row + 1, side, width - 1, ways);
        meet_terraces (step, row + 1, row, side, width - 1, ways + 1);
        if (y > 0)
          meet_terraces (step, row, row - width, side, width, ways);
        if (y < scene->height - 1)
          meet_terraces (step, row, row + width, side, width, ways);
      }
}

DW_VECTORISED_RANGE (find_contours)

/* A way never leaves its terrace. */
static inline void
extend (const float *depth, Way *ways, ptrdiff_t from, Way length, int count)
{
  for (int i = 0; i < count; i++)
    {
      const Way longer = ways[i + from] + length;
      const Way way = depth[i] == depth[i + from] ? longer : NO_WAY;

      ways[i] = MIN (ways[i], way);
    }
}

/* One half of a chamfer distance transform; `pace` is 1 or −1. */
static void
sweep (const DwScene *scene, Way *all, int pace)
{
  const int       width = scene->width;
  const ptrdiff_t back = (ptrdiff_t) -pace * width;

  for (int n = 0; n < scene->height; n++)
    {
      const size_t first =
          dw_scene_index (scene, 0, pace > 0 ? n : scene->height - 1 - n);
      const float *depth = scene->depth + first;
      Way         *ways = all + first;

      if (n > 0)
        {
          extend (depth, ways, back, STRAIGHT, width);
          extend (depth, ways, back + 1, DIAGONAL, width - 1);
          extend (depth + 1, ways + 1, back - 1, DIAGONAL, width - 1);
        }

      int x = pace > 0 ? 0 : width - 1;
      Way way = ways[x];

      for (int i = 1; i < width; i++)
        {
          const Way longer = way + STRAIGHT;
          const Way barrier = depth[x] == depth[x + pace] ? 0 : NO_WAY;

          x += pace;
          way = MIN (ways[x], longer | barrier);
          ways[x] = way;
        }
    }
}

static void
spread_ways (int start, int end, gpointer data)
{
  const Smoothing *smoothing = data;

  for (int kind = start; kind < end; kind++)
    {
      sweep (smoothing->scene, smoothing->ways[kind], 1);
      sweep (smoothing->scene, smoothing->ways[kind], -1);
    }
}

DW_VECTORISED_RANGE (spread_ways)

static inline float
pull (Way way, float no_way_length)
{
  const float length = (float) (int) (way >> 8);

  return 1.0f / (way < NO_WAY ? length : no_way_length);
}

static void
make_ramps (int start, int end, gpointer data)
{
  const Smoothing *smoothing = data;
  const DwScene    scene = *smoothing->scene;
  const float      level = 10.0f * LEVELLING * (float) scene.height;
  Way             *nearer = smoothing->ways[0], *farther = smoothing->ways[1];

  for (size_t i = dw_scene_index (&scene, 0, start);
       i < dw_scene_index (&scene, 0, end); i++)
    {
      const float z = scene.depth[i];
      const float to_near = pull (nearer[i], level);
      const float to_far = pull (farther[i], level);
      const float offset = (to_far * (float) (int) (farther[i] & 255) -
                            to_near * (float) (int) (nearer[i] & 255)) /
                           (256.0f * (to_near + to_far));
      const float moved = z + offset * dw_scene_depth_step (&scene, z);

      smoothing->planes[0][i] = dw_is_sky (z) ? z : moved;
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
      const float limit = MAX_RISER * (step.a + z * (step.b + z * step.c));

      to[i] = z + 0.25f * (fabsf (bend) < limit ? bend : 0.0f);
    }
}

static void
blur_across (int start, int end, gpointer data)
{
  const Smoothing *smoothing = data;
  const DwScene   *scene = smoothing->scene;
  const int        stride = smoothing->stride;

  for (int y = start; y < end; y++)
    {
      const float *from = smoothing->planes[0] + dw_scene_index (scene, 0, y);
      float       *to = smoothing->planes[1] + dw_scene_index (scene, 0, y);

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
  const Smoothing *smoothing = data;
  const DwScene   *scene = smoothing->scene;

  for (int y = start; y < end; y++)
    {
      const size_t first = dw_scene_index (scene, 0, y);
      const int    room = MIN (y, scene->height - 1 - y);

      blur_span (scene->depth_step, smoothing->planes[1] + first,
                 (ptrdiff_t) MIN (smoothing->stride, room) * scene->width,
                 scene->width, smoothing->planes[0] + first);
    }
}

DW_VECTORISED_RANGE (blur_down)

static void
store_rows (int start, int end, gpointer data)
{
  const Smoothing *smoothing = data;
  const DwScene    scene = *smoothing->scene;
  const float     *blurred = smoothing->planes[0];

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
for_rows (Smoothing *smoothing, DwRangeFunc func, DwJob *job, GError **error)
{
  return dw_parallel_for (job, smoothing->scene->height, DW_BAND_ROWS, func,
                          smoothing, error);
}

gboolean
dw_depth_smooth (DwScene *scene, DwJob *job, GError **error)
{
  if (!scene->depth || !is_coarse (scene))
    return dw_job_continues (job, error);

  const size_t     size = dw_scene_size (scene);
  g_autofree void *memory = dw_alloc (size, 2 * sizeof (Way), error);

  if (!memory)
    return FALSE;

  Smoothing smoothing = { scene,
                          { memory, (Way *) memory + size },
                          { memory, (float *) memory + size } };

  if (!for_rows (&smoothing, find_contours_fast, job, error) ||
      !dw_parallel_for (job, 2, 1, spread_ways_fast, &smoothing, error) ||
      !for_rows (&smoothing, make_ramps_fast, job, error))
    return FALSE;

  for (smoothing.stride = 1; smoothing.stride <= WIDEST_BLUR;
       smoothing.stride *= 2)
    if (!for_rows (&smoothing, blur_across_fast, job, error) ||
        !for_rows (&smoothing, blur_down_fast, job, error))
      return FALSE;
  return for_rows (&smoothing, store_rows_fast, job, error);
}
