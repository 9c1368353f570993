/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/defocus/splats.h"

#include <string.h>

#include "core/memory.h"
#include "core/vector.h"
#include "effects/common/edge-repair.h"
#include "effects/defocus/highlights.h"

#define BLOCKS_A_RUN 8     /* which share one binner */
#define BORDER_REACH 1.25f /* radii beyond the frame, with some to spare */

/* FALSE if the pixel is not one. */
static gboolean
add_highlight (DwBinner *binner, const DwCocMap *coc, int x, int y,
               float radius)
{
  DwHighlight highlight;

  if (!dw_find_highlight (coc, x, y, &highlight))
    return FALSE;

  const DwSurface sprite = { highlight.color, highlight.sprite_radius };
  const float     share = highlight.sprite_share;
  DwSurface       rest = { highlight.color, radius };

  if (share > 0.0f && dw_binner_add_sprite (binner, x, y, sprite, share))
    rest.color = dw_scale_rgb (rest.color, 1.0f - share);
  dw_binner_add (binner, x, y, rest, 1.0f);
  return TRUE;
}

static float
radius_at_index (const DwCocMap *coc, size_t index)
{
  const size_t width = coc->scene->width;

  return dw_coc_radius (coc, (int) (index % width), (int) (index / width));
}

/* The most of a pixel that a nearer surface can cover, by the shape of the
 * depth around it. 0 if there is no step here. */
static float
room_for_near (const DwCocMap *coc, int x, int y, float radius)
{
  int nearer = 0, farther = 0;

  for (int dy = -1; dy <= 1; dy++)
    for (int dx = -1; dx <= 1; dx++)
      {
        const float step = dw_coc_radius (coc, x + dx, y + dy) - radius;

        nearer += step <= -DW_BLUR_STEP ? (dx && dy ? 1 : 2) : 0;
        farther += step >= DW_BLUR_STEP;
      }

  /* Beside a straight edge, that gives a half. */
  return farther ? 1.0f : nearer / 8.0f;
}

/* FALSE if the pixel shows one surface, or two that blur alike. */
static gboolean
add_split_pixel (DwBinner *binner, const DwCocMap *coc, int x, int y,
                 float radius)
{
  const float room = room_for_near (coc, x, y, radius);
  DwEdgeSplit split;

  if (room == 0.0f ||
      dw_scene_border_at (coc->scene, dw_scene_index (coc->scene, x, y)) ||
      !dw_edge_split (coc->scene, x, y, &split))
    return FALSE;

  const DwSurface near = { split.near_color,
                           radius_at_index (coc, split.near_index) };
  const DwSurface far = { split.far_color,
                          radius_at_index (coc, split.far_index) };

  if (far.radius - near.radius < DW_BLUR_STEP ||
      dw_layer_of (coc->blur, near.radius) ==
          dw_layer_of (coc->blur, far.radius))
    return FALSE;

  if (split.near_share > 0.0f)
    dw_binner_add (binner, x, y, near, dw_min (split.near_share, room));

  /* The far surface goes on behind the near one's share. */
  DwSurface hidden = far;

  if (split.near_share >= 0.5f)
    dw_inpaint_hidden (coc, x, y, &hidden);
  dw_binner_add (binner, x, y, hidden, 1.0f);
  return TRUE;
}

/* The nearer surface's light, which is never darker than black. */
static inline float
unmix (float own, float far, float gain)
{
  return dw_max (dw_mix (far, own, gain), dw_min (own, 0.0f));
}

/* FALSE unless the pixel is split on a photo's border. */
static gboolean
add_border_pixel (DwBinner *binner, const DwCocMap *coc, int x, int y,
                  float radius)
{
  const size_t         index = dw_scene_index (coc->scene, x, y);
  const DwBorderPixel *border = dw_scene_border_at (coc->scene, index);

  if (!dw_blur_splits (coc->blur, border))
    return FALSE;

  const DwColor own = coc->scene->color[index];
  const DwColor far = coc->far_colors[dw_coc_index (coc, x, y, 1)];
  const float   gain = 1.0f / border->coverage;
  const DwColor near = { unmix (own.r, far.r, gain), unmix (own.g, far.g, gain),
                         unmix (own.b, far.b, gain), own.a };

  dw_binner_add (binner, x, y,
                 (DwSurface){ near, dw_lens_radius (&coc->blur->lens,
                                                    border->near_depth) },
                 border->coverage);
  dw_binner_add (binner, x, y, (DwSurface){ far, radius }, 1.0f);
  return TRUE;
}

