/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Layered depth of field by scattering. Its stages, and what they share:
 *
 *     coc-map.h    each pixel's circle of confusion, and what lies behind it
 *     splats.h     visible and inpainted surfaces, binned into layers
 *     scatter.h    one layer, splatted through the aperture
 *     composite.h  the layers, from near to far
 *
 * Compare Kraus and Strengert, "Depth-of-Field Rendering by Pyramidal Image
 * Processing", 2007. Our layers only decide what hides what: inside one, each
 * splat keeps its own radius. All grids are fixed to the picture, so a pixel
 * does not depend on the region that was asked for. */
#pragma once

#include <gegl.h>

#include "effects/defocus/aperture.h"
#include "effects/defocus/lens.h"

/* Pixels that one thread scatters and composites at a time. */
#define DW_TILE_WIDTH 256
#define DW_TILE_HEIGHT 64

#define DW_FOCUS_LAYER 24 /* with as many on each side of it */
#define DW_N_LAYERS (2 * DW_FOCUS_LAYER + 1)

typedef struct
{
  float radius; /* the largest in it, unsigned */
  int   level;  /* it is blurred in cells of 2^level pixels */
  int   reach;  /* pixels from which its splats may touch a tile */
} DwBlurLayer;

typedef struct
{
  DwLens   lens;
  gboolean edge_repair;
  float    highlight_gain;      /* 1 changes nothing */
  float    highlight_threshold; /* linear light */

  /* Set by dw_blur_init. */
  DwBlurLayer layers[DW_N_LAYERS];           /* from near to far */
  guint8 by_half_pixel[2 * DW_MAX_BLUR + 1]; /* layers away from the focus */
  DwAperture aperture;
  gboolean   has_ramps;
  float      brightest; /* of what a running sum may be given */
} DwBlur;

/* Clear its aperture afterwards. */
void dw_blur_init (DwBlur *blur, const DwScene *scene, DwApertureShape shape);

static inline int
dw_layer_of (const DwBlur *blur, float radius)
{
  const int away = blur->by_half_pixel[(int) (2.0f * fabsf (radius))];

  return DW_FOCUS_LAYER + (radius < 0.0f ? -away : away);
}

/* The PSF for a radius in pixels, in cells of the given level. */
static inline int
dw_blur_psf_index (const DwBlur *blur, float radius, int level)
{
  const float cells = radius / (1 << level);

  /* Shrinking and enlarging add blur of their own. */
  return dw_aperture_psf_index (
      &blur->aperture,
      level ? copysignf (sqrtf (cells * cells - 1), cells) : cells);
}

/* Premultiplied red, green and blue, and the share of the aperture covered. */
typedef float DwLight __attribute__ ((vector_size (16), aligned (4)));

static inline DwColor
dw_scale_rgb (DwColor color, float gain)
{
  return (DwColor){ color.r * gain, color.g * gain, color.b * gain, color.a };
}

static inline GeglRectangle
dw_rectangle_grow (GeglRectangle area, int margin)
{
  return (GeglRectangle){ area.x - margin, area.y - margin,
                          area.width + 2 * margin, area.height + 2 * margin };
}
