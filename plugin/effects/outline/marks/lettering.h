/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "effects/outline/inker/inking.h"

/* Does nothing if the pen draws on lettering. */
gboolean dw_drop_lettering (const DwInking *inking, GError **error);
