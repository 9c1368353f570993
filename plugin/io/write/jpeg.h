/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <stdio.h>

#include "io/write/picture.h"

#define DW_JPEG_MAX_SIDE 65500 /* pixels; libjpeg's limit */

/* The quality that keeps a photo's grain. */
#define DW_JPEG_USUAL_QUALITY 95

/* The error gives only the reason. */
gboolean dw_jpeg_write (const DwFilePicture *picture, FILE *file,
                        GError **error);
