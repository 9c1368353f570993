#include "config.h"

#include "core/scene.h"

DwScene *
dw_scene_new (void)
{
  DwScene *scene = g_atomic_rc_box_new0 (DwScene);

  scene->scale = 1.0;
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

  g_free (scene->depth);
  g_free (scene->normal);
  g_free (scene->color);
  g_free (scene->id);
  g_free (scene->mist);
  g_clear_pointer (&scene->object, dw_scene_unref);
  g_ptr_array_unref (scene->notes);
  g_clear_pointer (&scene->settled, dw_settings_free);
  for (DwRole role = 0; role < DW_N_ROLES; role++)
    g_free (scene->readings[role]);
}

void
dw_scene_unref (DwScene *scene)
{
  g_atomic_rc_box_release_full (scene, clear_scene);
}

void
dw_scene_note (DwScene *scene, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_ptr_array_add (scene->notes, g_strdup_vprintf (format, arguments));
  va_end (arguments);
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
