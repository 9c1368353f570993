/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Writes the tests' JPEG photos to the working folder, as a fuzzer's seeds. */
#include "io/photo/photos.h"

int
main (void)
{
  for (DwTestPhoto kind = 0; kind < DW_N_TEST_PHOTOS; kind++)
    {
      g_autoptr (GBytes) shown = dw_test_shown_jpeg ((int) kind + 1);
      g_autoptr (GBytes) file = dw_test_photo (kind, shown);
      g_autofree char   *name = g_strdup_printf ("photo-%u.jpg", kind);

      if (!g_file_set_contents (name, g_bytes_get_data (file, NULL),
                                (gssize) g_bytes_get_size (file), NULL))
        return 1;
    }
  return 0;
}
