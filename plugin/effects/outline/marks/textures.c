/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/outline/marks/textures.h"

gboolean
dw_textures_find (const DwCracks *cracks, GArray *lines, DwJob *job,
                  GError **error)
{
  return TRUE;
}
