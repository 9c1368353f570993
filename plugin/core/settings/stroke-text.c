/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "core/settings/stroke-text.h"

#include <string.h>

#include "core/settings/quantity.h"

static void
clear_stroke (gpointer data)
{
  DwBrushStroke *stroke = data;

  dw_settings_free (stroke->keys);
  g_ptr_array_unref (stroke->points);
}

DwBrushStroke *
dw_strokes_add (GArray *strokes)
{
  const DwBrushStroke stroke = { dw_settings_new (),
                                 g_ptr_array_new_with_free_func (g_free) };

  g_array_append_val (strokes, stroke);
  return &g_array_index (strokes, DwBrushStroke, strokes->len - 1);
}

static gboolean
add_word (DwBrushStroke *stroke, const char *word)
{
  DwQuantity x, y;

  if (strchr (word, '='))
    return dw_settings_add_pair (stroke->keys, word, NULL);

  g_ptr_array_add (stroke->points, g_strdup (word));
  return !dw_text_is_auto (word) && dw_point_parse (word, &x, &y);
}

GArray *
dw_strokes_parse (const char *text)
{
  g_autoptr (GArray) strokes =
      g_array_new (FALSE, FALSE, sizeof (DwBrushStroke));
  g_auto (GStrv) parts = g_strsplit (text, ";", -1);
  guint          n_points = 0;

  g_array_set_clear_func (strokes, clear_stroke);
  for (char **part = parts; *part; part++)
    {
      if (!*g_strstrip (*part))
        continue;

      g_auto (GStrv) words = g_strsplit_set (*part, " \t\n", -1);
      DwBrushStroke *stroke = dw_strokes_add (strokes);

      for (char **word = words; *word; word++)
        if (**word && !add_word (stroke, *word))
          return NULL;
      n_points += stroke->points->len;
      if (stroke->points->len == 0 || n_points > DW_MAX_STROKE_POINTS)
        return NULL;
    }
  return g_steal_pointer (&strokes);
}

char *
dw_strokes_to_string (const GArray *strokes)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < strokes->len; i++)
    {
      const DwBrushStroke *stroke = &g_array_index (strokes, DwBrushStroke, i);

      if (i > 0)
        g_string_append (text, "; ");
      for (guint k = 0; k < dw_settings_count (stroke->keys); k++)
        g_string_append_printf (text, "%s=%s ",
                                dw_settings_key (stroke->keys, k),
                                dw_settings_value (stroke->keys, k));
      for (guint k = 0; k < stroke->points->len; k++)
        g_string_append_printf (text, "%s%s", k > 0 ? " " : "",
                                (const char *) stroke->points->pdata[k]);
    }
  return g_string_free (text, FALSE);
}
