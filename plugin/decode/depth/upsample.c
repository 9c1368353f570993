/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Enlarges a photo's map. Its surfaces become a cubic B-spline of 1/z, which
 * has no facets. Only in the cells beside a step do the spline's taps vote for
 * a surface, whose value is then found by mean shift: a local mode filter (van
 * de Weijer and van den Boomgaard, "Local Mode Filtering", 2001). The votes
 * vary smoothly, so a step becomes a curve with nothing between its sides. */
#include "config.h"

#include "decode/depth/upsample.h"

#include "core/memory.h"
#include "core/vector.h"
#include "decode/depth/reading.h"
#include "decode/enlarge.h"

#define TAPS 4
#define PAD 2 /* samples round the map, so that every tap has one */

/* Samples belong to one surface within this share of their 1/z, or this many
 * quantisation steps, and what their slope climbs across the taps. At twice
 * that they are apart. */
#define SAME_SURFACE 0.02f
#define SAME_CODES 2.0f

#define SHIFTS 2
#define BAND_CELLS 16 /* rows of them */

/* A new row or column. */
typedef struct
{
  DwQuad weights;
  int    cell; /* its first tap, in the padded map */
} Spline;

typedef struct
{
  const DwScene *scene;
  const float   *certainty;
  DwPass        *to;
  int            width, height; /* of the padded map */
  float         *nearness, *tolerance, *votes;
  float          least, most; /* nearness of the solid samples */
  Spline        *columns, *rows;
} Upsampling;

/* The taps of one cell, a row to a quad. */
typedef struct
{
  DwQuad nearness[TAPS], per_tolerance[TAPS];
  float  candidates[4];  /* the inner taps */
  DwQuad votes[4][TAPS]; /* for each of those */
} Cell;

static void
fit_splines (Spline *splines, int count, DwAxis axis, int own_count)
{
  for (int i = 0; i < count; i++)
    {
      const double place =
          CLAMP (dw_axis_place (axis, i + 0.5), 0.0, own_count) - 0.5;
      const float t = (float) (place - floor (place)), u = 1.0f - t;

      splines[i].cell = (int) floor (place) - 1 + PAD;
      splines[i].weights = (DwQuad){ u * u * u, 4 + t * t * (3 * t - 6),
                                     4 + u * u * (3 * u - 6), t * t * t } /
                           6.0f;
    }
}

/* The sky lies far below every surface, so that it blends with none. */
static inline float
sample_at (const Upsampling *work, int x, int y)
{
  const float z =
      work->scene->depth[dw_scene_clamped_index (work->scene, x, y)];

  return dw_is_sky (z) ? -work->most : 1.0f / z;
}

/* Slopes are carried on into the padding, so a plane stays one to its rim. */
static void
pad_rows (int start, int end, gpointer data)
{
  const Upsampling *work = data;
  const DwScene    *scene = work->scene;

  for (int row = start; row < end; row++)
    for (int column = 0; column < work->width; column++)
      {
        const int   x = CLAMP (column - PAD, 0, scene->width - 1);
        const int   y = CLAMP (row - PAD, 0, scene->height - 1);
        const int   inner_x = MAX (MIN (x, scene->width - 2), 1);
        const int   inner_y = MAX (MIN (y, scene->height - 2), 1);
        const float own = sample_at (work, x, y);
        const float in_row = sample_at (work, inner_x, y);
        const float in_column = sample_at (work, x, inner_y);
        const float right =
            dw_minmod (in_row - sample_at (work, inner_x - 1, y),
                       sample_at (work, inner_x + 1, y) - in_row);
        const float down =
            dw_minmod (in_column - sample_at (work, x, inner_y - 1),
                       sample_at (work, x, inner_y + 1) - in_column);
        const DwDepthStep step = scene->depth_step;
        const float       code = step.c + own * (step.b + own * step.a);
        const float       slack =
            dw_max (SAME_SURFACE * fabsf (own), SAME_CODES * code);
        const float  slope = fabsf (right) + fabsf (down);
        const size_t at = (size_t) row * work->width + column;

        work->nearness[at] =
            own > 0.0f ? dw_max (own + right * (float) (column - PAD - x) +
                                     down * (float) (row - PAD - y),
                                 work->least)
                       : own;
        work->tolerance[at] =
            dw_min (slack + (TAPS - 1) * slope, 0.5f * work->most);

        /* A sample on a step's flank, which mixes its sides, has little say. */
        work->votes[at] =
            slack / (slack + (TAPS - 1) * slope) *
            (work->certainty ? work->certainty[dw_scene_index (scene, x, y)]
                             : 1.0f);
      }
}

