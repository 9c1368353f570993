/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Meyer's top-hat transform (Soille, "Morphological Image Analysis",
 * 2003, 4.5): an opening is the ground under light marks, and a closing that
 * under dark ones. Both are there in lettering, whose gaps are as thin as its
 * strokes; the true ground is the one that is more even. The structuring
 * element never reaches over a line, so a narrow face or a leaf has no marks.
 */
#include "config.h"

#include "effects/outline/marks/top-hat.h"

#include "core/memory.h"
#include "core/vector.h"
#include "effects/outline/marks/borders.h"
#include "effects/outline/marks/contrast.h"
#include "effects/outline/marks/filters.h"

#define RADIUS 3.6f /* pixels */
#define VOTERS 3    /* cells to each side that have a say */
#define CELLS_PER_BATCH 4

#define OTHER_GROUND 0.3f /* the contrast of a cell whose grain is not ours */
#define FINE_GRAIN 0.66f  /* makes the two measures of grain agree on noise */

#define ZOOMED_SCALE 1.7f /* larger pictures have pixels enough */

#define MAX_WIRE 4 /* pixels that a mark is carried over, from either side */

/* Tones lie between these. A dark mark is a light one in TOP − tone. */
#define BLOCKED 0
#define TOP G_MAXINT16

enum
{
  LIGHT,
  DARK,
};

typedef struct
{
  float vote;      /* for dark marks */
  float ground[2]; /* mean tones; NaN where there is none */
  int   steps[2];  /* the highest between two pixels */
  float lifts[2];  /* the mean fourth root of how far they are off the ground */
} Cell;

typedef struct
{
  DwTopHat       *hat;
  const DwCracks *cracks, *more;
  gint16         *tones;
  gint16         *grounds[2];
  Cell           *cells;
} Making;

static void
encode_rows (int start, int end, gpointer data)
{
  const Making  *making = data;
  const DwScene *scene = making->hat->scene;
  const DwColor *paint = dw_paint_of (scene);
  const size_t   last = dw_scene_index (scene, 0, end);
  gint16 *restrict tones = making->tones,
                   *restrict light = making->grounds[LIGHT],
                   *restrict dark = making->grounds[DARK];

  for (size_t i = dw_scene_index (scene, 0, start); i < last; i++)
    {
      tones[i] = (gint16) (1.0f + DW_TONE_WHITE *
                                      dw_tone (dw_color_luminance (paint[i])));
      light[i] = tones[i];
      dark[i] = (gint16) (TOP - tones[i]);
    }
}

/* An erosion spreads BLOCKED, and passes over a wire's TOP. */
static void
block_rows (int start, int end, gpointer data)
{
  const Making  *making = data;
  const DwScene *scene = making->hat->scene;
  const guint8  *is_wire = making->cracks->is_wire;
  const guint8  *a = making->cracks->map, *b = making->more->map;

  for (int y = start; y < end; y++)
    for (int x = 0; x < scene->width; x++)
      {
        const size_t i = dw_scene_index (scene, x, y);
        const size_t left = 2 * (i - (x > 0)),
                     up = 2 * (y > 0 ? i - scene->width : i) + 1;
        const guint bits = a[2 * i] | a[2 * i + 1] | a[left] | a[up] |
                           b[2 * i] | b[2 * i + 1] | b[left] | b[up];

        if (bits & (DW_CRACK_KIND | DW_CRACK_STEP) ||
            dw_is_sky (scene->depth[i]))
          making->grounds[LIGHT][i] = making->grounds[DARK][i] = BLOCKED;
        else if (is_wire && is_wire[i])
          making->grounds[LIGHT][i] = making->grounds[DARK][i] = TOP;
      }
}

static gboolean
has_ground (const Making *making, size_t pixel)
{
  return making->grounds[LIGHT][pixel] != BLOCKED &&
         !(making->cracks->is_wire && making->cracks->is_wire[pixel]);
}

static inline float
fourth_root (float value)
{
  return sqrtf (sqrtf (fabsf (value)));
}

/* The ground with less total variation wins. Where both are even, as under
 * small bricks, the one that covers more does. */
static Cell
measure_cell (const Making *making, int left, int top)
{
  const DwTopHat *hat = making->hat;
  const DwScene  *scene = hat->scene;
  const gint16   *light = making->grounds[LIGHT], *dark = making->grounds[DARK];
  int   variation = 0, cover = 0, count = 0, sums[2] = { 0 }, steps[2] = { 0 };
  float lifts[2] = { 0 };

  for (int y = top; y < MIN (top + hat->cell, scene->height); y++)
    for (int x = left; x < MIN (left + hat->cell, scene->width); x++)
      {
        const size_t i = dw_scene_index (scene, x, y);
        const size_t before[] = { i - (x > 0), y > 0 ? i - scene->width : i };

        if (!has_ground (making, i))
          continue;

        for (int axis = 0; axis < 2; axis++)
          if (has_ground (making, before[axis]))
            {
              const int in_light = ABS (light[i] - light[before[axis]]),
                        in_dark = ABS (dark[i] - dark[before[axis]]);

              variation += in_light - in_dark;
              steps[LIGHT] = MAX (steps[LIGHT], in_light);
              steps[DARK] = MAX (steps[DARK], in_dark);
            }
        cover += 2 * making->tones[i] - light[i] - (TOP - dark[i]);
        sums[LIGHT] += light[i];
        sums[DARK] += TOP - dark[i];
        lifts[LIGHT] += fourth_root ((float) (making->tones[i] - light[i]));
        lifts[DARK] += fourth_root ((float) (TOP - dark[i] - making->tones[i]));
        count++;
      }

  const float n = count > 0 ? (float) count : NAN;

  return (Cell){ (float) variation +
                     (float) cover / (float) (2 * hat->radius + 1),
                 { (float) sums[LIGHT] / n, (float) sums[DARK] / n },
                 { steps[LIGHT], steps[DARK] },
                 { lifts[LIGHT] / n, lifts[DARK] / n } };
}

