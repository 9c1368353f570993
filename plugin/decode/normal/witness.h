/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A normal pass as evidence about what a depth pass's numbers mean. */
#pragma once

#include "core/scene/pass.h"

/* Whether the normals fit the numbers clearly better as disparity than as
 * distances. */
gboolean dw_normals_show_disparity (const DwPass *normals, const DwPass *depth,
                                    DwTransfer transfer);
