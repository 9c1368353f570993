/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Leader clustering: from the largest patch down, each takes the paint of an
 * earlier one that it is like, or starts its own. */
#include "config.h"

#include <stdlib.h>

#include "core/memory.h"
#include "effects/tone/shapes/patches.h"

/* Distances in dw_luma_chroma. One material may vary as leaves do; without an
 * albedo, also as its shading does. A poster's colours differ by more. */
#define SAME_COLOR 0.035f
#define SAME_MATERIAL 0.16f
#define SAME_SHADED_MATERIAL 0.3f

/* A large patch is no leaf or brick, and differs on purpose. */
#define LARGE 50.0f /* pixels across */
#define SAME_LARGE_MATERIAL 0.08f

#define MOST_PAINTS 1024 /* later patches take the nearest */

typedef struct
{
  DwVec3  color;
  guint32 material;
} Leader;

static int
compare_areas (const void *a, const void *b)
{
  const DwPatch *first = *(DwPatch *const *) a, *second = *(DwPatch *const *) b;

  if (first->area != second->area)
    return first->area > second->area ? -1 : 1;
  return (first > second) - (first < second);
}

static DwColor
color_of (DwVec3 value)
{
  const float blue = dw_sat (value.x + 2.0f * value.y),
              red = dw_sat (value.x + 2.0f * value.z);
  DwColor color = { red * red, 0.0f, blue * blue, 1.0f };

  color.g = dw_sat ((value.x * value.x - dw_color_luminance (color)) /
                    dw_color_luminance ((DwColor){ .g = 1.0f }));
  return color;
}

/* The index of the first leader within `reach`, which may be a new one. */
static guint32
follow (GArray *leaders, Leader own, float reach)
{
  float   least = INFINITY;
  guint32 nearest = 0;

  for (guint32 n = 0; n < leaders->len; n++)
    {
      const Leader leader = g_array_index (leaders, Leader, n);
      const float  distance = dw_distance_squared (leader.color, own.color);

      if (leader.material == own.material && distance < reach * reach)
        return n;
      if (distance < least)
        {
          least = distance;
          nearest = n;
        }
    }

  if (leaders->len == MOST_PAINTS)
    return nearest;
  g_array_append_val (leaders, own);
  return leaders->len - 1;
}

static float
reach_of (const DwSheet *sheet, const DwPatch *patch)
{
  const float large = LARGE * dw_sheet_unit (sheet);

  if (!sheet->scene->id_maps[DW_ROLE_MATERIAL] ||
      patch->material == DW_MATERIAL_SKY)
    return SAME_COLOR;
  if (!sheet->scene->albedo)
    return SAME_SHADED_MATERIAL;
  return patch->area > large * large ? SAME_LARGE_MATERIAL : SAME_MATERIAL;
}

GArray *
dw_patches_share_paint (DwPatches *patches, const DwSheet *sheet,
                        GError **error)
{
  g_autoptr (GArray)   leaders = g_array_new (FALSE, FALSE, sizeof (Leader));
  g_autofree DwPatch **order =
      dw_alloc (patches->count, sizeof (DwPatch *), error);

  if (!order)
    return NULL;

  for (guint32 n = 0; n < patches->count; n++)
    order[n] = &patches->list[n];
  qsort (order, patches->count, sizeof (DwPatch *), compare_areas);
  for (guint32 n = 0; n < patches->count; n++)
    order[n]->paint = follow (
        leaders, (Leader){ dw_patch_mean (order[n]), order[n]->material },
        reach_of (sheet, order[n]));

  GArray *palette = g_array_new (FALSE, FALSE, sizeof (DwColor));

  for (guint n = 0; n < leaders->len; n++)
    {
      const DwColor color = color_of (g_array_index (leaders, Leader, n).color);

      g_array_append_val (palette, color);
    }
  return palette;
}
