/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "effects/outline/find/cracks.h"

#define DW_MATERIAL_ROLES \
  (DW_ROLE_BIT (DW_ROLE_MATERIAL) | DW_ROLE_BIT (DW_ROLE_ALBEDO))

/* Once all other lines are marked. */
gboolean dw_materials_mark (DwCracks *cracks, DwJob *job, GError **error);

/* For a crack that it marked. */
DwCrossing dw_locate_material (const DwCracks *cracks, DwCrack crack);
