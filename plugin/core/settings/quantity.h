/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Numbers, points and directions as users write them. They have a decimal point
 * in every locale. */
#pragma once

#include "core/maths.h"

#define DW_MAX_PERCENT 1000.0 /* ten times the range or the height */

#define DW_MM_PER_INCH 25.4

typedef enum
{
  DW_UNIT_OWN, /* none is written: pixels, scene units or a plain number */
  DW_UNIT_PERCENT,
  DW_UNIT_MM,
  DW_UNIT_PT,
  DW_N_UNITS,
} DwUnit;

typedef struct
{
  double value; /* NaN for "auto" */
  DwUnit unit;
} DwQuantity;

/* As it is written after a number. */
const char *dw_unit_name (DwUnit unit);

/* Reads all that follows a number. */
gboolean dw_unit_parse (const char *text, DwUnit *unit);

/* How many make an inch; 0 unless it is a unit on paper. */
double dw_unit_per_inch (DwUnit unit);

static inline gboolean
dw_unit_is_physical (DwUnit unit)
{
  return dw_unit_per_inch (unit) > 0.0;
}

gboolean dw_text_is_auto (const char *text);

gboolean dw_quantity_parse (const char *text, DwQuantity *quantity);
char    *dw_quantity_to_string (DwQuantity quantity);

/* Reads "x,y", or "auto" as two NaNs. */
gboolean dw_point_parse (const char *text, DwQuantity *x, DwQuantity *y);

/* Reads "x,y,z" as a unit vector, or "auto" as NaNs. Refuses 0,0,0. */
gboolean dw_direction_parse (const char *text, DwVec3 *direction);
char    *dw_direction_to_string (DwVec3 direction);
