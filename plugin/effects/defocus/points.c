#include "config.h"

#include "effects/defocus/points.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/error.h"
#include "effects/defocus/guess.h"
#include "effects/defocus/highlights.h"
#include "effects/edge-repair.h"

#define BRIGHTEST 1e9f /* so that sums stay finite */
#define MAX_POINTS (2 * DW_BLOCK * DW_BLOCK)
#define BLOCKS_A_RUN 8

/* Lamps are slow, and in a crowd of them no single shadow shows. */
#define MAX_LAMPS 160

typedef struct
{
  DwLight light;
  float   clear;
  float   radius; /* times the cover, until the point is finished */
} Cell;

typedef struct
{
  DwPoints      *points;
  const DwBlur  *blur;
  const DwScene *scene;
  const DwField *field;
  int            unallocated; /* the size of a block that found no memory */
} Gathering;

/* One thread's block in the making. Points at level 0 go into a list, and the
 * others are summed in their layer's cells. */
typedef struct
{
  const DwBlur  *blur;
  const DwScene *scene;
  const DwField *field;
  int            left, top;

  DwLightPoint list[MAX_POINTS];
  guint8       list_layers[MAX_POINTS];
  int          n_listed;
  int          counts[DW_N_LAYERS];
  Cell         cells[DW_N_LAYERS][DW_BLOCK * DW_BLOCK / 4];
  DwLamp       lamps[MAX_LAMPS]; /* places and radii are sums, by brightness */
  int          n_lamps;
} Sorter;

static inline DwColor
limit_color (DwColor color)
{
  return (DwColor){ dw_clamp (color.r, -BRIGHTEST, BRIGHTEST),
                    dw_clamp (color.g, -BRIGHTEST, BRIGHTEST),
                    dw_clamp (color.b, -BRIGHTEST, BRIGHTEST),
                    dw_sat (color.a) };
}

static inline void
add_point (Sorter *sorter, int x, int y, DwSurface surface, float cover)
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

