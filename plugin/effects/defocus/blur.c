/* Stacks the blurred layers, from near to far.
 *
 * Layers that are close together are mostly pieces of one surface, which share
 * the lens between them: their covers add up, so no seam shows. A layer well in
 * front is another object, and dims all that is behind it alike. */
#include "config.h"

#include "effects/defocus/blur.h"

#include <string.h>

#include "core/vector.h"
#include "effects/defocus/ramps.h"
#include "effects/defocus/scatter.h"
#include "effects/defocus/seal.h"

#define APART 2 /* layers between which covers multiply */

#define TILE_SIZE (DW_TILE_WIDTH * DW_TILE_HEIGHT)

#define TILES_A_RUN 2

/* The share of the lens through which a lamp can shine at full strength. */
#define LAMP_ROOM 0.2f

/* Transparency this close to none or all is an error of rounding. */
#define ALPHA_NOISE 2e-5f

typedef struct
{
  const DwBlur   *blur;
  const DwScene  *scene;
  const DwField  *field;
  const DwPoints *points;
  const DwBand   *region;
  GeglRectangle   tiles; /* in pixels */
  int             reach;
} Work;

typedef struct
{
  DwScatter scatter;
  DwLight   sums[TILE_SIZE];
  float filled[TILE_SIZE]; /* their covers again, for loops that vectorise */

  /* The cover that each of the last few layers added, in the layer's slot,
   * and that of all the layers before them. */
  float    recent[APART][TILE_SIZE];
  gboolean is_recent[APART];
  float    veil[TILE_SIZE];

  DwLight  lamplight[TILE_SIZE];
  gboolean has_lamps;
  float    sharp_cover[TILE_SIZE]; /* of what casts no shadow on lamps */

  guint8 last_layers[TILE_SIZE];
} Stack;

/* How much of each light is let in. `covers` becomes what that adds. */
static inline void
share_lens (int layer, DwSpan span, const guint8 *restrict last,
            const float *restrict veil, float *restrict filled,
            float *restrict covers, float *restrict shares)
{
  for (int x = span.start; x < span.end; x++)
    {
      const float fits = (1.0f - filled[x]) / dw_max (covers[x], 1e-6f);

      shares[x] = dw_max (dw_min (1.0f - veil[x], fits), 0.0f) *
                  (float) (layer <= last[x]);
      covers[x] *= shares[x];
      filled[x] += covers[x];
    }
}

static void
stack_row (Stack *stack, int layer, int y)
{
  DwSpan         span;
  const DwLight *lights = dw_scatter_row (&stack->scatter, y, &span);
  const int      row = y * DW_TILE_WIDTH;
  float         *added = stack->recent[layer % APART] + row;
  float          shares[DW_TILE_WIDTH];

  for (int x = span.start; x < span.end; x++)
    added[x] = lights[x][3];
  share_lens (layer, span, stack->last_layers + row, stack->veil + row,
              stack->filled + row, added, shares);
  for (int x = span.start; x < span.end; x++)
    stack->sums[row + x] += lights[x] * shares[x];

  if (stack->has_lamps &&
      stack->scatter.blur->layers.layer[layer].radius <= DW_SHARP_RADIUS)
    for (int x = span.start; x < span.end; x++)
      stack->sharp_cover[row + x] += lights[x][3];
}

/* Lamps bring their own shadows, but for those of sharp things. And where other
 * objects fill the lens, they cannot be seen at all. */
static void
stack_lamp_row (Stack *stack, int layer, int y)
{
  DwSpan         span;
  const DwLight *lights = dw_scatter_row (&stack->scatter, y, &span);
  const guint8  *last = stack->last_layers + y * DW_TILE_WIDTH;

  for (int x = span.start; x < span.end; x++)
    {
      const int   at = y * DW_TILE_WIDTH + x;
      const float room = 1.0f - stack->veil[at];

      if (layer <= last[x])
        stack->lamplight[at] +=
            lights[x] *
            dw_sat (dw_min (1.0f - stack->sharp_cover[at], room / LAMP_ROOM));
    }
}

