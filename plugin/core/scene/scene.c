/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "core/scene/scene.h"

#include "core/error.h"

DwScene *
dw_scene_new (void)
{
  DwScene *scene = g_atomic_rc_box_new0 (DwScene);

  scene->scale = 1.0;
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
clear_scene (gpointer data)
{
  DwScene *scene = data;

  g_ptr_array_unref (scene->notes);
  if (scene->base)
    {
      g_bytes_unref (scene->own_color);
      g_bytes_unref (scene->own_depth);
      dw_scene_unref (scene->base);
      return;
    }

  g_free (scene->depth);
  g_free (scene->normal);
  g_free (scene->color);
  g_free (scene->id);
  g_free (scene->mist);
  g_clear_pointer (&scene->object, dw_scene_unref);
  g_clear_pointer (&scene->resolved, dw_settings_free);
  for (DwRole role = 0; role < DW_N_ROLES; role++)
    g_free (scene->readings[role]);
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
  derived->own_depth =
      g_bytes_new_take (depth, dw_scene_size (derived) * sizeof *depth);
  derived->depth = depth;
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
                    .scale = scene->scale };
}

float
dw_scene_quantile (const DwScene *scene, float share)
{
  const float position = dw_sat (share) * (DW_N_QUANTILES - 1);
  const int   below = MIN ((int) position, DW_N_QUANTILES - 2);

  return dw_mix (scene->quantiles[below], scene->quantiles[below + 1],
                 position - (float) below);
}
