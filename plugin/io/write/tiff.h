/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <stdio.h>

#include "io/write/picture.h"

/* An RGBA file with Deflate, or a 1-bit one with CCITT Group 4. The caller
 * checks `file` for errors. */
gboolean dw_tiff_write (const DwFilePicture *picture, FILE *file,
                        GError **error);

/* Whether a file that is open for reading has the end of its last strip. */
gboolean dw_tiff_check_whole (FILE *file, GError **error);