static inline void
add_hidden (DwBinner *binner, const DwCocMap *coc, int x, int y, int from_x,
            int from_y, const DwBehind *behind)
{
  static const DwBehind nothing;
  DwSurface             hidden;

  if (memcmp (behind, &nothing, sizeof nothing) != 0 &&
      dw_inpaint_hidden (coc, from_x, from_y, &hidden))
    dw_binner_add (binner, x, y, hidden, 1.0f);
}

/* FALSE if every pixel is one plain surface; a loop that vectorises. */
static gboolean
may_differ (const DwCocMap *coc, int x, int y, int count, const gboolean *rough)
{
  const DwColor *color = coc->scene->color + dw_scene_index (coc->scene, x, y);
  int            any = coc->far_colors != NULL;

  for (int i = 0; i < DW_BLOCK / DW_PATCH; i++)
    any |= rough[i];
  for (int i = 0; i < count; i++)
    any |= dw_may_be_highlight (coc->blur, color[i]);
  return any;
}

/* `rough` says which of the row's patches may hold a step. */
static void
add_inside (DwBinner *binner, const DwCocMap *coc, int y, int start, int end,
            const gboolean *rough)
{
  const DwColor *color =
      coc->scene->color + dw_scene_index (coc->scene, start, y);
  const size_t at = dw_coc_index (coc, start, y, 1);
  const float *radii = coc->radius + at;
  const int    count = end - start;
  int          plain = 0; /* the first pixel that is not yet added */

  /* A split pixel has its second surface already. */
  gboolean is_split[DW_BLOCK] = { FALSE };

  for (int i = 0, any = may_differ (coc, start, y, count, rough);
       any && i < count; i++)
    {
      if (coc->far_colors &&
          add_border_pixel (binner, coc, start + i, y, radii[i]))
        is_split[i] = TRUE;
      else if (!dw_may_be_highlight (coc->blur, color[i]) ||
               !add_highlight (binner, coc, start + i, y, radii[i]))
        {
          if (!rough[i / DW_PATCH] ||
              !add_split_pixel (binner, coc, start + i, y, radii[i]))
            continue;
          is_split[i] = TRUE;
        }
      dw_binner_add_row (binner, start + plain, y, color + plain, radii + plain,
                         i - plain);
      plain = i + 1;
    }
  dw_binner_add_row (binner, start + plain, y, color + plain, radii + plain,
                     count - plain);

  const guint8 *behind = (const guint8 *) (coc->behind + at);
  const int     size = sizeof (DwBehind);

  for (int i = 0;
       (i = dw_skip_zeros (behind, i * size, count * size) / size) < count; i++)
    if (!is_split[i])
      add_hidden (binner, coc, start + i, y, start + i, y,
                  coc->behind + at + i);
}

/* The picture's border goes on beyond the frame, as far as it can blur back. */
static void
add_outside (DwBinner *binner, const DwCocMap *coc, int y, int start, int end)
{
  const DwScene *scene = coc->scene;
  const int      from_y = CLAMP (y, 0, scene->height - 1);

  for (int x = start; x < end; x++)
    {
      const int    from_x = CLAMP (x, 0, scene->width - 1);
      const int    dx = from_x - x, dy = from_y - y;
      const int    away = MAX (ABS (dx), ABS (dy));
      const size_t at = dw_coc_index (coc, from_x, from_y, 1);
      const float reach = fabsf (coc->radius[at]) * coc->blur->aperture.stretch;

      if (away <= BORDER_REACH * reach + 2.0f)
        dw_binner_add (binner, x, y,
                       dw_extend_surface (coc, from_x, from_y,
                                          CLAMP (dx, -1, 1), CLAMP (dy, -1, 1)),
                       1.0f);
      add_hidden (binner, coc, x, y, from_x, from_y, coc->behind + at);
    }
}

