/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Upsampling that never mixes two surfaces. The 3×3 old pixels round a new one
 * vote for theirs with the weights of a quadratic B-spline, which rounds the
 * stairs of a border and yet keeps a line of single pixels. The winners alone
 * are interpolated. */
#include "config.h"

#include "core/scene/enlarge.h"

#include <string.h>

#include "core/scene/geometry.h"

#define N_TAPS 9
#define MIDDLE 4

typedef struct
{
  const DwScene *from;
  DwScene       *to;
} Enlarging;

typedef struct
{
  int     x, y;
  size_t  index;
  int     surface;  /* the same number for taps with no step between them */
  float   nearness; /* of that surface, carried on to the middle tap */
  DwSlope slope;    /* of the nearness */
} Tap;

/* An old pixel and its neighbours. */
typedef struct
{
  Tap      taps[N_TAPS];
  gboolean has_step;
  gboolean is_one_thing[DW_N_ROLES]; /* in each ID map */
} Patch;

typedef struct
{
  guint32 ids[N_TAPS * DW_N_RANKS];
  float   shares[N_TAPS * DW_N_RANKS];
  int     count;
} Tally;

static gboolean
are_joined (const DwScene *scene, const Tap *a, const Tap *b)
{
  return abs (b->x - a->x) <= 1 && abs (b->y - a->y) <= 1 &&
         !dw_depth_jumps (scene, a->x, a->y, b->x - a->x, b->y - a->y);
}

/* Connected components. */
static void
label_surfaces (const DwScene *scene, Tap taps[N_TAPS])
{
  for (int i = 0; i < N_TAPS; i++)
    taps[i].surface = i;
  for (int i = 0; i < N_TAPS; i++)
    for (int j = 0; j < i; j++)
      {
        const int old = taps[i].surface;

        if (old != taps[j].surface && are_joined (scene, &taps[i], &taps[j]))
          for (int k = 0; k <= i; k++)
            if (taps[k].surface == old)
              taps[k].surface = taps[j].surface;
      }
}

static gboolean
is_one_thing (const DwIdMap *map, const Tap taps[N_TAPS])
{
  for (int i = 0; i < N_TAPS; i++)
    if (map->ids[taps[i].index] != map->ids[taps[MIDDLE].index] ||
        (map->ranks &&
         dw_rank_share (map->ranks[taps[i].index * DW_N_RANKS + 1]) > 0.0f))
      return FALSE;
  return TRUE;
}

static Tap
make_tap (const DwScene *scene, int x, int y, int dx, int dy)
{
  Tap tap = { CLAMP (x + dx, 0, scene->width - 1),
              CLAMP (y + dy, 0, scene->height - 1),
              dw_scene_clamped_index (scene, x + dx, y + dy) };

  if (!scene->depth || dw_is_sky (scene->depth[tap.index]))
    return tap;

  tap.slope = (DwSlope){ dw_depth_gentle_slope (scene, tap.x, tap.y, 1, 0),
                         dw_depth_gentle_slope (scene, tap.x, tap.y, 0, 1) };
  tap.nearness = dw_scene_nearness (scene, scene->depth[tap.index]) +
                 tap.slope.right * (float) (x - tap.x) +
                 tap.slope.down * (float) (y - tap.y);
  return tap;
}

static void
read_patch (const DwScene *scene, int x, int y, Patch *patch)
{
  Tap *taps = patch->taps;

  patch->has_step = FALSE;
  for (int i = 0; i < N_TAPS; i++)
    taps[i] = make_tap (scene, x, y, i % 3 - 1, i / 3 - 1);
  for (int i = 0; scene->depth && i < N_TAPS; i++)
    patch->has_step |= !are_joined (scene, &taps[MIDDLE], &taps[i]);
  if (patch->has_step)
    label_surfaces (scene, taps);
  for (DwRole role = 0; role < DW_N_ROLES; role++)
    patch->is_one_thing[role] =
        scene->id_maps[role] && is_one_thing (scene->id_maps[role], taps);
}

/* Leaves only the weights of the surface that has most, with a sum of 1.
 * Returns its heaviest tap. */
