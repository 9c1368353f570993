/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What a remade picture keeps of the ink, fog and other paint on the old one.
 */
#include "config.h"

#include "effects/relight/rig.h"

#include "effects/render.h"

/* Paint is no brighter than white. What is beyond that, or below 0, is shading
 * or added light, and goes as the picture's own light does. */
static inline float
spared (float paint, float cover, float kept)
{
  return dw_mix (dw_clamp (paint, 0.0f, cover), paint, kept);
}

static void
spare_band (const void *state, const DwScene *scene, const DwBand *band)
{
  const DwColor kept = dw_rig_kept_light (state);
  DwColor      *pixel = band->pixels;

  for (int y = band->area.y; y < band->area.y + band->area.height; y++)
    for (int x = band->area.x; x < band->area.x + band->area.width; x++)
      {
        const size_t  index = dw_scene_index (scene, x, y);
        const DwColor paint = scene->color[index];
        const float   cover = dw_sat (1.0f - scene->light[index].a / paint.a);

        *pixel++ = (DwColor){ spared (paint.r, cover, kept.r),
                              spared (paint.g, cover, kept.g),
                              spared (paint.b, cover, kept.b), paint.a };
      }
}

gboolean
dw_rig_render_paint (const DwRig *rig, const DwScene *scene,
                     const DwBand *region, DwJob *job, GError **error)
{
  if (rig->surface != DW_SURFACE_PICTURE)
    return dw_render_in_bands (spare_band, rig, scene, region, job, error);

  /* The render gets the light that does not depend on a colour. */
  DwRig scattering = *rig;

  scattering.diffuse *= rig->tint;
  scattering.tint = 1.0f;
  scattering.specular = scattering.rim = 0.0f;
  scattering.sky_color.r = scattering.sky_color.g = scattering.sky_color.b =
      0.0f;
  return dw_rig_render (&scattering, scene, region, job, error);
}
