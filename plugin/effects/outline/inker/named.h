/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Which lines belong to the objects and materials that a list names. */
#pragma once

#include "effects/outline/inker/inking.h"

#define DW_N_NAMING_ROLES 3

/* Points to each side that outvote a stray ID. */
#define DW_VOTE_POINTS 3.0f

/* What a list names in one pass. */
typedef struct
{
  const DwIdMap *map;
  GHashTable    *ids;

  /* From a pair of IDs to the points at which the first hides the second. */
  GHashTable *occlusions;
} DwPicks;

typedef struct
{
  DwPicks picks[DW_N_NAMING_ROLES];
  int     count;
} DwNamed;

/* Start from zeros. `key` is what an error calls the list. */
gboolean dw_named_init (DwNamed *named, const DwInking *inking, const char *key,
                        const char *list, GError **error);
void     dw_named_clear (DwNamed *named);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DwNamed, dw_named_clear)

/* New profiles: 1 for the points that belong to something named, and for those
 * that lie within its contour. */
float *dw_named_owned (const DwNamed *named, const DwInking *inking,
                       const DwLine *line);
float *dw_named_inner (const DwNamed *named, const DwInking *inking,
                       const DwLine *line);

gboolean dw_named_touches (const DwNamed *named, const DwInking *inking,
                           const DwLine *line);
