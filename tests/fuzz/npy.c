/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Any bytes as an .npy file, and as the header of one. */
#include "config.h"

#include "fuzz/fuzz.h"
#include "io/maps/npy.h"

#define ITEMS_SIZE 256

static void
read_file (const guint8 *bytes, size_t size)
{
  g_autoptr (GError) error = NULL;
  g_auto (DwRaster)  raster = { .name = "a.npy", .bytes = bytes, .size = size };
  const gboolean     is_read = dw_npy_read (&raster, &error);

  dw_fuzz_check_outcome (is_read, error);
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  static const guint8    items[ITEMS_SIZE] = { 0xff, 0xff, 0xff, 0x7f, 0x80 };
  const guint8           start[] = { 1, 0, size & 0xff, size >> 8 & 0xff };
  g_autoptr (GByteArray) file = g_byte_array_new ();

  g_byte_array_append (file, (const guint8 *) DW_NPY_MAGIC,
                       sizeof DW_NPY_MAGIC - 1);
  g_byte_array_append (file, start, sizeof start);
  g_byte_array_append (file, data, size);
  g_byte_array_append (file, items, sizeof items);

  g_autofree guint8 *exact = g_memdup2 (file->data, file->len);

  read_file (exact, file->len);
  read_file (data, size);
  return 0;
}
