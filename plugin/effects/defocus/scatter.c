#include "config.h"

#include "effects/defocus/scatter.h"

#include <string.h>

static const DwSpan no_span = { G_MAXINT, G_MININT };

void
dw_scatter_init (DwScatter *scatter, const DwBlur *blur, const DwPoints *points)
{
  const int stride = blur->iris.stride;

  scatter->blur = blur;
  scatter->points = points;
  scatter->memory = g_new0 (DwLight, stride * (DW_TILE_HEIGHT + 2));
  scatter->cells = scatter->memory + stride + (stride - DW_TILE_WIDTH) / 2;
  for (int i = 0; i < DW_TILE_HEIGHT + 2; i++)
    scatter->spans[i] = no_span;
}

void
dw_scatter_clear (DwScatter *scatter)
{
  g_free (scatter->memory);
}

static int
reach_in_cells (const DwBlur *blur, int layer)
{
  const DwLayer *about = &blur->layers.layer[layer];

  return dw_iris_reach (&blur->iris,
                        dw_min (about->radius, blur->lens.max_radius) /
                            (1 << about->level));
}

int
dw_scatter_reach (const DwBlur *blur, int layer)
{
  return (reach_in_cells (blur, layer) + 1) << blur->layers.layer[layer].level;
}

static DwLight *
row_of_cells (const DwScatter *scatter, int y)
{
  return scatter->cells + (ptrdiff_t) y * scatter->blur->iris.stride;
}

/* The cells that are wanted, counted from the tile's corner. */
static GeglRectangle
wanted_cells (const DwScatter *scatter)
{
  const int level = scatter->level, round_up = (1 << level) - 1;

  return dw_rectangle_grow (
      (GeglRectangle){ 0, 0, (scatter->tile.width + round_up) >> level,
                       (scatter->tile.height + round_up) >> level },
      level > 0);
}

static void
widen_spans (DwScatter *scatter, DwSpan columns, int top, int bottom)
{
  for (DwSpan *span = scatter->spans + top + 1; top < bottom; top++, span++)
    *span = (DwSpan){ MIN (span->start, columns.start),
                      MAX (span->end, columns.end) };
}

/* The block's corner is at cell (left, top). */
static void
scatter_run (DwScatter *scatter, const DwLightPoint *points, DwPointRun run,
             int left, int top, int reach)
{
  const DwStamp      *stamps = scatter->blur->iris.stamps;
  const ptrdiff_t     stride = scatter->blur->iris.stride;
  const GeglRectangle wanted = wanted_cells (scatter);
  const int           bottom = wanted.y + wanted.height;
  const int           first_x = MAX (left + run.left, wanted.x - reach);
  const int           last_x =
      MIN (left + run.right, wanted.x + wanted.width + reach - 1);

  if (first_x > last_x)
    return;

  widen_spans (scatter, (DwSpan){ first_x - reach, last_x + reach + 1 },
               MAX (top + points[0].y - reach, wanted.y),
               MIN (top + points[run.count - 1].y + reach + 1, bottom));

  for (const DwLightPoint *point = points; point < points + run.count; point++)
    {
      const DwStamp *stamp = stamps + point->stamp;
      const int      x = left + point->x, y = top + point->y;
      const int      first_row = MAX (wanted.y - y + stamp->reach, 0);
      const int end_row = MIN (bottom - y, stamp->reach + 1) + stamp->reach;

      if (x < first_x || x > last_x || first_row >= end_row)
        continue;

      const DwLight light =
          scatter->of_clear ? (DwLight){ point->clear, 0, 0, point->light[3] }
                            : point->light;
      const DwTap    *end = stamp->taps + stamp->row_starts[end_row];
      const ptrdiff_t center = y * stride + x;
      DwLight        *cells = scatter->cells;

#pragma GCC unroll 4
      for (const DwTap *tap = stamp->taps + stamp->row_starts[first_row];
           tap < end; tap++)
        cells[center + tap->offset] += light * tap->weight;
    }
}

static void
wipe (DwScatter *scatter)
{
  for (int y = -1; y <= DW_TILE_HEIGHT; y++)
    {
      const DwSpan span = scatter->spans[y + 1];

      if (span.start < span.end)
        memset (row_of_cells (scatter, y) + span.start, 0,
                (span.end - span.start) * sizeof (DwLight));
      scatter->spans[y + 1] = no_span;
    }
}

static void
sum_rows (DwScatter *scatter)
{
  const GeglRectangle wanted = wanted_cells (scatter);

  for (int y = wanted.y; y < wanted.y + wanted.height; y++)
    {
      const DwSpan span = scatter->spans[y + 1];
      DwLight     *row = row_of_cells (scatter, y);
      DwLight      sum = { 0 };

      for (int x = span.start; x < MIN (span.end, wanted.x + wanted.width); x++)
        row[x] = sum += row[x];
    }
}

static GeglRectangle
blocks_in_reach (const DwScatter *scatter, int layer)
{
  return dw_blocks_in (dw_rectangle_grow (
      scatter->tile, dw_scatter_reach (scatter->blur, layer)));
}

