/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The circle of confusion (CoC) map: each pixel's radius, its range over two
 * sizes of square (min/max tiles), and the edges that the lens sees round. */
#pragma once

#include "effects/defocus/blur.h"

/* The squares' sides, in pixels. Zones let a search skip many patches. */
#define DW_PATCH 4
#define DW_ZONE 32

typedef struct
{
  float low, high;
} DwRadiusRange;

/* Pixels to the farther surface that passes behind this one: to the left, to
 * the right, above and below. 0 if there is none that the lens could see. */
typedef struct
{
  guint16 distance[4];
} DwBehind;

typedef struct
{
  const DwBlur  *blur;
  const DwScene *scene;
  GeglRectangle  area; /* inside the scene; it starts on a zone's corner */
  float     sight; /* pixels seen behind an edge, per pixel of gap in radius */
  float    *radius;
  DwBehind *behind;
  DwRadiusRange *patches;
  float         *zones; /* the lowest radius of each */

  /* On a photo's border, a pixel that is split has the radius of its farther
   * surface, and this is that surface's colour. Else it is not set. */
  DwColor *far_colors;
} DwCocMap;

/* Makes a map that is right wherever `needed` meets the scene. */
gboolean dw_coc_map_init (DwCocMap *coc, const DwBlur *blur,
                          const DwScene *scene, GeglRectangle needed,
                          DwJob *job, GError **error);
void     dw_coc_map_clear (DwCocMap *coc);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DwCocMap, dw_coc_map_clear)

/* The radii in the patch at pixel (x, y), and in those within `reach` pixels of
 * that patch. */
DwRadiusRange dw_coc_range (const DwCocMap *coc, int x, int y, int reach);

/* The square of `side` that holds a pixel of the scene. The border repeats. */
static inline size_t
dw_coc_index (const DwCocMap *coc, int x, int y, size_t side)
{
  const GeglRectangle area = coc->area;
  const size_t        column = CLAMP (x - area.x, 0, area.width - 1) / side;
  const size_t        row = CLAMP (y - area.y, 0, area.height - 1) / side;

  return row * ((area.width + side - 1) / side) + column;
}

static inline float
dw_coc_radius (const DwCocMap *coc, int x, int y)
{
  return coc->radius[dw_coc_index (coc, x, y, 1)];
}

/* Whether a border pixel's two surfaces both show, and blur differently. */
static inline gboolean
dw_blur_splits (const DwBlur *blur, const DwBorderPixel *border)
{
  if (!border || !blur->edge_repair || border->coverage == 0.0f ||
      border->coverage == 1.0f)
    return FALSE;

  const float near = dw_lens_radius (&blur->lens, border->near_depth);
  const float far = dw_lens_radius (&blur->lens, border->far_depth);

  return far - near >= DW_BLUR_STEP &&
         dw_layer_of (blur, near) != dw_layer_of (blur, far);
}

/* The colour of the surface that has dw_coc_radius. */
static inline DwColor
dw_coc_color (const DwCocMap *coc, int x, int y)
{
  const GeglRectangle area = coc->area;
  const size_t        index =
      dw_scene_index (coc->scene, CLAMP (x, area.x, area.x + area.width - 1),
                      CLAMP (y, area.y, area.y + area.height - 1));

  return dw_blur_splits (coc->blur, dw_scene_border_at (coc->scene, index))
             ? coc->far_colors[dw_coc_index (coc, x, y, 1)]
             : coc->scene->color[index];
}

static inline DwRadiusRange
dw_coc_patch (const DwCocMap *coc, int x, int y)
{
  return coc->patches[dw_coc_index (coc, x, y, DW_PATCH)];
}

static inline GeglRectangle
dw_clip_to_scene (const DwScene *scene, GeglRectangle area)
{
  gegl_rectangle_intersect (&area, &area,
                            GEGL_RECTANGLE (0, 0, scene->width, scene->height));
  return area;
}
