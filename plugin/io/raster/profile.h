/* SPDX-License-Identifier: GPL-3.0-or-later */
/* ICC profiles, through Little CMS: unlike babl, it reads table-based ones. */
#pragma once

#include "core/color.h"
#include "io/raster/raster.h"

typedef struct DwProfile DwProfile; /* a cmsHTRANSFORM */

/* Sets `profile` to NULL if the raster has none, or has one that only restates
 * its `transfer` with sRGB's primaries. */
gboolean dw_profile_open (const DwRaster *raster, DwProfile **profile,
                          GError **error);
void     dw_profile_free (DwProfile *profile);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DwProfile, dw_profile_free)

/* From the file's numbers to linear sRGB, unclipped. Safe from any thread. */
void dw_profile_apply (DwProfile *profile, DwColor *pixels, int count);

/* A profile from the CIE x and y of red, green, blue and white; NULL if
 * they span no colour space. */
GBytes *dw_profile_from_chromaticities (const float xy[8], DwTransfer transfer);
