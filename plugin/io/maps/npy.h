/* SPDX-License-Identifier: GPL-3.0-or-later */
/* NumPy's arrays as pictures. */
#pragma once

#include "io/maps/npy-header.h"

/* Bytes and unsigned 16-bit integers are codes, as in a PNG. Any other number
 * is kept as it is. A single number is a picture of one pixel. */
gboolean dw_npy_read (DwRaster *raster, GError **error);

/* Whether dw_npy_read takes an array of this shape. */
gboolean dw_npy_check_shape (const DwRaster *raster, const DwNpyHeader *header,
                             GError **error);

#define DW_NPZ_MAGIC "PK\x03\x04"

typedef struct
{
  char    *key;  /* its name in the file */
  char    *name; /* the file's and that, for messages */
  DwRaster raster;
} DwNpzArray;

/* Whether it is a single number or a camera's matrix, rather than a map. */
static inline gboolean
dw_npz_array_is_setting (const DwNpzArray *array)
{
  return MAX (array->raster.width, array->raster.height) <= 4;
}

/* The DwNpzArrays in the bytes of `file`, with at least one map. Those that
 * dw_npy_read would refuse are left out. */
GPtrArray *dw_npz_read (const DwRaster *file, GError **error);
