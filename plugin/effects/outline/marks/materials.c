/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/outline/marks/materials.h"

gboolean
dw_materials_mark (DwCracks *cracks, DwJob *job, GError **error)
{
  return TRUE;
}
