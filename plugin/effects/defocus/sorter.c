#include "config.h"

#include "effects/defocus/sorter.h"

#include <string.h>

#include "core/error.h"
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

/* Points at level 0 go into a list; others are summed in their layer's cells.
 */
struct DwSorter
{
  const DwBlur *blur;
  int           left, top;

  DwLightPoint list[MAX_POINTS];
  guint8       list_layers[MAX_POINTS];
  int          n_listed;
  int          counts[DW_N_LAYERS];
  Cell         cells[DW_N_LAYERS][DW_BLOCK * DW_BLOCK / 4];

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
  sorter->n_listed = sorter->n_lamps = 0;
  memset (sorter->counts, 0, sizeof sorter->counts);
}

static inline DwColor
limit_color (DwColor color)
{
  return (DwColor){ dw_clamp (color.r, -BRIGHTEST, BRIGHTEST),
                    dw_clamp (color.g, -BRIGHTEST, BRIGHTEST),
                    dw_clamp (color.b, -BRIGHTEST, BRIGHTEST),
                    dw_sat (color.a) };
}

void
dw_sorter_add (DwSorter *sorter, int x, int y, DwSurface surface, float cover)
{
  const DwBlur *blur = sorter->blur;
  const int     layer = dw_layer_of (&blur->layers, surface.radius);
  const int     level = blur->layers.layer[layer].level;
  const DwColor color = limit_color (surface.color);
  const float   solid = cover * color.a;
  const DwLight light = { color.r * solid, color.g * solid, color.b * solid,
                          cover };

  x -= sorter->left;
  y -= sorter->top;
  if (level == 0)
    {
      sorter->counts[layer]++;
      sorter->list_layers[sorter->n_listed] = layer;
      sorter->list[sorter->n_listed++] =
          (DwLightPoint){ light, cover - solid, x, y,
                          dw_iris_stamp_index (&blur->iris, surface.radius) };
      return;
    }

  const int side = DW_BLOCK >> level;
  Cell     *cell = &sorter->cells[layer][(y >> level) * side + (x >> level)];

  if (sorter->counts[layer] == 0)
    memset (sorter->cells[layer], 0, sizeof (Cell) * side * side);
  sorter->counts[layer] += cell->light[3] == 0.0f;
  cell->light += light;
  cell->clear += cover - solid;
  cell->radius += surface.radius * cover;
}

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
finish_cells (const DwSorter *sorter, int layer, DwLightPoint *point)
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

          *point++ =
              (DwLightPoint){ cell->light * share, cell->clear * share, x, y,
                              dw_blur_stamp_index (sorter->blur, radius,
                                                   level) };
        }
}

static void
measure_run (DwBlock *block, DwPointRun *run)
{
  const DwLightPoint *points = block->points + run->first;
  int                 left = DW_BLOCK, right = 0, clear = FALSE;

  for (int i = 0; i < run->count; i++)
    {
      left = MIN (left, points[i].x);
      right = MAX (right, points[i].x);
      clear |= points[i].clear > 0.0f;
    }
  run->left = left;
  run->right = right;
  block->has_clear |= clear;
}

gboolean
dw_sorter_finish (const DwSorter *sorter, DwBlock *block)
{
  int next[DW_N_LAYERS], total = 0;

  for (int layer = 0; layer < DW_N_LAYERS; layer++)
    {
      block->runs[layer] = (DwPointRun){ total, sorter->counts[layer] };
      next[layer] = total;
      total += sorter->counts[layer];
    }
  if (total == 0)
    return TRUE;

  block->points = dw_alloc (total, sizeof *block->points, NULL);
  if (!block->points)
    return FALSE;

  block->n_lamps = sorter->n_lamps;
  block->lamps = g_memdup2 (sorter->lamps, sorter->n_lamps * sizeof (DwLamp));
  for (int i = 0; i < block->n_lamps; i++)
    {
      DwLamp *lamp = block->lamps + i;

      lamp->x /= lamp->light[3];
      lamp->y /= lamp->light[3];
      lamp->radius /= lamp->light[3];
    }

  for (int i = 0; i < sorter->n_listed; i++)
    block->points[next[sorter->list_layers[i]]++] = sorter->list[i];
  for (int layer = 0; layer < DW_N_LAYERS; layer++)
    {
      if (sorter->counts[layer] && sorter->blur->layers.layer[layer].level)
        finish_cells (sorter, layer, block->points + next[layer]);
      measure_run (block, &block->runs[layer]);
    }
  return TRUE;
}
