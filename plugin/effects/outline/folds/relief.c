/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Suggestive contours are valleys of n·v (DeCarlo et al., 2003). Seen head on,
 * a fold has one on each flank; a light a little off the camera favours one of
 * them (Lee et al., "Line drawings via abstracted shading", 2007). */
#include "config.h"

#include "effects/outline/folds/relief.h"

#include "core/memory.h"
#include "core/vector.h"

#define NOMINAL_HEIGHT 720.0f /* cells */
#define LEAST_UNIT 0.6f

#define LIGHT_OFFSET ((DwVec3){ -0.2f, 0.2f, 0.0f })

#define DEEP_STEP 30.0f /* units */

/* Standard deviations in units, and the wide blur's share of `broad`. */
#define FINE_BLUR 1.2f
#define WIDE_BLUR 3.2f
#define WIDE_SHARE 0.75f

/* The share of a difference that flows in one step of diffusion. */
#define FLOW 0.2f

typedef struct
{
  DwRelief      *relief;
  const guint32 *edges;
  const float   *from;
  float         *to;
} Measuring;

DwRelief
dw_relief_new (const DwCracks *cracks)
{
  const DwScene *scene = cracks->scene;
  const float    zoom = dw_scene_frame_height (scene) / NOMINAL_HEIGHT;
  const int      pace = (int) dw_clamp (zoom + 0.25f, 1.0f, G_MAXINT16);

  return (DwRelief){ cracks, pace, (scene->width + pace - 1) / pace,
                     (scene->height + pace - 1) / pace,
                     dw_clamp (zoom / (float) pace, LEAST_UNIT, 2.0f) };
}

void
dw_relief_clear (DwRelief *relief)
{
  g_clear_pointer (&relief->walls, g_free);
  g_clear_pointer (&relief->tilt, g_free);
  g_clear_pointer (&relief->broad, g_free);
}

gboolean
dw_relief_is_deep (const DwRelief *relief, float a, float b)
{
  return fabsf (a - b) >
         DEEP_STEP * relief->unit * (float) relief->pace *
             dw_scene_footprint (relief->cracks->scene, dw_min (a, b));
}

static gboolean
has_wall (const DwRelief *relief, DwCrack first, gboolean is_by_edge)
{
  const DwScene *scene = relief->cracks->scene;

  if (!dw_crack_exists (scene, dw_crack_along (first, relief->pace - 1)))
    return TRUE;

  for (int i = 0; i < relief->pace; i++)
    {
      const DwCrack crack = dw_crack_along (first, i);
      const guint   bits = dw_crack_bits (relief->cracks, crack);
      const guint   kind = bits & DW_CRACK_KIND;

      if (!(bits & DW_CRACK_STEP) &&
          (kind == DW_LINE_NONE || kind == DW_LINE_MATERIAL))
        continue;

      if (is_by_edge ||
          dw_relief_is_deep (relief, dw_crack_depth (scene, crack, 0),
                             dw_crack_depth (scene, crack, 1)))
        return TRUE;
    }
  return FALSE;
}

static void
sample_rows (int start, int end, gpointer data)
{
  const Measuring *measuring = data;
  const DwRelief  *relief = measuring->relief;
  const DwScene   *scene = relief->cracks->scene;

  for (int row = start; row < end; row++)
    for (int column = 0; column < relief->width; column++)
      {
        const int      x = column * relief->pace, y = row * relief->pace;
        const size_t   cell = (size_t) row * relief->width + column;
        const size_t   pixel = dw_scene_index (scene, x, y);
        const gboolean is_by_edge = measuring->edges[cell] != 0;
        const DwVec3   light = dw_vec3_normalize (dw_vec3_add (
              dw_scene_to_camera (scene, (float) x, (float) y), LIGHT_OFFSET));

        measuring->to[cell] =
            dw_is_sky (scene->depth[pixel])
                ? 0.0f
                : dw_acos (dw_vec3_dot (scene->normal[pixel], light));
        relief->walls[cell] =
            DW_WALL_RIGHT *
                has_wall (relief, (DwCrack){ x, y, 0 }, is_by_edge) |
            DW_WALL_BELOW * has_wall (relief, (DwCrack){ x, y, 1 }, is_by_edge);
      }
}

