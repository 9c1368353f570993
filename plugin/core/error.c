/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "core/error.h"

gboolean
dw_fail (GError **error, DwError code, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error,
                     g_error_new_valist (DW_ERROR, code, format, arguments));
  va_end (arguments);
  return FALSE;
}

void
dw_notes_add (GPtrArray *notes, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_ptr_array_add (notes, g_strdup_vprintf (format, arguments));
  va_end (arguments);
}

void
dw_notes_copy (GPtrArray *notes, const GPtrArray *more)
{
  for (guint i = 0; i < more->len; i++)
    g_ptr_array_add (notes, g_strdup (more->pdata[i]));
}

char *
dw_notes_join (const GPtrArray *notes, const char *separator)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; notes && i < notes->len; i++)
    g_string_append_printf (text, "%s%s", i ? separator : "",
                            (const char *) notes->pdata[i]);
  return g_string_free (text, FALSE);
}
