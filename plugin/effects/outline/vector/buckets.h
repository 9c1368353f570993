/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Points in the cells of a uniform grid, to be found by place and taken out. */
#pragma once

#include "effects/outline/plane.h"

typedef struct DwBuckets DwBuckets;

/* `points` must outlive it. */
DwBuckets *dw_buckets_new (const DwPoint *points, int count);
void       dw_buckets_free (DwBuckets *buckets);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DwBuckets, dw_buckets_free)

void dw_buckets_remove (DwBuckets *buckets, int index);

/* Sets the ints of `found` to the indices of the points within `radius`. */
void dw_buckets_find (const DwBuckets *buckets, DwPoint at, float radius,
                      GArray *found);
