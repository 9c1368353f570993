/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "core/settings/param.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "core/color.h"
#include "core/error.h"
#include "core/settings/stroke-text.h"

static const DwChoice booleans[] = { { "no", NULL },
                                     { "yes", NULL },
                                     { NULL, NULL } };

const DwParam *
dw_params_find (const DwParam *table, const char *key)
{
  for (const DwParam *param = table; param->key; param++)
    if (g_str_equal (param->key, key))
      return param;
  return NULL;
}

char *
dw_params_list_keys (const DwParam *table)
{
  GString *list = g_string_new (NULL);

  for (const DwParam *param = table; param->key; param++)
    g_string_append_printf (list, "%s%s", list->len ? ", " : "", param->key);
  return g_string_free (list, FALSE);
}

const char *
dw_param_text (const DwParam *param, const DwSettings *settings)
{
  const char *text = dw_settings_get (settings, param->key);

  return text ? text : param->initial;
}

gboolean
dw_param_is_auto (const DwParam *param, const DwSettings *settings)
{
  return dw_text_is_auto (dw_param_text (param, settings)) &&
         !dw_param_is_text (param);
}

gboolean
dw_param_allows_auto (const DwParam *param)
{
  return dw_text_is_auto (param->initial) && !dw_param_is_text (param);
}

const DwChoice *
dw_param_choices (const DwParam *param)
{
  return param->type == DW_PARAM_BOOL ? booleans : param->choices;
}

GStrv
dw_param_offers (const DwParam *param, const DwSettings *settings)
{
  GPtrArray *names = g_ptr_array_new ();

  for (const DwChoice *choice = param->choices; choice && choice->name;
       choice++)
    g_ptr_array_add (names, g_strdup (choice->name));
  if (param->offer)
    param->offer (settings, names);
  g_ptr_array_add (names, NULL);
  return (GStrv) g_ptr_array_free (names, FALSE);
}

int
dw_param_index (const DwParam *param, const char *text)
{
  const DwChoice *choices = dw_param_choices (param);

  for (int i = 0; choices[i].name; i++)
    if (g_ascii_strcasecmp (choices[i].name, text) == 0)
      return i;
  return DW_AUTO;
}

gboolean
dw_param_quantity (const DwParam *param, const char *text, DwQuantity *quantity)
{
  if (!dw_quantity_parse (text, quantity))
    return FALSE;
  if (g_strcmp0 (param->unit, dw_unit_name (quantity->unit)) == 0)
    quantity->unit = DW_UNIT_OWN;
  return quantity->unit == DW_UNIT_OWN || param->type == DW_PARAM_LENGTH ||
         (quantity->unit == DW_UNIT_PERCENT && param->type != DW_PARAM_NUMBER);
}

double
dw_quantity_resolve (DwQuantity quantity, DwParamType type,
                     const DwUnits *units)
{
  const double share = quantity.value / 100.0;

  if (quantity.unit == DW_UNIT_OWN)
    return quantity.value;
  if (dw_unit_is_physical (quantity.unit))
    return units->dpi > 0.0
               ? quantity.value * units->dpi /
                     (dw_unit_per_inch (quantity.unit) * units->result_scale)
               : 0.0;
  if (type == DW_PARAM_LENGTH)
    return share * units->height;
  return share * units->range +
         (type == DW_PARAM_POSITION ? units->nearest : 0.0);
}

DwQuantity
dw_quantity_express (double value, DwUnit unit, DwParamType type,
                     const DwUnits *units)
{
  if (unit == DW_UNIT_OWN)
    return (DwQuantity){ value, unit };

  const double origin =
      dw_quantity_resolve ((DwQuantity){ 0.0, unit }, type, units);
  const double hundred =
      dw_quantity_resolve ((DwQuantity){ 100.0, unit }, type, units);

  return (DwQuantity){ 100.0 * (value - origin) / (hundred - origin), unit };
}

static char *
describe_choices (const DwParam *param)
{
  GString *list = g_string_new (NULL);

  for (const DwChoice *choice = dw_param_choices (param); choice->name;
       choice++)
    g_string_append_printf (list, "%s%s", list->len ? ", " : "", choice->name);

  g_autofree char *names = g_string_free (list, FALSE);
  return g_strdup_printf (param->type == DW_PARAM_TEXT
                              ? _ ("%s, or another name")
                              : _ ("one of %s"),
                          names);
}

