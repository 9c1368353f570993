/* Keeps a dialog's scene, since reading an image's passes is slow. */
#pragma once

#include "ui/host.h"

typedef struct DwSceneCache DwSceneCache;

DwSceneCache *dw_scene_cache_new (const DwHost *host);
void          dw_scene_cache_free (DwSceneCache *cache);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DwSceneCache, dw_scene_cache_free)

/* Asks the host only when the needs have grown or a key that says how passes
 * are read has changed. The scene stays the cache's. */
DwScene *dw_scene_cache_get (DwSceneCache *cache, DwNeeds needs,
                             const DwSettings *settings, GError **error);

/* Whether dw_scene_cache_get can answer without the host. */
gboolean dw_scene_cache_knows (const DwSceneCache *cache, DwNeeds needs,
                               const DwSettings *settings);

/* For when the image has changed. */
void dw_scene_cache_forget (DwSceneCache *cache);
