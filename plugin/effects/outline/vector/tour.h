/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The order in which a plotter draws. */
#pragma once

#include "core/drawing.h"

/* Reorders and reverses the strokes to keep the travel between them short. */
void dw_strokes_tour (DwStroke *strokes, int count);