static inline float
sum (DwQuad quad)
{
  return (quad[0] + quad[2]) + (quad[1] + quad[3]);
}

static inline DwQuad
load (const float *four)
{
  DwQuad quad;

  memcpy (&quad, four, sizeof quad);
  return quad;
}

/* From 1 for the taps of a row that lie on a surface, to 0. */
static inline DwQuad
affinity (const Cell *cell, int row, float nearness)
{
  const DwQuad gap =
      (cell->nearness[row] - nearness) * cell->per_tolerance[row];
  DwQuad shares;

  for (int i = 0; i < TAPS; i++)
    shares[i] = dw_sat (2.0f - fabsf (gap[i]));
  return shares;
}

static inline float
depth_of (float nearness, float least)
{
  return dw_select (nearness > 0.0f, 1.0f / dw_max (nearness, least), DW_SKY);
}

/* FALSE if all of its taps lie on one surface. */
static inline gboolean
load_cell (const Upsampling *work, int column, int row, Cell *cell)
{
  const size_t first = (size_t) row * work->width + column;
  float        low = INFINITY, high = -INFINITY, tolerance = INFINITY;

  for (size_t j = 0; j < TAPS; j++)
    for (size_t i = 0; i < TAPS; i++)
      {
        const size_t at = first + j * work->width + i;

        low = dw_min (low, work->nearness[at]);
        high = dw_max (high, work->nearness[at]);
        tolerance = dw_min (tolerance, work->tolerance[at]);
      }
  if (high - low <= tolerance)
    return FALSE;

  for (int j = 0; j < TAPS; j++)
    {
      const size_t at = first + (size_t) j * work->width;

      cell->nearness[j] = load (work->nearness + at);
      cell->per_tolerance[j] = 1.0f / load (work->tolerance + at);
    }
  for (int n = 0; n < 4; n++)
    {
      cell->candidates[n] = cell->nearness[1 + n / 2][1 + n % 2];
      for (int j = 0; j < TAPS; j++)
        cell->votes[n][j] =
            affinity (cell, j, cell->candidates[n]) *
            load (work->votes + first + (size_t) j * work->width);
    }
  return TRUE;
}

static inline float
find_mode (const Cell *cell, DwQuad across, DwQuad down)
{
  float mode = cell->candidates[0], most = 0.0f;

  for (int n = 0; n < 4; n++)
    {
      const DwQuad *votes = cell->votes[n];
      const float   score =
          sum (across * (votes[0] * down[0] + votes[1] * down[1] +
                         votes[2] * down[2] + votes[3] * down[3]));

      mode = score > most ? cell->candidates[n] : mode;
      most = dw_max (most, score);
    }
  for (int n = 0; n < SHIFTS; n++)
    {
      DwQuad weights = { 0 }, offsets = { 0 };

      for (int j = 0; j < TAPS; j++)
        {
          const DwQuad weight = affinity (cell, j, mode) * down[j];

          weights += weight;
          offsets += weight * (cell->nearness[j] - mode);
        }
      mode += sum (offsets * across) / dw_max (sum (weights * across), FLT_MIN);
    }
  return mode;
}

/* Redoes the steps in the new rows from `top` to `bottom`, which share cells.
 */
