/* The arithmetic of a number's row: its limits, its slider and its units. */
#pragma once

#include "core/param.h"

/* In the unit that the row shows. */
typedef struct
{
  double   min, max;  /* of what may be typed */
  double   low, high; /* of the slider */
  gboolean is_logarithmic;
} DwNumberRange;

/* `units` may be NULL. */
DwNumberRange dw_number_range (const DwParam *param, gboolean percent,
                               const DwUnits *units);

/* Positions on the slider run from 0 to 1. Its values are round numbers. */
double dw_number_range_position (const DwNumberRange *range, double value);
double dw_number_range_value (const DwNumberRange *range, double position);

/* How far an arrow key moves `value`. */
double dw_number_range_step (const DwNumberRange *range, double value);

/* Whether `units`, which may be NULL, give a percentage a size. */
gboolean dw_number_can_convert (const DwParam *param, const DwUnits *units);

/* A value in the parameter's own unit, as a percentage. */
double dw_number_to_percent (const DwParam *param, double value,
                             const DwUnits *units);
