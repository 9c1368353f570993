/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "effects/outline/find/cracks.h"

/* Once steps and creases are marked. */
gboolean dw_bevels_mark (DwCracks *cracks, DwJob *job, GError **error);
