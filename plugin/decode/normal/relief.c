/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "decode/normal/relief.h"

#include "core/scene/geometry.h"
#include "decode/normal/unpack.h"
#include "decode/search.h"

/* The search, for the farthest probe's depth over the nearest's. */
#define LEAST_RATIO 1.3
#define MOST_RATIO 100.0
#define N_COARSE 4
#define N_HALVINGS 2

/* Rows, and as many columns, that are searched for steps. */
#define N_LINES 32
#define MIN_STEPS 16

/* An edge turns the normal by this chord (15°) over this many pixels to each
 * side. A bumpy pass has such turns anywhere, so they are also counted at this
 * many pixels from each step. */
#define EDGE_TURN 0.26f
#define EDGE_REACH 2
#define ASIDE 7

/* Shares of the steps that have an edge, beyond chance: another frame's normals
 * have less than the first, and the frame's own more than the second. */
#define FOREIGN_SHARE 0.3
#define OWN_SHARE 0.5

/* Gives the probes the depths from 1 to `ratio`, as a ramp or as disparity. */
static void
reshape (DwSlopeProbes *probes, gboolean was_reciprocal, gboolean is_reciprocal,
         float ratio)
{
  float near = INFINITY, far = 0.0f;

  for (int i = 0; i < probes->count; i++)
    {
      near = dw_min (near, probes->probe[i].z);
      far = dw_max (far, probes->probe[i].z);
    }
  for (DwSlopeProbe *p = probes->probe;
       far > near && p < probes->probe + probes->count; p++)
    {
      /* From 0 to 1 as the map's numbers run, and its derivative by depth. */
      const float bend = was_reciprocal ? far / p->z : 1.0f;
      const float level = bend * (p->z - near) / (far - near);
      float rate = bend * (was_reciprocal ? near / p->z : 1.0f) / (far - near);

      p->z = is_reciprocal ? ratio / (ratio - level * (ratio - 1.0f))
                           : 1.0f + level * (ratio - 1.0f);
      rate *= (ratio - 1.0f) * (is_reciprocal ? p->z * p->z / ratio : 1.0f);
      p->right *= rate;
      p->up *= rate;
    }
}

static DwNormalFit
fit_reshaped (const DwSlopeProbes *probes, DwNormalFit start,
              gboolean was_reciprocal, gboolean is_reciprocal, double log_ratio)
{
  g_autofree DwSlopeProbes *copy = g_memdup2 (probes, sizeof *probes);

  reshape (copy, was_reciprocal, is_reciprocal, (float) exp (log_ratio));
  return dw_normal_fit (copy, start);
}

DwNormalFit
dw_normal_fit_relief (const DwSlopeProbes *probes, DwNormalFit start,
                      gboolean is_reciprocal)
{
  g_autofree DwSlopeProbes *few = dw_sample_thin_out (probes);
  DwNormalFit               best = start;

  for (int as_disparity = FALSE; as_disparity <= TRUE; as_disparity++)
    {
      DwSearch search = { log (LEAST_RATIO),
                          log (MOST_RATIO / LEAST_RATIO) / N_COARSE, N_COARSE,
                          N_HALVINGS, INFINITY };
      double   trial;

      do
        trial = MAX (search.centre + search.offset, log (LEAST_RATIO));
      while (dw_search_step (&search, trial,
                             fit_reshaped (few ? few : probes, start,
                                           is_reciprocal, as_disparity, trial)
                                 .cost));

      const DwNormalFit fit = fit_reshaped (probes, start, is_reciprocal,
                                            as_disparity, search.best);

      if (fit.cost < best.cost)
        best = fit;
    }
  best.camera = start.camera;
  best.may_zoom = FALSE;
  return best;
}

/* Among slats or leaves, edges are everywhere, or nowhere if they are parallel.
 */
static gboolean
is_lone_step (const DwScene *scene, int x, int y, int dx, int dy)
{
  if (!dw_depth_jumps (scene, x, y, dx, dy))
    return FALSE;

  for (int i = -ASIDE - EDGE_REACH; i <= ASIDE + EDGE_REACH; i++)
    if (ABS (i) > EDGE_REACH &&
        dw_depth_jumps (scene, CLAMP (x + i * dx, 0, scene->width - 1),
                        CLAMP (y + i * dy, 0, scene->height - 1), dx, dy))
      return FALSE;
  return TRUE;
}

/* Between the pixel (x, y) and the one at (dx, dy) from it. */
static gboolean
has_edge (const DwScene *scene, const DwNormalSource *source, int x, int y,
          int dx, int dy)
{
  DwVec3 last = { 0 };

  for (int i = 1 - EDGE_REACH; i <= EDGE_REACH; i++)
    {
      const DwVec3 next = dw_normal_unpack (
          source->pass, source->transfer, source->encoding,
          dw_scene_clamped_index (scene, x + i * dx, y + i * dy));

      if (i > 1 - EDGE_REACH &&
          dw_vec3_length (dw_vec3_sub (next, last)) > EDGE_TURN)
        return TRUE;
      last = next;
    }
  return FALSE;
}

/* 1 for a sharp step and −1 for a soft one. The sky's is sharp either way. */
static int
sharpness (const DwScene *scene, int x, int y, int dx, int dy)
{
  float q[4];

  for (int i = 0; i < 4; i++)
    q[i] = dw_clamped_nearness (scene, x + (i - 1) * dx, y + (i - 1) * dy);
  if (q[1] == 0.0f || q[2] == 0.0f)
    return 0;
  return fabsf (q[2] - q[1]) >
                 2.0f * (fabsf (q[1] - q[0]) + fabsf (q[3] - q[2]))
             ? 1
             : -1;
}

DwEdgeMatch
dw_normal_match_edges (const DwScene *scene, const DwNormalSource *source)
{
  int n_steps = 0, vote = 0, n_on = 0, n_aside = 0;

  for (int n = 0; n < 2 * N_LINES; n++)
    {
      const int dx = n % 2, dy = 1 - dx;

      for (int x = dy * (n + 1) * scene->width / (2 * N_LINES + 1),
               y = dx * n * scene->height / (2 * N_LINES);
           x + dx < scene->width && y + dy < scene->height; x += dx, y += dy)
        if (is_lone_step (scene, x, y, dx, dy))
          {
            const int aside = n_steps++ % 2 ? ASIDE : -ASIDE;

            vote += sharpness (scene, x, y, dx, dy);
            n_on += has_edge (scene, source, x, y, dx, dy);
            n_aside += has_edge (scene, source, x + aside * dx, y + aside * dy,
                                 dx, dy);
          }
    }

  if (n_steps - n_aside < MIN_STEPS)
    return DW_EDGES_UNCLEAR;

  const double share = (double) (n_on - n_aside) / (n_steps - n_aside);

  if (share > OWN_SHARE)
    return DW_EDGES_OWN;

  /* A blurred step jumps at its foot, which is off the edge. */
  return share < FOREIGN_SHARE && vote > 0 ? DW_EDGES_FOREIGN
                                           : DW_EDGES_UNCLEAR;
}
