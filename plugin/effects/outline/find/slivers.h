/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Makes one line of the two on either side of a face about a pixel wide. */
#pragma once

#include "effects/outline/find/corner.h"

gboolean dw_cracks_collapse_slivers (DwCracks *cracks, DwJob *job,
                                     GError **error);
