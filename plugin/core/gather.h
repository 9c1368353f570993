/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Lists that are made on all cores. */
#pragma once

#include "core/job.h"

/* Appends to `found` what it finds in its run of items. */
typedef void (*DwGatherFunc) (int start, int end, GArray *found, gpointer data);

/* As dw_parallel_for. It appends what every run found to `list`, in the order
 * of the runs, and fails if there is no memory for that. */
gboolean dw_parallel_gather (DwJob *job, int count, int grain,
                             DwGatherFunc func, gpointer data, GArray *list,
                             GError **error);
