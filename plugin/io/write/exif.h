/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A photo's EXIF, for the picture that is made from it. */
#pragma once

#include "io/write/picture.h"

/* What is still true of `source` for the upright `picture`, small enough for a
 * JPEG; NULL if that is nothing. Both start at their byte-order marks, and
 * `source` is untrusted. `is_converted` says that the picture has left its
 * file's profile for sRGB. A note tells of what could not be kept. */
GBytes *dw_exif_renew (GBytes *source, const DwFilePicture *picture,
                       gboolean is_converted, GPtrArray *notes);

/* Adds renewed EXIF to a finished file. The error gives only the reason. */
gboolean dw_exif_add_to_tiff (GBytes *exif, const char *path, GError **error);
