/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "effects/outline/find/cracks.h"

#define DW_TEXTURE_ROLES                                        \
  (DW_ROLE_BIT (DW_ROLE_ALBEDO) | DW_ROLE_BIT (DW_ROLE_COLOR) | \
   DW_ROLE_BIT (DW_ROLE_SHADOW) | DW_ROLE_BIT (DW_ROLE_NORMAL))

/* Appends DwLines, clear of those in `cracks`. */
gboolean dw_textures_find (const DwCracks *cracks, GArray *lines, DwJob *job,
                           GError **error);
