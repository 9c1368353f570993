/* Keeps a dialog's scene, since reading an image's passes is slow. */
#pragma once

#include "ui/host.h"

typedef struct DwSceneCache DwSceneCache;

DwSceneCache *dw_scene_cache_new (const DwHost *host);
void          dw_scene_cache_free (DwSceneCache *cache);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DwSceneCache, dw_scene_cache_free)

/* Asks the host only when the needs have grown or a key that says how passes
 * are read has changed. The scene stays the cache's. Events are handled while
 * the host reads, so `settings` must be the caller's own copy. */
DwScene *dw_scene_cache_get (DwSceneCache *cache, DwNeeds needs,
                             const DwSettings *settings, GError **error);

/* Whether dw_scene_cache_get can answer without the host. */
gboolean dw_scene_cache_knows (const DwSceneCache *cache, DwNeeds needs,
                               const DwSettings *settings);

/* While this is TRUE, dw_scene_cache_get must not be called again. */
gboolean dw_scene_cache_is_loading (const DwSceneCache *cache);

/* Stops a load in progress, unless it reads the passes as `settings` would.
 * NULL stops any. The load ends with DW_ERROR_CANCELLED. */
void dw_scene_cache_interrupt (DwSceneCache *cache, const DwSettings *settings);

/* For when the image has changed. */
void dw_scene_cache_forget (DwSceneCache *cache);
