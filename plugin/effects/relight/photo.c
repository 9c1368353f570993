/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Lights a photo: each of the two surfaces on its border by itself, with the
 * normals and shadows of the grid. */
#include "config.h"

#include "effects/relight/rig.h"

#include "core/memory.h"
#include "effects/common/edge-repair.h"

G_STATIC_ASSERT (sizeof (DwQuad) == DW_N_LIGHTS * sizeof (float));

/* The share of each light that is stopped before each sample. */
static DwQuad *
cast_on_samples (const DwRig *rig, const DwScene *samples, DwJob *job,
                 GError **error)
{
  const size_t size = dw_scene_size (samples);
  DwSlabs      slabs = { 0 };

  g_auto (DwLighting) lighting = { rig, samples };
  const gboolean      is_cast =
      dw_slabs_build (&slabs, samples, rig->thickness, TRUE, job, error) &&
      dw_lighting_cast (&lighting, &slabs,
                        GEGL_RECTANGLE (0, 0, samples->width, samples->height),
                        job, error);
  DwQuad *shadows = is_cast ? dw_alloc (size, sizeof *shadows, error) : NULL;

  dw_slabs_clear (&slabs);
  for (size_t i = 0; shadows && i < size; i++)
    for (int n = 0; n < DW_N_LIGHTS; n++)
      shadows[i][n] =
          lighting.reaching[n] ? 1.0f - lighting.reaching[n][i] : 0.0f;
  return shadows;
}

gboolean
dw_rig_prepare_photo (DwRig *rig, const DwScene *scene, DwJob *job,
                      GError **error)
{
  g_autoptr (DwScene) samples = dw_shape_samples (scene, job, error);
  g_autofree DwQuad  *shadows = NULL;

  if (!samples)
    return FALSE;
  if (rig->shadows > 0.0f)
    {
      shadows = cast_on_samples (rig, samples, job, error);
      if (!shadows)
        return FALSE;
    }
  return dw_shape_grid_fill (&rig->grid, scene, samples, shadows,
                             rig->smoothing, job, error);
}

/* Whether the light that a pixel got by a normal pass is that of all of it. */
static gboolean
is_lit_by_pass (const DwRig *rig, const DwScene *scene, size_t index)
{
  return rig->normals &&
         !dw_border_is_mixed (dw_scene_border_at (scene, index)) &&
         dw_shape_grid_joins (&rig->grid, scene, scene->depth[index],
                              dw_main_depth (scene, index));
}

void
dw_rig_light_photo (const DwLighting *lighting, int x, int y, int count,
                    DwColor *pixels)
{
  const DwRig   *rig = lighting->rig;
  const DwScene *scene = lighting->scene;
  const size_t   first = dw_scene_index (scene, x, y);
  float          near[DW_RUN] = { 0 }, far[DW_RUN] = { 0 };
  DwLitRun       on_near, on_far;
  gboolean       has_two = FALSE;

  for (int i = 0; i < count; i++)
    {
      const DwBorderPixel *border = dw_scene_border_at (scene, first + i);

      near[i] = far[i] = dw_main_depth (scene, first + i);
      if (dw_border_is_mixed (border))
        {
          near[i] = border->near_depth;
          far[i] = border->far_depth;
          has_two = TRUE;
        }
    }
  dw_rig_shade_depths (lighting, x, y, count, near, &on_near);
  if (has_two)
    dw_rig_shade_depths (lighting, x, y, count, far, &on_far);

  for (int i = 0; i < count; i++)
    {
      const size_t index = first + i;
      DwEdgeSplit  split;

      if (is_lit_by_pass (rig, scene, index))
        continue;
      if (has_two && dw_border_split (scene, x + i, y, &split))
        pixels[i] = dw_color_mix (
            dw_rig_color (lighting, &on_far, i, index, split.far_color),
            dw_rig_color (lighting, &on_near, i, index, split.near_color),
            split.near_share);
      else
        pixels[i] = dw_rig_color (lighting, &on_near, i, index,
                                  dw_picture_at (scene, index));
    }
}
