#include "config.h"

#include "effects/defocus/layers.h"

/* Cells grow more slowly than radii, so that large discs keep crisp rims. */
static const DwLayer outwards[DW_LAYERS_A_SIDE + 1] = {
  { 0.5f, 0 }, { 1.5f, 0 }, { 2.5f, 0 },  { 4, 0 },   { 6, 0 },
  { 8.5f, 0 }, { 12, 0 },   { 15.5f, 1 }, { 20, 1 },  { 25, 1 },
  { 32, 1 },   { 42, 1 },   { 55, 2 },    { 72, 2 },  { 96, 2 },
  { 122, 2 },  { 156, 2 },  { 200, 3 },   { 256, 3 }, { 320, 3 },
  { 400, 4 },  { 512, 4 },  { 640, 4 },   { 800, 5 }, { DW_MAX_BLUR + 1, 5 },
};

void
dw_layers_init (DwLayers *layers)
{
  int halves = 0;

  for (int away = 0; away <= DW_LAYERS_A_SIDE; away++)
    {
      layers->layer[DW_FOCUS_LAYER - away] = outwards[away];
      layers->layer[DW_FOCUS_LAYER + away] = outwards[away];
      while (halves < 2 * outwards[away].radius && halves <= 2 * DW_MAX_BLUR)
        layers->by_half_pixel[halves++] = away;
    }
}
