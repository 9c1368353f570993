/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Which way up a photo's other parts belong. */
#pragma once

#include "io/photo/parts.h"

/* Gives each part the orientation that lays it on the shown picture, and drops
 * those that do not fit it. The maps must be decoded. */
void dw_photo_align (DwPhoto *photo, GPtrArray *notes);