static const Tap *
vote (const Patch *patch, float weights[N_TAPS])
{
  float votes[N_TAPS] = { 0 };
  int   winner = 0, heaviest = 0;

  for (int i = 0; i < N_TAPS; i++)
    votes[patch->taps[i].surface] += weights[i];
  for (int i = 0; i < N_TAPS; i++)
    winner = votes[i] > votes[winner] ? i : winner;
  for (int i = 0; i < N_TAPS; i++)
    {
      weights[i] =
          patch->taps[i].surface == winner ? weights[i] / votes[winner] : 0.0f;
      heaviest = weights[i] > weights[heaviest] ? i : heaviest;
    }
  return &patch->taps[heaviest];
}

/* As a change from `own`, so that a flat surface stays exactly flat. */
static float
blend_depth (const DwScene *scene, const Patch *patch, const Tap *own,
             const float weights[N_TAPS], DwPoint offset)
{
  const float depth = scene->depth[own->index];
  const float nearness = dw_scene_nearness (scene, depth);
  float       shift = 0.0f;

  if (dw_is_sky (depth))
    return depth;

  for (int i = 0; i < N_TAPS; i++)
    shift += weights[i] * (patch->taps[i].nearness - nearness +
                           patch->taps[i].slope.right * offset.x +
                           patch->taps[i].slope.down * offset.y);
  return dw_depth_shifted (scene, depth, shift);
}

static DwVec3
blend_normal (const DwVec3 *normals, const Patch *patch, const Tap *own,
              const float weights[N_TAPS])
{
  DwVec3 sum = { 0 };

  for (int i = 0; i < N_TAPS; i++)
    sum = dw_vec3_add (
        sum, dw_vec3_scale (normals[patch->taps[i].index], weights[i]));

  /* Opposite normals cancel. */
  return dw_vec3_dot (sum, sum) > 1e-6f ? dw_vec3_normalize (sum)
                                        : normals[own->index];
}

static float
blend_share (const float *shares, const Patch *patch,
             const float weights[N_TAPS])
{
  const float middle = shares[patch->taps[MIDDLE].index];
  float       change = 0.0f;

  for (int i = 0; i < N_TAPS; i++)
    change += weights[i] * (shares[patch->taps[i].index] - middle);
  return dw_sat (middle + change);
}

static void
tally_add (Tally *tally, guint32 id, float share)
{
  int at = 0;

  while (at < tally->count && tally->ids[at] != id)
    at++;
  tally->count = MAX (tally->count, at + 1);
  tally->ids[at] = id;
  tally->shares[at] += share;
}

/* Takes the largest share out of the tally. */
static guint32
tally_take (Tally *tally, float *share)
{
  int most = 0;

  for (int i = 1; i < tally->count; i++)
    most = tally->shares[i] > tally->shares[most] ? i : most;
  *share = tally->shares[most];
  tally->shares[most] = 0.0f;
  return *share > 0.0f ? tally->ids[most] : 0;
}

static void
blend_ids (const DwIdMap *from, const Patch *patch, const float weights[N_TAPS],
           DwIdMap *to, size_t index)
{
  Tally tally = { 0 };

  for (int i = 0; !from->ranks && i < N_TAPS; i++)
    tally_add (&tally, from->ids[patch->taps[i].index], weights[i]);
  for (int i = 0; from->ranks && i < N_TAPS * DW_N_RANKS; i++)
    {
      const int   tap = i / DW_N_RANKS;
      const float rank =
          from->ranks[patch->taps[tap].index * DW_N_RANKS + i % DW_N_RANKS];

      tally_add (&tally, dw_rank_id (rank),
                 weights[tap] * dw_rank_share (rank));
    }

  for (int i = 0; i < (from->ranks ? DW_N_RANKS : 1); i++)
    {
      float         share;
      const guint32 id = tally_take (&tally, &share);

      if (i == 0)
        to->ids[index] = id;
      if (from->ranks)
        to->ranks[index * DW_N_RANKS + i] = dw_rank (id, share);
    }
}

