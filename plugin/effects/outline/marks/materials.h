/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "effects/outline/find/cracks.h"

#define DW_MATERIAL_ROLES \
  (DW_ROLE_BIT (DW_ROLE_MATERIAL) | DW_ROLE_BIT (DW_ROLE_ALBEDO))

/* Once all other lines are marked. */
gboolean dw_materials_mark (DwCracks *cracks, DwJob *job, GError **error);

/* Adds a note for the user if the scene has no pass to find them in. */
void dw_materials_note (const DwScene *scene, const DwLineRules *rules,
                        GPtrArray *notes);

/* For a crack that it marked. */
DwCrossing dw_locate_material (const DwCracks *cracks, DwCrack crack);
