/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Shadows from a shadow pass, whatever greys it has for light and shadow. */
#include "config.h"

#include "effects/tone/light/votes.h"

#include "core/scene/geometry.h"

#define N_BINS 256
#define ROUNDS 16
#define STRAYS 2e-4      /* the share of pixels at each end that may be noise */
#define LEAST_SPAN 0.06f /* between the levels of a pass that shows shadows */

/* A pass holds only cast shadows if enough of a grid's pixels face away from
 * the light, by this cosine, and few of those are dark in it. */
#define GRID 64
#define AWAY (-0.1f)
#define FEWEST_AWAY 20
#define MOST_DARK 0.2f

typedef struct
{
  const DwFaces *faces;
  DwPassLevels   levels;
  float          bias;
  DwVote        *votes;
  gboolean       adds_form;
  DwVec3         direction;
} Work;

static float
mean_of_bins (const size_t *bins, int first, int last)
{
  double sum = 0.0, count = 0.0;

  for (int n = first; n <= last; n++)
    {
      sum += (double) bins[n] * n;
      count += (double) bins[n];
    }
  return count > 0.0 ? (float) (sum / count) : (float) first;
}

/* The means of two classes, by Ridler and Calvard, "Picture Thresholding Using
 * an Iterative Selection Method", 1978. */
gboolean
dw_pass_levels_find (const DwFaces *faces, DwPassLevels *levels)
{
  const DwScene *scene = faces->scene;
  const size_t   strays = (size_t) (STRAYS * (double) dw_scene_size (scene));
  size_t         bins[N_BINS] = { 0 };
  int            low = 0, high = N_BINS - 1;

  for (size_t i = 0; i < dw_scene_size (scene); i++)
    if (!(faces->flags[i] & DW_FACE_BY_SKY))
      bins[lrintf (dw_sat (scene->shadow[i]) * (N_BINS - 1))]++;
  for (size_t sum = bins[low]; sum <= strays && low < high;)
    sum += bins[++low];
  for (size_t sum = bins[high]; sum <= strays && low < high;)
    sum += bins[--high];

  float dark = (float) low, lit = (float) high;

  for (int round = 0; round < ROUNDS && low < high; round++)
    {
      const int middle = (int) (0.5f * (dark + lit));

      dark = mean_of_bins (bins, low, middle);
      lit = mean_of_bins (bins, middle + 1, high);
    }

  const gboolean has_shadows = lit - dark > LEAST_SPAN * N_BINS;

  *levels = has_shadows
                ? (DwPassLevels){ dark / (N_BINS - 1), lit / (N_BINS - 1) }
                : (DwPassLevels){ 0.0f, 1.0f };
  return has_shadows;
}

static inline float
reaching (const Work *work, size_t index)
{
  return (work->faces->scene->shadow[index] - work->levels.dark) /
         (work->levels.lit - work->levels.dark);
}

static gboolean
lacks_form_shadows (const Work *work)
{
  const DwScene *shape = &work->faces->shape;
  int            n_away = 0, n_dark = 0;

  for (int n = 0, x, y; n < GRID * GRID; n++)
    {
      dw_grid_pixel (shape, GRID, n, &x, &y);

      const size_t i = dw_scene_index (shape, x, y);

      if (dw_face_is_pure (work->faces, i) &&
          dw_vec3_dot (shape->normal[i], work->direction) < AWAY)
        {
          n_away++;
          n_dark += reaching (work, i) < 0.5f;
        }
    }
  return n_away >= FEWEST_AWAY && (float) n_dark < MOST_DARK * (float) n_away;
}

static void
vote_rows (int start, int end, gpointer data)
{
  const Work    *work = data;
  const DwScene *shape = &work->faces->shape;

  for (size_t i = dw_scene_index (shape, 0, start);
       i < dw_scene_index (shape, 0, end); i++)
    {
      const float form =
          work->adds_form
              ? dw_form_shadow (dw_vec3_dot (shape->normal[i], work->direction),
                                work->bias)
              : 0.0f;

      work->votes[i] = (DwVote){
        dw_max (form, dw_cast_shadow (reaching (work, i), work->bias)), 1.0f
      };
    }
}

gboolean
dw_vote_by_pass (const DwFaces *faces, DwPassLevels levels, float bias,
                 DwVote *votes, DwJob *job, GError **error)
{
  Work work = { faces, levels, bias, votes };

  /* A pass does not tell grazing light from full light, as a bias must. */
  work.adds_form = !faces->is_vague &&
                   dw_light_direction_find (faces, &work.direction) &&
                   (bias > 0.0f || lacks_form_shadows (&work));
  return dw_parallel_for (job, faces->scene->height, DW_BAND_ROWS, vote_rows,
                          &work, error);
}