/* The depths are the middle tap's, or else those of another on the border. */
static DwBorderPixel
blend_border (const DwScene *from, const Patch *patch, const float *weights)
{
  DwBorderPixel blend = from->border[patch->taps[MIDDLE].index];
  float         sum = 0.0f, total = 0.0f;

  for (int i = 0; i < N_TAPS && blend.near_depth == 0.0f; i++)
    blend = from->border[patch->taps[i].index];
  if (blend.near_depth == 0.0f)
    return blend;

  for (int i = 0; i < N_TAPS; i++)
    {
      sum += weights[i] * dw_scene_share_before (from, patch->taps[i].index,
                                                 dw_border_parting (&blend));
      total += weights[i];
    }
  blend.coverage = sum / total;
  return blend;
}

/* `offset` is from the patch's middle, in old pixels. A matte and ranks are
 * shares of the picture, so they cross steps as its colour does. */
static void
fill_pixel (const Enlarging *work, const Patch *patch, DwPoint offset,
            size_t index)
{
  const DwScene *from = work->from;
  DwScene       *to = work->to;
  float          all[N_TAPS], weights[N_TAPS];

  for (int y = 0; y < 3; y++)
    for (int x = 0; x < 3; x++)
      all[3 * y + x] = dw_quadratic_spline (offset.x - (float) (x - 1)) *
                       dw_quadratic_spline (offset.y - (float) (y - 1));
  memcpy (weights, all, sizeof all);

  const Tap *own =
      patch->has_step ? vote (patch, weights) : &patch->taps[MIDDLE];

  if (to->depth)
    to->depth[index] = blend_depth (from, patch, own, weights, offset);
  if (to->normal)
    to->normal[index] = blend_normal (from->normal, patch, own, weights);
  if (to->mist)
    to->mist[index] = blend_share (from->mist, patch, weights);
  if (to->shadow)
    to->shadow[index] = blend_share (from->shadow, patch, weights);
  if (to->matte)
    to->matte[index] = blend_share (from->matte, patch, all);
  if (to->border)
    to->border[index] = blend_border (from, patch, all);
  for (DwRole role = 0; role < DW_N_ROLES; role++)
    if (patch->is_one_thing[role])
      dw_id_map_copy_pixel (from->id_maps[role], own->index, to->id_maps[role],
                            index);
    else if (to->id_maps[role])
      blend_ids (from->id_maps[role], patch,
                 from->id_maps[role]->ranks ? all : weights, to->id_maps[role],
                 index);
}

/* The first new pixel whose centre lies in an old one. */
static int
first_within (int place, int old_side, int new_side)
{
  return (int) (((gint64) 2 * place * new_side + old_side - 1) /
                ((gint64) 2 * old_side));
}

static void
fill_block (const Enlarging *work, int old_x, int old_y)
{
  const DwScene *from = work->from, *to = work->to;
  const double   pace_x = (double) from->width / to->width,
               pace_y = (double) from->height / to->height;
  const int left = first_within (old_x, from->width, to->width),
            right = first_within (old_x + 1, from->width, to->width),
            bottom = first_within (old_y + 1, from->height, to->height);
  Patch patch;

  read_patch (from, old_x, old_y, &patch);
  for (int y = first_within (old_y, from->height, to->height); y < bottom; y++)
    for (int x = left; x < right; x++)
      fill_pixel (work, &patch,
                  (DwPoint){ (float) ((x + 0.5) * pace_x - old_x - 0.5),
                             (float) ((y + 0.5) * pace_y - old_y - 0.5) },
                  dw_scene_index (to, x, y));
}

static void
enlarge_rows (int start, int end, gpointer data)
{
  const Enlarging *work = data;

  for (int y = start; y < end; y++)
    for (int x = 0; x < work->from->width; x++)
      fill_block (work, x, y);
}

gboolean
dw_enlarge_data (const DwScene *from, DwScene *to, DwJob *job, GError **error)
{
  return dw_parallel_for (job, from->height, DW_BAND_ROWS, enlarge_rows,
                          &(Enlarging){ from, to }, error);
}
