/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A skeleton cut into the strokes that a pen would make. */
#pragma once

#include "effects/outline/marks/skeleton.h"

typedef struct
{
  int      x, y;
  gboolean is_fork;
} DwLink;

/* A closed one ends with its first link again. */
typedef struct
{
  guint start; /* among the links */
  int   count;
} DwChain;

/* Uses the skeleton up. Appends DwChains, and the DwLinks that they refer to.
 */
gboolean dw_skeleton_chain (DwSkeleton *skeleton, const DwTopHat *hat,
                            GArray *chains, GArray *links, DwJob *job,
                            GError **error);
