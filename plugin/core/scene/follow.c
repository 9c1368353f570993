/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "core/scene/follow.h"

#include "core/settings/stroke-text.h"

/* A relative change below this is the rounding of a matrix. */
#define UNCHANGED 1e-6

static double
in_pixels (DwQuantity quantity, int side)
{
  return quantity.unit == DW_UNIT_PERCENT ? quantity.value / 100.0 * side
                                          : quantity.value;
}

/* In the unit that `old` was written in, if that can hold it. */
static char *
write_like (DwQuantity old, double pixels, const DwParam *param, int side)
{
  pixels = CLAMP (pixels, param->min, param->max);

  const double     percent = 100.0 * pixels / side;
  const DwQuantity now =
      old.unit == DW_UNIT_PERCENT && fabs (percent) <= DW_MAX_PERCENT
          ? (DwQuantity){ percent, DW_UNIT_PERCENT }
          : (DwQuantity){ pixels };
  const gboolean is_same =
      now.unit == old.unit &&
      fabs (now.value - old.value) <= UNCHANGED * fabs (old.value);

  return dw_quantity_to_string (is_same ? old : now);
}

/* A size on paper stays, and goes by the resolution. */
static char *
follow_length (const DwParam *param, const char *text,
               const DwCanvasChange *change)
{
  DwQuantity length;

  if (!dw_quantity_parse (text, &length) || dw_unit_is_physical (length.unit))
    return NULL;
  return write_like (length,
                     in_pixels (length, change->old_height) *
                         dw_matrix_zoom (&change->matrix),
                     param, change->height);
}

static char *
follow_point (const DwParam *param, const char *text,
              const DwCanvasChange *change)
{
  DwQuantity old_x, old_y;

  if (!dw_point_parse (text, &old_x, &old_y))
    return NULL;

  double x = in_pixels (old_x, change->old_width);
  double y = in_pixels (old_y, change->old_height);

  gegl_matrix3_transform_point (&change->matrix, &x, &y);

  g_autofree char *across = write_like (old_x, x, param, change->width);
  g_autofree char *down = write_like (old_y, y, param, change->height);

  return g_strconcat (across, ",", down, NULL);
}

static char *
follow_direction (const char *text, const DwCanvasChange *change)
{
  DwVec3 old;

  if (!dw_direction_parse (text, &old))
    return NULL;

  const DwVec3 new = dw_turn_direction (dw_turn_of (&change->matrix), old);

  return new.x == old.x &&new.y == old.y ? NULL : dw_direction_to_string (new);
}

/* NULL if it stays as it is. */
static char *
follow (const DwParam *param, const char *text, const DwCanvasChange *change)
{
  if (param->type == DW_PARAM_LENGTH)
    return follow_length (param, text, change);
  if (param->type == DW_PARAM_POINT)
    return follow_point (param, text, change);
  return param->type == DW_PARAM_DIRECTION ? follow_direction (text, change)
                                           : NULL;
}

static void
follow_stroke (const DwBrushStroke *stroke, const DwParam *table,
               const DwCanvasChange *change)
{
  const DwParam anywhere = { .min = -DW_PARAM_HUGE, .max = DW_PARAM_HUGE };

  for (const DwParam *param = table; param->key; param++)
    {
      const char *old = dw_settings_get (stroke->keys, param->key);
      g_autofree char *new = old ? follow (param, old, change) : NULL;

      if (new)
        dw_settings_set (stroke->keys, param->key, new);
    }
  for (guint i = 0; i < stroke->points->len; i++)
    {
      g_autofree char *old = stroke->points->pdata[i];

      stroke->points->pdata[i] = follow_point (&anywhere, old, change);
    }
}

static char *
follow_strokes (const DwParam *table, const char *text,
                const DwCanvasChange *change)
{
  g_autoptr (GArray) strokes = dw_strokes_parse (text);

  for (guint i = 0; strokes && i < strokes->len; i++)
    follow_stroke (&g_array_index (strokes, DwBrushStroke, i), table, change);
  return strokes ? dw_strokes_to_string (strokes) : NULL;
}

void
dw_settings_follow (DwSettings *settings, const DwParam *table,
                    const DwCanvasChange *change)
{
  for (const DwParam *param = table; param->key; param++)
    {
      const char *old = dw_param_text (param, settings);
      g_autofree char *new = dw_param_is_auto (param, settings) ? NULL
                             : param->type == DW_PARAM_STROKES
                                 ? follow_strokes (table, old, change)
                                 : follow (param, old, change);

      if (new && !dw_param_same_value (new, old))
        dw_settings_set (settings, param->key, new);
    }
}

void
dw_field_follow (gpointer field, DwParamType type, const GeglMatrix3 *matrix)
{
  DwPoint *point = field;
  DwVec3  *direction = field;

  if (type == DW_PARAM_DIRECTION)
    *direction = dw_turn_direction (dw_turn_of (matrix), *direction);
  else if (type == DW_PARAM_STROKES)
    ((DwBrushStrokes *) field)->matrix = *matrix;
  else if (type == DW_PARAM_POINT)
    {
      double x = point->x, y = point->y;

      gegl_matrix3_transform_point (matrix, &x, &y);
      *point = (DwPoint){ (float) x, (float) y };
    }
}
