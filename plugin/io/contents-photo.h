/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A photo's parts as the passes of a file. */
#pragma once

#include "io/source.h"

/* Lists the passes of the source's photo, and gives them their roles. */
void dw_contents_list_photo (DwContents *contents, GPtrArray *notes);

/* The part that a pass is. Its raster may lack its samples. */
DwPart *dw_contents_photo_part (const DwContents *contents,
                                const DwFilePass *pass);

/* Adds what the photo says of a pass in a role, without the role's prefix. */
void dw_contents_photo_keys (const DwContents *contents, const DwFilePass *pass,
                             DwRole role, DwSettings *keys, GPtrArray *notes);
