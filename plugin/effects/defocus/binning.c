/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/defocus/binning.h"

#include <string.h>

#include "core/memory.h"
#include "core/vector.h"
#include "effects/defocus/highlights.h"

#define BRIGHTEST 1e9f /* so that sums stay finite */
#define MAX_SPLATS (2 * DW_BLOCK * DW_BLOCK)

/* In a block. Sprites are slow, and in a crowd no single shadow shows. */
#define MAX_SPRITES 160

typedef struct
{
  DwLight light;
  float   transparency;
  float   radius; /* times the cover, until the cell is finished */
} Cell;

/* Splats at level 0 go straight into runs. Others are first summed in
 * their layer's cells. */
struct DwBinner
{
  const DwBlur *blur;
  int           left, top;

  DwLight    lights[MAX_SPLATS];
  float      transparencies[MAX_SPLATS];
  int        n_splats;
  DwSplatRun runs[MAX_SPLATS];
  guint8     layers[MAX_SPLATS]; /* of each run */
  int        n_runs;

  gboolean has_cells[DW_N_LAYERS];
  Cell     cells[DW_N_LAYERS][DW_BLOCK * DW_BLOCK / 4];

  DwSprite sprites[MAX_SPRITES]; /* places and radii are sums, by brightness */
  int      n_sprites;
};

DwBinner *
dw_binner_new (const DwBlur *blur)
{
  DwBinner *binner = g_new (DwBinner, 1);

  binner->blur = blur;
  return binner;
}

void
dw_binner_start (DwBinner *binner, int left, int top)
{
  binner->left = left;
  binner->top = top;
  binner->n_splats = binner->n_runs = binner->n_sprites = 0;
  memset (binner->has_cells, 0, sizeof binner->has_cells);
}

static inline DwColor
limit_color (DwColor color, float most)
{
  return (DwColor){ dw_clamp (color.r, -most, most),
                    dw_clamp (color.g, -most, most),
                    dw_clamp (color.b, -most, most), dw_sat (color.a) };
}

static inline float
brightest_splat (const DwBlur *blur, int layer)
{
  return blur->layers[layer].radius > DW_PLAIN_PSF_RADIUS ? blur->brightest
                                                          : BRIGHTEST;
}

/* Takes the `count` splats that follow the binner's last one. */
static inline void
take_splats (DwBinner *binner, int layer, int x, int y, int psf, int count)
{
  const int   n = binner->n_runs;
  DwSplatRun *last = binner->runs + MAX (n - 1, 0);

  if (n > 0 && binner->layers[n - 1] == layer && last->psf == psf &&
      last->y == y && last->x + last->count == x)
    last->count += count;
  else
    {
      binner->layers[n] = layer;
      binner->runs[n] = (DwSplatRun){ binner->n_splats, psf, x, y, count };
      binner->n_runs++;
    }
  binner->n_splats += count;
}

/* The cells that hold the block's row of pixels `y`. */
static inline Cell *
row_of_cells (DwBinner *binner, int layer, int level, int y)
{
  const int side = DW_BLOCK >> level;

  if (!binner->has_cells[layer])
    memset (binner->cells[layer], 0, sizeof (Cell) * side * side);
  binner->has_cells[layer] = TRUE;
  return binner->cells[layer] + (y >> level) * side;
}

void
dw_binner_add (DwBinner *binner, int x, int y, DwSurface surface, float cover)
{
  const DwBlur *blur = binner->blur;
  const int     layer = dw_layer_of (blur, surface.radius);
  const int     level = blur->layers[layer].level;
  const DwColor color =
      limit_color (surface.color, brightest_splat (blur, layer));
  const DwLight light =
      (DwLight){ color.r * color.a, color.g * color.a, color.b * color.a, 1 } *
      cover;
  const float transparency = (1.0f - color.a) * cover;

  x -= binner->left;
  y -= binner->top;
  if (level == 0)
    {
      binner->lights[binner->n_splats] = light;
      binner->transparencies[binner->n_splats] = transparency;
      take_splats (binner, layer, x, y,
                   dw_aperture_psf_index (&blur->aperture, surface.radius), 1);
      return;
    }

  Cell *cell = row_of_cells (binner, layer, level, y) + (x >> level);

  cell->light += light;
  cell->transparency += transparency;
  cell->radius += surface.radius * cover;
}

