/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A drawing as SVG 1.1, with an Inkscape layer for each kind of line. */
#pragma once

#include <stdio.h>

#include "core/drawing.h"

/* A failure shows in ferror. */
void dw_svg_print (const DwDrawing *drawing, FILE *file);
