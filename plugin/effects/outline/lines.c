/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/outline/lines.h"

#include "core/memory.h"

static void
clear_line (gpointer line)
{
  g_clear_pointer (&((DwLine *) line)->points, g_array_unref);
}

GArray *
dw_lines_new (void)
{
  GArray *lines = g_array_new (FALSE, TRUE, sizeof (DwLine));

  g_array_set_clear_func (lines, clear_line);
  return lines;
}

/* An array has room for up to twice its items. */
gboolean
dw_lines_expect (size_t n_points, GError **error)
{
  return dw_memory_expect (n_points, 2 * sizeof (DwLinePoint), error);
}

size_t
dw_lines_count_points (const GArray *lines)
{
  size_t count = 0;

  for (guint i = 0; i < lines->len; i++)
    count += dw_line_count (&g_array_index (lines, DwLine, i));
  return count;
}

DwLine
dw_line_new (int count)
{
  return (
      DwLine){ g_array_sized_new (FALSE, FALSE, sizeof (DwLinePoint), count) };
}