static inline void
premultiply (const DwColor *colors, int count, float most,
             float *restrict lights, float *restrict transparencies)
{
  for (int i = 0; i < count; i++, lights += 4)
    {
      const DwColor color = limit_color (colors[i], most);

      lights[0] = color.r * color.a;
      lights[1] = color.g * color.a;
      lights[2] = color.b * color.a;
      lights[3] = 1.0f;
      transparencies[i] = 1.0f - color.a;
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
add_row (DwBinner *binner, int x, int y, const DwColor *colors,
         const float *radii, int count)
{
  const DwBlur *blur = binner->blur;
  int           psfs[DW_BLOCK], halves[DW_BLOCK];

  x -= binner->left;
  y -= binner->top;
  for (int i = 0; i < count; i++)
    {
      psfs[i] = dw_aperture_psf_index (&blur->aperture, radii[i]);
      halves[i] = (int) (2.0f * radii[i]);
    }

  for (int i = 0, n; i < count; i += n)
    {
      const int layer = dw_layer_of (blur, radii[i]);
      const int level = blur->layers[layer].level;
      DwLight  *lights = binner->lights + binner->n_splats;
      float    *transparencies = binner->transparencies + binner->n_splats;

      n = count_equal ((level ? halves : psfs) + i, count - i);
      premultiply (colors + i, n, brightest_splat (blur, layer),
                   (float *) lights, transparencies);
      if (level == 0)
        {
          take_splats (binner, layer, x + i, y, psfs[i], n);
          continue;
        }

      Cell *cells = row_of_cells (binner, layer, level, y);

      for (int k = 0; k < n; k++)
        {
          Cell *cell = cells + ((x + i + k) >> level);

          cell->light += lights[k];
          cell->transparency += transparencies[k];
          cell->radius += radii[i + k];
        }
    }
}

DW_VECTORISED (, dw_binner_add_row, add_row,
               (DwBinner * binner, int x, int y, const DwColor *colors,
                const float *radii, int count),
               (binner, x, y, colors, radii, count))

gboolean
dw_binner_add_sprite (DwBinner *binner, int x, int y, DwSurface surface,
                      float share)
{
  const DwColor color = limit_color (surface.color, BRIGHTEST);
  const float   radius = surface.radius;
  const int     layer = dw_layer_of (binner->blur, radius);
  const int     level = binner->blur->layers[layer].level;
  const int     column = (x - binner->left) >> level;
  const int     row = (y - binner->top) >> level;
  DwSprite     *end = binner->sprites + binner->n_sprites, *sprite = end;

  for (DwSprite *old = binner->sprites; old < end; old++)
    if (old->column == column && old->row == row && old->layer == layer)
      sprite = old;
  if (sprite == binner->sprites + MAX_SPRITES ||
      share * color.a * dw_highlight_level (color) < 1e-6f)
    return FALSE;
  if (sprite == end)
    binner->sprites[binner->n_sprites++] =
        (DwSprite){ .layer = layer, .column = column, .row = row };

  const DwLight light =
      (DwLight){ color.r, color.g, color.b, dw_highlight_level (color) } *
      (share * color.a);

  sprite->light += light;
  sprite->x += (x + 0.5f) * light[3];
  sprite->y += (y + 0.5f) * light[3];
  sprite->radius += radius * light[3];
  return TRUE;
}

static void
finish_cells (DwBinner *binner, int layer)
{
  const int   level = binner->blur->layers[layer].level;
  const int   side = DW_BLOCK >> level;
  const float size = 1 << level, share = 1.0f / (size * size);
  const Cell *cell = binner->cells[layer];

  for (int y = 0; y < side; y++)
    for (int x = 0; x < side; x++, cell++)
      if (cell->light[3] > 0.0f)
        {
          const float radius = cell->radius / cell->light[3];

          binner->lights[binner->n_splats] = cell->light * share;
          binner->transparencies[binner->n_splats] = cell->transparency * share;
          take_splats (binner, layer, x, y,
                       dw_blur_psf_index (binner->blur, radius, level), 1);
        }
}

static void
finish_sprites (const DwBinner *binner, DwBlock *block)
{
  block->n_sprites = binner->n_sprites;
  block->sprites =
      g_memdup2 (binner->sprites, binner->n_sprites * sizeof (DwSprite));
  for (int i = 0; i < block->n_sprites; i++)
    {
      DwSprite *sprite = block->sprites + i;

      block->bins[sprite->layer].has_sprites = TRUE;
      sprite->x /= sprite->light[3];
      sprite->y /= sprite->light[3];
      sprite->radius /= sprite->light[3];
    }
}

/* A counting sort, which keeps each layer's rows in order. */
static void
sort_runs (const DwBinner *binner, DwBlock *block)
{
  int next[DW_N_LAYERS];

  for (int i = 0; i < binner->n_runs; i++)
    block->bins[binner->layers[i]].count++;
  for (int layer = 0, total = 0; layer < DW_N_LAYERS; layer++)
    {
      next[layer] = block->bins[layer].first = total;
      total += block->bins[layer].count;
    }
  for (int i = 0; i < binner->n_runs; i++)
    block->runs[next[binner->layers[i]]++] = binner->runs[i];
}

gboolean
dw_binner_finish (DwBinner *binner, DwBlock *block, GError **error)
{
  for (int layer = 0; layer < DW_N_LAYERS; layer++)
    if (binner->has_cells[layer])
      finish_cells (binner, layer);

  const int count = binner->n_splats;
  int       has_transparency = FALSE;

  if (count == 0)
    return TRUE;
  for (int i = 0; i < count; i++)
    has_transparency |= binner->transparencies[i] > 0.0f;

  const size_t n_lights = (size_t) count * (1 + has_transparency);

  block->memory =
      dw_alloc ((n_lights + 2 * (size_t) DW_LIGHT_PADDING) * sizeof (DwLight) +
                    binner->n_runs * sizeof (DwSplatRun),
                1, error);
  if (!block->memory)
    return FALSE;

  block->lights = block->memory + DW_LIGHT_PADDING;
  memcpy (block->lights, binner->lights, count * sizeof (DwLight));
  block->transparencies = has_transparency ? block->lights + count : NULL;
  for (int i = 0; has_transparency && i < count; i++)
    block->transparencies[i] =
        (DwLight){ binner->transparencies[i], 0, 0, binner->lights[i][3] };

  block->runs = (DwSplatRun *) (block->lights + n_lights);
  sort_runs (binner, block);
  finish_sprites (binner, block);
  return TRUE;
}
