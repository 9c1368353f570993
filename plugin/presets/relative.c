/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "presets/relative.h"

static char *
finite_text (DwQuantity quantity)
{
  return isfinite (quantity.value) ? dw_quantity_to_string (quantity) : NULL;
}

static char *
share_of (DwQuantity quantity, double whole)
{
  return finite_text (
      quantity.unit == DW_UNIT_PERCENT
          ? quantity
          : (DwQuantity){ 100.0 * quantity.value / whole, DW_UNIT_PERCENT });
}

static char *
relative_point (const char *text, const DwUnits *units)
{
  DwQuantity x, y;

  if (!dw_point_parse (text, &x, &y) ||
      (x.unit == DW_UNIT_PERCENT && y.unit == DW_UNIT_PERCENT))
    return NULL;

  g_autofree char *across = share_of (x, units->width);
  g_autofree char *down = share_of (y, units->height);

  return across && down ? g_strjoin (",", across, down, NULL) : NULL;
}

/* 0, which often means "none", is the same in any picture, as are mm and pt. */
static char *
relative_number (DwParamType type, const char *text, const DwUnits *units)
{
  DwQuantity quantity;

  if (!dw_quantity_parse (text, &quantity) || quantity.unit != DW_UNIT_OWN ||
      quantity.value == 0.0)
    return NULL;

  return finite_text (
      dw_quantity_express (quantity.value, DW_UNIT_PERCENT, type, units));
}

/* NULL if there is nothing to change. */
static char *
relative_text (const DwParam *param, const char *text, const DwUnits *units)
{
  switch (param->type)
    {
    case DW_PARAM_POINT:
      return relative_point (text, units);
    case DW_PARAM_LENGTH:
    case DW_PARAM_POSITION:
    case DW_PARAM_SPAN:
      return relative_number (param->type, text, units);
    default:
      return NULL;
    }
}

DwSettings *
dw_settings_relative (const DwParam *table, const DwSettings *settings,
                      const DwUnits *units)
{
  DwSettings *relative = dw_params_pick (table, settings);

  for (const DwParam *param = table; param->key; param++)
    {
      g_autofree char *text =
          relative_text (param, dw_param_text (param, settings), units);

      if (text && dw_param_check (param, param->key, text, NULL) &&
          (dw_settings_get (settings, param->key) ||
           dw_param_is_shown (param, table, settings)))
        dw_settings_set (relative, param->key, text);
    }
  return relative;
}
