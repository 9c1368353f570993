/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the phones' makers say in XMP. */
#pragma once

#include "io/photo/parts.h"
#include "io/photo/xmp.h"

/* The part that an auxiliary picture is, by a name of its type. */
DwPartKind dw_apple_matte_kind (const char *type);

/* The same by the picture's own XMP. */
DwPartKind dw_apple_kind (DwXmp *xmp);

/* Takes the range and the focal length from a depth map's XMP, if it has them.
 */
void dw_apple_describe_depth (DwPhoto *photo, DwXmp *xmp);

/* These add the parts that a JPEG's XMP holds, or lists. */
void dw_gdepth_list (DwPhoto *photo, DwXmp *xmp);
void dw_dynamic_depth_list (DwPhoto *photo, DwXmp *xmp);
