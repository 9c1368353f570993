/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Any bytes as the manifest beside a Cryptomatte, in the working folder. */
#include "config.h"

#include "fuzz/fuzz.h"
#include "io/contents.h"

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  dw_fuzz_write ("names.json", data, size);

  g_autoptr (GPtrArray)  notes = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (DwContents) contents =
      dw_contents_open ("exr/sidecar.exr", NULL, notes, NULL);

  g_assert_nonnull (contents);

  /* Without names, its things have numbers. */
  g_autoptr (DwPass) pass =
      dw_contents_read (contents, DW_ROLE_CRYPTOMATTE, notes, NULL);

  g_assert_nonnull (pass);
  for (char **name = pass->names; *name; name++)
    g_assert_true (g_utf8_validate (*name, -1, NULL) && !strchr (*name, '\n'));
  return 0;
}
