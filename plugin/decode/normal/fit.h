/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Fitting a normal pass to the slopes of the depth, at a sample of pixels. */
#pragma once

#include "decode/normal/model.h"
#include "decode/normal/sample.h"

/* The camera is pinned down if this much zoom, either way, costs this much. */
#define DW_TRIAL_ZOOM 1.15f
#define DW_SHARP 1.03f

/* Fewer back faces than this share of the probes may be strays. */
#define DW_NOTABLE_BACK_SHARE 0.02f

/* `may_zoom` is cleared, and the camera kept, unless the probes pin it down. */
DwNormalFit dw_normal_fit (const DwSlopeProbes *probes, DwNormalFit start);

/* Fills in what is left over, and `back_share`. */
void dw_normal_measure (const DwSlopeProbes *probes, DwNormalFit *fit);
