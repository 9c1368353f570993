/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Depth inpainting of a sensor's holes, which are NaN until then. Along each
 * row and column, a gap is interpolated in 1/z if its ends are one surface, and
 * else takes the farther end, as a stereo shadow does. Gauss–Seidel relaxation
 * of Laplace's equation (harmonic inpainting) then evens out the streaks. */
#include "config.h"

#include "decode/depth/repair.h"

#include <string.h>

#include "core/memory.h"
#include "decode/probes.h"

/* A gap under this share of the picture's height is no view of the sky. */
#define NARROW (1.0 / 24)

/* Depths within this share of each other belong to one surface. A gap's ends
 * are noisy and far apart, so the usual test for a step does not apply. */
#define SAME_SURFACE 0.04f

/* Sweeps: enough for streaks a few pixels wide, though not to converge. */
#define N_RELAXATIONS 24

/* An interpolation outweighs a guess at the farther end by this factor. */
#define BRIDGE_WEIGHT 4.0f

/* The shares of empty pixels in narrow gaps that mean holes, without and with
 * noise to speak for a sensor. */
#define NARROW_SHARE 0.6
#define NOISY_NARROW_SHARE 0.25

/* A sensor that is aligned to a colour camera leaves an empty margin. It is at
 * most this share of the picture wide, and varies by at most this share. */
#define WIDEST_MARGIN 0.2f
#define MARGIN_SLANT 0.03f
#define MARGIN_LINES 32

/* Shares of the picture: more than this is an empty background; and this much,
 * in its lowest third and below a surface, is no sky seen through an arch. */
#define MOST_HOLES 0.6
#define COVERED_HOLES 0.005

/* What the two ends of a gap say about a pixel in it. */
typedef struct
{
  float sum, weight; /* of 1/z */
} Vote;

typedef struct
{
  DwScene *scene;
  Vote    *votes;
  gboolean by_rows;
} Filling;

/* Sides 0 to 3 are right, down, left and up. */
static inline size_t
index_beside (const DwScene *scene, size_t index, int side, int distance)
{
  const int x = (int) (index % scene->width), y = (int) (index / scene->width);
  const int offset = side < 2 ? distance : -distance, axis = side % 2;

  return dw_scene_clamped_index (scene, x + offset * (1 - axis),
                                 y + offset * axis);
}

static gboolean
is_in_narrow_gap (const DwScene *scene, size_t index)
{
  const int limit = MAX (2, (int) (NARROW * scene->height));
  gboolean  closed[4] = { FALSE };

  for (int side = 0; side < 4; side++)
    for (int i = 1; i <= limit && !closed[side]; i++)
      closed[side] =
          isfinite (scene->depth[index_beside (scene, index, side, i)]);
  return (closed[0] && closed[2]) || (closed[1] && closed[3]);
}

/* Whether an empty strip with a straight edge runs along the side. Holes that
 * touch it only widen it, so its narrower half is judged. */
static gboolean
has_margin (const DwScene *scene, int side)
{
  const int          across = side % 2 ? scene->height : scene->width;
  const int          along = side % 2 ? scene->width : scene->height;
  g_autoptr (GArray) widths = g_array_new (FALSE, FALSE, sizeof (float));

  for (int line = 0; line < MARGIN_LINES; line++)
    {
      const int    place = (2 * line + 1) * along / (2 * MARGIN_LINES);
      const int    edge = side < 2 ? across - 1 : 0;
      const size_t start = side % 2 ? dw_scene_index (scene, place, edge)
                                    : dw_scene_index (scene, edge, place);
      int          width = 0;

      while (width < across &&
             isnan (scene->depth[index_beside (scene, start, side ^ 2, width)]))
        width++;

      const float share = (float) width / (float) across;

      g_array_append_val (widths, share);
    }

  const float least = dw_quantile (widths, 0.0f, 0.0f);
  const float usual = dw_quantile (widths, 0.5f, 0.0f);

  return least > 0.0f && usual < WIDEST_MARGIN && usual - least < MARGIN_SLANT;
}

static gboolean
is_below_surface (const DwScene *scene, size_t index)
{
  const size_t stride = (size_t) MAX (scene->height / 32, 1) * scene->width;

  while (index >= stride && isnan (scene->depth[index]))
    index -= stride;
  return !isnan (scene->depth[index]);
}

/* A sky is wide, and open above. A sensor's holes are narrow or lie anywhere,
 * and come with noise or a margin. */
gboolean
dw_depth_has_holes (const DwScene *scene, const DwDepthReading *reading)
{
  int empty = 0, narrow = 0, covered = 0, empty_on_top = 0, n_margins = 0;

  for (int n = 0; n < DW_N_PROBES; n++)
    {
      const size_t index = dw_scattered_index (scene->width, scene->height, n);

      if (isnan (scene->depth[index]))
        {
          empty++;
          narrow += is_in_narrow_gap (scene, index);
          covered += index > dw_scene_size (scene) / 3 * 2 &&
                     is_below_surface (scene, index);
        }
    }
  if (narrow >= NARROW_SHARE * empty ||
      (reading->is_noisy && narrow > NOISY_NARROW_SHARE * empty))
    return TRUE;
  if (!(reading->is_noisy || reading->source == DW_STORAGE_U16) ||
      reading->dust > 0.0f || empty > MOST_HOLES * DW_N_PROBES)
    return FALSE;

  for (int x = 0; x < scene->width; x++)
    empty_on_top += isnan (scene->depth[x]) != 0;
  for (int side = 0; side < 4; side++)
    n_margins += has_margin (scene, side);

  /* One margin alone may be the sky over a high horizon. A lossy render is
   * noisy too, but its background lies round it, and has no margin. */
  return (empty < DW_N_PROBES / 2 && empty_on_top < scene->width / 4) ||
         n_margins > has_margin (scene, 3) ||
         (reading->is_noisy &&
          (n_margins > 0 || (covered > COVERED_HOLES * DW_N_PROBES &&
                             reading->source != DW_STORAGE_HALF)));
}

