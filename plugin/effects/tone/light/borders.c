/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Anti-aliases the shadows' borders. Within a face, the slope of the votes
 * tells how far a pixel is from one. Between two faces the votes jump, and the
 * render's own anti-aliasing tells each one's share. Those shares are then
 * blurred and cut at half again, which leaves a straight border where it is,
 * evens out a ragged one and drops hairlines. */
#include "config.h"

#include "effects/tone/light/votes.h"

#include "core/memory.h"

#define REACH 2 /* pixels, in which to look for each side's unmixed colour */

/* Two sides tell nothing of a mix if they differ by less than this share, or by
 * fewer of their own standard deviations. */
#define NOISE 0.05f
#define DEVIATIONS 4.0f

/* How far a pixel's colour may overrule its neighbours, since a third face may
 * be in it. */
#define LEEWAY 0.35f

/* A vote this far from the border is a whole pixel from it. */
#define CLEAR 0.45f

/* The last blur's radius, as a share of the picture's height. */
#define FAIRING 0.0022f

typedef struct
{
  const DwFaces *faces;
  const DwVote  *votes;
  float          border;
  float         *shade;

  gboolean     are_faces_apart; /* so that the votes jump between them */
  const float *pass;
} Work;

static inline gboolean
is_dark (const Work *work, size_t index)
{
  return work->votes[index].dark > work->border;
}

/* The slope on a sharp border's side of a pixel is the true one. */
static inline float
steeper (const DwVote *own, ptrdiff_t back, ptrdiff_t on)
{
  return dw_max (fabsf (own[back].dark - own->dark),
                 fabsf (own[on].dark - own->dark));
}

/* The share of a pixel in which the smooth `dark` is above the border. */
static inline float
share_by_slope (const Work *work, int x, int y)
{
  const DwScene  *scene = work->faces->scene;
  const DwVote   *own = work->votes + dw_scene_index (scene, x, y);
  const ptrdiff_t width = scene->width;
  const float     beyond = own->dark - work->border;

  if (fabsf (beyond) > CLEAR)
    return beyond > 0.0f ? 1.0f : 0.0f;

  const float right = steeper (own, -(x > 0), x + 1 < width);
  const float down =
      steeper (own, y > 0 ? -width : 0, y + 1 < scene->height ? width : 0);

  return dw_sat (0.5f + beyond / sqrtf (right * right + down * down + 1e-12f));
}

/* The share of a pixel's solid neighbours, by a tent filter, that are dark. */
static float
share_of_neighbours (const Work *work, int x, int y)
{
  const DwScene *scene = work->faces->scene;
  int            dark = 0, all = 0;

  for (int dy = -1; dy <= 1; dy++)
    for (int dx = -1; dx <= 1; dx++)
      {
        const size_t i = dw_scene_clamped_index (scene, x + dx, y + dy);
        const int    weight =
            dw_is_sky (scene->depth[i]) ? 0 : (2 - ABS (dx)) * (2 - ABS (dy));

        dark += weight * is_dark (work, i);
        all += weight;
      }
  return (float) dark / (float) all;
}

/* What is mixed in the pixels on a border. */
static inline DwVec3
signal_at (const Work *work, size_t index)
{
  const DwScene *scene = work->faces->scene;
  const DwColor  color = (scene->light ? scene->light : scene->color)[index];

  return work->pass ? (DwVec3){ work->pass[index] }
                    : (DwVec3){ color.r, color.g, color.b };
}

