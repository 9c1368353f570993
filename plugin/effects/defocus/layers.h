/* Layers sort the picture by signed blur radius, from near to far. They decide
 * what hides what; inside one, every point keeps its own radius. */
#pragma once

#include "effects/defocus/lens.h"

#define DW_LAYERS_A_SIDE 24
#define DW_FOCUS_LAYER DW_LAYERS_A_SIDE
#define DW_N_LAYERS (2 * DW_LAYERS_A_SIDE + 1)

typedef struct
{
  float radius; /* the largest in it, unsigned */
  int   level;  /* it is blurred in cells of 2^level pixels */
} DwLayer;

typedef struct
{
  DwLayer layer[DW_N_LAYERS];
  guint8  by_half_pixel[2 * DW_MAX_BLUR + 1]; /* layers away from the focus */
} DwLayers;

void dw_layers_init (DwLayers *layers);

static inline int
dw_layer_of (const DwLayers *layers, float radius)
{
  const int away = layers->by_half_pixel[(int) (2.0f * fabsf (radius))];

  return DW_FOCUS_LAYER + (radius < 0.0f ? -away : away);
}
