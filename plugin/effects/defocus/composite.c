/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Front-to-back compositing of the blurred layers, but not by plain "over".
 *
 * Layers that are close together are mostly pieces of one surface, which share
 * the lens between them: their covers add up, so no seam shows. A layer well in
 * front is another object, and dims all that is behind it alike. */
#include "config.h"

#include "effects/defocus/composite.h"

#include <string.h>

#include "core/vector.h"
#include "effects/defocus/leaks.h"
#include "effects/defocus/scatter.h"

#define APART 2 /* layers between which covers multiply: all but neighbours */
#define TILES_A_RUN 2     /* which share one allocation */
#define TILES_A_THREAD 24 /* in a strip, so that none waits long at its end */

/* Of the time: the whole, and a strip's. */
#define MAPPING_SHARE 0.1
#define COLLECTING_SHARE 0.3

#define TILE_SIZE (DW_TILE_WIDTH * DW_TILE_HEIGHT)

/* The share of the lens through which a sprite can shine at full strength. */
#define SPRITE_ROOM 0.2f

/* Transparency this close to none or all is an error of rounding. */
#define ALPHA_NOISE 2e-5f

typedef struct
{
  const DwSplats *splats;
  const DwBand   *region;
  GeglRectangle   tiles; /* in pixels; whole tiles, which may pass the border */
  int             reach; /* of the most blurred layer */
} Work;

typedef struct
{
  DwScatter scatter;
  DwLight   light[TILE_SIZE];
  float     filled[TILE_SIZE]; /* its cover again, for loops that vectorise */

  /* The cover that each of the last few layers added, in the layer's slot,
   * and that of all the layers before them. */
  float    recent[APART][TILE_SIZE];
  gboolean is_recent[APART];
  float    occlusion[TILE_SIZE];

  DwLight  sprite_light[TILE_SIZE];
  gboolean has_sprites;
  float    sharp_cover[TILE_SIZE]; /* of what casts no shadow on sprites */

  guint8 last_layers[TILE_SIZE];
} Sums;

/* How much of each light is let in. `covers` becomes what that adds. */
static inline void
share_lens (int layer, DwSpan span, const guint8 *restrict last,
            const float *restrict occlusion, float *restrict filled,
            float *restrict covers, float *restrict shares)
{
  for (int x = span.start; x < span.end; x++)
    {
      const float fits = (1.0f - filled[x]) / dw_max (covers[x], 1e-6f);

      shares[x] = dw_max (dw_min (1.0f - occlusion[x], fits), 0.0f) *
                  (float) (layer <= last[x]);
      covers[x] *= shares[x];
      filled[x] += covers[x];
    }
}

static void
composite_row (Sums *sums, int layer, int y)
{
  DwSpan         span;
  const DwLight *lights = dw_scatter_row (&sums->scatter, y, &span);
  const int      row = y * DW_TILE_WIDTH;
  float         *added = sums->recent[layer % APART] + row;
  float          shares[DW_TILE_WIDTH];

  for (int x = span.start; x < span.end; x++)
    added[x] = lights[x][3];
  share_lens (layer, span, sums->last_layers + row, sums->occlusion + row,
              sums->filled + row, added, shares);
  for (int x = span.start; x < span.end; x++)
    sums->light[row + x] += lights[x] * shares[x];

  if (sums->has_sprites &&
      sums->scatter.blur->layers[layer].radius <= DW_SHARP_RADIUS)
    for (int x = span.start; x < span.end; x++)
      sums->sharp_cover[row + x] += lights[x][3];
}

/* Sprites bring their own shadows, but for those of sharp things. And where
 * other objects fill the lens, they cannot be seen at all. */
static void
composite_sprite_row (Sums *sums, int layer, int y)
{
  DwSpan         span;
  const DwLight *lights = dw_scatter_row (&sums->scatter, y, &span);
  const guint8  *last = sums->last_layers + y * DW_TILE_WIDTH;

  for (int x = span.start; x < span.end; x++)
    {
      const int   at = y * DW_TILE_WIDTH + x;
      const float room = 1.0f - sums->occlusion[at];

      if (layer <= last[x])
        sums->sprite_light[at] +=
            lights[x] *
            dw_sat (dw_min (1.0f - sums->sharp_cover[at], room / SPRITE_ROOM));
    }
}

