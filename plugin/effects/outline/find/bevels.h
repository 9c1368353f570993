/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "effects/outline/find/cracks.h"

/* Both come once steps and creases are marked. */
gboolean dw_bevels_mark (DwCracks *cracks, DwJob *job, GError **error);

/* A narrow bevel is a crease in some rows and not in others. This draws the
 * whole of it. */
gboolean dw_creases_mend (DwCracks *cracks, DwJob *job, GError **error);
