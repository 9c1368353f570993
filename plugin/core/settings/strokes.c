/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "core/settings/strokes.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"

static const DwParam point_table[] = {
  { "strokes", .type = DW_PARAM_POINT, .initial = "0,0" },
  { NULL },
};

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
dw_stroke_read (const DwBrushStroke *stroke, const DwBrushStrokes *strokes,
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