static char *
describe_values (const DwParam *param)
{
  g_autofree char *min = dw_quantity_to_string ((DwQuantity){ param->min });
  g_autofree char *max = dw_quantity_to_string ((DwQuantity){ param->max });

  switch (param->type)
    {
    case DW_PARAM_BOOL:
      /* Translators: keep "yes" and "no"; users type them. */
      return g_strdup (_ ("yes or no"));
    case DW_PARAM_CHOICE:
      return describe_choices (param);
    case DW_PARAM_TEXT:
      return param->choices ? describe_choices (param)
                            : g_strdup (_ ("any text"));
    case DW_PARAM_NAMES:
      return g_strdup (
          _ ("names with commas between, in which * stands for any letters"));
    case DW_PARAM_STROKES:
      return g_strdup_printf (
          _ ("strokes with semicolons between, each as keys of the brush and "
             "points, as in “size=40 120,80 160,95”; up to %d points"),
          DW_MAX_STROKE_POINTS);
    case DW_PARAM_COLOR:
      return g_strdup (_ ("a colour as #rrggbb, #rrggbbaa or a CSS name"));
    case DW_PARAM_INTEGER:
      return g_strdup_printf (_ ("a whole number from %s to %s"), min, max);
    case DW_PARAM_POINT:
      return g_strdup (_ ("a point as x,y from the top left, in pixels or as "
                          "percentages of the width and height"));
    case DW_PARAM_DIRECTION:
      return g_strdup (_ (
          "a direction as x,y,z (right, up, towards the camera), not all 0"));
    case DW_PARAM_LENGTH:
      return g_strdup_printf (_ ("%s to %s pixels, a percentage of the image "
                                 "height, or a size in mm or pt"),
                              min, max);
    case DW_PARAM_POSITION:
    case DW_PARAM_SPAN:
      return g_strdup_printf (
          _ ("%s to %s scene units, or a percentage of the depth range"), min,
          max);
    default:
      return g_strdup_printf (_ ("a number from %s to %s"), min, max);
    }
}

char *
dw_param_describe (const DwParam *param)
{
  g_autofree char *values = describe_values (param);

  if (!dw_param_allows_auto (param))
    return g_steal_pointer (&values);

  /* Translators: keep "auto"; users type it. */
  return g_strdup_printf (_ ("auto, or %s"), values);
}

/* In the parameter's own unit, at full size. Any other unit must hold on any
 * scene, however small its range, so it is clamped. Only a length past its
 * limit is not, since that would take too long. */
static gboolean
measure (const DwParam *param, DwQuantity quantity, const DwUnits *units,
         double *value)
{
  *value = dw_quantity_resolve (quantity, param->type, units);
  if (quantity.unit == DW_UNIT_OWN)
    return isnan (*value) || (*value >= param->min && *value <= param->max);
  if (param->type != DW_PARAM_LENGTH)
    {
      *value = CLAMP (*value, param->min, param->max);
      return TRUE;
    }
  if (quantity.unit == DW_UNIT_PERCENT)
    {
      *value = MAX (*value, param->min);
      return *value <= param->max;
    }
  if (units->dpi == 0.0)
    {
      *value = param->min;
      return quantity.value == 0.0;
    }

  /* What is too fine for the render may be right on an enlarged result. */
  *value = MAX (*value, param->min / units->result_scale);
  return *value <= param->max / MIN (units->result_scale, 1.0);
}

static gboolean
read_number (const DwParam *param, const char *text, const DwUnits *units,
             float *number)
{
  DwQuantity quantity;
  double     value = 0.0;

  if (!dw_param_quantity (param, text, &quantity))
    return FALSE;

  const gboolean is_own = quantity.unit == DW_UNIT_OWN;
  const double   lowest = param->type == DW_PARAM_POSITION || param->min < 0
                              ? -DW_MAX_PERCENT
                              : 0.0;

  if ((!is_own && quantity.value < lowest) ||
      (quantity.unit == DW_UNIT_PERCENT && quantity.value > DW_MAX_PERCENT) ||
      ((is_own || units) && !measure (param, quantity, units, &value)))
    return FALSE;

  *number =
      (float) (param->type == DW_PARAM_LENGTH && units ? value * units->scale
                                                       : value);
  return TRUE;
}

static gboolean
read_point (const char *text, const DwUnits *units, DwPoint *point)
{
  DwQuantity x, y;

  if (!dw_point_parse (text, &x, &y))
    return FALSE;

  if (units)
    {
      x.value *= units->scale *
                 (x.unit == DW_UNIT_PERCENT ? units->width / 100.0 : 1.0);
      y.value *= units->scale *
                 (y.unit == DW_UNIT_PERCENT ? units->height / 100.0 : 1.0);
    }
  *point = (DwPoint){ (float) x.value, (float) y.value };
  return TRUE;
}

static gboolean
read_integer (const DwParam *param, const char *text, int *integer)
{
  gint64 number;

  if (!g_ascii_string_to_signed (text, 10, (gint64) param->min,
                                 (gint64) param->max, &number, NULL))
    return FALSE;

  *integer = (int) number;
  return TRUE;
}

static gboolean
read_strokes (const char *text, const DwUnits *units, DwBrushStrokes *strokes)
{
  g_autoptr (GArray) parsed = dw_strokes_parse (text);

  *strokes = (DwBrushStrokes){ text, units ? *units : (DwUnits){ 0 } };
  gegl_matrix3_identity (&strokes->matrix);
  return parsed != NULL;
}

