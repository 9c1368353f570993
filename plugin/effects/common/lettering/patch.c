/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/common/lettering/patch.h"

static void
sort_spots (DwPatch *patch, const DwPaint *paint, const DwIsland *island)
{
  const DwScene *scene = paint->scene;
  const guint8  *codes = paint->codes[island->channel];
  DwSpot        *spot = patch->spots;

  for (int y = patch->top; y < patch->top + patch->height; y++)
    for (int x = patch->left; x < patch->left + patch->width; x++)
      {
        const int side =
            x < 0 || y < 0 || x >= scene->width || y >= scene->height
                ? 0
                : dw_side_of_level (codes[dw_scene_index (scene, x, y)],
                                    (guint8) island->level);

        *spot++ = (DwSpot){ side == 0              ? DW_SPOT_BLOCKED
                            : side == island->sign ? DW_SPOT_RIVAL
                                                   : DW_SPOT_OPEN,
                            G_MAXUINT8 };
      }
}

static void
flood_island (DwPatch *patch, int seed)
{
  int count = 0;

  patch->spots[seed] = (DwSpot){ DW_SPOT_ISLAND, 0 };
  patch->stack[count++] = seed;
  while (count > 0)
    {
      const int at = patch->stack[--count];

      for (int row = at - patch->width; row <= at + patch->width;
           row += patch->width)
        for (int next = row - 1; next <= row + 1; next++)
          if (patch->spots[next].kind == DW_SPOT_RIVAL)
            {
              patch->spots[next] = (DwSpot){ DW_SPOT_ISLAND, 0 };
              patch->stack[count++] = next;
            }
    }
}

/* One of the two sweeps of a chamfer transform. It skips the outermost spots.
 */
static void
sweep (DwPatch *patch, int way)
{
  const int width = patch->width, height = patch->height;

  for (int y = 1; y < height - 1; y++)
    for (int x = 1; x < width - 1; x++)
      {
        DwSpot       *spot = &patch->spots[way > 0 ? y * width + x
                                                   : (height - y) * width - 1 - x];
        const DwSpot *row = spot - (ptrdiff_t) way * width;
        const int     least = MIN (MIN (row[-1].distance, row[0].distance),
                                   MIN (row[1].distance, spot[-way].distance));

        spot->distance = (guint8) MIN (spot->distance, least + 1);
      }
}

void
dw_patch_fill (DwPatch *patch, const DwPaint *paint, const DwIsland *island,
               int margin)
{
  patch->left = island->left - margin;
  patch->top = island->top - margin;
  patch->width = island->right + margin + 1 - patch->left;
  patch->height = island->bottom + margin + 1 - patch->top;
  if (patch->width * patch->height > patch->room)
    {
      patch->room = patch->width * patch->height;
      patch->spots = g_renew (DwSpot, patch->spots, patch->room);
      patch->stack = g_renew (int, patch->stack, patch->room);
    }

  sort_spots (patch, paint, island);
  flood_island (patch, (island->peak_y - patch->top) * patch->width +
                           island->peak_x - patch->left);
  sweep (patch, 1);
  sweep (patch, -1);
}

void
dw_patch_clear (DwPatch *patch)
{
  g_free (patch->spots);
  g_free (patch->stack);
}
