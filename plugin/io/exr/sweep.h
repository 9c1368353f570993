/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Reads several passes of an EXR in one sweep. A part's channels are packed
 * together, so each pass that is read alone would unpack them all again. */
#pragma once

#include "io/exr/openexr.h"

#define DW_MOST_SWEPT 16

/* Start from zeros. */
typedef struct
{
  DwExrRequest requests[DW_MOST_SWEPT];
  float       *pixels[DW_MOST_SWEPT];
  int          count;
} DwExrSweep;

/* Leaves out what cannot be read with the earlier requests. */
void dw_exr_sweep_add (DwExrSweep *sweep, const DwExr *exr,
                       DwExrRequest request);

/* If that fails, it holds nothing, and each pass will meet the error itself. */
void dw_exr_sweep_run (DwExrSweep *sweep, DwExr *exr);

/* The request's pixels, which the caller then owns; or NULL. */
float *dw_exr_sweep_take (DwExrSweep *sweep, const DwExrRequest *request);

void dw_exr_sweep_clear (DwExrSweep *sweep);
