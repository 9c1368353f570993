/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "core/scene/scene.h"

#include "core/error.h"
#include "core/memory.h"

DwScene *
dw_scene_new (void)
{
  DwScene *scene = g_atomic_rc_box_new0 (DwScene);

  scene->scale = scene->result_scale = 1.0;
  scene->camera.pixel_aspect = 1.0f;
  scene->far_plane = NAN;
  scene->up = (DwVec3){ NAN, NAN, NAN };
  scene->notes = g_ptr_array_new_with_free_func (g_free);
  return scene;
}

DwScene *
dw_scene_ref (DwScene *scene)
{
  return g_atomic_rc_box_acquire (scene);
}

static void
clear_blurring (gpointer data)
{
  DwBlurring *blurring = data;

  dw_scene_unref (blurring->sharp);
  dw_settings_free (blurring->settings);
  g_free (blurring->shares);
}

static void
drop_blurring (DwScene *scene)
{
  if (scene->blurring)
    g_atomic_rc_box_release_full (g_steal_pointer (&scene->blurring),
                                  clear_blurring);
}

static void
clear_scene (gpointer data)
{
  DwScene *scene = data;

  g_ptr_array_unref (scene->notes);
  g_clear_pointer (&scene->object, dw_scene_unref);
  g_clear_pointer (&scene->original, dw_scene_unref);
  g_clear_pointer (&scene->view, dw_view_transform_unref);
  g_clear_pointer (&scene->found, dw_found_unref);
  drop_blurring (scene);
  if (scene->base)
    {
      g_bytes_unref (scene->own_normal);
      g_bytes_unref (scene->own_light);
      g_bytes_unref (scene->own_color);
      g_bytes_unref (scene->own_depth);
      g_bytes_unref (scene->own_border);
      dw_scene_unref (scene->base);
      return;
    }

  g_free (scene->depth);
  g_free (scene->normal);
  g_free (scene->color);
  g_free (scene->mist);
  g_free (scene->albedo);
  g_free (scene->shadow);
  g_free (scene->matte);
  g_free (scene->border);
  g_free (scene->light);
  g_clear_pointer (&scene->resolved, dw_settings_free);
  for (DwRole role = 0; role < DW_N_ROLES; role++)
    {
      g_free (scene->readings[role]);
      dw_id_map_free (scene->id_maps[role]);
    }
}

void
dw_scene_unref (DwScene *scene)
{
  g_atomic_rc_box_release_full (scene, clear_scene);
}

/* The base is always a decoded scene, so that a long chain of results keeps
 * only the planes that its last scene shows. */
DwScene *
dw_scene_derive (DwScene *scene)
{
  DwScene *derived = g_atomic_rc_box_dup (sizeof *scene, scene);

  derived->base = dw_scene_ref (scene->base ? scene->base : scene);
  derived->notes = g_ptr_array_new_with_free_func (g_free);
  dw_notes_copy (derived->notes, scene->notes);
  if (scene->own_color)
    g_bytes_ref (scene->own_color);
  if (scene->own_depth)
    g_bytes_ref (scene->own_depth);
  if (scene->own_border)
    g_bytes_ref (scene->own_border);
  if (scene->own_normal)
    g_bytes_ref (scene->own_normal);
  if (scene->blurring)
    derived->blurring = g_atomic_rc_box_acquire (scene->blurring);
  if (scene->own_light)
    g_bytes_ref (scene->own_light);
  if (scene->object)
    dw_scene_ref (scene->object);
  if (scene->original)
    dw_scene_ref (scene->original);
  if (scene->view)
    dw_view_transform_ref (scene->view);
  if (scene->found)
    dw_found_ref (scene->found);
  return derived;
}

DwScene *
dw_scene_with_dpi (DwScene *scene, double dpi)
{
  DwScene    *derived = dw_scene_derive (scene);
  const DwBox frame = dw_scene_frame (scene);

  derived->dpi = dpi;
  if (!scene->original)
    return derived;

  const double rows = scene->turn.swaps
                          ? frame.width * scene->camera.pixel_aspect
                          : frame.height;

  dw_scene_unref (derived->original);
  derived->original = dw_scene_with_dpi (
      scene->original, dpi * dw_scene_reduction (scene) *
                           dw_scene_frame_height (scene->original) / rows);
  return derived;
}

void
dw_scene_take_color (DwScene *derived, DwColor *color)
{
  g_bytes_unref (derived->own_color);
  derived->own_color =
      g_bytes_new_take (color, dw_scene_size (derived) * sizeof *color);
  derived->color = color;
}

void
dw_scene_take_depth (DwScene *derived, float *depth)
{
  g_bytes_unref (derived->own_depth);
  derived->own_depth = g_bytes_new_take (
      depth, depth ? dw_scene_size (derived) * sizeof *depth : 0);
  derived->depth = depth;
}

void
dw_scene_take_border (DwScene *derived, DwBorderPixel *border)
{
  g_bytes_unref (derived->own_border);
  derived->own_border = g_bytes_new_take (
      border, border ? dw_scene_size (derived) * sizeof *border : 0);
  derived->border = border;
}

void
dw_scene_take_normal (DwScene *derived, DwVec3 *normal)
{
  g_bytes_unref (derived->own_normal);
  derived->own_normal = g_bytes_new_take (
      normal, normal ? dw_scene_size (derived) * sizeof *normal : 0);
  derived->normal = normal;
}

