/* SPDX-License-Identifier: GPL-3.0-or-later */
/* From cracks to lines: linked, smoothed, and told what lies beside them. */
#pragma once

#include "effects/outline/find/cracks.h"

/* Says where a line crosses a crack. Runs on many threads. */
typedef DwCrossing (*DwLocator) (const DwCracks *cracks, DwCrack crack,
                                 gconstpointer data);

/* The DwLocator for what dw_cracks_detect marks. */
DwCrossing dw_locate_edge (const DwCracks *cracks, DwCrack crack,
                           gconstpointer data);

/* Appends a DwLine for each curve of the cracks. */
gboolean dw_cracks_trace (DwCracks *cracks, DwLocator locate,
                          gconstpointer data, GArray *lines, DwJob *job,
                          GError **error);

/* A point of a line that lies on one surface, such as a fold. */
DwLinePoint dw_point_on_surface (const DwCracks *cracks, float x, float y,
                                 DwLineKind kind);
