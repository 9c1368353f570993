/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Decodes a host's passes into a scene. */
#pragma once

#include "core/scene/scene.h"
#include "decode/pass-reader.h"

/* Reads and decodes one pass at a time, calling `reader` on this thread.
 * `settings` override the passes' tags. Takes the progress to 0.4. */
DwScene *dw_scene_load (DwNeeds needs, const DwSettings *settings,
                        DwPassReader reader, gpointer reader_data, DwJob *job,
                        GError **error);

/* A new scene: one that was loaded with `keeps_terraces`, as it would be
 * without. */
DwScene *dw_scene_smooth (DwScene *scene, DwJob *job, GError **error);
