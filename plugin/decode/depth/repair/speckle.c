/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A speckle filter. Stereo matching that fails gives a blot much nearer than
 * all that surrounds it. So no pixel may stand far before every pixel of a ring
 * round it. A thin, long thing crosses its ring, and stays. */
#include "config.h"

#include "decode/depth/repair.h"

#include "core/memory.h"

#define RING 0.02f /* its half side, as a share of the longer side */

/* Shares of the span of 1/z: a pixel that stands out by the first is left
 * alone, and one that does by twice that is laid on the ring. */
#define RELIEF 0.1f

typedef struct
{
  const DwScene *scene;
  float         *mended;
  int            reach;
  float          relief; /* of 1/z */
} Filtering;

/* The ring's greatest 1/z, or any of at least `enough`. */
static float
ring_nearness (const Filtering *work, int x, int y, float enough)
{
  const int reach = work->reach;
  float     nearest = INFINITY;

  for (int i = -reach; i < reach && nearest * enough > 1.0f; i++)
    {
      const int taps[][2] = {
        { i, -reach }, { reach, i }, { -i, reach }, { -reach, -i }
      };

      for (size_t j = 0; j < G_N_ELEMENTS (taps); j++)
        nearest =
            dw_min (nearest, work->scene->depth[dw_scene_clamped_index (
                                 work->scene, x + taps[j][0], y + taps[j][1])]);
    }
  return 1.0f / nearest;
}

static void
filter_rows (int start, int end, gpointer data)
{
  const Filtering *work = data;

  for (int y = start; y < end; y++)
    for (int x = 0; x < work->scene->width; x++)
      {
        const size_t at = dw_scene_index (work->scene, x, y);
        const float  own = 1.0f / work->scene->depth[at];
        const float  ring = own > work->relief
                                ? ring_nearness (work, x, y, own - work->relief)
                                : own;
        const float  excess = (own - ring) / work->relief - 1.0f;

        work->mended[at] = excess > 0.0f && ring > 0.0f
                               ? 1.0f / dw_mix (own, ring, dw_sat (excess))
                               : work->scene->depth[at];
      }
}

gboolean
dw_depth_despeckle (DwScene *scene, DwJob *job, GError **error)
{
  const float span =
      1.0f / dw_scene_quantile (scene, 0.02f) - 1.0f / scene->farthest;
  const int reach = (int) (RING * dw_scene_longer_side (scene));

  if (reach < 2 || !(span > 0.0f))
    return TRUE;

  g_autofree float *mended =
      dw_alloc (dw_scene_size (scene), sizeof *mended, error);

  if (!mended ||
      !dw_parallel_for (job, scene->height, DW_BAND_ROWS, filter_rows,
                        &(Filtering){ scene, mended, reach, RELIEF * span },
                        error))
    return FALSE;
  g_free (scene->depth);
  scene->depth = g_steal_pointer (&mended);
  return TRUE;
}
