/* SPDX-License-Identifier: GPL-3.0-or-later */
/* How a host hands its passes over. */
#pragma once

#include "core/scene/pass.h"

/* It returns NULL without an error if nothing holds the role, and may set
 * DW_ERROR_MISSING_PASS, with its own remedy, if `required`. */
typedef DwPass *(*DwPassReader) (DwRole role, gboolean required, gpointer data,
                                 GError **error);
