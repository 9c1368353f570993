/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Stroke stylisation: what an inker decides about the lines that were found. */
#pragma once

#include "effects/outline/find/cracks.h"
#include "effects/outline/pen.h"

/* The passes that it can use with this pen. */
DwRoles dw_inker_roles (const DwPen *pen);

/* Gives every point its width, colour and side. Lines may be joined, moved,
 * split or dropped. */
gboolean dw_lines_ink (GArray *lines, const DwCracks *cracks, const DwPen *pen,
                       DwJob *job, GError **error);
