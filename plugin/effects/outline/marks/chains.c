/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Prunes the skeleton's spurs, then walks it, going straight on at each fork.
 * Here a pixel's byte has a bit for each neighbour that it is linked to. */
#include "config.h"

#include "effects/outline/marks/chains.h"

#include "core/memory.h"

#define NO_WAY (-1)
#define LOOK_AHEAD 5      /* pixels that give a branch its direction */
#define STRAIGHT_ON 0.75f /* the cosine of the sharpest turn at a fork */

/* A branch is a spur unless it ends this many pixels outside the mark that it
 * leaves. */
#define LEAST_BRANCH 0.25f

/* A gap is closed if the relief in it keeps this share of the mark's. */
#define NO_DIP 0.7f

typedef struct
{
  DwSkeleton     *skeleton;
  const DwTopHat *hat;
  guint8         *ways, *unused;
} Graph;

static int
count_ways (guint ways)
{
  return __builtin_popcount (ways);
}

static int
first_way (guint ways)
{
  return g_bit_nth_lsf (ways, -1);
}

static guint
way_back (int way)
{
  return 1u << (way + 4) % 8;
}

/* Mixed adjacency: a diagonal counts only if there is no way round it. */
static guint8
find_ways (const DwSkeleton *skeleton, ptrdiff_t place)
{
  guint around = 0;

  for (guint i = 0; i < 8; i++)
    around |= (guint) (skeleton->map[place + skeleton->steps[i]] != 0) << i;

  const guint sides = around & 0x55;

  return (guint8) (around & ~(sides << 1 | sides >> 1 | sides << 7));
}

static void
link_pixels (const Graph *graph)
{
  const GArray *pixels = graph->skeleton->pixels;

  for (guint i = 0; i < pixels->len; i++)
    graph->ways[g_array_index (pixels, guint32, i)] =
        find_ways (graph->skeleton, g_array_index (pixels, guint32, i));
}

static ptrdiff_t
cut (const Graph *graph, guint8 *ways, ptrdiff_t place, int way)
{
  const ptrdiff_t next = place + graph->skeleton->steps[way];

  ways[place] &= ~(1u << way);
  ways[next] &= ~way_back (way);
  return next;
}

static DwVec3
offset (const Graph *graph, ptrdiff_t from, ptrdiff_t to)
{
  const DwSkeleton *skeleton = graph->skeleton;

  return (DwVec3){
    (float) (dw_skeleton_x (skeleton, to) - dw_skeleton_x (skeleton, from)),
    (float) (dw_skeleton_y (skeleton, to) - dw_skeleton_y (skeleton, from)),
    0.0f
  };
}

/* Follows a branch for up to `most` pixels, to its next fork or end. */
static ptrdiff_t
run_along (const Graph *graph, ptrdiff_t place, int way, int most)
{
  for (int i = 0; i < most; i++)
    {
      place += graph->skeleton->steps[way];
      if (count_ways (graph->ways[place]) != 2)
        break;
      way = first_way (graph->ways[place] & ~way_back (way));
    }
  return place;
}

/* How far it is from a pixel to where the relief has halved. */
static float
half_width (const Graph *graph, ptrdiff_t place)
{
  const DwTopHat *hat = graph->hat;
  const int       x = dw_skeleton_x (graph->skeleton, place),
            y = dw_skeleton_y (graph->skeleton, place);
  const int half = dw_relief_at (hat, x, y) / 2;
  int       reach = 1;

  while (reach <= hat->radius && dw_relief_at (hat, x - reach, y) > half &&
         dw_relief_at (hat, x + reach, y) > half &&
         dw_relief_at (hat, x, y - reach) > half &&
         dw_relief_at (hat, x, y + reach) > half)
    reach++;
  return (float) reach;
}

static void
prune (const Graph *graph, ptrdiff_t end)
{
  if (count_ways (graph->ways[end]) != 1)
    return;

  const ptrdiff_t fork = run_along (graph, end, first_way (graph->ways[end]),
                                    2 * graph->hat->radius);

  if (count_ways (graph->ways[fork]) > 2 &&
      dw_vec3_length (offset (graph, end, fork)) <
          half_width (graph, fork) + LEAST_BRANCH * (float) graph->hat->zoom)
    for (ptrdiff_t at = end; at != fork;)
      at = cut (graph, graph->unused, at, first_way (graph->unused[at]));
}

static gboolean
touches_other (const Graph *graph, ptrdiff_t place, ptrdiff_t end, DwVec3 way)
{
  for (int i = 0; i < 8; i++)
    {
      const ptrdiff_t next = place + graph->skeleton->steps[i];

      if (graph->skeleton->map[next] != 0 &&
          dw_vec3_dot (offset (graph, end, next), way) > 1.0f)
        return TRUE;
    }
  return FALSE;
}

/* Beside a strong mark, a faint one looks like a gap between two. Carries its
 * end straight on, if that leads up to another mark. */
