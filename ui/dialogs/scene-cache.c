/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/dialogs/scene-cache.h"

#include "ui/dialogs/progress.h"

void
dw_scene_cache_clear (DwSceneCache *cache)
{
  dw_job_cancel (cache->job);
  g_clear_pointer (&cache->reading, g_free);
  g_clear_pointer (&cache->scene, dw_scene_unref);
  g_clear_error (&cache->failure);
  cache->loaded = (DwNeeds){ 0, 0 };
}

static char *
reading_keys (const DwSettings *settings)
{
  g_autoptr (DwSettings) keys = dw_settings_new ();

  for (guint i = 0; i < dw_settings_count (settings); i++)
    {
      const char *key = dw_settings_key (settings, i);

      if (dw_reading_param (key) || dw_is_layer_key (key) ||
          g_str_equal (key, "source"))
        dw_settings_set (keys, key, dw_settings_value (settings, i));
    }
  return dw_settings_to_string (keys);
}

/* These change the pixels, where most roles only add to them. */
static gboolean
same_treatment (DwNeeds a, DwNeeds b)
{
  return !a.smooth_depth == !b.smooth_depth && !a.stacked == !b.stacked &&
         a.light == b.light && !a.follows_blur == !b.follows_blur &&
         !a.keeps_terraces == !b.keeps_terraces && !a.traces == !b.traces;
}

static gboolean
satisfies (const DwSceneCache *cache, DwNeeds needs)
{
  const DwNeeds loaded = cache->loaded;

  /* The result would lack the calibration that an unwanted pass has brought. */
  const DwRoles unwanted = DW_CAMERA_ROLES & ~(needs.required | needs.optional);

  return cache->scene && same_treatment (needs, loaded) &&
         !(cache->scene->passes & unwanted) &&
         !(needs.required & ~(loaded.required | cache->scene->passes)) &&
         !(needs.optional & ~(loaded.required | loaded.optional));
}

static gboolean
was_refused (const DwSceneCache *cache, DwNeeds needs)
{
  return cache->failure && same_treatment (needs, cache->refused) &&
         needs.required == cache->refused.required &&
         needs.optional == cache->refused.optional;
}

/* Keeps the other passes loaded so far, so that going back costs nothing. FALSE
 * if it was interrupted. */
static gboolean
load (DwSceneCache *cache, DwNeeds needs, const DwSettings *settings,
      GError **error)
{
  DwNeeds            all = needs;
  g_autoptr (GError) failure = NULL;
  DwJob              unshared;

  all.required |= cache->loaded.required & ~DW_CAMERA_ROLES;
  all.optional |= cache->loaded.optional & ~DW_CAMERA_ROLES;
  all.unranked = 0; /* the next settings may want the ranks */
  cache->job = cache->host->loading ? cache->host->loading : &unshared;
  *cache->job = (DwJob){ dw_progress_handle_events };

  g_autoptr (DwScene) scene =
      cache->host->load_scene (all, settings, cache->host->data, &failure);

  if (!dw_job_continues (g_steal_pointer (&cache->job), error))
    return FALSE;

  g_clear_error (&cache->failure);
  cache->failure = g_steal_pointer (&failure);
  cache->refused = needs;
  if (scene)
    {
      g_clear_pointer (&cache->scene, dw_scene_unref);
      cache->scene = g_steal_pointer (&scene);
      cache->loaded = all;
    }
  return TRUE;
}

void
dw_scene_cache_interrupt (DwSceneCache *cache, const DwSettings *settings)
{
  g_autofree char *reading = settings ? reading_keys (settings) : NULL;

  if (g_strcmp0 (reading, cache->reading) != 0)
    dw_job_cancel (cache->job);
}

gboolean
dw_scene_cache_knows (const DwSceneCache *cache, DwNeeds needs,
                      const DwSettings *settings)
{
  g_autofree char *reading = reading_keys (settings);

  return g_strcmp0 (reading, cache->reading) == 0 &&
         (satisfies (cache, needs) || was_refused (cache, needs));
}

DwScene *
dw_scene_cache_get (DwSceneCache *cache, DwNeeds needs,
                    const DwSettings *settings, GError **error)
{
  g_autofree char *reading = reading_keys (settings);

  if (g_strcmp0 (reading, cache->reading) != 0)
    {
      dw_scene_cache_clear (cache);
      cache->reading = g_steal_pointer (&reading);
    }

  if (!satisfies (cache, needs) && !was_refused (cache, needs) &&
      !load (cache, needs, settings, error))
    return NULL;
  if (satisfies (cache, needs))
    return cache->scene;

  g_propagate_error (error, g_error_copy (cache->failure));
  return NULL;
}
