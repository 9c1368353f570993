/* SPDX-License-Identifier: GPL-3.0-or-later */
/* ICC profiles, through Little CMS: unlike babl, it reads table-based ones. */
#pragma once

#include "core/color.h"
#include "io/raster/raster.h"

/* Threads may share one. */
typedef struct DwProfile DwProfile;

/* NULL if it is damaged, or neither RGB nor grey. */
DwProfile *dw_profile_parse (GBytes *icc);

/* Sets `profile` to NULL if the raster has none, or has one that only restates
 * its `transfer` with sRGB's primaries. */
gboolean dw_profile_open (const DwRaster *raster, DwProfile **profile,
                          GError **error);
void     dw_profile_free (DwProfile *profile);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DwProfile, dw_profile_free)

/* Whether it is that curve with sRGB's primaries. */
gboolean dw_profile_restates (const DwProfile *profile, DwTransfer transfer);

/* From the file's numbers to linear sRGB, unclipped. */
void dw_profile_apply (const DwProfile *profile, DwColor *pixels, int count);

/* Most profiles are a curve for each channel and then a matrix, which is many
 * times quicker to apply in those two steps. This gives the light of the codes
 * from 0 to `top`, for red, then green, then blue; NULL for any other profile.
 */
float *dw_profile_tabulate (const DwProfile *profile, int top);

/* That matrix, to linear sRGB, and its inverse. */
void dw_profile_mix (const DwProfile *profile, DwColor *pixels, int count);
void dw_profile_unmix (const DwProfile *profile, DwColor *pixels, int count);

/* From linear sRGB to an RGB file's numbers; FALSE if it has no way back. */
gboolean dw_profile_revert (const DwProfile *profile, DwColor *pixels,
                            int count);

/* `icc` itself, unless it is grey: then its curve with sRGB's primaries. */
GBytes *dw_profile_for_rgb (GBytes *icc);

/* A profile from the CIE x and y of red, green, blue and white; NULL if
 * they span no colour space. */
GBytes *dw_profile_from_chromaticities (const float xy[8], DwTransfer transfer);
