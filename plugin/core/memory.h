/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Memory for anything that grows with the picture: running out is an error for
 * the user, never an abort. Free it with g_free. */
#pragma once

#include <glib.h>

/* Uncleared. */
gpointer dw_alloc (size_t count, size_t size, GError **error);

/* Only the pages that get written take up memory. */
gpointer dw_alloc_zeros (size_t count, size_t size, GError **error);

gpointer dw_alloc_copy (gconstpointer items, size_t count, size_t size,
                        GError **error);
