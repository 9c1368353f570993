/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Where a file chooser starts. */
#pragma once

#include "gimp/call.h"

/* The folder of the call's picture; without one, that of the file that was last
 * chosen. May be NULL. */
char *dw_import_folder (const DwCall *call);

void dw_import_folder_remember (const char *file);