static gboolean
read_value (const DwParam *param, const char *text, const DwUnits *units,
            gpointer field)
{
  if (param->type == DW_PARAM_STROKES)
    return read_strokes (text, units, field);
  if (dw_param_is_text (param))
    {
      *(const char **) field = g_intern_string (text);
      return TRUE;
    }
  if (dw_text_is_auto (text) && !dw_param_allows_auto (param))
    return FALSE;

  if (param->type == DW_PARAM_BOOL || param->type == DW_PARAM_CHOICE)
    {
      *(int *) field = dw_param_index (param, text);
      return *(int *) field != DW_AUTO || dw_text_is_auto (text);
    }
  if (param->type == DW_PARAM_COLOR && dw_text_is_auto (text))
    {
      *(DwColor *) field = (DwColor){ NAN, NAN, NAN, NAN };
      return TRUE;
    }
  if (param->type == DW_PARAM_COLOR)
    return dw_color_parse (text, field);
  if (param->type == DW_PARAM_POINT)
    return read_point (text, units, field);
  if (param->type == DW_PARAM_DIRECTION)
    return dw_direction_parse (text, field);
  if (param->type == DW_PARAM_INTEGER)
    return read_integer (param, text, field);
  return read_number (param, text, units, field);
}

/* Of a size on paper that is well written, but cannot be measured. */
static gboolean
explain_physical (const DwParam *param, const char *key, const char *text,
                  DwUnit unit, const DwUnits *units, GError **error)
{
  if (units->dpi == 0.0)
    return dw_fail (error, DW_ERROR_SETTING,
                    _ ("“%s=%s” needs a resolution, and the picture has none. "
                       "Give the result's, as in dpi=600."),
                    key, text);

  return dw_fail (
      error, DW_ERROR_SETTING,
      _ ("“%s=%s” is too large: at dpi=%.0f, %s takes up to %.3g %s."), key,
      text, units->dpi, key,
      dw_quantity_express (param->max / MIN (units->result_scale, 1.0), unit,
                           param->type, units)
          .value,
      dw_unit_name (unit));
}

static gboolean
read_or_explain (const DwParam *param, const char *key, const char *text,
                 const DwUnits *units, gpointer field, GError **error)
{
  DwQuantity quantity;

  if (read_value (param, text, units, field))
    return TRUE;
  if (units && param->type == DW_PARAM_LENGTH &&
      dw_quantity_parse (text, &quantity) &&
      dw_unit_is_physical (quantity.unit) && quantity.value > 0.0)
    return explain_physical (param, key, text, quantity.unit, units, error);

  g_autofree char *allowed = dw_param_describe (param);

  return dw_fail (error, DW_ERROR_SETTING,
                  _ ("“%s=%s” is not allowed: %s takes %s."), key, text, key,
                  allowed);
}

gboolean
dw_param_check (const DwParam *param, const char *key, const char *text,
                GError **error)
{
  g_autofree void *field = g_new (DwBrushStrokes, 1); /* the largest kind */

  return read_or_explain (param, key, text, NULL, field, error);
}

gboolean
dw_params_fill (const DwParam *table, const char *prefix,
                const DwSettings *settings, const DwUnits *units,
                gpointer fields, GError **error)
{
  for (const DwParam *param = table; param->key; param++)
    {
      g_autofree char *key = prefix
                                 ? g_strconcat (prefix, "-", param->key, NULL)
                                 : g_strdup (param->key);
      const char      *text = dw_settings_get (settings, key);

      if (!read_or_explain (param, key, text ? text : param->initial, units,
                            G_STRUCT_MEMBER_P (fields, param->offset), error))
        return FALSE;
    }
  return TRUE;
}

DwSettings *
dw_params_pick (const DwParam *table, const DwSettings *settings)
{
  DwSettings *picked = dw_settings_new ();

  for (const DwParam *param = table; param->key; param++)
    dw_settings_set (picked, param->key,
                     dw_settings_get (settings, param->key));
  return picked;
}

gboolean
dw_param_same_value (const char *a, const char *b)
{
  DwQuantity first, second;

  return g_ascii_strcasecmp (a, b) == 0 ||
         (dw_quantity_parse (a, &first) && dw_quantity_parse (b, &second) &&
          first.value == second.value &&
          (first.unit == second.unit || first.value == 0.0));
}

static gboolean
condition_holds (const char *condition, const DwParam *table,
                 const DwSettings *settings)
{
  const size_t     key_length = strcspn (condition, "!=");
  const gboolean   negated = condition[key_length] == '!';
  g_autofree char *key = g_strndup (condition, key_length);
  g_auto (GStrv)   values =
      g_strsplit (condition + key_length + 1 + negated, "|", -1);
  const DwParam *subject = dw_params_find (table, key);

  g_return_val_if_fail (subject != NULL, TRUE);

  for (char **value = values; *value; value++)
    if (dw_param_same_value (*value, dw_param_text (subject, settings)))
      return !negated;
  return negated;
}

gboolean
dw_param_is_shown (const DwParam *param, const DwParam *table,
                   const DwSettings *settings)
{
  g_auto (GStrv) conditions =
      g_strsplit (param->shown_when ? param->shown_when : "", " ", -1);

  for (char **condition = conditions; *condition; condition++)
    if (!condition_holds (*condition, table, settings))
      return FALSE;
  return TRUE;
}
