/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/tone/shapes/regions.h"

#include <string.h>

#include "core/memory.h"
#include "core/scene/geometry.h"
#include "effects/tone/shapes/sheet.h"

/* The earlier pixel becomes the root. */
static inline void
connect (guint32 *parents, size_t a, size_t b)
{
  const guint32 first = dw_root (parents, a), second = dw_root (parents, b);

  parents[MAX (first, second)] = MIN (first, second);
}

static guint32
number_components (const DwScene *scene, const guint32 *keys,
                   gboolean parts_depths, guint32 *numbers)
{
  guint32 count = 0;

  for (int y = 0; y < scene->height; y++)
    for (int x = 0; x < scene->width; x++)
      {
        const size_t   i = dw_scene_index (scene, x, y), up = i - scene->width;
        const gboolean joins_left =
            x > 0 && keys[i - 1] == keys[i] &&
            !(parts_depths && dw_lie_apart (scene, i - 1, i));

        numbers[i] = joins_left ? numbers[i - 1] : i;
        if (y > 0 && keys[up] == keys[i] && numbers[up] != numbers[i] &&
            !(parts_depths && dw_lie_apart (scene, up, i)))
          connect (numbers, up, i);
      }

  for (size_t i = 0; i < dw_scene_size (scene); i++)
    numbers[i] = numbers[i] == i ? count++ : numbers[numbers[i]];
  return count;
}

/* Only counts them while `borders` is NULL. */
static void
list_borders (DwRegions *regions, const DwScene *scene, gboolean parts_depths)
{
  regions->n_borders = 0;
  for (int y = 0; y < scene->height; y++)
    for (int down = 0; down < 2 && y + down < scene->height; down++)
      for (int x = 0; x < scene->width - 1 + down; x++)
        {
          const size_t  i = dw_scene_index (scene, x, y);
          const size_t  next = i + (down ? scene->width : 1);
          const guint32 a = regions->of_pixel[i], b = regions->of_pixel[next];

          if (a == b || (parts_depths && dw_lie_apart (scene, i, next)))
            continue;
          if (regions->borders)
            regions->borders[regions->n_borders] =
                (DwBorder){ a, b, 1.0f,
                            !dw_depth_jumps (scene, x, y, 1 - down, down) };
          regions->n_borders++;
        }
}

gboolean
dw_regions_find (DwRegions *regions, const DwScene *scene, const guint32 *keys,
                 gboolean parts_depths, GError **error)
{
  regions->of_pixel = dw_alloc (dw_scene_size (scene), sizeof (guint32), error);
  if (!regions->of_pixel)
    return FALSE;

  regions->count =
      number_components (scene, keys, parts_depths, regions->of_pixel);
  regions->parents = dw_alloc (regions->count, sizeof (guint32), error);
  if (!regions->parents)
    return FALSE;
  for (guint32 n = 0; n < regions->count; n++)
    regions->parents[n] = n;

  list_borders (regions, scene, parts_depths);
  regions->borders =
      dw_alloc (regions->n_borders + 1, sizeof (DwBorder), error);
  if (!regions->borders)
    return FALSE;
  list_borders (regions, scene, parts_depths);
  return dw_regions_contract (regions, error);
}

void
dw_regions_clear (DwRegions *regions)
{
  g_free (regions->of_pixel);
  g_free (regions->parents);
  g_free (regions->borders);
}

/* A counting sort by `a`, which becomes the lesser root. Returns how many are
 * still borders. `places` starts as zeros, one more than there are regions. */
static size_t
sort_borders (DwRegions *regions, guint32 *places, DwBorder *sorted)
{
  for (size_t n = 0; n < regions->n_borders; n++)
    {
      DwBorder     *border = &regions->borders[n];
      const guint32 a = dw_root (regions->parents, border->a),
                    b = dw_root (regions->parents, border->b);

      border->a = MIN (a, b);
      border->b = MAX (a, b);
      places[border->a + 1] += a != b;
    }
  for (guint32 n = 0; n < regions->count; n++)
    places[n + 1] += places[n];
  for (size_t n = 0; n < regions->n_borders; n++)
    if (regions->borders[n].a != regions->borders[n].b)
      sorted[places[regions->borders[n].a]++] = regions->borders[n];
  return places[regions->count];
}

gboolean
dw_regions_contract (DwRegions *regions, GError **error)
{
  const size_t         n_places = (size_t) regions->count + 1;
  g_autofree guint32  *places = dw_alloc (n_places, sizeof *places, error);
  g_autofree DwBorder *sorted =
      places ? dw_alloc (regions->n_borders + 1, sizeof *sorted, error) : NULL;

  if (!sorted)
    return FALSE;

  memset (places, 0, n_places * sizeof *places);

  const size_t count = sort_borders (regions, places, sorted);

  /* From here on, `places` holds the latest border of each `b`. */
  regions->n_borders = 0;
  for (size_t n = 0; n < count; n++)
    {
      const DwBorder border = sorted[n];
      DwBorder      *twin = places[border.b] < regions->n_borders
                                ? &regions->borders[places[border.b]]
                                : NULL;

      if (twin && twin->a == border.a && twin->b == border.b)
        {
          twin->length += border.length;
          twin->flush += border.flush;
          continue;
        }
      places[border.b] = regions->n_borders;
      regions->borders[regions->n_borders++] = border;
    }
  return TRUE;
}
