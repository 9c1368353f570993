/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Finds a shifted lens, or a crop off the centre. */
#pragma once

#include "decode/normal/fit.h"

/* The cost, in degrees, that another unknown may take off by chance: a few
 * planes leave nothing over to check it by. */
static inline float
dw_chance_gain (const DwSlopeProbes *probes)
{
  return probes->variety < DW_MIN_VARIETY ? 0.4f : 0.0f;
}

/* Goes on from a perspective fit, moving the principal point along those axes,
 * X and Y, that `may_shift` allows. If `assumed` is above 0, the focal length
 * is fitted too, and is that where the probes leave it open.
 *
 * The result has the plainest shift that costs less than `to_beat`, or else an
 * infinite cost. */
DwNormalFit dw_normal_fit_shift (const DwSlopeProbes *probes, DwNormalFit start,
                                 const gboolean may_shift[2], float assumed,
                                 float to_beat);
