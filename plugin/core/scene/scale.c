/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Downsampling for previews: a box filter for colour, and the nearest pixel for
 * data, which must not mix two surfaces. */
#include "config.h"

#include "core/scene/scene.h"

#include <string.h>

#include "core/memory.h"
#include "core/scene/geometry.h"
#include "core/scene/planes.h"

typedef struct
{
  const DwScene *from;
  DwScene       *to;
  double         pace_x, pace_y; /* source pixels to a pixel of the copy */
} Scaling;

/* The nearest pixel alone would turn a plane into uneven stairs, so its
 * surface is followed to the exact spot. */
static float
sample_depth (const DwScene *scene, double spot_x, double spot_y)
{
  const int   x = (int) spot_x, y = (int) spot_y;
  const float depth = scene->depth[dw_scene_index (scene, x, y)];

  if (dw_is_sky (depth))
    return depth;

  const float shift =
      dw_depth_gentle_slope (scene, x, y, 1, 0) * (float) (spot_x - x - 0.5) +
      dw_depth_gentle_slope (scene, x, y, 0, 1) * (float) (spot_y - y - 0.5);
  const float moved = dw_scene_depth_of_nearness (
      scene, dw_scene_nearness (scene, depth) + shift);

  return shift != 0.0f && moved > 0.0f && moved < 2.0f * depth ? moved : depth;
}

static DwColor
average_color (const Scaling *scaling, const DwColor *colors, int x, int y)
{
  const DwScene *from = scaling->from;
  const double   left = x * scaling->pace_x,
               right = MIN (left + scaling->pace_x, from->width);
  const double top = y * scaling->pace_y,
               bottom = MIN (top + scaling->pace_y, from->height);
  DwColor sum = { 0 };

  for (int row = (int) top; row < bottom; row++)
    for (int column = (int) left; column < right; column++)
      {
        const DwColor color = colors[dw_scene_index (from, column, row)];
        const double  area = (MIN (column + 1, right) - MAX (column, left)) *
                            (MIN (row + 1, bottom) - MAX (row, top));
        const float weight = (float) area * color.a;

        sum = (DwColor){ sum.r + color.r * weight, sum.g + color.g * weight,
                         sum.b + color.b * weight, sum.a + weight };
      }

  if (sum.a <= 0.0f)
    return (DwColor){ 0 };
  return (
      DwColor){ sum.r / sum.a, sum.g / sum.a, sum.b / sum.a,
                dw_sat (sum.a / (float) ((right - left) * (bottom - top))) };
}

static void
copy_id (const DwIdMap *from, size_t source, DwIdMap *to, size_t index)
{
  to->ids[index] = from->ids[source];
  if (from->ranks)
    memcpy (to->ranks + index * DW_N_RANKS, from->ranks + source * DW_N_RANKS,
            DW_N_RANKS * sizeof (float));
}

static void
scale_pixel (const Scaling *scaling, int x, int y)
{
  const DwScene *from = scaling->from;
  DwScene       *to = scaling->to;
  const double   spot_x = (x + 0.5) * scaling->pace_x,
               spot_y = (y + 0.5) * scaling->pace_y;
  const size_t source = dw_scene_index (from, (int) spot_x, (int) spot_y);
  const size_t index = dw_scene_index (to, x, y);

  if (to->depth)
    to->depth[index] = sample_depth (from, spot_x, spot_y);
  if (to->normal)
    to->normal[index] = from->normal[source];
  if (to->mist)
    to->mist[index] = from->mist[source];
  if (to->shadow)
    to->shadow[index] = from->shadow[source];
  if (to->matte)
    to->matte[index] = from->matte[source];
  for (DwRole role = 0; role < DW_N_ROLES; role++)
    if (to->id_maps[role])
      copy_id (from->id_maps[role], source, to->id_maps[role], index);

  if (to->color)
    to->color[index] = average_color (scaling, from->color, x, y);
  if (to->light)
    to->light[index] = average_color (scaling, from->light, x, y);
  if (to->albedo)
    to->albedo[index] = average_color (scaling, from->albedo, x, y);
}

static void
scale_rows (int start, int end, gpointer data)
{
  const Scaling *scaling = data;

  for (int y = start; y < end; y++)
    for (int x = 0; x < scaling->to->width; x++)
      scale_pixel (scaling, x, y);
}

static gboolean
scale_blurring (const Scaling *scaling, double scale, DwJob *job,
                GError **error)
{
  const DwBlurring   *from = scaling->from->blurring;
  DwScene            *to = scaling->to;
  g_autoptr (DwScene) sharp = dw_scene_scale (from->sharp, scale, job, error);
  float              *shares = sharp && from->shares
                                   ? dw_alloc (dw_scene_size (to), sizeof *shares, error)
                                   : NULL;

  if (!sharp || (from->shares && !shares))
    return FALSE;

  for (int y = 0; shares && y < to->height; y++)
    for (int x = 0; x < to->width; x++)
      shares[dw_scene_index (to, x, y)] = from->shares[dw_scene_index (
          scaling->from, (int) ((x + 0.5) * scaling->pace_x),
          (int) ((y + 0.5) * scaling->pace_y))];
  dw_scene_set_blurring (to, sharp, from->effect, from->settings, shares);
  return TRUE;
}

DwScene *
dw_scene_scale (const DwScene *scene, double scale, DwJob *job, GError **error)
{
  g_return_val_if_fail (scale > 0.0 && scale <= 1.0, NULL);

  g_autoptr (DwScene) copy =
      dw_scene_new_like (scene, MAX (1, (int) lround (scene->width * scale)),
                         MAX (1, (int) lround (scene->height * scale)), error);

  if (!copy)
    return NULL;

  Scaling scaling = { scene, copy, (double) scene->width / copy->width,
                      (double) scene->height / copy->height };

  copy->scale /= scaling.pace_y;
  dw_camera_resize (&copy->camera, dw_scene_frame (scene),
                    dw_scene_frame (copy));

  if (!dw_parallel_for (job, copy->height, DW_BAND_ROWS, scale_rows, &scaling,
                        error) ||
      (scene->blurring && !scale_blurring (&scaling, scale, job, error)))
    return NULL;

  if (scene->object)
    copy->object = dw_scene_scale (scene->object, scale, job, error);
  return scene->object && !copy->object ? NULL : g_steal_pointer (&copy);
}
