/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The white margin round near things. Each pixel finds the nearest rim that it
 * lies behind, by vector propagation (Danielsson, "Euclidean Distance
 * Mapping", 1980). */
#include "config.h"

#include "core/memory.h"
#include "core/scene/geometry.h"
#include "effects/tone/shapes/sheet.h"

#define LEAST_WIDTH 3.0f /* pixels; wires and railings get no margin */

#define DEEPEST_BODY 1.2f /* times its rim's depth, within that width */

/* The margin swells between these gaps (dw_depth_gap), so it comes to a point
 * where a thing meets the ground. */
#define LEAST_GAP 0.03f
#define FULL_GAP 0.15f

/* A pixel of a near thing, as seen from the one that holds this. */
typedef struct
{
  float dx, dy; /* infinite if none was found */
  float depth;
} Rim;

static inline float
distance_squared (Rim rim)
{
  return rim.dx * rim.dx + rim.dy * rim.dy;
}

/* Whether the thing at (x, y) stays before `limit` for `width` pixels along
 * (dx, dy), and then as far to one side. */
static gboolean
is_body (const DwScene *scene, int x, int y, int dx, int dy, int width,
         float limit)
{
  gboolean sides[2] = { TRUE, TRUE };

  for (int n = 1; n <= width; n++)
    {
      if (dw_clamped_depth (scene, x + n * dx, y + n * dy) > limit)
        return FALSE;
      for (int side = 0, aside = -n; side < 2; side++, aside = n)
        sides[side] &= dw_clamped_depth (scene, x + width * dx + aside * dy,
                                         y + width * dy + aside * dx) <= limit;
    }
  return sides[0] || sides[1];
}

static Rim
rim_beside (const DwScene *scene, int x, int y, int width)
{
  static const int ways[4][2] = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } };
  const float      own = dw_clamped_depth (scene, x, y);

  for (int n = 0; n < 4; n++)
    {
      const int   dx = ways[n][0], dy = ways[n][1];
      const float depth = dw_clamped_depth (scene, x + dx, y + dy);

      if (dw_depth_gap (scene, own, depth) > LEAST_GAP &&
          dw_depth_jumps (scene, x, y, dx, dy) &&
          is_body (scene, x + dx, y + dy, dx, dy, width,
                   dw_min (0.5f * (own + depth), DEEPEST_BODY * depth)))
        return (Rim){ (float) dx, (float) dy, depth };
    }
  return (Rim){ INFINITY, INFINITY, 1.0f };
}

static inline void
offer (const DwScene *scene, Rim *rims, int x, int y, int dx, int dy)
{
  if ((guint) (x + dx) >= (guint) scene->width ||
      (guint) (y + dy) >= (guint) scene->height)
    return;

  const size_t i = dw_scene_index (scene, x, y);
  Rim          rim = rims[dw_scene_index (scene, x + dx, y + dy)];

  rim.dx += (float) dx;
  rim.dy += (float) dy;
  if (distance_squared (rim) < distance_squared (rims[i]) &&
      dw_depth_gap (scene, scene->depth[i], rim.depth) > LEAST_GAP)
    rims[i] = rim;
}

/* Down the picture if `way` is 1, and up if it is −1. */
static void
propagate (const DwScene *scene, Rim *rims, int way)
{
  for (int row = 0; row < scene->height; row++)
    {
      const int y = way > 0 ? row : scene->height - 1 - row;

      for (int x = 0; x < scene->width; x++)
        {
          offer (scene, rims, x, y, 0, -way);
          offer (scene, rims, x, y, -1, 0);
        }
      for (int x = scene->width - 1; x >= 0; x--)
        offer (scene, rims, x, y, 1, 0);
    }
}

gboolean
dw_sheet_find_margins (DwSheet *sheet, DwJob *job, GError **error)
{
  const DwScene *scene = sheet->scene;
  const size_t   size = dw_scene_size (scene);
  const float    margin = sheet->keys->margin / sheet->zoom;
  const int      width = (int) ceilf (LEAST_WIDTH * dw_sheet_unit (sheet));

  if (margin == 0.0f)
    return TRUE;

  g_autofree Rim *rims = dw_alloc (size, sizeof *rims, error);

  sheet->cleared = rims ? dw_alloc (size, sizeof (float), error) : NULL;
  if (!sheet->cleared)
    return FALSE;

  for (int y = 0; y < scene->height; y++)
    for (int x = 0; x < scene->width; x++)
      rims[dw_scene_index (scene, x, y)] = rim_beside (scene, x, y, width);
  propagate (scene, rims, 1);
  propagate (scene, rims, -1);

  /* The rim is half a pixel nearer than its pixel's centre. */
  for (size_t i = 0; i < size; i++)
    {
      const float swell = dw_sat (
          (dw_depth_gap (scene, scene->depth[i], rims[i].depth) - LEAST_GAP) /
          (FULL_GAP - LEAST_GAP));

      sheet->cleared[i] =
          dw_sat (margin * swell + 1.0f - sqrtf (distance_squared (rims[i])));
    }
  return dw_job_continues (job, error);
}
