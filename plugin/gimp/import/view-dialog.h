/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Asks how a render that is being opened is to be shown. */
#pragma once

#include "gimp/call.h"

/* Adds the view's keys to `settings`, which say how the file is read. Asks
 * nothing about a finished picture. Call dw_call_start_ui first. `wants_looks`
 * is set if the user chose to go on to the gallery. */
gboolean dw_view_dialog_ask (const char *file, DwSettings *settings,
                             gboolean *wants_looks, GError **error);
