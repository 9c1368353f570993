/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What a photo needs beyond a render's passes. */
#pragma once

#include "gimp/import/tagged-file.h"
#include "gimp/layers/tree.h"

/* Gives a new image without layers the photo's colour profile and EXIF. */
void dw_photo_furnish (int image, DwTaggedFile *tagged);

/* The canvas that the photo's passes fill, found by comparing its picture with
 * the image's. The contents' colour becomes the picture that a viewer shows. */
gboolean dw_photo_locate (const DwTree *tree, DwTaggedFile *tagged,
                          DwCanvas *filled, GError **error);

/* The JPEG or HEIC file that the image's picture came from; else NULL. */
char *dw_photo_find_file (const DwTree *tree);
