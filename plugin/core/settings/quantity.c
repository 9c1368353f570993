/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "core/settings/quantity.h"

#include <string.h>

#define MAX_COORDINATE 1e6 /* pixels: far outside any picture */

static const struct
{
  const char *name;
  double      per_inch;
} units[DW_N_UNITS] = {
  [DW_UNIT_OWN] = { "" },
  [DW_UNIT_PERCENT] = { "%" },
  [DW_UNIT_MM] = { "mm", DW_MM_PER_INCH },
  [DW_UNIT_PT] = { "pt", 72.0 },
};

const char *
dw_unit_name (DwUnit unit)
{
  return units[unit].name;
}

gboolean
dw_unit_parse (const char *text, DwUnit *unit)
{
  text += strspn (text, " ");
  for (DwUnit each = 0; each < DW_N_UNITS; each++)
    if (g_ascii_strcasecmp (text, units[each].name) == 0)
      {
        *unit = each;
        return TRUE;
      }
  return FALSE;
}

double
dw_unit_per_inch (DwUnit unit)
{
  return units[unit].per_inch;
}

gboolean
dw_text_is_auto (const char *text)
{
  return g_ascii_strcasecmp (text, "auto") == 0;
}

gboolean
dw_quantity_parse (const char *text, DwQuantity *quantity)
{
  char *end;

  *quantity = (DwQuantity){ NAN };
  if (dw_text_is_auto (text))
    return TRUE;

  quantity->value = g_ascii_strtod (text, &end);
  return end != text && dw_unit_parse (end, &quantity->unit) &&
         isfinite (quantity->value);
}

char *
dw_quantity_to_string (DwQuantity quantity)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  if (isnan (quantity.value))
    return g_strdup ("auto");

  g_ascii_formatd (digits, sizeof digits, "%.7g", quantity.value);
  return g_strconcat (digits, dw_unit_name (quantity.unit), NULL);
}

static gboolean
parse_coordinate (const char *text, DwQuantity *coordinate)
{
  return dw_quantity_parse (text, coordinate) &&
         !dw_unit_is_physical (coordinate->unit) &&
         fabs (coordinate->value) <= (coordinate->unit == DW_UNIT_PERCENT
                                          ? DW_MAX_PERCENT
                                          : MAX_COORDINATE);
}

gboolean
dw_point_parse (const char *text, DwQuantity *x, DwQuantity *y)
{
  g_auto (GStrv) parts = g_strsplit (text, ",", 3);

  if (dw_text_is_auto (text))
    return dw_quantity_parse (text, x) && dw_quantity_parse (text, y);

  return g_strv_length (parts) == 2 && parse_coordinate (parts[0], x) &&
         parse_coordinate (parts[1], y);
}

gboolean
dw_direction_parse (const char *text, DwVec3 *direction)
{
  g_auto (GStrv) parts = g_strsplit (text, ",", 4);
  DwQuantity     axes[3];

  *direction = (DwVec3){ NAN, NAN, NAN };
  if (g_strv_length (parts) != 3)
    return dw_text_is_auto (text);

  for (int i = 0; i < 3; i++)
    if (!dw_quantity_parse (parts[i], &axes[i]) || axes[i].unit != DW_UNIT_OWN)
      return FALSE;

  const double length =
      hypot (hypot (axes[0].value, axes[1].value), axes[2].value);

  if (!isnormal (length))
    return FALSE;

  *direction = (DwVec3){ (float) (axes[0].value / length),
                         (float) (axes[1].value / length),
                         (float) (axes[2].value / length) };
  return TRUE;
}

char *
dw_direction_to_string (DwVec3 direction)
{
  char x[G_ASCII_DTOSTR_BUF_SIZE], y[sizeof x], z[sizeof x];

  if (isnan (direction.x))
    return g_strdup ("auto");
  return g_strjoin (",", g_ascii_formatd (x, sizeof x, "%.6g", direction.x),
                    g_ascii_formatd (y, sizeof y, "%.6g", direction.y),
                    g_ascii_formatd (z, sizeof z, "%.6g", direction.z), NULL);
}
