/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "gimp/procedures/menu.h"

#include <glib/gi18n-lib.h>

static const char *const labels[DW_N_MENU_GROUPS] = {
  [DW_MENU_PASSES] = N_ ("Files and Passes"),
  [DW_MENU_INK] = N_ ("Ink"),
  [DW_MENU_LENS] = N_ ("Lens and Atmosphere"),
  [DW_MENU_LIGHT] = N_ ("Light"),
  [DW_MENU_DATA] = N_ ("Masks and Data"),
  [DW_MENU_RESULTS] = N_ ("Results"),
};

const char *
dw_menu_group_label (DwMenuGroup group)
{
  return labels[group];
}

char *
dw_menu_group_sorting_label (DwMenuGroup group)
{
  for (int i = DW_MENU_PASSES + 1; i < DW_N_MENU_GROUPS; i++)
    if (g_utf8_collate (_ (labels[i - 1]), _ (labels[i])) >= 0)
      return g_strdup_printf ("%d %s", group, _ (labels[group]));
  return g_strdup (_ (labels[group]));
}
