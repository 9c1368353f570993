#include "config.h"

#include "effects/defocus/sorter.h"

#include <string.h>

#include "core/error.h"
#include "core/vector.h"
#include "effects/defocus/highlights.h"

#define BRIGHTEST 1e9f /* so that sums stay finite */
#define MAX_POINTS (2 * DW_BLOCK * DW_BLOCK)

/* Lamps are slow, and in a crowd of them no single shadow shows. */
#define MAX_LAMPS 160

typedef struct
{
  DwLight light;
  float   clear;
  float   radius; /* times the cover, until the point is finished */
} Cell;

/* Points at level 0 go straight into stretches. Others are first summed in
 * their layer's cells. */
struct DwSorter
{
  const DwBlur *blur;
  int           left, top;

  DwLight   lights[MAX_POINTS];
  float     clears[MAX_POINTS];
  int       n_points;
  DwStretch stretches[MAX_POINTS];
  guint8    layers[MAX_POINTS]; /* of each stretch */
  int       n_stretches;

  gboolean has_cells[DW_N_LAYERS];
  Cell     cells[DW_N_LAYERS][DW_BLOCK * DW_BLOCK / 4];

  DwLamp lamps[MAX_LAMPS]; /* places and radii are sums, by brightness */
  int    n_lamps;
};

DwSorter *
dw_sorter_new (const DwBlur *blur)
{
  DwSorter *sorter = g_new (DwSorter, 1);

  sorter->blur = blur;
  return sorter;
}

void
dw_sorter_start (DwSorter *sorter, int left, int top)
{
  sorter->left = left;
  sorter->top = top;
  sorter->n_points = sorter->n_stretches = sorter->n_lamps = 0;
  memset (sorter->has_cells, 0, sizeof sorter->has_cells);
}

static inline DwColor
limit_color (DwColor color)
{
  return (DwColor){ dw_clamp (color.r, -BRIGHTEST, BRIGHTEST),
                    dw_clamp (color.g, -BRIGHTEST, BRIGHTEST),
                    dw_clamp (color.b, -BRIGHTEST, BRIGHTEST),
                    dw_sat (color.a) };
}

/* Takes the `count` points that follow the sorter's last one. */
static inline void
take_points (DwSorter *sorter, int layer, int x, int y, int stamp, int count)
{
  const int  n = sorter->n_stretches;
  DwStretch *last = sorter->stretches + MAX (n - 1, 0);

  if (n > 0 && sorter->layers[n - 1] == layer && last->stamp == stamp &&
      last->y == y && last->x + last->count == x)
    last->count += count;
  else
    {
      sorter->layers[n] = layer;
      sorter->stretches[n] =
          (DwStretch){ sorter->n_points, stamp, x, y, count };
      sorter->n_stretches++;
    }
  sorter->n_points += count;
}

/* The cells that hold the block's row of pixels `y`. */
static inline Cell *
row_of_cells (DwSorter *sorter, int layer, int level, int y)
{
  const int side = DW_BLOCK >> level;

  if (!sorter->has_cells[layer])
    memset (sorter->cells[layer], 0, sizeof (Cell) * side * side);
  sorter->has_cells[layer] = TRUE;
  return sorter->cells[layer] + (y >> level) * side;
}

static inline DwLight
light_of (DwColor color)
{
  return (DwLight){ color.r * color.a, color.g * color.a, color.b * color.a,
                    1 };
}

void
dw_sorter_add (DwSorter *sorter, int x, int y, DwSurface surface, float cover)
{
  const DwBlur *blur = sorter->blur;
  const int     layer = dw_layer_of (&blur->layers, surface.radius);
  const int     level = blur->layers.layer[layer].level;
  const DwColor color = limit_color (surface.color);
  const DwLight light = light_of (color) * cover;
  const float   clear = (1.0f - color.a) * cover;

  x -= sorter->left;
  y -= sorter->top;
  if (level == 0)
    {
      sorter->lights[sorter->n_points] = light;
      sorter->clears[sorter->n_points] = clear;
      take_points (sorter, layer, x, y,
                   dw_iris_stamp_index (&blur->iris, surface.radius), 1);
      return;
    }

  Cell *cell = row_of_cells (sorter, layer, level, y) + (x >> level);

  cell->light += light;
  cell->clear += clear;
  cell->radius += surface.radius * cover;
}

static inline void
premultiply (const DwColor *colors, int count, float *restrict lights,
             float *restrict clears)
{
  for (int i = 0; i < count; i++, lights += 4)
    {
      const DwColor color = limit_color (colors[i]);

      lights[0] = color.r * color.a;
      lights[1] = color.g * color.a;
      lights[2] = color.b * color.a;
      lights[3] = 1.0f;
      clears[i] = 1.0f - color.a;
    }
}

static inline int
count_equal (const int *numbers, int limit)
{
  int count = 1;

  while (count < limit && numbers[count] == numbers[0])
    count++;
  return count;
}

