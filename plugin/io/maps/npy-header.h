/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The header of NumPy's .npy format, versions 1 to 3 (numpy.lib.format). */
#pragma once

#include "io/raster/raster.h"

#define DW_NPY_MAGIC "\x93NUMPY"

/* No header is longer: NumPy itself refuses one of over 10000 bytes. */
#define DW_NPY_MOST_HEADER 10240
#define DW_NPY_MOST_AXES 8

typedef struct
{
  char     kind; /* 'b' for booleans, 'i', 'u' or 'f' */
  size_t   item_size;
  gboolean is_big_endian;

  int    n_axes;
  size_t lengths[DW_NPY_MOST_AXES];
  size_t strides[DW_NPY_MOST_AXES]; /* in items */

  size_t start, end; /* of the items, in the file */
} DwNpyHeader;

/* From the raster's bytes, which may stop after the header. */
gboolean dw_npy_header_read (const DwRaster *raster, DwNpyHeader *header,
                             GError **error);
