/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The kinds of file that a photo comes in. Each lists the parts of a photo that
 * has its name and file, and decodes as little as it can. */
#pragma once

#include "io/photo/parts.h"

/* Lists nothing unless the file tells of depth. */
void dw_jpeg_list (DwPhoto *photo);

gboolean dw_heif_list (DwPhoto *photo, GError **error);
