/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "presets/relative.h"

static char *
share_of (DwQuantity quantity, double origin, double whole)
{
  if (!quantity.percent)
    quantity = (DwQuantity){ 100.0 * (quantity.value - origin) / whole, TRUE };
  return isfinite (quantity.value) ? dw_quantity_to_string (quantity) : NULL;
}

static char *
relative_point (const char *text, const DwUnits *units)
{
  DwQuantity x, y;

  if (!dw_point_parse (text, &x, &y) || (x.percent && y.percent))
    return NULL;

  g_autofree char *across = share_of (x, 0.0, units->width);
  g_autofree char *down = share_of (y, 0.0, units->height);

  return across && down ? g_strjoin (",", across, down, NULL) : NULL;
}

/* 0 is the same in any picture, and often means "none". */
static char *
relative_number (DwParamType type, const char *text, const DwUnits *units)
{
  DwQuantity quantity;

  if (!dw_quantity_parse (text, &quantity) || quantity.percent ||
      quantity.value == 0.0)
    return NULL;

  const double origin =
      dw_quantity_resolve ((DwQuantity){ 0.0, TRUE }, type, units);
  const double end =
      dw_quantity_resolve ((DwQuantity){ 100.0, TRUE }, type, units);

  return share_of (quantity, origin, end - origin);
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