void
dw_depth_empty_to_sky (DwScene *scene)
{
  float *depth = scene->depth;

  for (size_t i = 0; i < dw_scene_size (scene); i++)
    depth[i] = isnan (depth[i]) ? DW_SKY : depth[i];
}

/* A gap between two surfaces is the nearer one's shadow on the farther. An end
 * beyond the picture is NaN. */
static void
vote_in_gap (Vote *votes, ptrdiff_t stride, int length, float from, float to)
{
  const gboolean is_bridge =
      fabsf (from - to) <= SAME_SURFACE * dw_max (from, to);
  const float weight =
      (is_bridge ? BRIDGE_WEIGHT : 1.0f) / ((float) length * (float) length);

  if (isnan (from) && isnan (to))
    return;

  for (int i = 0; i < length; i++)
    {
      const float share = (float) (i + 1) / (float) (length + 1);

      votes[i * stride].sum +=
          weight * (is_bridge ? dw_mix (from, to, share) : fminf (from, to));
      votes[i * stride].weight += weight;
    }
}

static void
vote_along_lines (int start, int end, gpointer data)
{
  const Filling  *filling = data;
  const DwScene  *scene = filling->scene;
  const ptrdiff_t stride = filling->by_rows ? 1 : scene->width;
  const int       length = filling->by_rows ? scene->width : scene->height;

  for (int line = start; line < end; line++)
    {
      const size_t first =
          (size_t) line * (filling->by_rows ? scene->width : 1);
      const float *depth = scene->depth + first;

      for (int i = 0; i < length; i++)
        {
          const int gap = i;

          while (i < length && isnan (depth[i * stride]))
            i++;
          if (i > gap)
            vote_in_gap (filling->votes + first + gap * stride, stride, i - gap,
                         gap > 0 ? 1.0f / depth[(gap - 1) * stride] : NAN,
                         i < length ? 1.0f / depth[i * stride] : NAN);
        }
    }
}

/* The mean of the neighbours, but not of a nearer surface beside the hole. */
static void
relax (DwScene *scene, const Vote *votes, size_t index)
{
  const float own = 1.0f / scene->depth[index];
  float       sum = own, count = 1.0f;

  for (int side = 0; side < 4; side++)
    {
      const size_t next = index_beside (scene, index, side, 1);
      const float  other = 1.0f / scene->depth[next];

      if (votes[next].weight > 0.0f || fabsf (other - own) < SAME_SURFACE * own)
        {
          sum += other;
          count++;
        }
    }
  if (sum > DW_MIN_DEPTH * count)
    scene->depth[index] = count / sum;
}

/* Adds the pixels that become solid to `holes`. */
static gboolean
count_votes (DwScene *scene, const Vote *votes, GArray *holes,
             gboolean *is_nan_left, GError **error)
{
  *is_nan_left = FALSE;
  for (size_t i = 0; i < dw_scene_size (scene); i++)
    if (isnan (scene->depth[i]) && votes[i].weight > 0.0f)
      {
        const float depth = votes[i].weight / votes[i].sum;

        scene->depth[i] = depth < DW_MAX_DEPTH ? depth : DW_SKY;
        if (depth < DW_MAX_DEPTH && !dw_array_append (holes, &i, error))
          return FALSE;
      }
    else
      *is_nan_left |= isnan (scene->depth[i]);
  return TRUE;
}

gboolean
dw_depth_inpaint (DwScene *scene, DwJob *job, GError **error)
{
  const size_t       size = dw_scene_size (scene);
  g_autofree Vote   *votes = dw_alloc (size, sizeof *votes, error);
  g_autoptr (GArray) holes = g_array_new (FALSE, FALSE, sizeof (size_t));
  Filling            by_rows = { scene, votes, TRUE },
          by_columns = { scene, votes, FALSE };
  gboolean is_nan_left = TRUE;

  if (!votes)
    return FALSE;
  memset (votes, 0, size * sizeof *votes);

  /* The second round reaches where an empty row crosses an empty column. */
  for (int round = 0; round < 2 && is_nan_left; round++)
    if (!dw_parallel_for (job, scene->height, DW_BAND_ROWS, vote_along_lines,
                          &by_rows, error) ||
        !dw_parallel_for (job, scene->width, DW_BAND_ROWS, vote_along_lines,
                          &by_columns, error) ||
        !count_votes (scene, votes, holes, &is_nan_left, error))
      return FALSE;
  dw_depth_empty_to_sky (scene);

  for (int round = 0; round < N_RELAXATIONS; round++)
    {
      for (guint i = 0; i < holes->len; i++)
        relax (
            scene, votes,
            g_array_index (holes, size_t, round % 2 ? holes->len - 1 - i : i));
      if (!dw_job_continues (job, error))
        return FALSE;
    }
  return TRUE;
}
