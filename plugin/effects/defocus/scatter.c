/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/defocus/scatter.h"

#include <string.h>

#include "core/vector.h"

/* Two lights side by side. */
typedef float  Pair __attribute__ ((vector_size (32), aligned (4), may_alias));
typedef gint32 PairBits
    __attribute__ ((vector_size (32), aligned (4), may_alias));

static const DwSpan no_span = { G_MAXINT, G_MININT };

void
dw_scatter_init (DwScatter *scatter, const DwSplats *splats)
{
  const int stride = splats->coc->blur->aperture.stride;

  scatter->blur = splats->coc->blur;
  scatter->splats = splats;
  scatter->memory = g_new0 (DwLight, stride * (DW_TILE_HEIGHT + 2));
  scatter->cells = scatter->memory + stride + (stride - DW_TILE_WIDTH) / 2;
  for (int i = 0; i < DW_TILE_HEIGHT + 2; i++)
    scatter->spans[i] = no_span;
}

static DwLight *
row_of_cells (const DwScatter *scatter, int y)
{
  return scatter->cells + (ptrdiff_t) y * scatter->blur->aperture.stride;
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

/* The lights `first` and `first` + 1, of which those outside 0 to `count` are
 * zeros. They are read in place: a load from a fresh copy would stall. */
#define READ_PAIR(first)                                        \
  ((Pair) (*(const PairBits *) (lights + (first)) & *channels & \
           ((first) + places >= 0) & ((first) + places < count)))

/* The first light is in cell `center`, and the others follow it in its row.
 * Takes four cells at a time. */
static inline void
splat_lights (const DwLight *lights, int count, const PairBits *channels,
              DwLight *center, const DwTap *taps, const DwTap *end)
{
  const PairBits places = { 0, 0, 0, 0, 1, 1, 1, 1 };

  G_STATIC_ASSERT (DW_TAP_WIDTH == 3);
  for (int i = 0; i < count + DW_TAP_WIDTH - 1; i += 4)
    {
      const Pair a = READ_PAIR (i), b = READ_PAIR (i - 1),
                 c = READ_PAIR (i - 2);
      const Pair d = READ_PAIR (i + 2), e = READ_PAIR (i + 1);

      for (const DwTap *tap = taps; tap < end; tap++)
        {
          const float u = tap->weights[0], v = tap->weights[1];
          const float w = tap->weights[2];
          Pair       *to = (Pair *) (center + (i + tap->offset));

          to[0] += a * u + b * v + c * w;
          to[1] += d * u + e * v + a * w;
        }
    }
}

/* The block's corner is at cell (left, top). */
static void
scatter_bin (DwScatter *scatter, const DwBlock *block, DwLayerBin bin, int left,
             int top)
{
  const DwAperture   *aperture = &scatter->blur->aperture;
  const GeglRectangle wanted = wanted_cells (scatter);
  const DwSplatRun   *runs = block->runs + bin.first;
  DwSpan              columns = no_span, rows = no_span;
  /* An opaque block has only its cover to add to the transparency. */
  const gboolean of_color = scatter->pass == DW_SCATTER_COLOR;
  const DwLight *clear = of_color ? NULL : block->transparencies;
  const DwLight *lights = clear ? clear : block->lights;
  const gint32   rgb = of_color || clear ? -1 : 0;
  const PairBits channels = { rgb, rgb, rgb, -1, rgb, rgb, rgb, -1 };

  for (const DwSplatRun *s = runs; s < runs + bin.count; s++)
    {
      const DwPsf *psf =
          scatter->zone ? dw_aperture_psf_in (aperture, scatter->zone, s->psf)
                        : aperture->psfs + s->psf;
      const int reach = psf->reach, x = left + s->x, y = top + s->y;
      const int first_row = MAX (wanted.y, y - reach);
      const int end_row = MIN (wanted.y + wanted.height, y + reach + 1);
      const int start = MAX (x, wanted.x - reach - 1);
      const int end = MIN (x + s->count, wanted.x + wanted.width + reach);

      if (first_row >= end_row || start >= end)
        continue;

      /* A PSF's last tap lies one cell beyond its reach. */
      columns = join (columns, (DwSpan){ start - reach, end + reach + 1 });
      rows = join (rows, (DwSpan){ first_row, end_row });
      splat_lights (lights + s->first + start - x, end - start, &channels,
                    row_of_cells (scatter, y) + start,
                    psf->taps + psf->row_starts[first_row - y + reach],
                    psf->taps + psf->row_starts[end_row - y + reach]);
    }
  widen_spans (scatter, columns, rows.start, rows.end);
}

DW_VECTORISED (static, scatter_bin_fast, scatter_bin,
               (DwScatter * scatter, const DwBlock *block, DwLayerBin bin,
                int left, int top),
               (scatter, block, bin, left, top))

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

static DwFieldPoint
field_point (const DwScatter *scatter, float x, float y)
{
  const DwBox  frame = dw_scene_frame (scatter->splats->coc->scene);
  const double corner = hypot (frame.width, frame.height) / 2;

  return (DwFieldPoint){ (float) ((x - frame.x - frame.width / 2) / corner),
                         (float) ((y - frame.y - frame.height / 2) / corner) };
}

/* The block's corner is at cell (left, top). */
static void
scatter_sprite (DwScatter *scatter, const DwSprite *sprite, int left, int top)
{
  const DwBlur *blur = scatter->blur;
  const int    index = dw_blur_psf_index (blur, sprite->radius, scatter->level);
  const DwPsf *psf = blur->aperture.psfs + index;
  const GeglRectangle disc = dw_rectangle_grow (
      (GeglRectangle){ left + sprite->column, top + sprite->row, 1, 1 },
      psf->reach);
  const DwLight light = sprite->light / (float) (1 << 2 * scatter->level);
  GeglRectangle part = wanted_cells (scatter);

  if (!gegl_rectangle_intersect (&part, &part, &disc))
    return;

  g_autofree float *shadow = g_new (float, disc.width *disc.height);
  g_autofree float *narrowed =
      blur->aperture.off_axis
          ? dw_aperture_draw (&blur->aperture, index,
                              field_point (scatter, sprite->x, sprite->y))
          : NULL;
  const float *weights = narrowed ? narrowed : psf->weights;

  dw_sprite_shadow (sprite, scatter->splats->coc, psf, shadow);
  widen_spans (scatter, (DwSpan){ part.x, part.x + part.width }, part.y,
               part.y + part.height);
  for (int y = part.y; y < part.y + part.height; y++)
    {
      DwLight *row = row_of_cells (scatter, y);
      int      at = (y - disc.y) * disc.width + part.x - disc.x;

      for (int x = part.x; x < part.x + part.width; x++, at++)
        row[x] += light * (weights[at] * dw_max (1.0f - shadow[at], 0.0f));
    }
}

static void
scatter_sprites (DwScatter *scatter, const DwBlock *block, int layer, int left,
                 int top)
{
  for (int i = 0; i < block->n_sprites; i++)
    if (block->sprites[i].layer == layer)
      scatter_sprite (scatter, block->sprites + i, left, top);
}

gboolean
dw_scatter_layer (DwScatter *scatter, int layer, DwScatterPass pass)
{
  const DwBlurLayer   about = scatter->blur->layers[layer];
  const GeglRectangle blocks = dw_blocks_around (scatter->tile, about.reach);
  const gboolean      of_sprites = pass == DW_SCATTER_SPRITES;
  gboolean            found = FALSE;

  scatter->pass = pass;
  scatter->level = about.level;
  for (int y = blocks.y; y < blocks.y + blocks.height; y += DW_BLOCK)
    for (int x = blocks.x; x < blocks.x + blocks.width; x += DW_BLOCK)
      {
        const DwBlock   *block = dw_splats_block (scatter->splats, x, y);
        const DwLayerBin bin = block->bins[layer];
        const int        left = (x - scatter->tile.x) / (1 << about.level);
        const int        top = (y - scatter->tile.y) / (1 << about.level);

        if (!(of_sprites ? bin.has_sprites : bin.count))
          continue;
        if (!found)
          wipe (scatter);
        found = TRUE;

        /* A splat's shape goes by its own place, so no tile's edge cuts it. */
        scatter->zone =
            scatter->blur->aperture.off_axis
                ? dw_aperture_zone (field_point (scatter, x + DW_BLOCK / 2.0f,
                                                 y + DW_BLOCK / 2.0f))
                : 0;
        if (of_sprites)
          scatter_sprites (scatter, block, layer, left, top);
        else
          scatter_bin_fast (scatter, block, bin, left, top);
      }

  if (found && !of_sprites && about.radius > DW_PLAIN_PSF_RADIUS)
    sum_rows (scatter);
  return found;
}

/* Bilinear upsampling. */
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
