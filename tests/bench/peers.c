/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What our work is set beside. Like ours, each peer starts from a frame in
 * memory and leaves one there. */
#include "config.h"

#include "bench/bench.h"
#include "core/memory.h"

typedef struct
{
  const DwColor *from;
  DwColor       *to;
  size_t         count;
} Copy;

static void
copy_share (gsize offset, gsize count, gpointer data)
{
  const Copy *copy = data;

  memcpy (copy->to + offset, copy->from + offset, count * sizeof (DwColor));
}

static void
copy_frame (gpointer data)
{
  gegl_parallel_distribute_range (((Copy *) data)->count, 1.0, copy_share,
                                  data);
}

typedef struct
{
  const char *operation;
  GeglBuffer *input, *mask; /* only the lens has a mask and a radius */
  int         radius;
} Filter;

static GeglBuffer *
buffer_of (const DwScene *scene, const void *pixels, const char *format)
{
  GeglBuffer *buffer = gegl_buffer_new (
      GEGL_RECTANGLE (0, 0, scene->width, scene->height), babl_format (format));

  gegl_buffer_set (buffer, NULL, 0, NULL, pixels, GEGL_AUTO_ROWSTRIDE);
  return buffer;
}

static GeglNode *
source_of (GeglNode *graph, GeglBuffer *buffer)
{
  return gegl_node_new_child (graph, "operation", "gegl:buffer-source",
                              "buffer", buffer, NULL);
}

/* A new graph each time, so that nothing comes from a cache. Without a
 * destination, GEGL leaves the result in its own tiles and copies nothing. */
static void
run_filter (gpointer data)
{
  const Filter *filter = data;
  GeglNode     *graph = gegl_node_new ();
  GeglNode     *node =
      gegl_node_new_child (graph, "operation", filter->operation, NULL);

  gegl_node_link (source_of (graph, filter->input), node);
  if (filter->mask)
    {
      gegl_node_set (node, "radius", (double) filter->radius, "linear-mask",
                     TRUE, NULL);
      gegl_node_connect_to (source_of (graph, filter->mask), "output", node,
                            "aux");
    }
  gegl_node_blit (node, 1.0, gegl_buffer_get_extent (filter->input), NULL, NULL,
                  GEGL_AUTO_ROWSTRIDE, GEGL_BLIT_DEFAULT);
  g_object_unref (graph);
}

void
bench_beside (BenchRow *row, BenchRun *run, BenchPeer peer)
{
  const DwScene         *scene = run->scene;
  const size_t           count = dw_scene_size (scene);
  g_autofree DwColor    *to = dw_alloc (count, sizeof *to, NULL);
  g_autoptr (GeglBuffer) input = buffer_of (scene, scene->color, "RGBA float");
  g_autoptr (GeglBuffer) mask =
      peer.mask ? buffer_of (scene, peer.mask, "Y float") : NULL;
  Copy   copy = { scene->color, to, count };
  Filter filter = { peer.operation, input, mask, peer.radius };
  double seconds[2];

  bench_best_in_turns ((BenchWork[]){ { bench_run_effect, run },
                                      peer.operation
                                          ? (BenchWork){ run_filter, &filter }
                                          : (BenchWork){ copy_frame, &copy } },
                       seconds);
  row->ours = seconds[0];
  row->theirs = seconds[1];
  row->beside = peer.operation ? peer.operation : "memcpy";
}
/* Some of the picture is blurred in front of it, and most behind. */
static float
focus_of (const DwScene *scene)
{
  return dw_scene_quantile (scene, 0.25f);
}

char *
bench_lens_settings (const DwScene *scene, int radius)
{
  return g_strdup_printf ("focus=%g radius=%d max-radius=%d", focus_of (scene),
                          radius, radius);
}

float *
bench_lens_mask (const DwScene *scene)
{
  const float focus = focus_of (scene);
  float      *mask = g_new (float, dw_scene_size (scene));

  for (size_t i = 0; i < dw_scene_size (scene); i++)
    mask[i] = dw_sat (fabsf (1.0f - focus / scene->depth[i]));
  return mask;
}
