/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Smooths the votes along each face, by normalised convolution (Knutsson and
 * Westin, "Normalized and Differential Convolution", 1993). A narrow blur keeps
 * the shape of a crisp shadow. A wide one takes over where that leaves most of
 * a neighbourhood undecided: on bumps, in noise and in a soft penumbra. */
#include "config.h"

#include "effects/tone/light/votes.h"

#include "core/memory.h"

/* Radii, as shares of the picture's height. */
#define NARROW 0.0024f
#define WIDE 0.012f

/* Noise is as large as a pixel, so a render counts as this high at least. */
#define LEAST_HEIGHT 480.0f

/* A face's rim is mixed with the next face, so it goes by the pixels within. A
 * sliver has none, and goes by the little that leaks in from its neighbours. */
#define RIM_WEIGHT 0.03f
#define LEAK 0.06f

/* The mean doubt at which the wide blur begins to count, and counts alone. */
#define SOME_DOUBT 0.3f
#define MUCH_DOUBT 0.55f

/* The border moves by up to REACH bins, to where the fewest pixels lie within
 * NEAR bins of it. A bin's move must spare this share of the picture. */
#define N_BINS 100
#define REACH 15
#define NEAR 4
#define MOVE_COST 0.001f

typedef struct
{
  const DwFaces *faces;
  DwVote        *narrow; /* `dark` is multiplied by the weight, for a blur */
  DwVote        *wide;   /* likewise */
  DwVote        *doubt;
} Work;

static inline float
mean (DwVote sum)
{
  return sum.dark / sum.weight;
}

static void
weigh_rows (int start, int end, gpointer data)
{
  const Work    *work = data;
  const DwScene *scene = work->faces->scene;

  for (size_t i = dw_scene_index (scene, 0, start);
       i < dw_scene_index (scene, 0, end); i++)
    {
      /* Beside the sky, a pass is mixed with whatever it has there. What is too
       * thin to have other pixels is taken as lit. */
      const DwVote vote = work->faces->flags[i] & DW_FACE_BY_SKY
                              ? (DwVote){ 0.0f, DW_GUESS * DW_GUESS }
                              : work->narrow[i];
      const float  weight =
          vote.weight *
          (work->faces->flags[i] & DW_FACE_RIM ? RIM_WEIGHT : 1.0f);

      work->narrow[i] = work->wide[i] = dw_vote_weighted (vote.dark, weight);
    }
}

static void
doubt_rows (int start, int end, gpointer data)
{
  const Work    *work = data;
  const DwScene *scene = work->faces->scene;

  for (size_t i = dw_scene_index (scene, 0, start);
       i < dw_scene_index (scene, 0, end); i++)
    {
      const DwVote sum = work->narrow[i];

      work->doubt[i] =
          (DwVote){ sum.weight - fabsf (2.0f * sum.dark - sum.weight),
                    sum.weight };
    }
}

static void
choose_rows (int start, int end, gpointer data)
{
  const Work    *work = data;
  const DwScene *scene = work->faces->scene;

  for (size_t i = dw_scene_index (scene, 0, start);
       i < dw_scene_index (scene, 0, end); i++)
    {
      /* Where nothing is known nearby, as on black, the wide blur fills in. */
      const float unknown = dw_sat (
          1.0f - work->narrow[i].weight / (RIM_WEIGHT * work->wide[i].weight));
      const float doubtful = dw_smoothstep (
          (mean (work->doubt[i]) - SOME_DOUBT) / (MUCH_DOUBT - SOME_DOUBT));

      work->narrow[i].dark =
          dw_mix (mean (work->narrow[i]), mean (work->wide[i]),
                  dw_max (unknown, doubtful));
    }
}

static gboolean
blur (const DwFaces *faces, DwVote *sums, float size, float leak, DwJob *job,
      GError **error)
{
  const DwScene *scene = faces->scene;
  const float    height =
      dw_max (dw_scene_frame_height (scene),
              LEAST_HEIGHT * (float) dw_scene_reduction (scene));

  return dw_blur_leaking (scene, faces->flags, leak, (float *) sums, 2,
                          size * height, job, error);
}

/* A wall whose votes lie right on the border would break into blotches. */
static float
find_border (const DwFaces *faces, const DwVote *votes)
{
  const size_t size = dw_scene_size (faces->scene);
  size_t       bins[N_BINS + 1] = { 0 };
  float        least = INFINITY;
  int          best = N_BINS / 2;

  for (size_t i = 0; i < size; i++)
    bins[(int) (dw_sat (votes[i].dark) * N_BINS)] += dw_face_is_pure (faces, i);

  for (int n = N_BINS / 2 - REACH; n <= N_BINS / 2 + REACH; n++)
    {
      float cost = MOVE_COST * (float) ABS (n - N_BINS / 2) * (float) size;

      for (int near = n - NEAR; near < n + NEAR; near++)
        cost += (float) bins[near];
      if (cost < least)
        {
          least = cost;
          best = n;
        }
    }
  return (float) best / N_BINS;
}

gboolean
dw_votes_clean (const DwFaces *faces, DwVote *votes, float *border, DwJob *job,
                GError **error)
{
  const size_t       size = dw_scene_size (faces->scene);
  const int          rows = faces->scene->height;
  g_autofree DwVote *scratch = dw_alloc (size, 2 * sizeof *scratch, error);

  if (!scratch)
    return FALSE;

  Work work = { faces, votes, scratch, scratch + size };

  if (!dw_parallel_for (job, rows, DW_BAND_ROWS, weigh_rows, &work, error) ||
      !blur (faces, work.narrow, NARROW, LEAK, job, error) ||
      !dw_parallel_for (job, rows, DW_BAND_ROWS, doubt_rows, &work, error) ||
      !blur (faces, work.wide, WIDE, 0.0f, job, error) ||
      !blur (faces, work.doubt, WIDE, 0.0f, job, error) ||
      !dw_parallel_for (job, rows, DW_BAND_ROWS, choose_rows, &work, error))
    return FALSE;

  *border = find_border (faces, votes);
  return TRUE;
}
