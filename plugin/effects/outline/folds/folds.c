/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/outline/folds/folds.h"

gboolean
dw_folds_find (const DwCracks *cracks, GArray *lines, DwJob *job,
               GError **error)
{
  return TRUE;
}
