/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "core/settings/strokes.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/error.h"

static const DwParam point_table[] = {
  { "strokes", .type = DW_PARAM_POINT, .initial = "0,0" },
  { NULL },
};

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
  if (strchr (word, '='))
    return dw_settings_add_pair (stroke->keys, word, NULL);

  g_ptr_array_add (stroke->points, g_strdup (word));
  return dw_param_check (point_table, point_table->key, word, NULL);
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

static gboolean
read_keys (const DwSettings *keys, const DwUnits *units, const DwParam *table,
           gpointer fields, GError **error)
{
  for (guint i = 0; i < dw_settings_count (keys); i++)
    {
      const char    *key = dw_settings_key (keys, i);
      const DwParam *param = dw_params_find (table, key);

      if (!param || param->type == DW_PARAM_STROKES)
        return dw_fail (error, DW_ERROR_SETTING,
                        _ ("“%s” is no key of a brush. Take it out of "
                           "“strokes”."),
                        key);
      if (!dw_params_fill ((DwParam[]){ *param, { NULL } }, NULL, keys, units,
                           fields, error))
        return FALSE;
    }
  return TRUE;
}

GArray *
dw_stroke_read (const DwBrushStroke *stroke, const DwStrokes *strokes,
                const DwParam *table, gpointer fields, GError **error)
{
  g_autoptr (GArray)     points = g_array_new (FALSE, FALSE, sizeof (DwPoint));
  g_autoptr (DwSettings) one = dw_settings_new ();

  if (!read_keys (stroke->keys, &strokes->units, table, fields, error))
    return NULL;

  for (guint i = 0; i < stroke->points->len; i++)
    {
      DwPoint point;

      dw_settings_set (one, point_table->key, stroke->points->pdata[i]);
      if (!dw_params_fill (point_table, NULL, one, &strokes->units, &point,
                           error))
        return NULL;

      double x = point.x, y = point.y;

      gegl_matrix3_transform_point (&strokes->matrix, &x, &y);
      point = (DwPoint){ (float) x, (float) y };
      g_array_append_val (points, point);
    }
  return g_steal_pointer (&points);
}

const DwParam *
dw_params_find_strokes (const DwParam *table)
{
  for (const DwParam *param = table; param->key; param++)
    if (param->type == DW_PARAM_STROKES)
      return param;
  return NULL;
}
