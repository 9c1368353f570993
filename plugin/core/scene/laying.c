/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "core/scene/laying.h"

#include <string.h>

#include "core/scene/planes.h"

DwLay
dw_scene_lay (const DwScene *scene)
{
  GeglRectangle window =
      dw_box_round (dw_insets_box (scene->window, scene->width, scene->height));

  /* A preview may be too small for a narrow one. */
  window.x = MIN (window.x, scene->width - 1);
  window.y = MIN (window.y, scene->height - 1);
  window.width = MAX (window.width, 1);
  window.height = MAX (window.height, 1);
  return (DwLay){ scene->turn, window, scene->width, scene->height };
}

/* `matrix` leads from the pixel coordinates of `from` to those of `to`. */
static void
move_geometry (DwScene *to, const DwScene *from, const GeglMatrix3 *matrix)
{
  const DwTurn turn = dw_turn_of (matrix);
  double       x = from->camera.principal.x, y = from->camera.principal.y;

  gegl_matrix3_transform_point (matrix, &x, &y);
  to->camera.principal = (DwPoint){ (float) x, (float) y };
  if (turn.swaps)
    {
      to->camera.pixels_per_unit = dw_camera_columns_per_unit (&from->camera);
      to->camera.pixel_aspect = 1.0f / from->camera.pixel_aspect;
      to->dpi = from->dpi / from->camera.pixel_aspect;
    }
  to->full_width = (int) lround (to->width / to->scale);
  to->full_height = (int) lround (to->height / to->scale);
  to->frame = dw_insets_of (dw_box_map (matrix, dw_scene_frame (from)),
                            to->width, to->height);
  to->up = dw_turn_direction (turn, from->up);
  if (to->normal && !dw_turn_is_upright (turn))
    for (size_t i = 0; i < dw_scene_size (to); i++)
      to->normal[i] = dw_turn_direction (turn, to->normal[i]);
}

static void
fill_with_sky (DwScene *scene)
{
  g_autoptr (GArray) planes = dw_scene_list_planes (scene);
  const size_t       count = dw_scene_size (scene);

  for (guint i = 0; i < planes->len; i++)
    memset (g_array_index (planes, DwPlane, i).pixels, 0,
            count * g_array_index (planes, DwPlane, i).size);
  for (size_t i = 0; scene->depth && i < count; i++)
    scene->depth[i] = DW_SKY;
  for (size_t i = 0; scene->normal && i < count; i++)
    scene->normal[i].z = 1.0f;
}

/* Without the second object. */
static DwScene *
move (const DwScene *from, const DwLay *lay, gboolean lifts, GError **error)
{
  const GeglRectangle upright = dw_lay_upright (lay);
  const GeglMatrix3   onto = dw_lay_matrix (lay);
  const GeglMatrix3   matrix = lifts ? dw_matrix_inverse (onto) : onto;
  DwScene *to = dw_scene_new_like (from, lifts ? upright.width : lay->width,
                                   lifts ? upright.height : lay->height, error);

  if (!to)
    return NULL;

  g_autoptr (GArray) sources = dw_scene_list_planes (from);
  g_autoptr (GArray) targets = dw_scene_list_planes (to);

  if (dw_scene_size (to) > dw_scene_size (from))
    fill_with_sky (to);
  for (guint i = 0; i < sources->len; i++)
    (lifts ? dw_lay_lift
           : dw_lay_put) (lay, g_array_index (sources, DwPlane, i).pixels,
                          g_array_index (targets, DwPlane, i).pixels,
                          g_array_index (sources, DwPlane, i).size);

  move_geometry (to, from, &matrix);
  to->turn = lifts ? (DwTurn){ FALSE } : lay->turn;
  to->window =
      lifts ? (DwInsets){ 0 }
            : dw_insets_of (dw_box_of (lay->window), lay->width, lay->height);
  return to;
}

static DwScene *
move_whole (DwScene *from, const DwLay *lay, gboolean lifts, GError **error)
{
  if (dw_lay_is_plain (lay))
    return dw_scene_ref (from);

  g_autoptr (DwScene) to = move (from, lay, lifts, error);

  if (to && from->object)
    to->object = move (from->object, lay, lifts, error);
  return to && (to->object || !from->object) ? g_steal_pointer (&to) : NULL;
}

DwScene *
dw_scene_put (DwScene *upright, const DwLay *lay, GError **error)
{
  return move_whole (upright, lay, FALSE, error);
}

DwScene *
dw_scene_lift (DwScene *scene, GError **error)
{
  const DwLay lay = dw_scene_lay (scene);

  return move_whole (scene, &lay, TRUE, error);
}

DwScene *
dw_scene_narrow (DwScene *scene, GeglRectangle window)
{
  DwScene *derived = dw_scene_derive (scene);

  derived->window =
      dw_insets_of (dw_box_of (window), scene->width, scene->height);
  return derived;
}

DwScene *
dw_scene_as_full_size (DwScene *scene)
{
  DwScene *derived = dw_scene_derive (scene);

  derived->scale = derived->result_scale = 1.0;
  derived->full_width = scene->width;
  derived->full_height = scene->height;
  return derived;
}

DwScene *
dw_scene_with_original (DwScene *scene, DwScene *original)
{
  DwScene *derived = dw_scene_derive (scene);

  g_clear_pointer (&derived->original, dw_scene_unref);
  derived->original = dw_scene_ref (original);
  return derived;
}
