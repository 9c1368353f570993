/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What every test program shares. A helper without a GError aborts on failure.
 */
#pragma once

#include <string.h>

#include "core/error.h"
#include "decode/load.h"
#include "effects/render.h"
#include "stack/chain.h"

/* Seconds after which a wait fails. It allows for the sanitizers. */
#define DW_TEST_PATIENCE 300

/* A test program's main starts with the first and returns the second. The
 * locale stays "C". */
void dw_test_init (int *argc, char ***argv);
int  dw_test_run (void);

/* Switches the whole program to a locale with a decimal comma, or back. */
void dw_test_use_decimal_comma (gboolean comma);

DwSettings *dw_test_settings (const char *text);

/* Asserts a DW_ERROR with this code, whose message holds `words`. */
#define dw_assert_error(error, code, words)       \
  G_STMT_START                                    \
  {                                               \
    g_assert_error (error, DW_ERROR, code);       \
    dw_assert_contains ((error)->message, words); \
  }                                               \
  G_STMT_END

#define dw_assert_contains(text, words)                       \
  G_STMT_START                                                \
  {                                                           \
    if (!strstr (text, words))                                \
      g_error ("%s: '%s' lacks '%s'", G_STRLOC, text, words); \
  }                                                           \
  G_STMT_END

/* Sets every channel of the pixel in column x and row y. */
typedef void (*DwTestPixelFunc) (int x, int y, float *pixel,
                                 gconstpointer data);

/* A float pass, as if read from a file: clear `is_file` to mimic a layer. */
DwPass *dw_test_pass (const char *name, int width, int height, int channels,
                      DwTestPixelFunc func, gconstpointer data);

/* Rounds the numbers to what `storage` can hold; integers clip to 0..1. */
void dw_test_quantise (DwPass *pass, DwStorage storage);

/* An image's passes, which it owns; NULL for a role that nothing holds. */
typedef struct
{
  DwPass *role[DW_N_ROLES];
} DwTestPasses;

void dw_test_passes_clear (DwTestPasses *passes);
void dw_test_passes_drop (DwTestPasses *passes, DwRole role);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DwTestPasses, dw_test_passes_clear)

/* A DwPassReader that hands out copies from a DwTestPasses. */
DwPass *dw_test_read_pass (DwRole role, gboolean required, gpointer passes,
                           GError **error);

/* Decodes every pass; with depth, there are always normals. */
DwScene *dw_test_load (const DwTestPasses *passes, const char *settings,
                       GError **error);

/* The whole result layer, made as a host makes it. Free it with g_free. */
DwColor *dw_test_render (const char *effect, const DwTestPasses *passes,
                         const char *settings, GError **error);

/* The same where the effect must not refuse. */
DwColor *dw_test_layer (const char *effect, const DwTestPasses *passes,
                        const char *settings);

/* Steps as the command takes them, with " + " between. */
DwChain *dw_test_chain (const char *steps);
