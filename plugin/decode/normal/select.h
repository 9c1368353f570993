/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Camera calibration from normals, by model selection: of the spaces and
 * cameras that may have made a normal pass, believe the plainest that fits. */
#pragma once

#include "decode/normal/normal.h"

/* The median, in degrees, up to which a fit's camera is used. */
#define DW_GOOD_CAMERA 5.0f

/* A factor on such medians. Depth with assumed ends is distorted, so there a
 * fit must be closer. */
static inline float
dw_normal_leniency (const DwNormalContext *context)
{
  return context->is_true_shape ? 1.0f : 0.35f;
}

gboolean dw_normal_may_be_in (DwNormalSpace space, const DwSlopeProbes *probes,
                              const DwPassKeys      *keys,
                              const DwNormalContext *context);

/* The fit that a space starts from, and what may be fitted in it. */
DwNormalFit dw_normal_start_in (DwNormalSpace space, const DwPassKeys *keys,
                                const DwNormalContext *context);

DwNormalFit dw_normal_select (const DwSlopeProbes   *probes,
                              const DwPassKeys      *keys,
                              const DwNormalContext *context);
