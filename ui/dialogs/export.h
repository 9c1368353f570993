/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Export SVG…, in an effect's open dialog. */
#pragma once

#include "ui/dialogs/dialog.h"
#include "ui/host.h"

/* Asks for a file, has the host write it, and tells the outcome in the dialog's
 * "message". `file` is the last one, or NULL for NAME.svg, and becomes the
 * chosen one. `is_closed` is as for dw_progress_run. */
void dw_export_run (const DwDialog *dialog, const DwHost *host,
                    const char *name, const DwSettings *settings, char **file,
                    gboolean *is_closed);
