/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Any text as a look. One that is read can be run, saved and read again. */
#include "config.h"

#include "fuzz/fuzz.h"
#include "presets/look.h"

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autoptr (GError) error = NULL;

  dw_fuzz_write ("look.txt", data, size);

  g_autoptr (DwLook) look = dw_look_load ("./look.txt", &error);

  dw_fuzz_check_outcome (look != NULL, error);
  if (!look)
    return 0;

  g_autoptr (DwChain) chain = dw_look_chain (look, NULL, &error);

  g_assert_no_error (error);

  g_autofree char   *text = dw_look_text (chain);
  g_autoptr (DwLook) saved = dw_look_parse ("saved", text, &error);

  g_assert_no_error (error);
  g_assert_nonnull (saved);
  return 0;
}
