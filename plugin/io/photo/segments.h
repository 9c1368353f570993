/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The layout of a JPEG file (ITU-T T.81, annex B), which libjpeg does not tell:
 * where each of the pictures in it ends, and its XMP. All input is untrusted.
 */
#pragma once

#include <glib.h>

#define DW_JPEG_MAGIC "\xff\xd8\xff"
#define DW_PNG_MAGIC "\x89PNG"

gboolean dw_bytes_have (GBytes *bytes, size_t offset, const char *text);

/* One of the JPEG streams that follow each other in a file. */
typedef struct
{
  size_t   start, end;
  gboolean is_whole; /* else it is cut off or damaged at `end` */
} DwJpegStream;

/* The stream that starts at `start`. */
DwJpegStream dw_jpeg_stream (GBytes *file, size_t start);

/* The first few DwJpegStream of a file, its main picture first. */
GArray *dw_jpeg_streams (GBytes *file);

/* Whether the main picture says that others follow it (CIPA DC-007). */
gboolean dw_jpeg_is_multi_picture (GBytes *file);

/* The XMP of the stream at `start`, or NULL. */
char *dw_jpeg_xmp (GBytes *file, size_t start);

/* The main picture's extended XMP (XMP Specification, part 3, 1.1.3.1) that
 * `standard` names; NULL if there is none, or a piece of it is missing. */
char *dw_jpeg_extended_xmp (GBytes *file, const char *standard);
