#include "config.h"

#include "effects/defocus/points.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/error.h"
#include "effects/defocus/sorter.h"
#include "effects/defocus/highlights.h"
#include "effects/edge-repair.h"

#define BLOCKS_A_RUN 8

typedef struct
{
  DwPoints      *points;
  const DwBlur  *blur;
  const DwScene *scene;
  const DwField *field;
  int            out_of_memory;
} Gathering;

/* One thread's part in it. */
typedef struct
{
  const DwBlur  *blur;
  const DwScene *scene;
  const DwField *field;
  DwSorter      *sorter;
} Gatherer;

/* FALSE if the pixel is not one. */
static gboolean
add_highlight (const Gatherer *gatherer, int x, int y, float radius)
{
  DwHighlight highlight;

  if (!dw_find_highlight (gatherer->blur, gatherer->scene, gatherer->field, x,
                          y, &highlight))
    return FALSE;

  const DwColor  color = highlight.color;
  const float    share = highlight.lamp_share;
  const gboolean is_lamp =
      share > 0.0f &&
      dw_sorter_add_lamp (gatherer->sorter, x, y,
                          (DwSurface){ color, highlight.lamp_radius }, share);
  const float rest = is_lamp ? 1.0f - share : 1.0f;

  dw_sorter_add (
      gatherer->sorter, x, y,
      (DwSurface){ { color.r * rest, color.g * rest, color.b * rest, color.a },
                   radius },
      1.0f);
  return TRUE;
}