static void
measure_cells (int start, int end, gpointer data)
{
  const Making   *making = data;
  const DwTopHat *hat = making->hat;

  for (int row = start; row < end; row++)
    for (int column = 0; column < hat->columns; column++)
      making->cells[(size_t) row * hat->columns + column] =
          measure_cell (making, column * hat->cell, row * hat->cell);
}

static const Cell *
cell_at (const Making *making, int column, int row)
{
  const DwTopHat *hat = making->hat;

  return &making->cells[(size_t) CLAMP (row, 0, hat->rows - 1) * hat->columns +
                        CLAMP (column, 0, hat->columns - 1)];
}

/* Coarse grain shows in the ground's mixed difference, which is 0 in even
 * shading; fine grain in that hardly a pixel lies on the ground. Power means of
 * order ¼ heed the few large values of true marks little. */
static float
measure_grain (const Making *making, int column, int row, int which)
{
  const DwTopHat *hat = making->hat;
  const float     middle = cell_at (making, column, row)->ground[which];
  float           twists = 0.0f, lifts = 0.0f;
  int             count = 0;

  for (int y = MAX (row - VOTERS, 0); y < MIN (row + VOTERS, hat->rows - 1);
       y++)
    for (int x = MAX (column - VOTERS, 0);
         x < MIN (column + VOTERS, hat->columns - 1); x++)
      {
        const float own = cell_at (making, x, y)->ground[which];
        const float level = own + DW_TONE_FLOOR * DW_TONE_WHITE;
        const float twist = own - cell_at (making, x + 1, y)->ground[which] -
                            cell_at (making, x, y + 1)->ground[which] +
                            cell_at (making, x + 1, y + 1)->ground[which];

        if (isnan (twist) || fabsf (own - middle) > OTHER_GROUND * level)
          continue;
        twists += fourth_root (twist);
        lifts += cell_at (making, x, y)->lifts[which];
        count++;
      }

  const float mean =
      dw_max (twists, FINE_GRAIN * lifts) / (float) MAX (count, 1);

  return dw_sat (mean * mean * mean * mean /
                 (middle + DW_TONE_FLOOR * DW_TONE_WHITE));
}

static void
judge_cells (int start, int end, gpointer data)
{
  const Making   *making = data;
  const DwTopHat *hat = making->hat;

  for (int row = start; row < end; row++)
    for (int column = 0; column < hat->columns; column++)
      {
        const size_t i = (size_t) row * hat->columns + column;
        float        vote = 0.0f;

        for (int dy = -VOTERS; dy <= VOTERS; dy++)
          for (int dx = -VOTERS; dx <= VOTERS; dx++)
            vote += cell_at (making, column + dx, row + dy)->vote *
                    (float) ((VOTERS + 1 - ABS (dx)) * (VOTERS + 1 - ABS (dy)));

        const int   which = vote > 0.0f ? DARK : LIGHT;
        const Cell *own = &making->cells[i];

        hat->grounds[i] = (DwGround){
          which == DARK, measure_grain (making, column, row, which),
          dw_sat ((float) own->steps[which] /
                  (own->ground[which] + DW_TONE_FLOOR * DW_TONE_WHITE))
        };
      }
}

static void
subtract_rows (int start, int end, gpointer data)
{
  const Making   *making = data;
  const DwTopHat *hat = making->hat;

  for (int y = start; y < end; y++)
    for (int left = 0; left < hat->scene->width; left += hat->cell)
      {
        const gboolean is_dark = dw_ground_at (hat, left, y)->has_dark_marks;
        const size_t   last = dw_scene_index (
              hat->scene, MIN (left + hat->cell, hat->scene->width), y);

        for (size_t i = dw_scene_index (hat->scene, left, y); i < last; i++)
          {
            const float tone = making->tones[i];
            const float ground =
                (float) (is_dark ? TOP - making->grounds[DARK][i]
                                 : making->grounds[LIGHT][i]);
            const float level = ground + DW_TONE_FLOOR * DW_TONE_WHITE;
            const float relief = 0.5f * DW_RELIEF_ONE *
                                 fabsf (tone * tone - ground * ground) /
                                 (level * level);

            hat->relief[i] =
                (gint16) (has_ground (making, i) ? dw_min (relief, TOP) : 0);
          }
      }
}

