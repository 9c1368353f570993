/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A stroke keeps to the picture's edges by geodesic matting (Bai and Sapiro,
 * 2007): a cell goes with the stroke's core or with its rim, whichever it
 * reaches across less change of colour. The distances come from raster scans
 * (Toivanen, 1996). */
#include "config.h"

#include "effects/mend/footprint.h"

#include "core/memory.h"

#define CELLS_PER_RADIUS 32.0f
#define MOST_CELLS 4e6f /* of one stroke; a longer one gets larger cells */
#define MOST_SAMPLES 3  /* of colour, along a cell's side */
#define CORE 0.15f      /* of the radius: painted whatever its colour */
#define RIM_CELLS 2.0f  /* how far beyond the radius colours are read */
#define SCANS 4         /* down and up in turn */

/* As changes of the colours' square roots: one that counts only half, as grain
 * and shading should, and the cost of crossing the whole radius. */
#define FAINT 0.15f
#define FLAT_COST 0.03f

/* The share of the geodesic way from the core to the rim at which a hard and a
 * soft nib begin to fade, and at which both end. */
#define HARD_START 0.7f
#define SOFT_START 0.2f
#define FADE_END 0.8f

#define UNREACHED 1e30f

typedef struct
{
  DwVec3 color;
  float  to_core, to_rim;
} Cell;

static GeglRectangle
find_area (const DwScene *scene, const GArray *points, float radius)
{
  DwPoint low = { G_MAXFLOAT, G_MAXFLOAT }, high = { -G_MAXFLOAT, -G_MAXFLOAT };

  for (guint i = 0; i < points->len; i++)
    {
      const DwPoint point = g_array_index (points, DwPoint, i);

      low = (DwPoint){ dw_min (low.x, point.x), dw_min (low.y, point.y) };
      high = (DwPoint){ dw_max (high.x, point.x), dw_max (high.y, point.y) };
    }

  /* The rim must lie inside it. */
  const float reach =
      radius * (1.0f + RIM_CELLS / CELLS_PER_RADIUS) + RIM_CELLS;
  const float width = (float) scene->width, height = (float) scene->height;
  const int   left = (int) dw_clamp (low.x - reach, 0.0f, width);
  const int   top = (int) dw_clamp (low.y - reach, 0.0f, height);

  return (GeglRectangle){ left, top,
                          (int) dw_clamp (high.x + reach, 0.0f, width) - left,
                          (int) dw_clamp (high.y + reach, 0.0f, height) - top };
}

/* In cells, with their centres on whole numbers. */
static DwPoint
to_cells (const DwFootprint *print, DwPoint point)
{
  return (DwPoint){ (point.x - (float) print->area.x) / print->cell - 0.5f,
                    (point.y - (float) print->area.y) / print->cell - 0.5f };
}

static int
first_from (float place, int count)
{
  return (int) dw_clamp (ceilf (place), 0.0f, (float) count);
}

/* Lowers the shares to the distance from a segment, in radii. */
static void
measure_segment (const DwFootprint *print, DwPoint a, DwPoint b, float radius)
{
  const float reach = radius + RIM_CELLS;
  const float dx = b.x - a.x, dy = b.y - a.y;
  const float squared = dw_max (dx * dx + dy * dy, FLT_MIN);
  const int   end = first_from (dw_max (a.y, b.y) + reach, print->rows);

  for (int y = first_from (dw_min (a.y, b.y) - reach, print->rows); y < end;
       y++)
    {
      /* The ends of the part that is within reach of this row. */
      const float down = (float) y - a.y;
      const float one = a.x + dx * dw_sat ((down - reach) / dy);
      const float other = a.x + dx * dw_sat ((down + reach) / dy);
      const int   right =
          first_from (dw_max (one, other) + reach, print->columns);
      float *row = print->shares + (size_t) y * print->columns;

      for (int x = first_from (dw_min (one, other) - reach, print->columns);
           x < right; x++)
        {
          const float across = (float) x - a.x;
          const float along = dw_sat ((across * dx + down * dy) / squared);
          const float u = across - along * dx, v = down - along * dy;

          row[x] = dw_min (row[x], sqrtf (u * u + v * v) / radius);
        }
    }
}

static DwVec3
cell_color (const DwFootprint *print, const DwScene *scene, int column, int row)
{
  const int   count = (int) dw_min (ceilf (print->cell), MOST_SAMPLES);
  const float pace = 1.0f / (float) count;
  DwVec3      sum = { 0 };

  for (int j = 0; j < count; j++)
    for (int i = 0; i < count; i++)
      {
        const float   x = (float) column + ((float) i + 0.5f) * pace;
        const float   y = (float) row + ((float) j + 0.5f) * pace;
        const DwColor color = scene->color[dw_scene_clamped_index (
            scene, print->area.x + (int) (x * print->cell),
            print->area.y + (int) (y * print->cell))];

        sum = dw_vec3_add (sum, (DwVec3){ dw_sat (color.r), dw_sat (color.g),
                                          dw_sat (color.b) });
      }
  return dw_vec3_scale ((DwVec3){ sqrtf (sum.x), sqrtf (sum.y), sqrtf (sum.z) },
                        pace);
}

