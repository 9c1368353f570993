/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Takes wires out of a scene, so that they leave no contours or creases. */
#pragma once

#include "effects/outline/lines.h"

/* Gives `bare`, which is derived from `scene`, planes of its own, and ID maps
 * in `id_maps`, whose IDs the caller frees. `mask` has a tracker's flags, and
 * `tinted` lists the DwCracks of the pixels with DW_WIRE_TINTED. */
gboolean dw_wires_erase (const DwScene *scene, const guint8 *mask,
                         const GArray *tinted, DwScene *bare,
                         DwIdMap id_maps[DW_N_ROLES], DwJob *job,
                         GError **error);
