/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A stroke as it looks. */
#pragma once

#include "core/drawing.h"
#include "effects/outline/vector/stencil.h"

/* Appends the DwStrokes that give `line` its widths and colours, along `knots`,
 * the spline that was fitted to it. */
void dw_ink_shape (const DwLine *line, const GArray *knots, const char *kind,
                   const DwStencil *stencil, GArray *ink);