static void
reach_from (Cell *cell, const Cell *neighbor, float flat_cost)
{
  const float change =
      dw_vec3_length (dw_vec3_sub (cell->color, neighbor->color));
  const float cost = flat_cost + change * change / (change + FAINT);

  cell->to_core = dw_min (cell->to_core, neighbor->to_core + cost);
  cell->to_rim = dw_min (cell->to_rim, neighbor->to_rim + cost);
}

/* `way` is 1 from the top left, and −1 from the bottom right; `row` counts from
 * there too. */
static void
scan_row (const DwFootprint *print, Cell *cells, ptrdiff_t row, ptrdiff_t way,
          float flat_cost)
{
  const ptrdiff_t columns = print->columns, count = columns * print->rows;
  const float     costs[] = { flat_cost, flat_cost * (float) G_SQRT2 };

  for (ptrdiff_t column = 0; column < columns; column++)
    {
      const ptrdiff_t n = row * columns + column;
      const ptrdiff_t i = way > 0 ? n : count - 1 - n;

      if (print->shares[i] >= 1.0f)
        continue;
      if (column > 0)
        reach_from (cells + i, cells + i - way, flat_cost);
      for (int side = -1; row > 0 && side <= 1; side++)
        if (column + side >= 0 && column + side < columns)
          reach_from (cells + i, cells + i + way * (side - columns),
                      costs[side != 0]);
    }
}

/* Turns the distances into shares. `radius` is in cells. */
static gboolean
keep_to_edges (const DwFootprint *print, const DwScene *scene, float radius,
               float softness, GError **error)
{
  const size_t     count = (size_t) print->columns * print->rows;
  const float      core = dw_max (CORE, (float) G_SQRT2 / 2.0f / radius);
  const float      start = dw_mix (HARD_START, SOFT_START, softness);
  g_autofree Cell *cells = dw_alloc (count, sizeof *cells, error);

  if (!cells)
    return FALSE;

  for (size_t i = 0; i < count; i++)
    {
      const float away = print->shares[i];

      cells[i] = (Cell){ .to_core = away < dw_min (core, 1.0f) ? 0 : UNREACHED,
                         .to_rim = away < 1.0f ? UNREACHED : 0 };
      if (away < 1.0f + RIM_CELLS / radius)
        cells[i].color = cell_color (print, scene, (int) (i % print->columns),
                                     (int) (i / print->columns));
    }
  for (int n = 0; n < SCANS; n++)
    for (int row = 0; row < print->rows; row++)
      scan_row (print, cells, row, n % 2 ? -1 : 1, FLAT_COST / radius);
  for (size_t i = 0; i < count; i++)
    print->shares[i] = dw_smoothstep (
        (FADE_END - cells[i].to_core / (cells[i].to_core + cells[i].to_rim)) /
        (FADE_END - start));
  return TRUE;
}

gboolean
dw_footprint_init (DwFootprint *print, const DwScene *scene, DwNib nib,
                   const GArray *points, DwJob *job, GError **error)
{
  const float         pixels = dw_max (nib.size / 2.0f, 1.0f);
  const GeglRectangle area = find_area (scene, points, pixels);
  const float         cell =
      dw_max (dw_max (pixels / CELLS_PER_RADIUS, 1.0f),
              sqrtf ((float) area.width * (float) area.height / MOST_CELLS));
  const float radius = dw_max (pixels / cell, 1.0f);

  *print = (DwFootprint){ area, cell, (int) ceilf ((float) area.width / cell),
                          (int) ceilf ((float) area.height / cell) };

  const size_t count = (size_t) print->columns * print->rows;

  if (count == 0)
    return TRUE;
  print->shares = dw_alloc (count, sizeof *print->shares, error);
  if (!print->shares)
    return FALSE;

  for (size_t i = 0; i < count; i++)
    print->shares[i] = UNREACHED;
  for (guint i = 0; i < points->len; i++)
    {
      const DwPoint *point = &g_array_index (points, DwPoint, i);

      if (!dw_job_continues (job, error))
        return FALSE;
      measure_segment (print, to_cells (print, point[i > 0 ? -1 : 0]),
                       to_cells (print, *point), radius);
    }

  if (nib.keeps_to_edges && scene->color)
    return keep_to_edges (print, scene, radius, nib.softness, error);
  for (size_t i = 0; i < count; i++)
    print->shares[i] = dw_smoothstep ((1.0f - print->shares[i]) /
                                      dw_max (nib.softness, 1.0f / radius));
  return TRUE;
}

void
dw_footprint_clear (DwFootprint *print)
{
  g_clear_pointer (&print->shares, g_free);
}

float
dw_footprint_at (const DwFootprint *print, int x, int y)
{
  const DwPoint place =
      to_cells (print, (DwPoint){ (float) x + 0.5f, (float) y + 0.5f });
  const float  u = dw_clamp (place.x, 0.0f, (float) print->columns - 1.0f);
  const float  v = dw_clamp (place.y, 0.0f, (float) print->rows - 1.0f);
  const int    left = (int) u, right = MIN (left + 1, print->columns - 1);
  const int    top = (int) v;
  const float *upper = print->shares + (size_t) top * print->columns;
  const float *lower = top + 1 < print->rows ? upper + print->columns : upper;

  return dw_mix (dw_mix (upper[left], upper[right], u - (float) left),
                 dw_mix (lower[left], lower[right], u - (float) left),
                 v - (float) top);
}
