/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Closes short gaps in lines, before they are linked. */
#pragma once

#include "effects/outline/find/corner.h"

gboolean dw_cracks_bridge_gaps (DwCracks *cracks, DwJob *job, GError **error);
