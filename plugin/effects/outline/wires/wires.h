/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Wires: rods too thin for two contours. Each is traced as one line, and taken
 * out of the scene before other lines are found. */
#pragma once

#include "effects/outline/lines.h"

typedef struct
{
  DwScene *bare; /* the scene without them */
  guint8  *mask; /* not 0 where they touch a pixel; NULL if there are none */

  DwIdMap id_maps[DW_N_ROLES]; /* of `bare`; only the IDs are their own */
  GArray *forks;               /* DwFork */
  GArray
      *rods; /* DwCrack: the middle pixels of those that are a little wider */
} DwWires;

/* Appends their DwLines. Clear `wires` even if it fails. */
gboolean dw_wires_find (DwWires *wires, const DwScene *scene,
                        gboolean is_blurred, const DwLineRules *rules,
                        GArray *lines, DwJob *job, GError **error);
void     dw_wires_clear (DwWires *wires);

/* Frees the normals and IDs of `bare`, which painting does not need. */
void dw_wires_keep_depth (DwWires *wires);
