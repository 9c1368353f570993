/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/values.h"

#include "ui/number-range.h"

/* Significant digits: finer than a pointer can aim, and short enough to read in
 * a script. */
#define POINTED_DIGITS 5

static int
decimals_for (double value, int digits)
{
  const int whole_digits =
      value == 0.0 ? 1 : (int) floor (log10 (fabs (value))) + 1;

  return CLAMP (digits - whole_digits, 0, 15);
}

static double
round_to_decimals (double value, int decimals)
{
  const double factor = pow (10.0, decimals);

  /* Adding 0 turns −0 into 0. */
  return round (value * factor) / factor + 0.0;
}

char *
dw_value_to_text (double value, int digits)
{
  int decimals = decimals_for (value, digits);

  while (decimals > 0 &&
         fmod (round (value * pow (10.0, decimals)), 10.0) == 0.0)
    decimals--;
  return g_strdup_printf ("%.*f", decimals, value);
}

double
dw_value_number (DwModel *model, const DwParam *param)
{
  const DwUnits *units = dw_model_units (model);
  DwQuantity     quantity;

  return units && dw_param_quantity (
                      param, dw_model_resolved_text (model, param), &quantity)
             ? dw_quantity_resolve (quantity, param->type, units)
             : NAN;
}

void
dw_value_set_number (DwModel *model, const DwParam *param, double value)
{
  const DwUnits *units = dw_model_units (model);
  DwQuantity     old;

  if (isnan (value))
    return;

  const DwUnit unit =
      dw_param_quantity (param, dw_model_text (model, param), &old) &&
              dw_number_can_convert (param, old.unit, units)
          ? old.unit
          : DW_UNIT_OWN;
  const DwNumberRange range = dw_number_range (param, unit, units);

  value = dw_quantity_express (CLAMP (value, param->min, param->max), unit,
                               param->type, units)
              .value;
  value = round_to_decimals (value, decimals_for (value, POINTED_DIGITS));

  g_autofree char *text = dw_quantity_to_string (
      (DwQuantity){ CLAMP (value, range.min, range.max), unit });

  dw_model_set (model, param, text);
}

DwPoint
dw_value_point (DwModel *model, const DwParam *param)
{
  const DwUnits *units = dw_model_units (model);
  DwQuantity     x, y;

  if (!units || !dw_point_parse (dw_model_resolved_text (model, param), &x, &y))
    return (DwPoint){ NAN, NAN };
  return (DwPoint){
    (float) (x.value *
             (x.unit == DW_UNIT_PERCENT ? units->width / 100.0 : 1.0)),
    (float) (y.value *
             (y.unit == DW_UNIT_PERCENT ? units->height / 100.0 : 1.0))
  };
}

char *
dw_value_point_text (double x, double y)
{
  g_autofree char *across =
      dw_quantity_to_string ((DwQuantity){ x, DW_UNIT_PERCENT });
  g_autofree char *down =
      dw_quantity_to_string ((DwQuantity){ y, DW_UNIT_PERCENT });

  return g_strjoin (",", across, down, NULL);
}

static double
to_percent (double share)
{
  return round_to_decimals (
      CLAMP (100.0 * share, -DW_MAX_PERCENT, DW_MAX_PERCENT),
      POINTED_DIGITS - 2);
}

void
dw_value_set_point (DwModel *model, const DwParam *param, DwPoint point)
{
  const DwUnits *units = dw_model_units (model);

  if (!units || isnan (point.x))
    return;

  g_autofree char *text =
      dw_value_point_text (to_percent (point.x / units->width),
                           to_percent (point.y / units->height));

  dw_model_set (model, param, text);
}

DwVec3
dw_value_direction (DwModel *model, const DwParam *param)
{
  DwVec3 direction;

  dw_direction_parse (dw_model_resolved_text (model, param), &direction);
  return direction;
}

static DwVec3
rounded (DwVec3 direction)
{
  return (DwVec3){ (float) round_to_decimals (direction.x, POINTED_DIGITS),
                   (float) round_to_decimals (direction.y, POINTED_DIGITS),
                   (float) round_to_decimals (direction.z, POINTED_DIGITS) };
}

void
dw_value_set_direction (DwModel *model, const DwParam *param, DwVec3 direction)
{
  g_autofree char *text = dw_direction_to_string (rounded (direction));

  dw_model_set (model, param, text);
}

DwBearing
dw_bearing_of (DwVec3 direction)
{
  const double angle = atan2f (direction.y, direction.x) / DW_RADIANS (1.0);

  return (DwBearing){ angle < 0.0 ? angle + 360.0 : angle,
                      atan2f (direction.z, hypotf (direction.x, direction.y)) /
                          DW_RADIANS (1.0) };
}

DwVec3
dw_bearing_direction (DwBearing bearing)
{
  const double angle = DW_RADIANS (bearing.angle);
  const double tilt = DW_RADIANS (bearing.tilt);

  return rounded ((DwVec3){ (float) (cos (tilt) * cos (angle)),
                            (float) (cos (tilt) * sin (angle)),
                            (float) sin (tilt) });
}

const DwParam *
dw_value_anchor (DwModel *model, const DwParam *param, DwParamType type)
{
  const DwParam *anchor =
      param->anchor ? dw_params_find (model->table, param->anchor) : NULL;

  return anchor && anchor->type == type && dw_model_is_shown (model, anchor)
             ? anchor
             : NULL;
}

void
dw_value_reach (DwModel *model, const DwParam *span, double depth)
{
  const double beyond =
      depth -
      dw_value_number (model, dw_value_anchor (model, span, DW_PARAM_POSITION));

  dw_value_set_number (model, span,
                       span->reach == DW_REACH_BOTH_WAYS ? 2.0 * fabs (beyond)
                       : span->reach == DW_REACH_NEARER  ? -beyond
                                                         : beyond);
}