static void
add_row (DwSorter *sorter, int x, int y, const DwColor *colors,
         const float *radii, int count)
{
  const DwBlur *blur = sorter->blur;
  int           stamps[DW_BLOCK], halves[DW_BLOCK];

  x -= sorter->left;
  y -= sorter->top;
  for (int i = 0; i < count; i++)
    {
      stamps[i] = dw_iris_stamp_index (&blur->iris, radii[i]);
      halves[i] = (int) (2.0f * radii[i]);
    }

  for (int i = 0, n; i < count; i += n)
    {
      const int layer = dw_layer_of (&blur->layers, radii[i]);
      const int level = blur->layers.layer[layer].level;
      DwLight  *lights = sorter->lights + sorter->n_points;
      float    *clears = sorter->clears + sorter->n_points;

      n = count_equal ((level ? halves : stamps) + i, count - i);
      premultiply (colors + i, n, (float *) lights, clears);
      if (level == 0)
        {
          take_points (sorter, layer, x + i, y, stamps[i], n);
          continue;
        }

      Cell *cells = row_of_cells (sorter, layer, level, y);

      for (int k = 0; k < n; k++)
        {
          Cell *cell = cells + ((x + i + k) >> level);

          cell->light += lights[k];
          cell->clear += clears[k];
          cell->radius += radii[i + k];
        }
    }
}

DW_VECTORISED (, dw_sorter_add_row, add_row,
               (DwSorter * sorter, int x, int y, const DwColor *colors,
                const float *radii, int count),
               (sorter, x, y, colors, radii, count))

gboolean
dw_sorter_add_lamp (DwSorter *sorter, int x, int y, DwSurface surface,
                    float share)
{
  const DwColor   color = limit_color (surface.color);
  const float     radius = surface.radius;
  const DwLayers *layers = &sorter->blur->layers;
  const int       layer = dw_layer_of (layers, radius);
  const int       column = (x - sorter->left) >> layers->layer[layer].level;
  const int       row = (y - sorter->top) >> layers->layer[layer].level;
  DwLamp         *end = sorter->lamps + sorter->n_lamps, *lamp = end;

  for (DwLamp *old = sorter->lamps; old < end; old++)
    if (old->column == column && old->row == row && old->layer == layer)
      lamp = old;
  if (lamp == sorter->lamps + MAX_LAMPS ||
      share * color.a * dw_highlight_level (color) < 1e-6f)
    return FALSE;
  if (lamp == end)
    sorter->lamps[sorter->n_lamps++] =
        (DwLamp){ .layer = layer, .column = column, .row = row };

  const DwLight light =
      (DwLight){ color.r, color.g, color.b, dw_highlight_level (color) } *
      (share * color.a);

  lamp->light += light;
  lamp->x += (x + 0.5f) * light[3];
  lamp->y += (y + 0.5f) * light[3];
  lamp->radius += radius * light[3];
  return TRUE;
}

static void
finish_cells (DwSorter *sorter, int layer)
{
  const int   level = sorter->blur->layers.layer[layer].level;
  const int   side = DW_BLOCK >> level;
  const float size = 1 << level, share = 1.0f / (size * size);
  const Cell *cell = sorter->cells[layer];

  for (int y = 0; y < side; y++)
    for (int x = 0; x < side; x++, cell++)
      if (cell->light[3] > 0.0f)
        {
          const float radius = cell->radius / cell->light[3];

          sorter->lights[sorter->n_points] = cell->light * share;
          sorter->clears[sorter->n_points] = cell->clear * share;
          take_points (sorter, layer, x, y,
                       dw_blur_stamp_index (sorter->blur, radius, level), 1);
        }
}

static void
finish_lamps (const DwSorter *sorter, DwBlock *block)
{
  block->n_lamps = sorter->n_lamps;
  block->lamps = g_memdup2 (sorter->lamps, sorter->n_lamps * sizeof (DwLamp));
  for (int i = 0; i < block->n_lamps; i++)
    {
      DwLamp *lamp = block->lamps + i;

      lamp->x /= lamp->light[3];
      lamp->y /= lamp->light[3];
      lamp->radius /= lamp->light[3];
    }
}

static void
sort_stretches (const DwSorter *sorter, DwBlock *block)
{
  int next[DW_N_LAYERS];

  for (int i = 0; i < sorter->n_stretches; i++)
    block->runs[sorter->layers[i]].count++;
  for (int layer = 0, total = 0; layer < DW_N_LAYERS; layer++)
    {
      next[layer] = block->runs[layer].first = total;
      total += block->runs[layer].count;
    }
  for (int i = 0; i < sorter->n_stretches; i++)
    block->stretches[next[sorter->layers[i]]++] = sorter->stretches[i];
}

gboolean
dw_sorter_finish (DwSorter *sorter, DwBlock *block)
{
  for (int layer = 0; layer < DW_N_LAYERS; layer++)
    if (sorter->has_cells[layer])
      finish_cells (sorter, layer);

  const int count = sorter->n_points;
  int       has_clear = FALSE;

  if (count == 0)
    return TRUE;
  for (int i = 0; i < count; i++)
    has_clear |= sorter->clears[i] > 0.0f;

  const size_t n_lights = (size_t) count * (1 + has_clear);

  block->lights = dw_alloc (n_lights * sizeof (DwLight) +
                                sorter->n_stretches * sizeof (DwStretch),
                            1, NULL);
  if (!block->lights)
    return FALSE;

  memcpy (block->lights, sorter->lights, count * sizeof (DwLight));
  block->clears = has_clear ? block->lights + count : NULL;
  for (int i = 0; has_clear && i < count; i++)
    block->clears[i] =
        (DwLight){ sorter->clears[i], 0, 0, sorter->lights[i][3] };

  block->stretches = (DwStretch *) (block->lights + n_lights);
  sort_stretches (sorter, block);
  finish_lamps (sorter, block);
  return TRUE;
}
