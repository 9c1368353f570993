/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Any bytes as a PGM, PPM, PFM or Radiance file. */
#include "config.h"

#include "fuzz/fuzz.h"
#include "io/raster/plain-file.h"

#define SAMPLES_SIZE 256

static void
read_file (const guint8 *bytes, size_t size)
{
  g_autoptr (GError) error = NULL;
  g_auto (DwRaster)  raster = { .name = "a", .bytes = bytes, .size = size };
  g_autoptr (DwPass) pass = dw_plain_file_read (&raster, &error)
                                ? dw_raster_to_pass (&raster, NULL, &error)
                                : NULL;

  dw_fuzz_check_outcome (pass != NULL, error);
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  if (size == 0 || (data[0] != 'P' && data[0] != '#'))
    return DW_FUZZ_REJECT;

  /* The tests' strings are often a header alone. */
  g_autofree guint8 *padded = g_malloc0 (size + SAMPLES_SIZE);

  memcpy (padded, data, size);
  read_file (padded, size + SAMPLES_SIZE);
  read_file (data, size);
  return 0;
}
