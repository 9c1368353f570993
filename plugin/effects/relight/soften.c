/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Edge repair learns a pixel's shares from the picture, which tells nothing
 * where two faces had the same colour. On a new surface they differ, and would
 * show stairs. These are blurred along the edge, as in FXAA. */
#include "config.h"

#include "effects/relight/rig.h"

#include "core/memory.h"
#include "effects/render.h"

/* The cosine between neighbours' normals below which there is an edge. */
#define EDGE 0.9f

#define REACH 2 /* pixels along an edge, to each side */

typedef struct
{
  const DwRig *rig;
  DwBand       sharp;
} Work;

static inline DwColor
sharp_at (const DwBand *sharp, int x, int y)
{
  const GeglRectangle area = sharp->area;

  return *dw_band_pixel_at (sharp, CLAMP (x, area.x, area.x + area.width - 1),
                            CLAMP (y, area.y, area.y + area.height - 1));
}

static gboolean
is_on_edge (const DwRig *rig, const DwScene *scene, int x, int y)
{
  static const int steps[4][2] = { { -1, 0 }, { 1, 0 }, { 0, -1 }, { 0, 1 } };
  const size_t     here = dw_scene_index (scene, x, y);

  for (int n = 0; n < 4; n++)
    {
      const size_t next =
          dw_scene_clamped_index (scene, x + steps[n][0], y + steps[n][1]);

      if (dw_vec3_dot (rig->normals[here], rig->normals[next]) < EDGE ||
          dw_is_sky (scene->depth[here]) != dw_is_sky (scene->depth[next]))
        return TRUE;
    }
  return FALSE;
}

/* From the structure tensor of the four corners' slopes, which unlike one slope
 * also follows a thin line. Its longer side is 1, or both are 0. */
static DwPoint
way_along_edge (const DwBand *sharp, int x, int y)
{
  float levels[3][3], xx = 0.0f, xy = 0.0f, yy = 0.0f;

  for (int n = 0; n < 9; n++)
    levels[n / 3][n % 3] = dw_sat (
        dw_color_luminance (sharp_at (sharp, x + n % 3 - 1, y + n / 3 - 1)));
  for (int n = 0; n < 4; n++)
    {
      const int   i = n % 2, j = n / 2;
      const float falling = levels[j + 1][i + 1] - levels[j][i];
      const float rising = levels[j][i + 1] - levels[j + 1][i];

      xx += (falling + rising) * (falling + rising);
      xy += (falling + rising) * (falling - rising);
      yy += (falling - rising) * (falling - rising);
    }

  const float   spread = hypotf (0.5f * (xx - yy), xy);
  const DwPoint way = yy > xx ? (DwPoint){ 0.5f * (yy - xx) + spread, -xy }
                              : (DwPoint){ -xy, 0.5f * (xx - yy) + spread };
  const float   longer = dw_max (dw_max (fabsf (way.x), fabsf (way.y)), 1e-12f);

  return (DwPoint){ way.x / longer, way.y / longer };
}

static DwColor
softened (const DwBand *sharp, int x, int y)
{
  const DwPoint way = way_along_edge (sharp, x, y);
  const DwColor own = sharp_at (sharp, x, y);
  DwColor       sum = { 0 };

  for (int step = -REACH; step <= REACH; step++)
    {
      const float right = way.x * (float) step, down = way.y * (float) step;

      for (int n = 0; n < 4; n++)
        {
          const int i = (int) floorf (right) + n % 2;
          const int j = (int) floorf (down) + n / 2;

          dw_color_accumulate (&sum, sharp_at (sharp, x + i, y + j),
                               (1.0f - fabsf (right - (float) i)) *
                                   (1.0f - fabsf (down - (float) j)) *
                                   (float) (REACH + 1 - ABS (step)));
        }
    }
  return dw_with_alpha (dw_color_unpremultiply (sum), own.a);
}

static void
soften_band (const void *state, const DwScene *scene, const DwBand *band)
{
  const Work *work = state;
  DwColor    *pixel = band->pixels;

  for (int y = band->area.y; y < band->area.y + band->area.height; y++)
    for (int x = band->area.x; x < band->area.x + band->area.width; x++)
      *pixel++ = is_on_edge (work->rig, scene, x, y)
                     ? softened (&work->sharp, x, y)
                     : *dw_band_pixel_at (&work->sharp, x, y);
}

gboolean
dw_rig_render_softened (const DwRig *rig, const DwScene *scene,
                        const DwBand *region, DwJob *job, GError **error)
{
  const GeglRectangle area = region->area;
  Work                work = { rig };

  gegl_rectangle_intersect (&work.sharp.area,
                            GEGL_RECTANGLE (area.x - REACH, area.y - REACH,
                                            area.width + 2 * REACH,
                                            area.height + 2 * REACH),
                            GEGL_RECTANGLE (0, 0, scene->width, scene->height));

  g_autofree DwColor *pixels =
      dw_alloc (dw_band_size (&work.sharp), sizeof *pixels, error);

  work.sharp.pixels = pixels;
  return pixels && dw_rig_render (rig, scene, &work.sharp, job, error) &&
         dw_render_in_bands (soften_band, &work, scene, region, job, error);
}