/* A pixel beside a wall has an anti-aliased normal, mixed with that beyond. */
static void
trim_rows (int start, int end, gpointer data)
{
  const Measuring *measuring = data;
  const guint8    *walls = measuring->relief->walls;
  const int        width = measuring->relief->width;

  for (int y = start; y < end; y++)
    for (int x = 0; x < width; x++)
      {
        const ptrdiff_t cell = (ptrdiff_t) y * width + x;
        const int       right = (x == 0 || walls[cell - 1] & DW_WALL_RIGHT) -
                          ((walls[cell] & DW_WALL_RIGHT) != 0);
        const ptrdiff_t beside = cell + right;
        const ptrdiff_t down =
            (y == 0 || walls[beside - width] & DW_WALL_BELOW) -
            ((walls[beside] & DW_WALL_BELOW) != 0);

        measuring->to[cell] = measuring->from[beside + down * width];
      }
}

static void
diffuse_rows (int start, int end, gpointer data)
{
  const Measuring *measuring = data;
  const int        width = measuring->relief->width;

  for (int y = start; y < end; y++)
    {
      const ptrdiff_t up = y > 0 ? -width : 0;
      const ptrdiff_t down = y + 1 < measuring->relief->height ? width : 0;
      const guint8 *restrict walls =
          measuring->relief->walls + (size_t) y * width;
      const float *restrict from = measuring->from + (size_t) y * width;
      float *restrict to = measuring->to + (size_t) y * width;

      for (int x = 0; x < width; x++)
        to[x] = from[x] + FLOW * (dw_select (!(walls[x + up] & DW_WALL_BELOW),
                                             from[x + up] - from[x], 0.0f) +
                                  dw_select (!(walls[x] & DW_WALL_BELOW),
                                             from[x + down] - from[x], 0.0f));
      for (int x = 0; x < width - 1; x++)
        to[x] += dw_select (!(walls[x] & DW_WALL_RIGHT),
                            FLOW * (from[x + 1] - from[x]), 0.0f);
      for (int x = 1; x < width; x++)
        to[x] += dw_select (!(walls[x - 1] & DW_WALL_RIGHT),
                            FLOW * (from[x - 1] - from[x]), 0.0f);
    }
}

DW_VECTORISED_RANGE (diffuse_rows)

/* A Gaussian blur that stops at walls, by diffusion to `spare` and back. */
static gboolean
blur (DwRelief *relief, float *plane, float *spare, float deviation, DwJob *job,
      GError **error)
{
  const float cells = deviation * relief->unit;
  const int   n_steps = 2 * (int) ceilf (cells * cells / (4.0f * FLOW));

  for (int i = 0; i < n_steps; i++)
    if (!dw_parallel_for (job, relief->height, DW_BAND_ROWS, diffuse_rows_fast,
                          &(Measuring){ relief, NULL, i % 2 ? spare : plane,
                                        i % 2 ? plane : spare },
                          error))
      return FALSE;
  return TRUE;
}

gboolean
dw_relief_measure (DwRelief *relief, const guint32 *edges, DwJob *job,
                   GError **error)
{
  const size_t      size = dw_relief_size (relief);
  g_autofree float *spare = dw_alloc (size, sizeof *spare, error);

  if (!spare || !(relief->walls = dw_alloc (size, 1, error)) ||
      !(relief->tilt = dw_alloc (size, sizeof (float), error)) ||
      !dw_parallel_for (job, relief->height, DW_BAND_ROWS, sample_rows,
                        &(Measuring){ relief, edges, NULL, spare }, error) ||
      !dw_parallel_for (job, relief->height, DW_BAND_ROWS, trim_rows,
                        &(Measuring){ relief, NULL, spare, relief->tilt },
                        error) ||
      !blur (relief, relief->tilt, spare, FINE_BLUR, job, error) ||
      !(relief->broad =
            dw_alloc_copy (relief->tilt, size, sizeof (float), error)) ||
      !blur (relief, relief->broad, spare, WIDE_BLUR, job, error))
    return FALSE;

  for (size_t i = 0; i < size; i++)
    relief->broad[i] = dw_mix (relief->tilt[i], relief->broad[i], WIDE_SHARE);
  return TRUE;
}

gboolean
dw_relief_ends (const DwRelief *relief, DwPoint from, DwPoint to)
{
  const size_t first = dw_relief_cell (relief, from);
  const size_t corner = dw_relief_cell (relief, (DwPoint){ to.x, from.y });
  const size_t last = dw_relief_cell (relief, to);

  return dw_relief_is_outside (relief, to) ||
         (first != corner &&
          relief->walls[MIN (first, corner)] & DW_WALL_RIGHT) ||
         (corner != last && relief->walls[MIN (corner, last)] & DW_WALL_BELOW);
}
