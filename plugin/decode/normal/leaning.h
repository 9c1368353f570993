/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Depth grows the way that a view-space normal leans, whatever the camera and
 * the depth's curve. So flips can be found where nothing else can. */
#pragma once

#include "decode/normal/fit.h"

/* Sets the flips that `fit` allows, and returns the share of the tilted probes
 * that then lean as the depth does. By chance, a ninth of them would. */
float dw_normal_fit_leaning (const DwSlopeProbes *probes, DwNormalFit *fit);