static inline void
draw_steps (const Upsampling *work, int top, int bottom)
{
  const Spline *columns = work->columns;
  const int     width = work->to->width;
  Cell          cell;

  for (int left = 0, right = 0; left < width; left = right)
    {
      while (right < width && columns[right].cell == columns[left].cell)
        right++;
      if (!load_cell (work, columns[left].cell, work->rows[top].cell, &cell))
        continue;
      for (int y = top; y < bottom; y++)
        for (int x = left; x < right; x++)
          work->to->pixels[(size_t) y * width + x] = depth_of (
              find_mode (&cell, columns[x].weights, work->rows[y].weights),
              work->least);
    }
}

static inline void
widen_row (const Upsampling *work, int row, float *restrict wide)
{
  const float *nearness = work->nearness + (size_t) row * work->width;

  for (int x = 0; x < work->to->width; x++)
    wide[x] = sum (work->columns[x].weights *
                   load (nearness + work->columns[x].cell));
}

static inline void
blend_rows (const Upsampling *work, const float *ring, int y)
{
  const size_t width = work->to->width, cell = work->rows[y].cell;
  const DwQuad down = work->rows[y].weights;
  const float  least = work->least;
  const float *taps[TAPS];
  float *restrict depth = work->to->pixels + y * width;

  for (size_t j = 0; j < TAPS; j++)
    taps[j] = ring + (cell + j) % TAPS * width;
  for (size_t x = 0; x < width; x++)
    depth[x] = depth_of (taps[0][x] * down[0] + taps[1][x] * down[1] +
                             taps[2][x] * down[2] + taps[3][x] * down[3],
                         least);
}

/* `start` and `end` count rows of cells. */
static void
draw_cells (int start, int end, gpointer data)
{
  const Upsampling *work = data;
  const size_t      width = work->to->width;
  const int         height = work->to->height;
  g_autofree float *ring = g_new (float, TAPS *width);
  int               y = 0;

  while (y < height && work->rows[y].cell < start)
    y++;
  for (int row = start; row < end + TAPS - 1; row++)
    {
      const int top = y;

      widen_row (work, row, ring + row % TAPS * width);
      for (; y < height && work->rows[y].cell == row - (TAPS - 1); y++)
        blend_rows (work, ring, y);
      if (y > top)
        draw_steps (work, top, y);
    }
}

DW_VECTORISED_RANGE (draw_cells)

static void
measure_nearness (Upsampling *work)
{
  float nearest = DW_MAX_DEPTH, farthest = DW_MIN_DEPTH;

  for (size_t i = 0; i < dw_scene_size (work->scene); i++)
    {
      const float z = work->scene->depth[i];

      nearest = dw_min (nearest, z);
      farthest = dw_max (farthest, dw_is_sky (z) ? 0.0f : z);
    }
  work->least = 1.0f / farthest;
  work->most = 1.0f / nearest;
}

gboolean
dw_depth_upsample (const DwScene *scene, const float *certainty, DwPass *to,
                   DwJob *job, GError **error)
{
  Upsampling         work = { scene, certainty, to, scene->width + 2 * PAD,
                              scene->height + 2 * PAD };
  const size_t       size = (size_t) work.width * work.height;
  g_autofree float  *planes = dw_alloc (size, 3 * sizeof *planes, error);
  g_autofree Spline *splines =
      planes
          ? dw_alloc ((size_t) to->width + to->height, sizeof *splines, error)
          : NULL;
  const DwBox own = dw_scene_frame (scene), frame = dw_pass_frame (to);

  if (!splines)
    return FALSE;

  work.nearness = planes;
  work.tolerance = planes + size;
  work.votes = planes + 2 * size;
  work.columns = splines;
  work.rows = splines + to->width;
  fit_splines (work.columns, to->width, dw_axis_across (frame, own),
               scene->width);
  fit_splines (work.rows, to->height, dw_axis_down (frame, own), scene->height);
  measure_nearness (&work);
  return dw_parallel_for (job, work.height, DW_BAND_ROWS, pad_rows, &work,
                          error) &&
         dw_parallel_for (job, work.height - (TAPS - 1), BAND_CELLS,
                          draw_cells_fast, &work, error);
}