static void
composite_layers (Sums *sums, int first, int last, DwScatterPass pass)
{
  const int height = sums->scatter.tile.height;
  const int size = height * DW_TILE_WIDTH;

  memset (sums->light, 0, size * sizeof *sums->light);
  memset (sums->filled, 0, size * sizeof *sums->filled);
  memset (sums->occlusion, 0, size * sizeof *sums->occlusion);
  memset (sums->is_recent, 0, sizeof sums->is_recent);
  if (sums->has_sprites)
    {
      memset (sums->sprite_light, 0, size * sizeof *sums->sprite_light);
      memset (sums->sharp_cover, 0, size * sizeof *sums->sharp_cover);
    }

  for (int layer = first; layer <= last; layer++)
    {
      const int slot = layer % APART;

      if (sums->is_recent[slot])
        for (int i = 0; i < size; i++)
          sums->occlusion[i] += sums->recent[slot][i];

      if (sums->has_sprites &&
          dw_scatter_layer (&sums->scatter, layer, DW_SCATTER_SPRITES))
        for (int y = 0; y < height; y++)
          composite_sprite_row (sums, layer, y);

      sums->is_recent[slot] = dw_scatter_layer (&sums->scatter, layer, pass);
      if (!sums->is_recent[slot])
        continue;
      memset (sums->recent[slot], 0, size * sizeof (float));
      for (int y = 0; y < height; y++)
        composite_row (sums, layer, y);
    }

  /* Sprites take no part in the sharing of the lens. */
  for (int i = 0; sums->has_sprites && i < size; i++)
    sums->light[i] +=
        sums->sprite_light[i] * (DwLight){ 1, 1, 1, 0 } * sums->light[i][3];
}

static inline DwQuad
opaque_color (DwLight sum)
{
  DwQuad mean = sum / dw_max (sum[3], 1e-6f);

  mean[3] = 1.0f;
  return mean;
}

static inline DwColor
with_transparency (DwColor color, DwLight sum)
{
  const float alpha = 1.0f - sum[0] / dw_max (sum[3], 1e-6f);

  if (alpha < ALPHA_NOISE)
    return (DwColor){ 0 };
  if (alpha > 1.0f - ALPHA_NOISE)
    return color;
  return (DwColor){ color.r / alpha, color.g / alpha, color.b / alpha, alpha };
}

static void
write_tile (const Sums *sums, DwScatterPass pass, const DwBand *region)
{
  const GeglRectangle tile = sums->scatter.tile, area = region->area;
  GeglRectangle       part;

  gegl_rectangle_intersect (&part, &tile, &area);
  for (int y = part.y; y < part.y + part.height; y++)
    {
      const DwLight *light =
          sums->light + (y - tile.y) * DW_TILE_WIDTH + (part.x - tile.x);
      DwColor *pixels = region->pixels + (size_t) (y - area.y) * area.width +
                        (part.x - area.x);

      if (y + 2 < part.y + part.height)
        dw_prefetch (pixels + 2 * (size_t) area.width,
                     part.width * sizeof *pixels);
      if (pass == DW_SCATTER_TRANSPARENCY)
        for (int x = 0; x < part.width; x++)
          pixels[x] = with_transparency (pixels[x], light[x]);
      else
        for (int x = 0; x < part.width; x++)
          dw_quad_store (pixels + x, opaque_color (light[x]));
    }
}