static int
relief_past_wire (const Making *making, int x, int y, int dx, int dy)
{
  const DwScene *scene = making->hat->scene;

  for (int i = 1; i <= MAX_WIRE; i++)
    if (!making->cracks
             ->is_wire[dw_scene_clamped_index (scene, x + i * dx, y + i * dy)])
      return dw_relief_at (making->hat, x + i * dx, y + i * dy);
  return 0;
}

/* A mark that is on both sides of a wire passes behind it. */
static void
bridge_rows (int start, int end, gpointer data)
{
  static const int ways[][2] = { { 1, 0 }, { 0, 1 }, { 1, 1 }, { 1, -1 } };
  const Making    *making = data;
  const DwScene   *scene = making->hat->scene;

  for (int y = start; y < end; y++)
    for (int x = 0; x < scene->width; x++)
      {
        const size_t i = dw_scene_index (scene, x, y);

        for (size_t j = 0;
             making->cracks->is_wire[i] && j < G_N_ELEMENTS (ways); j++)
          {
            const int dx = ways[j][0], dy = ways[j][1];
            const int ahead = relief_past_wire (making, x, y, dx, dy),
                      behind = relief_past_wire (making, x, y, -dx, -dy);

            making->hat->relief[i] =
                (gint16) MAX (making->hat->relief[i], MIN (ahead, behind));
          }
      }
}

DW_VECTORISED_RANGE (encode_rows)

static gboolean
run (Making *making, DwRangeFunc func, DwJob *job, GError **error)
{
  return dw_parallel_for (job, making->hat->scene->height, DW_BAND_ROWS, func,
                          making, error);
}

static gboolean
open_plane (const DwTopHat *hat, gint16 *plane, DwJob *job, GError **error)
{
  return dw_plane_filter (hat->size, plane, hat->relief, DW_FILTER_MIN,
                          hat->radius, job, error) &&
         dw_plane_filter (hat->size, hat->relief, plane, DW_FILTER_MAX,
                          hat->radius, job, error);
}

static gboolean
denoise (const DwTopHat *hat, gint16 *spare, DwJob *job, GError **error)
{
  memcpy (spare, hat->relief, dw_scene_size (hat->scene) * sizeof *spare);
  return dw_plane_filter (hat->size, spare, hat->relief, DW_FILTER_BINOMIAL, 2,
                          job, error);
}

static gboolean
zoom_in (DwTopHat *hat, DwJob *job, GError **error)
{
  g_autofree gint16 *relief = hat->relief;

  hat->relief = dw_plane_double (hat->size, relief, job, error);
  hat->zoom = 2;
  hat->size.width *= 2;
  hat->size.height *= 2;
  hat->radius *= 2;
  hat->cell *= 2;
  return hat->relief != NULL;
}

gboolean
dw_top_hat_make (DwTopHat *hat, const DwCracks *cracks, const DwCracks *more,
                 DwJob *job, GError **error)
{
  const DwScene *scene = cracks->scene;
  const size_t   size = dw_scene_size (scene);

  *hat = (DwTopHat){ scene,
                     { scene->width, scene->height },
                     1,
                     (int) (RADIUS * dw_marks_scale (scene) + 0.5f) };
  hat->cell = hat->radius + 1 + hat->radius / 6;
  hat->columns = (scene->width + hat->cell - 1) / hat->cell;
  hat->rows = (scene->height + hat->cell - 1) / hat->cell;

  const size_t       n_cells = (size_t) hat->columns * hat->rows;
  g_autofree gint16 *planes = dw_alloc (size, 3 * sizeof *planes, error);
  g_autofree Cell   *cells =
      planes ? dw_alloc (n_cells, sizeof *cells, error) : NULL;

  hat->relief = cells ? dw_plane_new (hat->size, error) : NULL;
  hat->grounds =
      hat->relief ? dw_alloc (n_cells, sizeof (DwGround), error) : NULL;
  if (!hat->grounds)
    return FALSE;

  Making making = {
    hat, cracks, more, planes, { planes + size, planes + 2 * size }, cells
  };

  return run (&making, encode_rows_fast, job, error) &&
         run (&making, block_rows, job, error) &&
         open_plane (hat, making.grounds[LIGHT], job, error) &&
         open_plane (hat, making.grounds[DARK], job, error) &&
         dw_parallel_for (job, hat->rows, CELLS_PER_BATCH, measure_cells,
                          &making, error) &&
         dw_parallel_for (job, hat->rows, CELLS_PER_BATCH, judge_cells, &making,
                          error) &&
         run (&making, subtract_rows, job, error) &&
         (!cracks->is_wire || run (&making, bridge_rows, job, error)) &&
         (dw_marks_scale (scene) > ZOOMED_SCALE
              ? denoise (hat, planes, job, error)
              : zoom_in (hat, job, error));
}

void
dw_top_hat_clear (DwTopHat *hat)
{
  g_clear_pointer (&hat->relief, g_free);
  g_clear_pointer (&hat->grounds, g_free);
}
