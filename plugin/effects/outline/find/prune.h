/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "effects/outline/find/corner.h"

/* Erases the loose scraps that only repeat the line beside them. */
gboolean dw_cracks_prune (DwCracks *cracks, GError **error);
