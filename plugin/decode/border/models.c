/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "decode/border/models.h"

#include <string.h>

#include "core/memory.h"
#include "core/vector.h"

/* A level's weight beside that of the next finer one. */
#define COARSER 0.1f

#define MOST_LEVELS 18
#define N_MOMENTS 10 /* the weight, the sums, and the sums of products */

typedef struct
{
  float values[DW_N_SIDES * N_MOMENTS];
} Cell;

/* Only the cells near the band are ever touched. */
typedef struct
{
  int     width, height;
  guint8 *is_used;
  Cell   *sums, *blurred;
} Level;

struct DwColorModels
{
  const DwMattingBand *band;
  int                  side, n_levels;
  int                  current; /* the level that a loop works on */
  Level                levels[MOST_LEVELS];
};

static inline size_t
index_in (const Level *level, int x, int y)
{
  return (size_t) CLAMP (y, 0, level->height - 1) * level->width +
         CLAMP (x, 0, level->width - 1);
}

static inline void
add_cell (Cell *restrict sum, const Cell *restrict cell, float weight)
{
  for (size_t i = 0; i < G_N_ELEMENTS (sum->values); i++)
    sum->values[i] += weight * cell->values[i];
}

/* Adds the level as it is, by bilinear interpolation, at a pixel of which each
 * cell has `side`. */
static inline void
add_between (Cell *sum, const Level *level, int x, int y, int side,
             float weight)
{
  const float across = dw_max (((float) x + 0.5f) / (float) side - 0.5f, 0.0f);
  const float down = dw_max (((float) y + 0.5f) / (float) side - 0.5f, 0.0f);
  const int   left = (int) across, top = (int) down;
  const float right = across - (float) left, low = down - (float) top;

  for (int i = 0; i < 4; i++)
    add_cell (sum, level->blurred + index_in (level, left + i % 2, top + i / 2),
              weight * (i % 2 ? right : 1.0f - right) *
                  (i / 2 ? low : 1.0f - low));
}

static void
use_around (Level *level, int x, int y)
{
  for (int i = 0; i < 9; i++)
    level->is_used[index_in (level, x + i % 3 - 1, y + i / 3 - 1)] = TRUE;
}

static gboolean
add_level (DwColorModels *models, int width, int height, GError **error)
{
  Level       *level = models->levels + models->n_levels++;
  const size_t count = (size_t) width * height;

  *level = (Level){ width, height, dw_alloc_zeros (count, 1, error) };
  if (level->is_used)
    level->sums = dw_alloc_zeros (2 * count, sizeof (Cell), error);
  if (level->sums)
    level->blurred = level->sums + count;
  return level->sums != NULL;
}

DwColorModels *
dw_color_models_new (const DwMattingBand *band, int side, GError **error)
{
  g_autoptr (DwColorModels) models = g_new0 (DwColorModels, 1);
  Level                    *level = models->levels;

  models->band = band;
  models->side = side;
  if (!add_level (models, (band->width + side - 1) / side,
                  (band->height + side - 1) / side, error))
    return NULL;
  for (int y = 0; y < band->height; y += side)
    for (int row = y; row < MIN (y + side, band->height); row++)
      {
        int next = 0; /* the first pixel of a cell that is not yet marked */

        for (size_t i = band->rows[row]; i < band->rows[row + 1]; i++)
          if (band->pixels[i].x >= next)
            {
              use_around (level, band->pixels[i].x / side, y / side);
              next = (band->pixels[i].x / side + 1) * side;
            }
      }

  for (; level->width > 1 || level->height > 1; level++)
    {
      if (!add_level (models, (level->width + 1) / 2, (level->height + 1) / 2,
                      error))
        return NULL;
      for (int y = 0; y < level->height; y++)
        for (int x = 0; x < level->width; x++)
          if (level->is_used[index_in (level, x, y)])
            use_around (level + 1, x / 2, y / 2);
    }
  return g_steal_pointer (&models);
}

void
dw_color_models_free (DwColorModels *models)
{
  for (int i = 0; i < models->n_levels; i++)
    {
      g_free (models->levels[i].is_used);
      g_free (models->levels[i].sums);
    }
  g_free (models);
}

static inline void
add_color (float *moments, DwVec3 c, float weight)
{
  const float terms[N_MOMENTS] = { 1.0f,      c.x,       c.y,       c.z,
                                   c.x * c.x, c.x * c.y, c.x * c.z, c.y * c.y,
                                   c.y * c.z, c.z * c.z };

  for (int i = 0; i < N_MOMENTS; i++)
    moments[i] += weight * terms[i];
}