static void
render_tile (const Work *work, Sums *sums)
{
  const DwBlur       *blur = sums->scatter.blur;
  const GeglRectangle tile = sums->scatter.tile;
  const GeglRectangle blocks = dw_blocks_around (tile, work->reach);
  const int           first = dw_layer_of (blur, -blur->lens.max_radius);
  const int           last =
      MIN (dw_find_last_layers (work->splats->coc, tile, sums->last_layers),
           DW_N_LAYERS - 1 - first);
  gboolean has_transparency = FALSE;

  sums->has_sprites = FALSE;
  for (int y = blocks.y; y < blocks.y + blocks.height; y += DW_BLOCK)
    for (int x = blocks.x; x < blocks.x + blocks.width; x += DW_BLOCK)
      {
        const DwBlock *block = dw_splats_block (work->splats, x, y);

        has_transparency |= block->transparencies != NULL;
        sums->has_sprites |= block->n_sprites > 0;
      }

  for (int i = 0; i <= has_transparency; i++)
    {
      const DwScatterPass pass = i ? DW_SCATTER_TRANSPARENCY : DW_SCATTER_COLOR;

      composite_layers (sums, first, last, pass);
      write_tile (sums, pass, work->region);
      sums->has_sprites = FALSE;
    }
}

static void
render_tiles (int start, int end, gpointer data)
{
  const Work      *work = data;
  const int        across = work->tiles.width / DW_TILE_WIDTH;
  g_autofree Sums *sums = g_new (Sums, 1);

  dw_scatter_init (&sums->scatter, work->splats);
  for (int i = start; i < end; i++)
    {
      sums->scatter.tile = dw_clip_to_scene (
          work->splats->coc->scene,
          (GeglRectangle){ work->tiles.x + i % across * DW_TILE_WIDTH,
                           work->tiles.y + i / across * DW_TILE_HEIGHT,
                           DW_TILE_WIDTH, DW_TILE_HEIGHT });
      render_tile (work, sums);
    }
  g_free (sums->scatter.memory);
}

DW_VECTORISED_RANGE (render_tiles)

/* A strip's splats are still in the cache when they are used, and the next
 * strip's take their memory. */
static gboolean
render_strips (Work *work, DwSplats *splats, DwJob *job, GError **error)
{
  const DwScene      *scene = splats->coc->scene;
  const GeglRectangle all = work->tiles;
  const int           across = all.width / DW_TILE_WIDTH;
  int                 threads = 1;

  g_object_get (gegl_config (), "threads", &threads, NULL);

  const int height = DW_TILE_HEIGHT * (1 + TILES_A_THREAD * threads / across);

  for (int left = all.height; left > 0; left -= height)
    {
      work->tiles.y = all.y + all.height - left;
      work->tiles.height = MIN (height, left);

      dw_job_aim (job, 1.0);
      dw_job_aim_short (job, (double) work->tiles.height / left);

      const double goal = dw_job_aim_short (job, COLLECTING_SHARE);

      if (!dw_splats_advance (
              splats,
              dw_blocks_around (dw_clip_to_scene (scene, work->tiles),
                                work->reach),
              job, error))
        return FALSE;

      dw_job_aim (job, goal);
      if (!dw_parallel_for (job, across * (work->tiles.height / DW_TILE_HEIGHT),
                            TILES_A_RUN, render_tiles_fast, work, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
dw_blur_render (const DwBlur *blur, const DwScene *scene, const DwBand *region,
                DwJob *job, GError **error)
{
  g_auto (DwCocMap) coc = { 0 };
  g_auto (DwSplats) splats = { 0 };
  Work              work = {
                 &splats, region,
                 .reach = blur->layers[dw_layer_of (blur, blur->lens.max_radius)].reach
  };

  gegl_rectangle_align (&work.tiles, &region->area,
                        GEGL_RECTANGLE (0, 0, DW_TILE_WIDTH, DW_TILE_HEIGHT),
                        GEGL_RECTANGLE_ALIGNMENT_SUPERSET);

  const GeglRectangle blocks =
      dw_blocks_around (dw_clip_to_scene (scene, work.tiles), work.reach);

  dw_job_aim (job, 1.0);
  dw_job_aim_short (job, MAPPING_SHARE);
  return dw_coc_map_init (&coc, blur, scene, blocks, job, error) &&
         dw_splats_init (&splats, blocks, &coc, error) &&
         render_strips (&work, &splats, job, error);
}
