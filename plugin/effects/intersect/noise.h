/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Solid noise: it fills space, so it lies on any surface without a seam. */
#pragma once

#include "core/maths.h"

/* Smooth, with features about 1 across. It is 0 on average, and seldom beyond
 * ±0.7. */
float dw_solid_noise (DwVec3 point);