static void
sum_pixels (const DwColorModels *models, int y)
{
  const DwMattingBand *band = models->band;
  const int            side = models->side;
  Cell *cells = models->levels->sums + index_in (models->levels, 0, y);

  for (const DwBandPixel *pixel = dw_matting_row (band, y * side);
       pixel < dw_matting_row (band, MIN ((y + 1) * side, band->height));
       pixel++)
    for (int i = 0; i < DW_N_SIDES; i++)
      if (pixel->weights[i] > 0.0f)
        add_color (cells[pixel->x / side].values + i * N_MOMENTS,
                   pixel->sides[i], pixel->weights[i]);
}

static void
pull_rows (int start, int end, gpointer data)
{
  const DwColorModels *models = data;
  const Level         *level = models->levels + models->current;

  for (int y = start; y < end; y++)
    {
      for (int x = 0; x < level->width; x++)
        if (level->is_used[index_in (level, x, y)])
          {
            Cell sum = { { 0 } };

            for (int i = 0; i < 4 && models->current > 0; i++)
              add_cell (&sum,
                        level[-1].sums +
                            index_in (level - 1, 2 * x + i % 2, 2 * y + i / 2),
                        0.25f);
            level->sums[index_in (level, x, y)] = sum;
          }
      if (models->current == 0)
        sum_pixels (models, y);
    }
}

DW_VECTORISED_RANGE (pull_rows)

/* Turns one side's moments into the fields of a DwGaussian, after the first. */
static inline void
centre (float *moments)
{
  static const int pairs[][2] = { { 1, 1 }, { 1, 2 }, { 1, 3 },
                                  { 2, 2 }, { 2, 3 }, { 3, 3 } };
  const float      share = 1.0f / dw_max (moments[0], 1e-30f);

  for (int i = 1; i < N_MOMENTS; i++)
    moments[i] *= share;
  for (size_t i = 0; i < G_N_ELEMENTS (pairs); i++)
    moments[4 + i] -= moments[pairs[i][0]] * moments[pairs[i][1]];
}

static inline void
add_blurred (Cell *sum, const Level *level, int x, int y)
{
  for (int dy = -1; dy <= 1; dy++)
    for (int dx = -1; dx <= 1; dx++)
      add_cell (sum, level->sums + index_in (level, x + dx, y + dy),
                (dx ? 0.25f : 0.5f) * (dy ? 0.25f : 0.5f));
}

static void
push_rows (int start, int end, gpointer data)
{
  const DwColorModels *models = data;
  const Level         *level = models->levels + models->current;

  for (int y = start; y < end; y++)
    for (int x = 0; x < level->width; x++)
      {
        Cell sum = { { 0 } };

        if (!level->is_used[index_in (level, x, y)])
          continue;
        add_blurred (&sum, level, x, y);
        if (models->current + 1 < models->n_levels)
          add_between (&sum, level + 1, x, y, 2, COARSER);
        for (int i = 0; i < DW_N_SIDES && models->current == 0; i++)
          centre (sum.values + i * N_MOMENTS);
        level->blurred[index_in (level, x, y)] = sum;
      }
}

DW_VECTORISED_RANGE (push_rows)

gboolean
dw_color_models_fit (DwColorModels *models, DwJob *job, GError **error)
{
  for (int i = 0; i < 2 * models->n_levels; i++)
    {
      const gboolean pulls = i < models->n_levels;

      models->current = pulls ? i : 2 * models->n_levels - 1 - i;
      if (!dw_parallel_for (
              job, models->levels[models->current].height, DW_BAND_ROWS,
              pulls ? pull_rows_fast : push_rows_fast, models, error))
        return FALSE;
    }
  return TRUE;
}

static void
interpolate (const DwColorModels *models, int x, int y, DwGaussian *sides)
{
  Cell sum = { { 0 } };

  add_between (&sum, models->levels, x, y, models->side, 1.0f);
  for (int i = 0; i < DW_N_SIDES; i++)
    memcpy (sides + i, sum.values + i * N_MOMENTS + 1, sizeof *sides);
}

DW_VECTORISED (, dw_color_models_at, interpolate,
               (const DwColorModels *models, int x, int y,
                DwGaussian sides[DW_N_SIDES]),
               (models, x, y, sides))
