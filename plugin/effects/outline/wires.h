/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "effects/outline/stylise.h"

/* Appends the DwSegments that join the dashes of wires. */
void dw_wires_join (const DwCracks *cracks, const DwPen *pen, GArray *segments);
