/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The canvas of the copy in which results are made anew. What a crop has hidden
 * still casts shadows and reflections, so it shows as much of the frame as the
 * files or the layers hold. And lines are best found in a render's own pixels,
 * so it has their size, unless a result was made in finer ones. */
#pragma once

#include "gimp/import/reloading.h"

/* Gives the copy of the tree's image that canvas. */
void dw_stage_set (const DwTree *tree, int copy, const DwReloading *reloading);
