/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Which OpenColorIO config serves, and what it offers. */
#pragma once

#include "core/view/ocio.h"

/* The paths to try in turn, for the value of the key `ocio`: that file, none,
 * or for "auto" $OCIO and then those of installed Blenders, the newest first.
 */
GStrv dw_configs_find (const char *key);

/* The config's own spelling of a view, or NULL. */
char *dw_config_find_view (const DwOcio *ocio, const char *view);

/* The same for a look. Blender's "Punchy" for AgX is "AgX - Punchy". */
char *dw_config_find_look (const DwOcio *ocio, const char *view,
                           const char *look);

/* The views, or the looks that go with `view`, of all those configs. */
void dw_configs_list (const char *key, const char *view, GPtrArray *names);
