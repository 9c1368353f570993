/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A track stops short where it meets another, or in a tight bend. */
#pragma once

#include "effects/outline/lines.h"

/* Runs each end of the wires, which are DwLines, on to a wire just ahead. */
void dw_wires_join (const GArray *wires, const DwScene *scene);
