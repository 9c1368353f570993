/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What a user is told: errors, and notes that say what was assumed. */
#pragma once

#include <glib.h>

#define DW_ERROR (g_quark_from_static_string ("depthwright-error"))

typedef enum
{
  DW_ERROR_SETTING,      /* an unknown key, or a value that is not allowed */
  DW_ERROR_MISSING_PASS, /* nothing holds a role that the effect requires */
  DW_ERROR_PASS,         /* a pass or its tag is ambiguous or unusable */
  DW_ERROR_FILE,
  DW_ERROR_MEMORY,
  DW_ERROR_CANCELLED,
} DwError;

/* Sets the error, and returns FALSE. */
gboolean dw_fail (GError **error, DwError code, const char *format, ...)
    G_GNUC_PRINTF (3, 4);

/* The same for a function that returns a pointer. */
#define dw_fail_null(...) (dw_fail (__VA_ARGS__), NULL)

/* `notes` holds translated sentences, and frees them. */
void dw_notes_add (GPtrArray *notes, const char *format, ...)
    G_GNUC_PRINTF (2, 3);
void dw_notes_copy (GPtrArray *notes, const GPtrArray *more);

/* `notes` may be NULL. */
char *dw_notes_join (const GPtrArray *notes, const char *separator);
