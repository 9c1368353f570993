/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What a writer is given. */
#pragma once

#include "io/write/target.h"

typedef enum
{
  DW_FORMAT_PNG,  /* straight alpha */
  DW_FORMAT_TIFF, /* likewise */
  DW_FORMAT_EXR,  /* linear, premultiplied, 32-bit float */
  DW_FORMAT_JPEG, /* 8 bits, laid on white */
} DwFormat;

typedef struct
{
  DwFormat format;

  /* Not of an EXR. 8 is dithered; 1 is laid on white and cut at the middle. */
  int bits;

  int      width, height;
  DwColor *pixels; /* they serve as working space, and are left spoilt */

  gboolean    is_data; /* no curve, dither or premultiplication touches it */
  const char *tag;     /* as stored, or NULL */

  /* Optional: the premultiplied source below `pixels`. An EXR keeps the light
   * that it has under alpha 0, which straight alpha cannot carry. */
  const DwColor *glow;

  float pixel_aspect; /* a pixel's width over its height; 0 is 1 */
  float dpi;          /* rows to the inch; 0 if it is not known */

  int quality; /* of a JPEG, from 1 to 100 */

  /* Not of an EXR, data or 1 bit. Each may be NULL. */
  DwTarget *target; /* without one, it is written in sRGB */
  GBytes   *exif;   /* from dw_exif_renew */
} DwFilePicture;
