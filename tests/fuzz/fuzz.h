/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <stdint.h>

#include <glib.h>

/* What a target returns for input that is not of its format at all. */
#define DW_FUZZ_REJECT (-1)

/* NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name. */
int LLVMFuzzerTestOneInput (const uint8_t *data, size_t size);

/* Bad input gives a message that can be shown, and good input gives none. */
static inline void
dw_fuzz_check_outcome (gboolean succeeded, const GError *error)
{
  g_assert_true (succeeded == (error == NULL));
  g_assert_true (succeeded || (*error->message &&
                               g_utf8_validate (error->message, -1, NULL)));
}

static inline void
dw_fuzz_write (const char *path, const uint8_t *data, size_t size)
{
  g_assert_true (
      g_file_set_contents_full (path, (const char *) data, (gssize) size,
                                G_FILE_SET_CONTENTS_NONE, 0600, NULL));
}