void
dw_scene_take_light (DwScene *derived, DwColor *light, gboolean is_painted)
{
  g_bytes_unref (derived->own_light);
  derived->own_light = g_bytes_new_take (
      light, light ? dw_scene_size (derived) * sizeof *light : 0);
  derived->light = light;
  derived->is_painted = is_painted;
}

void
dw_scene_take_object (DwScene *derived, DwScene *object)
{
  g_clear_pointer (&derived->object, dw_scene_unref);
  derived->object = object;
}

void
dw_scene_take_found (DwScene *derived, DwFound *found)
{
  g_clear_pointer (&derived->found, dw_found_unref);
  derived->found = found;
}

void
dw_scene_set_blurring (DwScene *derived, DwScene *sharp, const char *effect,
                       const DwSettings *settings, float *shares)
{
  DwBlurring *blurring = sharp ? g_atomic_rc_box_new (DwBlurring) : NULL;

  if (blurring)
    *blurring = (DwBlurring){ dw_scene_ref (sharp), effect,
                              dw_settings_copy (settings), shares };
  drop_blurring (derived);
  derived->blurring = blurring;
}

void
dw_scene_use_id_map (DwScene *derived, DwRole role, DwIdMap *map)
{
  derived->id_maps[role] = map;
}

void
dw_scene_set_view (DwScene *derived, DwViewTransform *view)
{
  g_clear_pointer (&derived->view, dw_view_transform_unref);
  derived->view = dw_view_transform_ref (view);
}

static void
share_owner (GBytes **owner, GBytes *other)
{
  g_bytes_unref (*owner);
  *owner = other ? g_bytes_ref (other) : NULL;
}

void
dw_scene_use_color_as_light (DwScene *derived)
{
  share_owner (&derived->own_light, derived->own_color);
  derived->light = derived->color;
  derived->is_painted = FALSE;
}

void
dw_scene_use_light_as_color (DwScene *derived)
{
  share_owner (&derived->own_color, derived->own_light);
  derived->color = derived->light;
}

void
dw_scene_use_picture_of (DwScene *derived, const DwScene *other)
{
  share_owner (&derived->own_color, other->own_color);
  share_owner (&derived->own_light, other->own_light);
  derived->color = other->color;
  derived->light = other->light;
  derived->is_painted = other->is_painted;
  drop_blurring (derived);
  if (other->blurring)
    derived->blurring = g_atomic_rc_box_acquire (other->blurring);
}

void
dw_scene_use_depth_of (DwScene *derived, const DwScene *other)
{
  share_owner (&derived->own_depth, other->own_depth);
  share_owner (&derived->own_border, other->own_border);
  derived->depth = other->depth;
  derived->border = other->border;
}

DwScene *
dw_scene_adopt_stack (DwScene *scene, const DwScene *other, GError **error)
{
  g_autoptr (DwScene) derived = dw_scene_derive (scene);
  const size_t        size = dw_scene_size (scene);

  if (other->depth)
    dw_scene_take_depth (derived, dw_alloc_copy (other->depth, size,
                                                 sizeof *other->depth, error));
  if (other->depth && !derived->depth)
    return NULL;

  if (other->border && derived->border)
    {
      dw_scene_take_border (
          derived,
          dw_alloc_copy (other->border, size, sizeof *other->border, error));
      if (!derived->border)
        return NULL;
    }

  drop_blurring (derived);
  if (other->blurring)
    derived->blurring = g_atomic_rc_box_acquire (other->blurring);
  return g_steal_pointer (&derived);
}

GPtrArray *
dw_scene_names (const DwScene *scene, DwRoles roles)
{
  const DwRoles kinds[] = { DW_OBJECT_ID_ROLES,
                            DW_ROLE_BIT (DW_ROLE_MATERIAL) };
  GPtrArray    *names = NULL;

  for (size_t i = 0; i < G_N_ELEMENTS (kinds); i++)
    {
      const DwIdMap *map = dw_scene_id_map (scene, roles & kinds[i]);

      if (map && names)
        g_ptr_array_extend_and_steal (names, dw_id_map_list (map));
      else if (map)
        names = dw_id_map_list (map);
    }
  return names;
}

const DwIdMap *
dw_scene_id_map (const DwScene *scene, DwRoles roles)
{
  for (DwRole role = DW_N_ROLES; role-- > 0;)
    if (roles & DW_ROLE_BIT (role) && scene->id_maps[role])
      return scene->id_maps[role];
  return NULL;
}

DwSettings *
dw_scene_flip_depth (const DwScene *scene)
{
  return dw_settings_parse (scene->depth_flip, NULL);
}

DwUnits
dw_scene_units (const DwScene *scene)
{
  return (DwUnits){ .nearest = scene->nearest,
                    .range = (double) scene->farthest - scene->nearest,
                    .width = scene->full_width,
                    .height = scene->full_height,
                    .scale = scene->scale,
                    .result_scale = scene->result_scale,
                    .dpi = scene->dpi };
}

float
dw_scene_quantile (const DwScene *scene, float share)
{
  const float position = dw_sat (share) * (DW_N_QUANTILES - 1);
  const int   below = MIN ((int) position, DW_N_QUANTILES - 2);

  return dw_mix (scene->quantiles[below], scene->quantiles[below + 1],
                 position - (float) below);
}
