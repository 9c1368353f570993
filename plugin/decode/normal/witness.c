/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Calibrates on a thumbnail of both passes, once for each reading. */
#include "config.h"

#include "decode/normal/witness.h"

#include <string.h>

#include "decode/normal/normal.h"
#include "decode/normal/relief.h"
#include "decode/transfer.h"

#define MOST_SIDE 512 /* pixels */

#define MOST_MEDIAN 20.0f /* degrees; beyond it, a fit shows nothing */

/* Disparity must cut the cost of distances to this share. */
#define CLEAR_GAIN 0.8f

/* Of the pixels a whole number of steps apart, which keeps planes flat. */
static DwPass *
shrink_like (const DwPass *pass, const DwPass *like)
{
  const size_t step = (MAX (like->width, like->height) - 1) / MOST_SIDE + 1;
  DwPass      *small =
      dw_pass_new (pass->name, (int) ((like->width - 1) / step) + 1,
                   (int) ((like->height - 1) / step) + 1, pass->channels, NULL);

  if (!small)
    return NULL;

  small->storage = pass->storage;
  small->transfer = pass->transfer;
  small->is_file = pass->is_file;
  for (size_t i = 0; i < dw_pass_size (small); i++)
    {
      const size_t x = i % small->width * step * pass->width / like->width;
      const size_t y = i / small->width * step * pass->height / like->height;

      memcpy (small->pixels + i * pass->channels,
              dw_pass_pixel (pass, y * pass->width + x),
              pass->channels * sizeof (float));
    }
  return small;
}

/* In degrees; infinite if the normals fit in no way. */
static float
misfit (DwPass *normals, const DwPass *depth, DwTransfer transfer,
        gboolean is_disparity)
{
  g_autoptr (DwScene)   scene = dw_scene_new ();
  const DwPassKeys      keys = { .transfer = DW_AUTO,
                                 .encoding = DW_AUTO,
                                 .space = DW_AUTO,
                                 .flip = { DW_AUTO, DW_AUTO, DW_AUTO } };
  const DwNormalContext context = { .scene = scene,
                                    .is_true_shape = !is_disparity,
                                    .is_stretched = is_disparity,
                                    .is_reciprocal = is_disparity,
                                    .may_zoom = TRUE,
                                    .may_be_radial = !is_disparity,
                                    .may_be_orthographic = !is_disparity };
  DwNormalReading       reading;

  scene->width = depth->width;
  scene->height = depth->height;
  scene->camera = (DwCamera){ DW_PERSPECTIVE, (float) depth->height, 1.0f };
  dw_camera_set_shift (&scene->camera, dw_scene_frame (scene), (DwPoint){ 0 });
  scene->depth = g_new (float, dw_pass_size (depth));
  for (size_t i = 0; i < dw_pass_size (depth); i++)
    {
      const float number = dw_transfer_number (depth, transfer, i);
      const float z = is_disparity ? 1.0f / number : number;

      scene->depth[i] = z > 0.0f ? z : DW_SKY;
    }

  if (!dw_normal_guess (scene, normals, &keys, &context, &reading, NULL) ||
      reading.verdict < (is_disparity ? DW_NORMALS_ROUGH : DW_NORMALS_FITTED))
    return INFINITY;

  /* Averages would be taken at other pixels in each reading. */
  const DwNormalSource source = { normals, reading.transfer, reading.encoding,
                                  reading.flip };
  g_autofree DwSlopeProbes *probes = dw_sample_smooth (scene, &source);

  DwNormalFit fit = reading.fit;

  if (probes->count < DW_MIN_PROBES)
    return fit.cost;

  /* Disparity may be shifted. */
  dw_normal_measure (probes, &fit);
  fit.may_zoom = TRUE;
  if (is_disparity)
    fit = dw_normal_fit_relief (probes, fit, TRUE);
  return fit.median < MOST_MEDIAN ? fit.cost : INFINITY;
}

gboolean
dw_normals_show_disparity (const DwPass *normals, const DwPass *depth,
                           DwTransfer transfer)
{
  g_autoptr (DwPass) few_normals = shrink_like (normals, depth);
  g_autoptr (DwPass) few_depths = shrink_like (depth, depth);

  if (!few_normals || !few_depths)
    return FALSE;

  return misfit (few_normals, few_depths, transfer, TRUE) <
         CLEAR_GAIN * misfit (few_normals, few_depths, transfer, FALSE);
}
