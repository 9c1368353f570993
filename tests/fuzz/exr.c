/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Any bytes as an EXR file, in the working folder. */
#include "config.h"

#include "fuzz/fuzz.h"
#include "io/contents.h"

#define MAGIC "\x76\x2f\x31\x01"
#define MAX_PIXELS 10000 /* a larger picture only takes longer */

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  if (size < strlen (MAGIC) || memcmp (data, MAGIC, strlen (MAGIC)) != 0)
    return DW_FUZZ_REJECT;

  dw_fuzz_write ("fuzz.exr", data, size);

  g_autoptr (GPtrArray)  notes = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GError)     error = NULL;
  g_autoptr (DwContents) contents =
      dw_contents_open ("fuzz.exr", NULL, notes, &error);

  dw_fuzz_check_outcome (contents != NULL, error);
  if (!contents || (gint64) contents->width * contents->height > MAX_PIXELS)
    return 0;

  dw_contents_expect (contents, ~(DwRoles) 0);
  for (DwRole role = 0; role < DW_N_ROLES; role++)
    if (contents->roles[role])
      {
        g_autoptr (GError) problem = NULL;
        g_autoptr (DwPass) pass =
            dw_contents_read (contents, role, notes, &problem);

        dw_fuzz_check_outcome (pass != NULL, problem);
      }
  return 0;
}
