/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Depth that was painted with a colour map, to be looked at. */
#pragma once

#include "core/scene/pass.h"

/* The colour map that an RGB pass's pixels lie on in this reading, or
 * DW_COLORMAP_NONE. */
DwColormap dw_colormap_recognise (const DwPass *pass, DwTransfer transfer);

/* The 8-bit grey map that an RGB pass was painted from, with white for the
 * colour map's warm end. Black that is not in the map has no data. */
DwPass *dw_colormap_undo (const DwPass *pass, DwColormap map, DwJob *job,
                          GError **error);
