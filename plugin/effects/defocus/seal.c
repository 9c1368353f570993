#include "config.h"

#include "effects/defocus/seal.h"

#include <string.h>

/* Surfaces are sealed pixel by pixel up to the first radius, and patch by patch
 * up to the second. With more blur, their chinks are too faint to see. */
#define TIGHT_RADIUS 4.0f
#define LOOSE_RADIUS 12.0f

static int
last_layer_for (const DwBlur *blur, float farthest)
{
  return dw_layer_of (&blur->layers, farthest) + 1;
}

static int
last_layer_at (const DwBlur *blur, const DwField *field, int x, int y)
{
  const float reach = dw_max (
      fabsf (dw_field_radius (field, x, y)) * blur->iris.stretch + 0.5f, 1.5f);
  float farthest = -INFINITY;

  for (int dy = -(int) reach; dy <= (int) reach; dy++)
    for (int dx = -(int) reach; dx <= (int) reach; dx++)
      if (dx * dx + dy * dy <= reach * reach)
        farthest = dw_max (farthest, dw_field_radius (field, x + dx, y + dy));
  return last_layer_for (blur, farthest);
}

static int
seal_patch (const DwBlur *blur, const DwField *field, int left, int top,
            guint8 *last_layers)
{
  const DwRadiusRange own = dw_field_patch (field, left, top);
  const float         radius = dw_max (-own.low, own.high);
  const int           last =
      radius < LOOSE_RADIUS
                    ? last_layer_for (blur,
                                      dw_field_range (field, left, top,
                                                      dw_iris_reach (&blur->iris, radius))
                                          .high)
                    : DW_N_LAYERS;

  for (int y = 0; y < DW_PATCH; y++)
    memset (last_layers + y * DW_TILE_WIDTH, last, DW_PATCH);

  if (own.low < TIGHT_RADIUS && own.high > -TIGHT_RADIUS &&
      last > last_layer_for (blur, own.low) + 1)
    for (int y = 0; y < DW_PATCH; y++)
      for (int x = 0; x < DW_PATCH; x++)
        if (fabsf (dw_field_radius (field, left + x, top + y)) < TIGHT_RADIUS)
          last_layers[y * DW_TILE_WIDTH + x] =
              last_layer_at (blur, field, left + x, top + y);
  return last;
}

int
dw_find_last_layers (const DwBlur *blur, const DwField *field,
                     GeglRectangle tile, guint8 *last_layers)
{
  int last_of_all = 0;

  for (int y = 0; y < tile.height; y += DW_PATCH)
    for (int x = 0; x < tile.width; x += DW_PATCH)
      {
        const int last = seal_patch (blur, field, tile.x + x, tile.y + y,
                                     last_layers + y * DW_TILE_WIDTH + x);

        last_of_all = MAX (last_of_all, last);
      }
  return MIN (last_of_all, DW_N_LAYERS - 1);
}
