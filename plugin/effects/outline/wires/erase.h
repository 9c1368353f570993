/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Takes wires out of a scene, so that they leave no contours or creases. */
#pragma once

#include "effects/outline/wires/wires.h"

/* Makes `bare` from the flags in `mask`. `tinted` lists the DwCracks of the
 * pixels that have DW_WIRE_TINTED. */
gboolean dw_wires_erase (DwWires *wires, const DwScene *scene,
                         const GArray *tinted, DwJob *job, GError **error);
