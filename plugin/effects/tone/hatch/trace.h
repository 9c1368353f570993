/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Evenly spaced lines that follow the field, wherever a set belongs. */
#pragma once

#include "effects/tone/hatch/field.h"
#include "effects/tone/hatch/streamlines.h"

/* Clear the lines even after a failure. */
gboolean dw_streamlines_trace (DwStreamlines *lines, const DwStrokeSet *set,
                               const DwField *field, DwJob *job,
                               GError **error);