/* FALSE if the block has no room for it. */
static gboolean
add_lamp (Sorter *sorter, int x, int y, DwColor color, float share,
          float radius)
{
  const DwLayers *layers = &sorter->blur->layers;
  const int       layer = dw_layer_of (layers, radius);
  const int       column = (x - sorter->left) >> layers->layer[layer].level;
  const int       row = (y - sorter->top) >> layers->layer[layer].level;
  DwLamp         *end = sorter->lamps + sorter->n_lamps, *lamp = end;

  for (DwLamp *old = sorter->lamps; old < end; old++)
    if (old->column == column && old->row == row && old->layer == layer)
      lamp = old;
  if (lamp == sorter->lamps + MAX_LAMPS)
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

/* FALSE if the pixel is not one. */
static gboolean
add_highlight (Sorter *sorter, int x, int y, float radius)
{
  DwHighlight highlight;

  if (!dw_find_highlight (sorter->blur, sorter->scene, sorter->field, x, y,
                          &highlight))
    return FALSE;

  const DwColor color = limit_color (highlight.color);
  const float   share = highlight.lamp_share;
  const float   rest =
      share * color.a > 1e-6f &&
              add_lamp (sorter, x, y, color, share, highlight.lamp_radius)
            ? 1.0f - share
            : 1.0f;

  add_point (
      sorter, x, y,
      (DwSurface){ { color.r * rest, color.g * rest, color.b * rest, color.a },
                   radius },
      1.0f);
  return TRUE;
}

static float
radius_at_index (const Sorter *sorter, size_t index)
{
  const size_t width = sorter->scene->width;

  return dw_field_radius (sorter->field, (int) (index % width),
                          (int) (index / width));
}

/* The most of a pixel that a nearer surface can cover, by the shape of the
 * depth around it. 0 if there is no step here. */
static float
room_for_near (const DwField *field, int x, int y, float radius)
{
  int nearer = 0, farther = 0;

  for (int dy = -1; dy <= 1; dy++)
    for (int dx = -1; dx <= 1; dx++)
      {
        const float step = dw_field_radius (field, x + dx, y + dy) - radius;

        nearer += step <= -DW_BLUR_STEP ? (dx && dy ? 1 : 2) : 0;
        farther += step >= DW_BLUR_STEP;
      }

  /* Beside a straight edge, that gives a half. */
  return farther ? 1.0f : nearer / 8.0f;
}

/* FALSE if the pixel shows one surface, or two that blur alike. */
static gboolean
add_split_pixel (Sorter *sorter, int x, int y, float radius)
{
  const float     room = room_for_near (sorter->field, x, y, radius);
  const DwLayers *layers = &sorter->blur->layers;
  DwEdgeSplit     split;

  if (room == 0.0f || !dw_edge_split (sorter->scene, x, y, &split))
    return FALSE;

  const DwSurface near = { split.near_color,
                           radius_at_index (sorter, split.near_index) };
  const DwSurface far = { split.far_color,
                          radius_at_index (sorter, split.far_index) };

  if (far.radius - near.radius < DW_BLUR_STEP ||
      dw_layer_of (layers, near.radius) == dw_layer_of (layers, far.radius))
    return FALSE;

  if (split.near_share > 0.0f)
    add_point (sorter, x, y, near, dw_min (split.near_share, room));

  /* The far surface goes on behind the near one's share. */
  if (split.near_share < 0.5f)
    add_point (sorter, x, y, far, 1.0f);
  else
    {
      DwSurface hidden = far;

      dw_guess_hidden (sorter->field, sorter->scene, x, y, &hidden);
      add_point (sorter, x, y, hidden, 1.0f);
    }
  return TRUE;
}

static inline void
add_hidden (Sorter *sorter, int x, int y, int from_x, int from_y,
            const DwBehind *behind)
{
  static const DwBehind nothing;
  DwSurface             hidden;

  if (memcmp (behind, &nothing, sizeof nothing) != 0 &&
      dw_guess_hidden (sorter->field, sorter->scene, from_x, from_y, &hidden))
    add_point (sorter, x, y, hidden, 1.0f);
}

/* `rough` says which of the row's patches may hold a step. */
static void
add_inside (Sorter *sorter, int y, int start, int end, const gboolean *rough)
{
  const DwField *field = sorter->field;
  const DwColor *color =
      sorter->scene->color + dw_scene_index (sorter->scene, start, y);
  size_t at = dw_field_index (field, start, y);

  for (int x = start; x < end; x++, at++, color++)
    {
      const float radius = field->radius[at];

      if (!dw_may_be_highlight (sorter->blur, *color) ||
          !add_highlight (sorter, x, y, radius))
        {
          if (rough[(x - start) / DW_PATCH] &&
              add_split_pixel (sorter, x, y, radius))
            continue;
          add_point (sorter, x, y, (DwSurface){ *color, radius }, 1.0f);
        }
      add_hidden (sorter, x, y, x, y, field->behind + at);
    }
}

/* The picture's border goes on beyond the frame, as far as it can blur back. */
static void
add_outside (Sorter *sorter, int y, int start, int end)
{
  const DwScene *scene = sorter->scene;
  const DwField *field = sorter->field;
  const int      from_y = CLAMP (y, 0, scene->height - 1);

  for (int x = start; x < end; x++)
    {
      const int    from_x = CLAMP (x, 0, scene->width - 1);
      const int    dx = from_x - x, dy = from_y - y;
      const int    away = MAX (ABS (dx), ABS (dy));
      const size_t at = dw_field_index (field, from_x, from_y);
      const float  reach =
          fabsf (field->radius[at]) * sorter->blur->iris.stretch;

      if (away <= 1.25f * reach + 2.0f)
        add_point (sorter, x, y,
                   dw_guess_onwards (field, scene, from_x, from_y,
                                     CLAMP (dx, -1, 1), CLAMP (dy, -1, 1)),
                   1.0f);
      add_hidden (sorter, x, y, from_x, from_y, field->behind + at);
    }
}

static void
add_block (Sorter *sorter)
{
  const DwScene *scene = sorter->scene;
  const int      left = sorter->left, right = left + DW_BLOCK;
  const int inside_end = left < 0 ? left : CLAMP (scene->width, left, right);
  gboolean  rough[DW_BLOCK / DW_PATCH] = { FALSE };

  for (int y = sorter->top; y < sorter->top + DW_BLOCK; y++)
    {
      const int end = y >= 0 && y < scene->height ? inside_end : left;

      if (sorter->blur->edge_repair && y % DW_PATCH == 0)
        for (int x = left; x < end; x += DW_PATCH)
          {
            const DwRadiusRange range = dw_field_range (sorter->field, x, y, 1);

            rough[(x - left) / DW_PATCH] =
                range.high - range.low >= DW_BLUR_STEP;
          }
      if (end > left)
        add_inside (sorter, y, left, end, rough);
      add_outside (sorter, y, end, right);
    }
}

static void
finish_cells (const Sorter *sorter, int layer, DwLightPoint *point)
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

static void
finish_block (Gathering *gathering, const Sorter *sorter, DwBlock *block)
{
  int next[DW_N_LAYERS], total = 0;

  for (int layer = 0; layer < DW_N_LAYERS; layer++)
    {
      block->runs[layer] = (DwPointRun){ total, sorter->counts[layer] };
      next[layer] = total;
      total += sorter->counts[layer];
    }
  if (total == 0)
    return;

  block->points = dw_alloc (total, sizeof *block->points, NULL);
  if (!block->points)
    {
      g_atomic_int_set (&gathering->unallocated, total);
      return;
    }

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
}

static void
gather_blocks (int start, int end, gpointer data)
{
  Gathering          *gathering = data;
  const GeglRectangle grid = gathering->points->grid;
  g_autofree Sorter  *sorter = g_new (Sorter, 1);

  sorter->blur = gathering->blur;
  sorter->scene = gathering->scene;
  sorter->field = gathering->field;
  for (int i = start; i < end; i++)
    {
      sorter->left = (grid.x + i % grid.width) * DW_BLOCK;
      sorter->top = (grid.y + i / grid.width) * DW_BLOCK;
      sorter->n_listed = sorter->n_lamps = 0;
      memset (sorter->counts, 0, sizeof sorter->counts);
      add_block (sorter);
      finish_block (gathering, sorter, gathering->points->blocks + i);
    }
}

static int
block_of (int pixel)
{
  return (pixel - (pixel < 0 ? DW_BLOCK - 1 : 0)) / DW_BLOCK;
}

GeglRectangle
dw_blocks_in (GeglRectangle area)
{
  const int left = block_of (area.x), top = block_of (area.y);

  return (GeglRectangle){ left, top,
                          block_of (area.x + area.width - 1) - left + 1,
                          block_of (area.y + area.height - 1) - top + 1 };
}

gboolean
dw_points_init (DwPoints *points, GeglRectangle grid, const DwBlur *blur,
                const DwScene *scene, const DwField *field, DwJob *job,
                GError **error)
{
  Gathering gathering = { points, blur, scene, field };
  const int count = grid.width * grid.height;

  *points = (DwPoints){ grid, g_new0 (DwBlock, count) };
  if (!dw_parallel_for (job, count, BLOCKS_A_RUN, gather_blocks, &gathering,
                        error))
    return FALSE;
  if (gathering.unallocated)
    g_set_error_literal (error, DW_ERROR, DW_ERROR_MEMORY,
                         _ ("There is not enough memory to blur this image."));
  return !gathering.unallocated;
}

void
dw_points_clear (DwPoints *points)
{
  for (int i = 0; i < points->grid.width * points->grid.height; i++)
    {
      g_free (points->blocks[i].points);
      g_free (points->blocks[i].lamps);
    }
  g_free (points->blocks);
}
