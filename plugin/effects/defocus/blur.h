/* The blur itself, in three stages:
 *
 *     field.h    each pixel's blur radius, and where to look behind it
 *     points.h   what is seen and what is guessed, sorted into layers
 *                (with guess.h, highlights.h and lamps.h)
 *     blur.c     layers scattered through the iris (scatter.h), and stacked
 *
 * All work is done on grids that are fixed to the picture, so that a pixel does
 * not depend on the region that was asked for. */
#pragma once

#include "effects/defocus/iris.h"
#include "effects/defocus/layers.h"
#include "effects/effect.h"

#define DW_TILE_WIDTH 256
#define DW_TILE_HEIGHT 64

typedef struct
{
  DwLens   lens;
  gboolean edge_repair;
  float    highlight_gain;      /* 1 changes nothing */
  float    highlight_threshold; /* linear light */

  /* Set by dw_blur_init. */
  DwLayers layers;
  DwIris   iris;
  gboolean has_ramps;
} DwBlur;

void dw_blur_init (DwBlur *blur, const DwScene *scene, DwIrisShape shape);
void dw_blur_clear (DwBlur *blur);

gboolean dw_blur_render (const DwBlur *blur, const DwScene *scene,
                         const DwBand *region, DwJob *job, GError **error);

/* Red, green and blue, premultiplied, and then how much of the lens they fill.
 */
typedef float DwLight __attribute__ ((vector_size (16), aligned (4)));

static inline GeglRectangle
dw_rectangle_grow (GeglRectangle area, int margin)
{
  return (GeglRectangle){ area.x - margin, area.y - margin,
                          area.width + 2 * margin, area.height + 2 * margin };
}

/* The stamp for a radius in pixels, in cells of the given level. */
static inline int
dw_blur_stamp_index (const DwBlur *blur, float radius, int level)
{
  const float cells = radius / (1 << level);

  /* Shrinking and enlarging add blur of their own. */
  return dw_iris_stamp_index (
      &blur->iris,
      level ? copysignf (sqrtf (cells * cells - 1), cells) : cells);
}
