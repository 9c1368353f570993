/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "core/settings/typed.h"

#include "core/color.h"

DwTyped
dw_typed_kind (const DwParam *param)
{
  if (dw_param_allows_auto (param))
    return DW_TYPED_TEXT;

  switch (param->type)
    {
    case DW_PARAM_BOOL:
      return DW_TYPED_BOOL;
    case DW_PARAM_CHOICE:
      return DW_TYPED_CHOICE;
    case DW_PARAM_COLOR:
      return DW_TYPED_COLOR;
    case DW_PARAM_INTEGER:
      return DW_TYPED_INT;
    case DW_PARAM_NUMBER:
      return DW_TYPED_DOUBLE;
    default:
      return DW_TYPED_TEXT;
    }
}

double
dw_typed_default_number (const DwParam *param)
{
  return g_ascii_strtod (param->initial, NULL);
}

GeglColor *
dw_typed_default_color (const DwParam *param)
{
  GeglColor *typed = gegl_color_new ("black");
  DwColor    color = { 0 };

  dw_color_parse (param->initial, &color);
  gegl_color_set_pixel (typed, babl_format ("RGBA float"), &color);
  return typed;
}

static char *
color_text (GeglColor *color)
{
  guint8 codes[4];

  gegl_color_get_pixel (color, babl_format ("R'G'B'A u8"), codes);
  return g_strdup_printf ("#%02x%02x%02x%02x", codes[0], codes[1], codes[2],
                          codes[3]);
}

static char *
number_text (double number)
{
  return dw_quantity_to_string ((DwQuantity){ number });
}

static char *
value_text (const DwParam *param, const GValue *value)
{
  if (G_VALUE_HOLDS_BOOLEAN (value))
    return g_strdup (g_value_get_boolean (value) ? "yes" : "no");
  if (G_VALUE_HOLDS_INT (value))
    return g_strdup_printf ("%d", g_value_get_int (value));
  if (G_VALUE_HOLDS_DOUBLE (value))
    return number_text (g_value_get_double (value));
  if (G_VALUE_HOLDS_ENUM (value))
    return g_strdup (param->choices[g_value_get_enum (value)].name);
  if (G_VALUE_HOLDS_OBJECT (value))
    return g_value_get_object (value) ? color_text (g_value_get_object (value))
                                      : NULL;
  return g_value_dup_string (value);
}

/* Spelt as value_text spells it. */
static char *
default_text (const DwParam *param)
{
  if (dw_typed_kind (param) == DW_TYPED_DOUBLE)
    return number_text (dw_typed_default_number (param));
  if (dw_typed_kind (param) != DW_TYPED_COLOR)
    return g_strdup (param->initial);

  GeglColor *color = dw_typed_default_color (param);
  char      *text = color_text (color);

  g_object_unref (color);
  return text;
}

void
dw_typed_apply (const DwParam *param, const char *key, const GValue *value,
                DwSettings *settings)
{
  g_autofree char *text = value_text (param, value);
  g_autofree char *initial = default_text (param);

  if (text && *text && !g_str_equal (text, initial))
    dw_settings_set (settings, key, text);
}
