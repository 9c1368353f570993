/* Parallel loops for reading and writing. GEGL's pool serves one caller at a
 * time, so a file in the background would leave the effect a single core. */
#pragma once

#include "core/job.h"

/* Calls `func` on every run of `grain` items in 0..count, on threads of its
 * own, as many as GEGL has. */
void dw_spread (int count, int grain, DwRangeFunc func, gpointer data);