static void
stack_layers (const Work *work, Stack *stack, int first, int last)
{
  const int height = stack->scatter.tile.height;
  const int size = height * DW_TILE_WIDTH;

  memset (stack->sums, 0, size * sizeof *stack->sums);
  memset (stack->filled, 0, size * sizeof *stack->filled);
  memset (stack->veil, 0, size * sizeof *stack->veil);
  memset (stack->is_recent, 0, sizeof stack->is_recent);
  if (stack->has_lamps)
    {
      memset (stack->lamplight, 0, size * sizeof *stack->lamplight);
      memset (stack->sharp_cover, 0, size * sizeof *stack->sharp_cover);
    }

  for (int layer = first; layer <= last; layer++)
    {
      const int slot = layer % APART;

      if (stack->is_recent[slot])
        for (int i = 0; i < size; i++)
          stack->veil[i] += stack->recent[slot][i];

      if (stack->has_lamps &&
          dw_scatter_lamps (&stack->scatter, work->field, layer))
        for (int y = 0; y < height; y++)
          stack_lamp_row (stack, layer, y);

      stack->is_recent[slot] = dw_scatter_layer (&stack->scatter, layer);
      if (!stack->is_recent[slot])
        continue;
      memset (stack->recent[slot], 0, size * sizeof (float));
      for (int y = 0; y < height; y++)
        stack_row (stack, layer, y);
    }

  /* Lamps take no part in the sharing of the lens. */
  for (int i = 0; stack->has_lamps && i < size; i++)
    stack->sums[i] +=
        stack->lamplight[i] * (DwLight){ 1, 1, 1, 0 } * stack->sums[i][3];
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
write_tile (const Stack *stack, const DwBand *region)
{
  const GeglRectangle tile = stack->scatter.tile, area = region->area;
  GeglRectangle       part;

  gegl_rectangle_intersect (&part, &tile, &area);
  for (int y = part.y; y < part.y + part.height; y++)
    {
      const DwLight *sums =
          stack->sums + (y - tile.y) * DW_TILE_WIDTH + (part.x - tile.x);
      DwColor *pixels = region->pixels + (size_t) (y - area.y) * area.width +
                        (part.x - area.x);

      if (stack->scatter.of_clear)
        for (int x = 0; x < part.width; x++)
          pixels[x] = with_transparency (pixels[x], sums[x]);
      else
        for (int x = 0; x < part.width; x++)
          dw_quad_store (pixels + x, opaque_color (sums[x]));
    }
}

/* Whether anything that reaches the tile is transparent, or a lamp. */
static void
look_around (const Work *work, GeglRectangle tile, gboolean *has_clear,
             gboolean *has_lamps)
{
  const GeglRectangle grid =
      dw_blocks_in (dw_rectangle_grow (tile, work->reach));

  *has_clear = *has_lamps = FALSE;
  for (int row = grid.y; row < grid.y + grid.height; row++)
    for (int column = grid.x; column < grid.x + grid.width; column++)
      {
        const DwBlock *block = dw_points_block (work->points, column, row);

        *has_clear |= block->clears != NULL;
        *has_lamps |= block->n_lamps > 0;
      }
}

static int
count_tiles (int length, int side)
{
  return (length + side - 1) / side;
}

static void
render_tiles (int start, int end, gpointer data)
{
  const Work       *work = data;
  const DwBlur     *blur = work->blur;
  const int         across = count_tiles (work->tiles.width, DW_TILE_WIDTH);
  const int         first = dw_layer_of (&blur->layers, -blur->lens.max_radius);
  g_autofree Stack *stack = g_new (Stack, 1);
  DwScatter        *scatter = &stack->scatter;

  dw_scatter_init (scatter, blur, work->points);
  for (int i = start; i < end; i++)
    {
      const GeglRectangle whole = { work->tiles.x + i % across * DW_TILE_WIDTH,
                                    work->tiles.y + i / across * DW_TILE_HEIGHT,
                                    DW_TILE_WIDTH, DW_TILE_HEIGHT };

      gegl_rectangle_intersect (&scatter->tile, &whole, &work->tiles);

      const int last =
          MIN (dw_find_last_layers (blur, work->field, scatter->tile,
                                    stack->last_layers),
               DW_N_LAYERS - 1 - first);
      gboolean has_clear;

      look_around (work, scatter->tile, &has_clear, &stack->has_lamps);
      for (int pass = 0; pass <= has_clear; pass++)
        {
          scatter->of_clear = pass == 1;
          stack->has_lamps &= pass == 0;
          stack_layers (work, stack, first, last);
          write_tile (stack, work->region);
        }
    }
  dw_scatter_clear (scatter);
}

DW_VECTORISED_RANGE (render_tiles)

static GeglRectangle
tiles_around (GeglRectangle area, const DwScene *scene)
{
  const int left = area.x - area.x % DW_TILE_WIDTH;
  const int top = area.y - area.y % DW_TILE_HEIGHT;
  const int right =
      count_tiles (area.x + area.width, DW_TILE_WIDTH) * DW_TILE_WIDTH;
  const int bottom =
      count_tiles (area.y + area.height, DW_TILE_HEIGHT) * DW_TILE_HEIGHT;

  return (GeglRectangle){ left, top, MIN (right, scene->width) - left,
                          MIN (bottom, scene->height) - top };
}

/* Aims the next loop at a share of the progress that is left. */
static void
aim (DwJob *job, double share)
{
  if (job)
    dw_job_aim (job, 1.0 - (1.0 - job->done) * (1.0 - share));
}

gboolean
dw_blur_render (const DwBlur *blur, const DwScene *scene, const DwBand *region,
                DwJob *job, GError **error)
{
  g_auto (DwField)  field = { 0 };
  g_auto (DwPoints) points = { 0 };
  Work              work = { blur,    scene,  &field,
                             &points, region, tiles_around (region->area, scene) };

  work.reach = dw_scatter_reach (
      blur, dw_layer_of (&blur->layers, blur->lens.max_radius));

  const GeglRectangle grid =
      dw_blocks_in (dw_rectangle_grow (work.tiles, work.reach));
  const GeglRectangle blocks = { grid.x * DW_BLOCK, grid.y * DW_BLOCK,
                                 grid.width * DW_BLOCK,
                                 grid.height * DW_BLOCK };

  aim (job, 0.1);
  if (!dw_field_init (&field, blur, scene, blocks, job, error))
    return FALSE;
  aim (job, 0.3);
  if (!dw_points_init (&points, grid, blur, scene, &field, job, error))
    return FALSE;
  aim (job, 1.0);
  return dw_parallel_for (job,
                          count_tiles (work.tiles.width, DW_TILE_WIDTH) *
                              count_tiles (work.tiles.height, DW_TILE_HEIGHT),
                          TILES_A_RUN, render_tiles_fast, &work, error);
}

void
dw_blur_init (DwBlur *blur, const DwScene *scene, DwIrisShape shape)
{
  float largest = 0.0f; /* in cells */

  blur->has_ramps = blur->edge_repair && dw_has_ramps (&blur->lens, scene);
  dw_layers_init (&blur->layers);
  for (int i = DW_FOCUS_LAYER;
       i <= dw_layer_of (&blur->layers, blur->lens.max_radius); i++)
    {
      const DwLayer layer = blur->layers.layer[i];

      largest = dw_max (largest, dw_min (layer.radius, blur->lens.max_radius) /
                                     (1 << layer.level));
    }
  dw_iris_init (&blur->iris, shape, largest, DW_TILE_WIDTH + DW_SCATTER_SLACK);
}

void
dw_blur_clear (DwBlur *blur)
{
  dw_iris_clear (&blur->iris);
}
