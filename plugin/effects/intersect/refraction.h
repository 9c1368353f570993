/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Screen-space refraction: the picture, fetched from a little way off. */
#pragma once

#include "effects/common/supersample.h"

/* What shows through a surface that lies at `surface`, if that moves the line
 * of sight by `shift`, in view space. Nothing in front of the surface is
 * fetched; the colour is clear where there is nothing else. */
DwColor dw_refracted_color (const DwScene *scene, DwSpot surface, DwVec3 shift);
