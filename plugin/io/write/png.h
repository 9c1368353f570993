/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <stdio.h>

#include "io/write/picture.h"

/* An RGBA file, or a grey one of 1 bit. The caller checks `file` for errors. */
gboolean dw_png_write (const DwFilePicture *picture, FILE *file,
                       GError **error);