static void
close_gap (const Graph *graph, ptrdiff_t end)
{
  DwSkeleton     *skeleton = graph->skeleton;
  const DwTopHat *hat = graph->hat;

  if (count_ways (graph->ways[end]) != 1)
    return;

  const ptrdiff_t inner =
      run_along (graph, end, first_way (graph->ways[end]), 2 * hat->radius);
  const DwVec3 tail = offset (graph, inner, end);
  const float  length = dw_max (fabsf (tail.x), fabsf (tail.y));
  const int    x = dw_skeleton_x (skeleton, end),
            y = dw_skeleton_y (skeleton, end);
  const float least = dw_max (NO_DIP * (float) dw_relief_at (hat, x, y), 1.0f);
  guint32     gap[2 * DW_MAX_FILTER_RADIUS];

  for (int i = 0; i < 2 * hat->radius && 2.0f * length > (float) hat->radius;
       i++)
    {
      const int dx = (int) lroundf (tail.x / length * (float) (i + 1)),
                dy = (int) lroundf (tail.y / length * (float) (i + 1));

      if ((float) dw_relief_at (hat, x + dx, y + dy) < least)
        return;

      gap[i] = (guint32) (end + dy * skeleton->pitch + dx);
      if (skeleton->map[gap[i]] != 0)
        return;
      if (touches_other (graph, gap[i], end, dw_vec3_normalize (tail)))
        {
          for (int j = 0; j <= i; j++)
            skeleton->map[gap[j]] = TRUE;
          g_array_append_vals (skeleton->pixels, gap, i + 1);
          return;
        }
    }
}

static int
choose_way (const Graph *graph, const GArray *path)
{
  const guint32 *places = (guint32 *) path->data;
  const guint    last = path->len - 1;
  const guint    ways = graph->unused[places[last]];

  if (count_ways (graph->ways[places[last]]) == 2)
    return first_way (ways);

  const guint  reach = LOOK_AHEAD * graph->hat->radius / 4;
  const DwVec3 heading = dw_vec3_normalize (
      offset (graph, places[last - MIN (last, 2 * reach)], places[last]));
  float best = STRAIGHT_ON;
  int   chosen = NO_WAY;

  for (int way = 0; way < 8; way++)
    if (ways & 1u << way)
      {
        const float cosine = dw_vec3_dot (
            heading, dw_vec3_normalize (offset (
                         graph, places[last],
                         run_along (graph, places[last], way, (int) reach))));

        if (cosine > best)
          {
            best = cosine;
            chosen = way;
          }
      }
  return chosen;
}

static void
extend (const Graph *graph, GArray *path, int way)
{
  for (; way != NO_WAY; way = choose_way (graph, path))
    {
      const guint32 next =
          (guint32) cut (graph, graph->unused,
                         g_array_index (path, guint32, path->len - 1), way);

      g_array_append_val (path, next);
    }
}

/* Fills `path` with the stroke through a pixel that has an unused way. */
static void
walk (const Graph *graph, guint32 seed, GArray *path)
{
  g_array_set_size (path, 0);
  g_array_append_val (path, seed);
  extend (graph, path, first_way (graph->unused[seed]));

  guint32 *places = (guint32 *) path->data;

  for (guint i = 0, j = path->len - 1; i < j; i++, j--)
    {
      const guint32 swapped = places[i];

      places[i] = places[j];
      places[j] = swapped;
    }
  extend (graph, path, choose_way (graph, path));
}

static void
add_chain (const Graph *graph, const GArray *path, GArray *chains,
           GArray *links)
{
  const DwChain chain = { links->len, (int) path->len };

  g_array_append_val (chains, chain);
  for (guint i = 0; i < path->len; i++)
    {
      const guint32 place = g_array_index (path, guint32, i);
      const DwLink  link = { dw_skeleton_x (graph->skeleton, place),
                             dw_skeleton_y (graph->skeleton, place),
                             count_ways (graph->ways[place]) > 2 };

      g_array_append_val (links, link);
    }
}

gboolean
dw_skeleton_chain (DwSkeleton *skeleton, const DwTopHat *hat, GArray *chains,
                   GArray *links, DwJob *job, GError **error)
{

  g_autofree guint8 *ways =
      dw_alloc (skeleton->pitch, hat->size.height + 2, error);
  const Graph        graph = { skeleton, hat, ways, skeleton->map };
  g_autoptr (GArray) path = g_array_new (FALSE, FALSE, sizeof (guint32));

  if (!ways ||
      !dw_memory_expect (skeleton->pixels->len, 4 * sizeof (DwLink), error))
    return FALSE;

  link_pixels (&graph);
  for (guint i = 0, count = skeleton->pixels->len; i < count; i++)
    close_gap (&graph, g_array_index (skeleton->pixels, guint32, i));
  link_pixels (&graph);

  const guint32 *pixels = (guint32 *) skeleton->pixels->data;
  const guint    count = skeleton->pixels->len;

  for (guint i = 0; i < count; i++)
    graph.unused[pixels[i]] = ways[pixels[i]];
  for (guint i = 0; i < count; i++)
    prune (&graph, pixels[i]);
  for (guint i = 0; i < count; i++)
    ways[pixels[i]] = graph.unused[pixels[i]];

  /* A stroke that began at a fork would have no direction to go on in. */
  for (int from_forks = 0; from_forks < 2; from_forks++)
    for (guint i = 0; i < count && dw_job_continues (job, NULL); i++)
      while (graph.unused[pixels[i]] != 0 &&
             (from_forks || count_ways (ways[pixels[i]]) <= 2))
        {
          walk (&graph, pixels[i], path);
          add_chain (&graph, path, chains, links);
        }
  return dw_job_continues (job, error);
}