static void
prefetch_row (const DwCocMap *coc, int x, int y, int count)
{
  const size_t at = dw_coc_index (coc, x, y, 1);

  dw_prefetch (coc->scene->color + dw_scene_index (coc->scene, x, y),
               count * sizeof (DwColor));
  dw_prefetch (coc->radius + at, count * sizeof *coc->radius);
  dw_prefetch (coc->behind + at, count * sizeof *coc->behind);
}

static void
add_block (DwBinner *binner, const DwCocMap *coc, int left, int top)
{
  const DwScene *scene = coc->scene;
  const int      right = left + DW_BLOCK;
  const int inside_end = left < 0 ? left : CLAMP (scene->width, left, right);
  gboolean  rough[DW_BLOCK / DW_PATCH] = { FALSE };

  for (int y = top; y < top + DW_BLOCK; y++)
    {
      const int end = y >= 0 && y < scene->height ? inside_end : left;

      if (coc->blur->edge_repair && y % DW_PATCH == 0)
        for (int x = left; x < end; x += DW_PATCH)
          {
            const DwRadiusRange range = dw_coc_range (coc, x, y, 1);

            rough[(x - left) / DW_PATCH] =
                range.high - range.low >= DW_BLUR_STEP;
          }
      if (end > left && y + 2 < MIN (top + DW_BLOCK, scene->height))
        prefetch_row (coc, left, y + 2, end - left);
      if (end > left)
        add_inside (binner, coc, y, left, end, rough);
      add_outside (binner, coc, y, end, right);
    }
}

static void
collect_blocks (int start, int end, gpointer data)
{
  DwSplats            *splats = data;
  const int            across = splats->area.width / DW_BLOCK;
  g_autofree DwBinner *binner = dw_binner_new (splats->coc->blur);

  for (int i = splats->n_collected + start; i < splats->n_collected + end; i++)
    {
      const int left = splats->area.x + i % across * DW_BLOCK;
      const int top = splats->area.y + i / across * DW_BLOCK;
      GError   *error = NULL;

      dw_binner_start (binner, left, top);
      add_block (binner, splats->coc, left, top);
      if (!dw_binner_finish (binner, splats->blocks + i, &error) &&
          !g_atomic_pointer_compare_and_exchange (&splats->error, NULL, error))
        g_error_free (error);
    }
}

DW_VECTORISED_RANGE (collect_blocks)

GeglRectangle
dw_blocks_around (GeglRectangle area, int reach)
{
  area = dw_rectangle_grow (area, reach);
  gegl_rectangle_align (&area, &area, GEGL_RECTANGLE (0, 0, DW_BLOCK, DW_BLOCK),
                        GEGL_RECTANGLE_ALIGNMENT_SUPERSET);
  return area;
}

static int
count_blocks (GeglRectangle area)
{
  return area.width / DW_BLOCK * (area.height / DW_BLOCK);
}

gboolean
dw_splats_init (DwSplats *splats, GeglRectangle area, const DwCocMap *coc,
                GError **error)
{
  *splats = (DwSplats){
    coc, area, dw_alloc_zeros (count_blocks (area), sizeof (DwBlock), error)
  };
  return splats->blocks != NULL;
}

static void
drop_blocks (DwSplats *splats, int end)
{
  for (; splats->n_dropped < end; splats->n_dropped++)
    {
      g_free (splats->blocks[splats->n_dropped].memory);
      g_free (splats->blocks[splats->n_dropped].sprites);
    }
}

gboolean
dw_splats_advance (DwSplats *splats, GeglRectangle rows, DwJob *job,
                   GError **error)
{
  const GeglRectangle area = splats->area;
  const int           across = area.width / DW_BLOCK;
  const int           end = (rows.y + rows.height - area.y) / DW_BLOCK * across;

  drop_blocks (splats, (rows.y - area.y) / DW_BLOCK * across);
  if (!dw_parallel_for (job, end - splats->n_collected, BLOCKS_A_RUN,
                        collect_blocks_fast, splats, error))
    return FALSE;

  splats->n_collected = end;
  if (splats->error)
    g_propagate_error (error, g_error_copy (splats->error));
  return !splats->error;
}

void
dw_splats_clear (DwSplats *splats)
{
  if (splats->blocks)
    drop_blocks (splats, count_blocks (splats->area));
  g_free (splats->blocks);
  g_clear_error (&splats->error);
}
