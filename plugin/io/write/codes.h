/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A picture's rows as whole numbers, for the formats that hold those. */
#pragma once

#include "io/write/picture.h"

typedef struct DwCoder DwCoder;

/* Threads may share it. `picture` must outlive it. */
DwCoder *dw_coder_new (const DwFilePicture *picture);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DwCoder, g_free)

/* In bytes. */
size_t dw_coded_row_size (const DwFilePicture *picture);

/* RGBA, with the high byte of 16 bits first. With 1 bit there is one channel,
 * packed from the top of each byte, in which 1 is white. */
void dw_coder_row (const DwCoder *coder, int y, guint8 *codes);

/* The share of the pixels that are far from both black and white when laid on
 * white, and so would not survive being cut to 1 bit. */
double dw_picture_grey_share (const DwFilePicture *picture);

gboolean dw_picture_is_opaque (const DwFilePicture *picture);