static float
radius_at_index (const Gatherer *gatherer, size_t index)
{
  const size_t width = gatherer->scene->width;

  return dw_field_radius (gatherer->field, (int) (index % width),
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
add_split_pixel (const Gatherer *gatherer, int x, int y, float radius)
{
  const float     room = room_for_near (gatherer->field, x, y, radius);
  const DwLayers *layers = &gatherer->blur->layers;
  DwEdgeSplit     split;

  if (room == 0.0f || !dw_edge_split (gatherer->scene, x, y, &split))
    return FALSE;

  const DwSurface near = { split.near_color,
                           radius_at_index (gatherer, split.near_index) };
  const DwSurface far = { split.far_color,
                          radius_at_index (gatherer, split.far_index) };

  if (far.radius - near.radius < DW_BLUR_STEP ||
      dw_layer_of (layers, near.radius) == dw_layer_of (layers, far.radius))
    return FALSE;

  if (split.near_share > 0.0f)
    dw_sorter_add (gatherer->sorter, x, y, near,
                   dw_min (split.near_share, room));

  /* The far surface goes on behind the near one's share. */
  if (split.near_share < 0.5f)
    dw_sorter_add (gatherer->sorter, x, y, far, 1.0f);
  else
    {
      DwSurface hidden = far;

      dw_guess_hidden (gatherer->field, gatherer->scene, x, y, &hidden);
      dw_sorter_add (gatherer->sorter, x, y, hidden, 1.0f);
    }
  return TRUE;
}

static inline void
add_hidden (const Gatherer *gatherer, int x, int y, int from_x, int from_y,
            const DwBehind *behind)
{
  static const DwBehind nothing;
  DwSurface             hidden;

  if (memcmp (behind, &nothing, sizeof nothing) != 0 &&
      dw_guess_hidden (gatherer->field, gatherer->scene, from_x, from_y,
                       &hidden))
    dw_sorter_add (gatherer->sorter, x, y, hidden, 1.0f);
}

/* `rough` says which of the row's patches may hold a step. */
static void
add_inside (const Gatherer *gatherer, int y, int start, int end,
            const gboolean *rough)
{
  const DwField *field = gatherer->field;
  const DwColor *color =
      gatherer->scene->color + dw_scene_index (gatherer->scene, start, y);
  const size_t at = dw_field_index (field, start, y);
  const float *radii = field->radius + at;
  const int    count = end - start;
  int          plain = 0; /* the first pixel that is not yet added */

  /* A split pixel has its second surface already. */
  gboolean is_split[DW_BLOCK] = { FALSE };

  for (int i = 0; i < count; i++)
    {
      if (!dw_may_be_highlight (gatherer->blur, color[i]) ||
          !add_highlight (gatherer, start + i, y, radii[i]))
        {
          if (!rough[i / DW_PATCH] ||
              !add_split_pixel (gatherer, start + i, y, radii[i]))
            continue;
          is_split[i] = TRUE;
        }
      dw_sorter_add_row (gatherer->sorter, start + plain, y, color + plain,
                         radii + plain, i - plain);
      plain = i + 1;
    }
  dw_sorter_add_row (gatherer->sorter, start + plain, y, color + plain,
                     radii + plain, count - plain);

  for (int i = 0; i < count; i++)
    if (!is_split[i])
      add_hidden (gatherer, start + i, y, start + i, y, field->behind + at + i);
}

/* The picture's border goes on beyond the frame, as far as it can blur back. */
static void
add_outside (const Gatherer *gatherer, int y, int start, int end)
{
  const DwScene *scene = gatherer->scene;
  const DwField *field = gatherer->field;
  const int      from_y = CLAMP (y, 0, scene->height - 1);

  for (int x = start; x < end; x++)
    {
      const int    from_x = CLAMP (x, 0, scene->width - 1);
      const int    dx = from_x - x, dy = from_y - y;
      const int    away = MAX (ABS (dx), ABS (dy));
      const size_t at = dw_field_index (field, from_x, from_y);
      const float  reach =
          fabsf (field->radius[at]) * gatherer->blur->iris.stretch;

      if (away <= 1.25f * reach + 2.0f)
        dw_sorter_add (gatherer->sorter, x, y,
                       dw_guess_onwards (field, scene, from_x, from_y,
                                         CLAMP (dx, -1, 1), CLAMP (dy, -1, 1)),
                       1.0f);
      add_hidden (gatherer, x, y, from_x, from_y, field->behind + at);
    }
}

static void
add_block (const Gatherer *gatherer, int left, int top)
{
  const DwScene *scene = gatherer->scene;
  const int      right = left + DW_BLOCK;
  const int inside_end = left < 0 ? left : CLAMP (scene->width, left, right);
  gboolean  rough[DW_BLOCK / DW_PATCH] = { FALSE };

  for (int y = top; y < top + DW_BLOCK; y++)
    {
      const int end = y >= 0 && y < scene->height ? inside_end : left;

      if (gatherer->blur->edge_repair && y % DW_PATCH == 0)
        for (int x = left; x < end; x += DW_PATCH)
          {
            const DwRadiusRange range =
                dw_field_range (gatherer->field, x, y, 1);

            rough[(x - left) / DW_PATCH] =
                range.high - range.low >= DW_BLUR_STEP;
          }
      if (end > left)
        add_inside (gatherer, y, left, end, rough);
      add_outside (gatherer, y, end, right);
    }
}

static void
gather_blocks (int start, int end, gpointer data)
{
  Gathering           *gathering = data;
  const GeglRectangle  grid = gathering->points->grid;
  g_autofree DwSorter *sorter = dw_sorter_new (gathering->blur);
  const Gatherer       gatherer = { gathering->blur, gathering->scene,
                                    gathering->field, sorter };

  for (int i = start; i < end; i++)
    {
      const int left = (grid.x + i % grid.width) * DW_BLOCK;
      const int top = (grid.y + i / grid.width) * DW_BLOCK;

      dw_sorter_start (sorter, left, top);
      add_block (&gatherer, left, top);
      if (!dw_sorter_finish (sorter, gathering->points->blocks + i))
        g_atomic_int_set (&gathering->out_of_memory, TRUE);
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
  if (gathering.out_of_memory)
    g_set_error_literal (
        error, DW_ERROR, DW_ERROR_MEMORY,
        _ ("There is not enough memory for a picture of this size. Close other "
           "programs, or scale or crop the picture."));
  return !gathering.out_of_memory;
}

void
dw_points_clear (DwPoints *points)
{
  for (int i = 0; i < points->grid.width * points->grid.height; i++)
    {
      g_free (points->blocks[i].lights);
      g_free (points->blocks[i].lamps);
    }
  g_free (points->blocks);
}