gboolean
dw_scatter_layer (DwScatter *scatter, int layer)
{
  const DwBlur       *blur = scatter->blur;
  const GeglRectangle tile = scatter->tile;
  const GeglRectangle grid = blocks_in_reach (scatter, layer);
  const int           size = 1 << blur->layers.layer[layer].level;
  gboolean            found = FALSE;

  scatter->level = blur->layers.layer[layer].level;
  for (int row = grid.y; row < grid.y + grid.height; row++)
    for (int column = grid.x; column < grid.x + grid.width; column++)
      {
        const DwBlock   *block = dw_points_block (scatter->points, column, row);
        const DwPointRun run = block->runs[layer];

        if (run.count == 0)
          continue;
        if (!found)
          wipe (scatter);
        found = TRUE;
        scatter_run (scatter, block->points + run.first, run,
                     (column * DW_BLOCK - tile.x) / size,
                     (row * DW_BLOCK - tile.y) / size,
                     reach_in_cells (blur, layer));
      }

  if (found && blur->layers.layer[layer].radius > DW_PLAIN_STAMP_RADIUS)
    sum_rows (scatter);
  return found;
}

/* The block's corner is at cell (left, top). */
static void
scatter_lamp (DwScatter *scatter, const DwField *field, const DwLamp *lamp,
              int left, int top)
{
  const DwBlur  *blur = scatter->blur;
  const DwStamp *stamp =
      blur->iris.stamps +
      dw_blur_stamp_index (blur, lamp->radius, scatter->level);
  const GeglRectangle disc = dw_rectangle_grow (
      (GeglRectangle){ left + lamp->column, top + lamp->row, 1, 1 },
      stamp->reach);
  const DwLight light = lamp->light / (float) (1 << 2 * scatter->level);
  GeglRectangle part = wanted_cells (scatter);

  if (!gegl_rectangle_intersect (&part, &part, &disc))
    return;

  g_autofree float *shadow = g_new (float, disc.width *disc.height);

  dw_lamp_shadow (lamp, blur, field, stamp, shadow);
  widen_spans (scatter, (DwSpan){ part.x, part.x + part.width }, part.y,
               part.y + part.height);
  for (int y = part.y; y < part.y + part.height; y++)
    {
      DwLight *row = row_of_cells (scatter, y);
      int      at = (y - disc.y) * disc.width + part.x - disc.x;

      for (int x = part.x; x < part.x + part.width; x++, at++)
        row[x] +=
            light * (stamp->weights[at] * dw_max (1.0f - shadow[at], 0.0f));
    }
}

gboolean
dw_scatter_lamps (DwScatter *scatter, const DwField *field, int layer)
{
  const GeglRectangle tile = scatter->tile;
  const GeglRectangle grid = blocks_in_reach (scatter, layer);
  const int           size = 1 << scatter->blur->layers.layer[layer].level;
  gboolean            found = FALSE;

  scatter->level = scatter->blur->layers.layer[layer].level;
  for (int row = grid.y; row < grid.y + grid.height; row++)
    for (int column = grid.x; column < grid.x + grid.width; column++)
      {
        const DwBlock *block = dw_points_block (scatter->points, column, row);

        for (int i = 0; i < block->n_lamps; i++)
          {
            if (block->lamps[i].layer != layer)
              continue;
            if (!found)
              wipe (scatter);
            found = TRUE;
            scatter_lamp (scatter, field, block->lamps + i,
                          (column * DW_BLOCK - tile.x) / size,
                          (row * DW_BLOCK - tile.y) / size);
          }
      }
  return found;
}

static const DwLight *
enlarge_row (DwScatter *scatter, int y, DwSpan *span)
{
  const int      level = scatter->level, size = 1 << level, half = size / 2;
  const int      above = ((y + half) >> level) - 1;
  const float    down = (((y + half) & (size - 1)) + 0.5f) / size;
  const DwLight *upper = row_of_cells (scatter, above);
  const DwLight *lower = row_of_cells (scatter, above + 1);
  const DwSpan  *spans = scatter->spans + above + 1;
  const int      start = MIN (spans[0].start, spans[1].start);
  const int      end = MAX (spans[0].end, spans[1].end);

  *span = no_span;
  if (start >= end)
    return NULL;

  *span = (DwSpan){ MAX (start * size - half, 0),
                    MIN (end * size + half, scatter->tile.width) };

  DwLight    *mixed = scatter->mixed + 1;
  const float pace = 1.0f / size;

  for (int x = ((span->start + half) >> level) - 1;
       x <= (span->end - 1 + half) / size; x++)
    mixed[x] = upper[x] + (lower[x] - upper[x]) * down;
  for (int x = span->start; x < span->end; x++)
    {
      const DwLight *pair = mixed + ((x + half) >> level) - 1;
      const float    across = (((x + half) & (size - 1)) + 0.5f) * pace;

      scatter->enlarged[x] = pair[0] + (pair[1] - pair[0]) * across;
    }
  return scatter->enlarged;
}

const DwLight *
dw_scatter_row (DwScatter *scatter, int y, DwSpan *span)
{
  if (scatter->level > 0)
    return enlarge_row (scatter, y, span);

  *span = (DwSpan){ MAX (scatter->spans[y + 1].start, 0),
                    MIN (scatter->spans[y + 1].end, scatter->tile.width) };
  return row_of_cells (scatter, y);
}
