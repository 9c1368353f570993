/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The menu's groups. GIMP sorts a plug-in's entries by their paths, so each
 * adapter has its own way to keep them in DwMenuGroup's order. */
#pragma once

#include "effects/effect.h"

#define DW_MENU_PATH "<Image>/Filters/Depthwright"

/* N_(); NULL for the looks, which need no submenu. In English, these are in
 * alphabetical order. */
const char *dw_menu_group_label (DwMenuGroup group);

/* That, translated, and numbered if the translations sort in another order. */
char *dw_menu_group_sorting_label (DwMenuGroup group);
