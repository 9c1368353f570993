/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Memory for anything that grows with the picture: running out is an error for
 * the user, never an abort. Free it with g_free. */
#pragma once

#include <glib.h>

/* Uncleared. It leaves room for the rows and lists that work needs on the side.
 */
gpointer dw_alloc (size_t count, size_t size, GError **error);

/* Only the pages that get written take up memory. */
gpointer dw_alloc_zeros (size_t count, size_t size, GError **error);

gpointer dw_alloc_copy (gconstpointer items, size_t count, size_t size,
                        GError **error);

/* Whether so much more could be had now. GLib's arrays abort when they cannot
 * grow, so a stage that fills some first asks for the most that they take. */
gboolean dw_memory_expect (size_t count, size_t size, GError **error);

/* Appends one item, if there is memory for the array to grow. */
gboolean dw_array_append (GArray *array, gconstpointer item, GError **error);

/* Sets the error that all of these give, and returns FALSE. */
gboolean dw_memory_fail (GError **error);

/* Hands the system what many small blocks have left free. */
void dw_memory_give_back (void);
