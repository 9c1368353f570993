/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/outline/find/bevels.h"

gboolean
dw_bevels_mark (DwCracks *cracks, DwJob *job, GError **error)
{
  return TRUE;
}