static float
share_between_faces (const Work *work, int x, int y, float presumed)
{
  const DwScene *scene = work->faces->scene;
  DwVec3         sums[2] = { 0 };
  float          counts[2] = { 0 }, squares = 0.0f;

  for (int dy = -REACH; dy <= REACH; dy++)
    for (int dx = -REACH; dx <= REACH; dx++)
      {
        const size_t i = dw_scene_clamped_index (scene, x + dx, y + dy);
        const int    side = is_dark (work, i);

        if (dw_face_is_pure (work->faces, i))
          {
            const DwVec3 signal = signal_at (work, i);

            sums[side] = dw_vec3_add (sums[side], signal);
            squares += dw_vec3_dot (signal, signal);
            counts[side]++;
          }
      }
  if (counts[0] == 0.0f || counts[1] == 0.0f)
    return presumed;

  const DwVec3 lit = dw_vec3_scale (sums[0], 1.0f / counts[0]);
  const DwVec3 span =
      dw_vec3_sub (dw_vec3_scale (sums[1], 1.0f / counts[1]), lit);
  const DwVec3 own = signal_at (work, dw_scene_index (scene, x, y));
  const float variance = (squares - dw_vec3_dot (sums[0], sums[0]) / counts[0] -
                          dw_vec3_dot (sums[1], sums[1]) / counts[1]) /
                         (counts[0] + counts[1]);
  const float doubt = NOISE * NOISE * dw_vec3_dot (lit, lit) +
                      DEVIATIONS * DEVIATIONS * dw_max (variance, 0.0f) +
                      1e-12f;

  return (dw_vec3_dot (dw_vec3_sub (own, lit), span) + doubt * presumed) /
         (dw_vec3_dot (span, span) + doubt);
}

static float
share_on_rim (const Work *work, int x, int y)
{
  const size_t i = dw_scene_index (work->faces->scene, x, y);
  const float  presumed = share_of_neighbours (work, x, y);

  if (presumed == 0.0f || presumed == 1.0f ||
      work->faces->flags[i] & DW_FACE_BY_SKY)
    return presumed;
  return dw_clamp (share_between_faces (work, x, y, presumed),
                   dw_max (presumed - LEEWAY, 0.0f),
                   dw_min (presumed + LEEWAY, 1.0f));
}

static void
cover_rows (int start, int end, gpointer data)
{
  const Work    *work = data;
  const DwScene *scene = work->faces->scene;

  for (int y = start; y < end; y++)
    for (int x = 0; x < scene->width; x++)
      {
        const size_t i = dw_scene_index (scene, x, y);

        if (dw_is_sky (scene->depth[i]))
          work->shade[i] = 0.0f;
        else if (work->are_faces_apart && work->faces->flags[i] & DW_FACE_RIM)
          work->shade[i] = share_on_rim (work, x, y);
        else
          work->shade[i] = share_by_slope (work, x, y);
      }
}

/* Makes votes of the shares, and blurs them over all but the sky. */
static gboolean
fair (const DwFaces *faces, const float *shade, DwVote *votes, DwJob *job,
      GError **error)
{
  const DwScene *scene = faces->scene;
  const size_t   size = dw_scene_size (scene);

  for (size_t i = 0; i < size; i++)
    votes[i] = dw_vote_weighted (shade[i],
                                 dw_is_sky (scene->depth[i]) ? DW_GUESS : 1.0f);
  if (!dw_blur_leaking (scene, faces->flags, 1.0f, (float *) votes, 2,
                        FAIRING * dw_scene_frame_height (scene), job, error))
    return FALSE;
  for (size_t i = 0; i < size; i++)
    votes[i].dark /= votes[i].weight;
  return TRUE;
}

float *
dw_votes_to_shade (const DwFaces *faces, DwVote *votes, float border,
                   const float *pass, DwJob *job, GError **error)
{
  const int         rows = faces->scene->height;
  g_autofree float *shade =
      dw_alloc (dw_scene_size (faces->scene), sizeof *shade, error);

  if (!shade ||
      !dw_parallel_for (job, rows, DW_BAND_ROWS, cover_rows,
                        &(Work){ faces, votes, border, shade, TRUE, pass },
                        error) ||
      !fair (faces, shade, votes, job, error) ||
      !dw_parallel_for (job, rows, DW_BAND_ROWS, cover_rows,
                        &(Work){ faces, votes, 0.5f, shade }, error))
    return NULL;
  return g_steal_pointer (&shade);
}
