/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Anti-aliases the shadows' borders. Within a face, the slope of the votes
 * tells how far a pixel is from one. Between two faces the votes jump, and the
 * render's own anti-aliasing tells each one's share. */
#include "config.h"

#include "effects/tone/light/votes.h"

#include "core/memory.h"

#define REACH 2 /* pixels, in which to look for each side's unmixed colour */

/* Two sides that differ by less than this share tell nothing of a mix. */
#define NOISE 0.05f

/* The least share of a pixel for the face that its depth lies on. */
#define OWN_SHARE 0.51f

typedef struct
{
  const DwFaces *faces;
  const DwVote  *votes;
  float          border;
  const float   *pass;
  float         *shade;
} Work;

static inline gboolean
is_dark (const Work *work, size_t index)
{
  return work->votes[index].dark > work->border;
}

static inline float
slope (const Work *work, size_t i, size_t stride, int way, gboolean is_first,
       gboolean is_last)
{
  const guint8 *flags = work->faces->flags;
  const int     back = !is_first && !(flags[i - stride] & way);
  const int     on = !is_last && !(flags[i] & way);

  return (work->votes[i + on * stride].dark -
          work->votes[i - back * stride].dark) *
         (back && on ? 0.5f : 1.0f);
}

static inline float
share_within_face (const Work *work, int x, int y)
{
  const DwScene *scene = work->faces->scene;
  const size_t   i = dw_scene_index (scene, x, y);
  const float    right =
      slope (work, i, 1, DW_BREAK_RIGHT, x == 0, x == scene->width - 1);
  const float down = slope (work, i, scene->width, DW_BREAK_DOWN, y == 0,
                            y == scene->height - 1);

  return dw_sat (0.5f + (work->votes[i].dark - work->border) /
                            sqrtf (right * right + down * down + 1e-12f));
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
  float          counts[2] = { 0 };

  for (int dy = -REACH; dy <= REACH; dy++)
    for (int dx = -REACH; dx <= REACH; dx++)
      {
        const size_t i = dw_scene_clamped_index (scene, x + dx, y + dy);
        const int    side = is_dark (work, i);

        if (dw_face_is_pure (work->faces, i))
          {
            sums[side] = dw_vec3_add (sums[side], signal_at (work, i));
            counts[side]++;
          }
      }
  if (counts[0] == 0.0f || counts[1] == 0.0f)
    return presumed;

  const DwVec3 lit = dw_vec3_scale (sums[0], 1.0f / counts[0]);
  const DwVec3 span =
      dw_vec3_sub (dw_vec3_scale (sums[1], 1.0f / counts[1]), lit);
  const DwVec3 own = signal_at (work, dw_scene_index (scene, x, y));
  const float  doubt = NOISE * NOISE * dw_vec3_dot (lit, lit) + 1e-12f;

  return (dw_vec3_dot (dw_vec3_sub (own, lit), span) + doubt * presumed) /
         (dw_vec3_dot (span, span) + doubt);
}

static float
share_on_rim (const Work *work, int x, int y)
{
  const size_t i = dw_scene_index (work->faces->scene, x, y);
  const float  presumed = share_of_neighbours (work, x, y);

  if (presumed == 0.0f || presumed == 1.0f)
    return presumed;

  const float share = work->faces->flags[i] & DW_FACE_BY_SKY
                          ? presumed
                          : share_between_faces (work, x, y, presumed);

  return is_dark (work, i) ? dw_clamp (share, OWN_SHARE, 1.0f)
                           : dw_clamp (share, 0.0f, 1.0f - OWN_SHARE);
}

static void
shade_rows (int start, int end, gpointer data)
{
  const Work    *work = data;
  const DwScene *scene = work->faces->scene;

  for (int y = start; y < end; y++)
    for (int x = 0; x < scene->width; x++)
      {
        const size_t i = dw_scene_index (scene, x, y);

        if (dw_is_sky (scene->depth[i]))
          work->shade[i] = 0.0f;
        else if (work->faces->flags[i] & DW_FACE_RIM)
          work->shade[i] = share_on_rim (work, x, y);
        else
          work->shade[i] = share_within_face (work, x, y);
      }
}

float *
dw_votes_to_shade (const DwFaces *faces, const DwVote *votes, float border,
                   const float *pass, DwJob *job, GError **error)
{
  g_autofree float *shade =
      dw_alloc (dw_scene_size (faces->scene), sizeof *shade, error);

  return shade && dw_parallel_for (
                      job, faces->scene->height, DW_BAND_ROWS, shade_rows,
                      &(Work){ faces, votes, border, pass, shade }, error)
             ? g_steal_pointer (&shade)
             : NULL;
}
