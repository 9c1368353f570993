/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "effects/ao/visibility.h"

/* Fills in `openness`, which carries the pattern until it is blurred. */
gboolean dw_trace_in_batches (DwHorizonSearch *search, DwJob *job,
                              GError **error);

/* One thread's pixels that wait for their batch to fill. */
typedef struct DwBatcher DwBatcher;

DwBatcher *dw_batcher_new (const DwHorizonSearch *search);

/* A solid pixel of the searched scene, or of a larger one that shows the same.
 * `n_phases` is a power of two. */
void dw_batcher_add (DwBatcher *batcher, const DwScene *scene, int x, int y,
                     DwVec3 normal, int n_phases, float *openness);

/* Only now is every openness right. It frees the batcher. */
void dw_batcher_finish (DwBatcher *batcher);
