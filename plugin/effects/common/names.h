/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Looks up the entries of a list of objects or materials. */
#pragma once

#include "core/scene/scene.h"

/* Adds the IDs that the entry names to a set. FALSE if the map does not know
 * it. An index or a colour is in no list, and may be out of sight in one frame.
 */
gboolean dw_names_match (const DwIdMap *map, const char *entry,
                         GHashTable *ids);

/* Fails for an entry of `key` that none of the roles' passes knows. The scene
 * must have one of them. */
gboolean dw_names_refuse (const DwScene *scene, DwRoles roles, const char *key,
                          const char *entry, GError **error);
