#include "config.h"

#include "effects/defocus/scatter.h"

#include <string.h>

#include "core/vector.h"

/* As many zeros as stamp_lights may read past the last light. */
#define PADDING 5

/* Two lights side by side. */
typedef float Pair __attribute__ ((vector_size (32), aligned (4), may_alias));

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

static inline DwSpan
join (DwSpan a, DwSpan b)
{
  return (DwSpan){ MIN (a.start, b.start), MAX (a.end, b.end) };
}

static void
widen_spans (DwScatter *scatter, DwSpan columns, int top, int bottom)
{
  for (int y = top; y < bottom; y++)
    scatter->spans[y + 1] = join (scatter->spans[y + 1], columns);
}

/* The first light is in cell `center`, and the others follow it in its row.
 * There are zeros before and after them. Takes four cells at a time. */
static inline void
stamp_lights (const DwLight *lights, int count, DwLight *cells,
              ptrdiff_t center, const DwTap *taps, const DwTap *end)
{
  G_STATIC_ASSERT (DW_TAP_WIDTH == 3);

  for (int i = 0; i < count + DW_TAP_WIDTH - 1; i += 4)
    {
      const Pair *first = (const Pair *) (lights + i);
      const Pair *second = (const Pair *) (lights + i - 1);
      const Pair *third = (const Pair *) (lights + i - 2);
      const Pair  a = first[0], b = second[0], c = third[0];
      const Pair  d = first[1], e = second[1];

      for (const DwTap *tap = taps; tap < end; tap++)
        {
          const float u = tap->weights[0], v = tap->weights[1];
          const float w = tap->weights[2];
          Pair       *to = (Pair *) (cells + (center + i + tap->offset));

          to[0] += a * u + b * v + c * w;
          to[1] += d * u + e * v + a * w;
        }
    }
}

static inline void
copy_lights (const DwScatter *scatter, const DwBlock *block, int first,
             int count, DwLight *lights)
{
  const DwLight *from =
      (scatter->of_clear && block->clears ? block->clears : block->lights) +
      first;
  const float solid = !scatter->of_clear || block->clears;

  for (int i = 0; i < count; i++)
    lights[i] = from[i] * (DwLight){ solid, solid, solid, 1 };
  memset (lights + count, 0, PADDING * sizeof *lights);
}

/* The block's corner is at cell (left, top). */
static void
scatter_run (DwScatter *scatter, const DwBlock *block, DwPointRun run, int left,
             int top)
{
  const DwIris       *iris = &scatter->blur->iris;
  const GeglRectangle wanted = wanted_cells (scatter);
  const DwStretch    *stretches = block->stretches + run.first;
  DwSpan              columns = no_span, rows = no_span;
  DwLight padded[PADDING + DW_BLOCK + PADDING], *lights = padded + PADDING;

  memset (padded, 0, PADDING * sizeof *padded);

  for (const DwStretch *s = stretches; s < stretches + run.count; s++)
    {
      const DwStamp *stamp = iris->stamps + s->stamp;
      const int      reach = stamp->reach, x = left + s->x, y = top + s->y;
      const int      first_row = MAX (wanted.y, y - reach);
      const int      end_row = MIN (wanted.y + wanted.height, y + reach + 1);
      const int      start = MAX (x, wanted.x - reach - 1);
      const int      end = MIN (x + s->count, wanted.x + wanted.width + reach);

      if (first_row >= end_row || start >= end)
        continue;

      /* A stamp's last tap lies one cell beyond its reach. */
      columns = join (columns, (DwSpan){ start - reach, end + reach + 1 });
      rows = join (rows, (DwSpan){ first_row, end_row });
      copy_lights (scatter, block, s->first + start - x, end - start, lights);
      stamp_lights (lights, end - start, scatter->cells,
                    (ptrdiff_t) y * iris->stride + start,
                    stamp->taps + stamp->row_starts[first_row - y + reach],
                    stamp->taps + stamp->row_starts[end_row - y + reach]);
    }
  widen_spans (scatter, columns, rows.start, rows.end);
}

DW_VECTORISED (static, scatter_run_fast, scatter_run,
               (DwScatter * scatter, const DwBlock *block, DwPointRun run,
                int left, int top),
               (scatter, block, run, left, top))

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
        scatter_run_fast (scatter, block, run,
                          (column * DW_BLOCK - tile.x) / size,
                          (row * DW_BLOCK - tile.y) / size);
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
