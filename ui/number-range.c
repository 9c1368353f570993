/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/number-range.h"

/* High over low. Beyond it, a linear slider would crush the lowest decade. */
#define LOGARITHMIC_RATIO 100.0

/* Shares of the range that a bend may stretch over half of the slider. The knee
 * tends to 0 with the share, and to infinity as that nears a half. */
#define LEAST_SHARE 0.005
#define STRAIGHT_SHARE 0.3

/* The shorter side of the picture that a table's sliders of lengths are for. */
#define USUAL_SIDE 1080.0

/* Keeps a length inside its limit after it is written with 7 digits. */
#define ROUNDING_ROOM (1.0 - 1e-6)

gboolean
dw_number_follows_scene (const DwParam *param)
{
  return (param->type == DW_PARAM_POSITION || param->type == DW_PARAM_SPAN) &&
         param->slider_min == param->slider_max;
}

gboolean
dw_number_can_convert (const DwParam *param, DwUnit unit, const DwUnits *units)
{
  return unit == DW_UNIT_OWN ||
         (units &&
          isfinite (dw_quantity_express (1.0, unit, param->type, units).value));
}

static DwNumberRange
own_range (const DwParam *param, const DwUnits *units)
{
  DwNumberRange range = { param->min, param->max, param->slider_min,
                          param->slider_max, FALSE };

  if (range.low != range.high)
    {
      range.low = MAX (range.low, range.min);
      if (param->type == DW_PARAM_LENGTH && units)
        {
          const double times =
              round (MIN (units->width, units->height) / USUAL_SIDE);

          range.high = MIN (range.high * MAX (times, 1.0), range.max);
        }
    }
  else if (dw_number_follows_scene (param) &&
           dw_number_can_convert (param, DW_UNIT_PERCENT, units))
    {
      range.low = param->type == DW_PARAM_POSITION ? units->nearest : 0.0;
      range.high = range.low + units->range;
    }
  else
    {
      range.low = range.min;
      range.high = range.max;
    }
  return range;
}

static double
express (double value, const DwParam *param, DwUnit unit, const DwUnits *units)
{
  return dw_quantity_express (value, unit, param->type, units).value;
}

static DwNumberRange
other_range (const DwParam *param, DwUnit unit, const DwUnits *units)
{
  const DwNumberRange own = own_range (param, units);
  const gboolean      is_signed =
      param->type == DW_PARAM_POSITION || param->min < 0.0;
  DwNumberRange range = { is_signed ? -DW_MAX_PERCENT : 0.0,
                          unit == DW_UNIT_PERCENT ? DW_MAX_PERCENT
                                                  : DW_PARAM_HUGE,
                          0.0, 100.0 };

  if (!dw_number_can_convert (param, unit, units))
    return range;

  /* On paper, the slider starts at what the result can show. */
  range.low = express (
      dw_unit_is_physical (unit) ? own.low / units->result_scale : own.low,
      param, unit, units);
  range.high = express (own.high, param, unit, units);
  if (param->type == DW_PARAM_LENGTH)
    range.max =
        MIN (range.max, ROUNDING_ROOM * express (own.max, param, unit, units));
  return range;
}

DwNumberRange
dw_number_range (const DwParam *param, DwUnit unit, const DwUnits *units)
{
  DwNumberRange range = unit == DW_UNIT_OWN ? own_range (param, units)
                                            : other_range (param, unit, units);

  range.is_whole = param->type == DW_PARAM_INTEGER;
  range.is_logarithmic = !dw_number_follows_scene (param) && range.low > 0.0 &&
                         range.high >= LOGARITHMIC_RATIO * range.low;
  return range;
}

void
dw_number_range_bend (DwNumberRange *range, double share)
{
  share = MAX (share, LEAST_SHARE);
  if (share < STRAIGHT_SHARE)
    range->knee =
        (range->high - range->low) * share * share / (1.0 - 2.0 * share);
}

double
dw_depth_median_share (const DwScene *scene)
{
  const double range = (double) scene->farthest - scene->nearest;

  return scene->depth && range > 0.0
             ? (dw_scene_quantile (scene, 0.5f) - scene->nearest) / range
             : 0.5;
}

DwNumberRange
dw_depth_range (const DwScene *scene)
{
  DwNumberRange range = { 0.0, DW_PARAM_HUGE, scene->nearest, scene->farthest };

  if (range.high <= range.low)
    range.high = 2.0 * range.low + 1.0;
  dw_number_range_bend (&range, dw_depth_median_share (scene));
  return range;
}

double
dw_number_range_position (const DwNumberRange *range, double value)
{
  value = CLAMP (value, range->low, range->high);
  if (range->is_logarithmic)
    return log (value / range->low) / log (range->high / range->low);
  if (range->knee > 0.0)
    return log1p ((value - range->low) / range->knee) /
           log1p ((range->high - range->low) / range->knee);
  return (value - range->low) / (range->high - range->low);
}

/* The power of ten at or below `size`. */
static double
decade (double size)
{
  return pow (10.0, floor (log10 (size)));
}

double
dw_number_range_step (const DwNumberRange *range, double value)
{
  if (range->is_whole)
    return 1.0;
  if (range->is_logarithmic)
    return decade (MAX (value, range->low)) / 10.0;
  if (range->knee > 0.0)
    return decade ((MAX (value - range->low, 0.0) + range->knee) / 20.0);
  return decade ((range->high - range->low) / 50.0);
}

double
dw_number_range_exact (const DwNumberRange *range, double position)
{
  const double size = range->high - range->low;

  if (range->is_logarithmic)
    return range->low * pow (range->high / range->low, position);
  if (range->knee > 0.0)
    return range->low +
           range->knee * expm1 (position * log1p (size / range->knee));
  return range->low + size * position;
}

double
dw_number_range_value (const DwNumberRange *range, double position)
{
  const double exact = dw_number_range_exact (range, position);
  const double step = dw_number_range_step (range, exact);
  const double value =
      position > 0.0 && position < 1.0 ? round (exact / step) * step : exact;

  /* Adding 0 turns −0 into 0. */
  return CLAMP (value, range->min, range->max) + 0.0;
}
