/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A sample of pixels, each with the depth's slopes and the pass's normal. */
#pragma once

#include "core/scene/scene.h"

typedef struct
{
  float  x, y;      /* the pixel's centre */
  float  z;         /* the depth as it was read, which may be radial */
  float  right, up; /* its change over the height of a pixel */
  DwVec3 stored;    /* the pass's unit vector */
  float  trust;     /* its weight, up to 1 */
} DwSlopeProbe;

#define DW_MIN_VARIETY 12 /* more directions than a few planes have */
#define DW_MIN_PROBES 16
#define DW_MAX_PROBES 1024 /* pixels; bounds the fit's cost at any size */

typedef struct
{
  DwSlopeProbe probe[DW_MAX_PROBES];
  int          count;
  int          variety; /* how many clearly different directions they hold */
  int          width, height;  /* of the picture */
  float        floor_share[2]; /* as in DwCameraEstimate */
} DwSlopeProbes;

/* A normal pass, and how its numbers become vectors. */
typedef struct
{
  const DwPass    *pass;
  DwTransfer       transfer;
  DwNormalEncoding encoding;
  const gboolean  *flip; /* X, Y and Z */
} DwNormalSource;

/* Takes pixels at which the pass is smooth. Free the result with g_free. */
DwSlopeProbes *dw_sample_smooth (const DwScene        *scene,
                                 const DwNormalSource *source);

/* Takes pixels at which the depth is smooth, and averages the pass around them,
 * which cancels a bump map. A noisy depth gives none. */
DwSlopeProbes *dw_sample_averaged (const DwScene        *scene,
                                   const DwNormalSource *source);

/* A few of the probes, to screen models with; NULL if they are few already. */
DwSlopeProbes *dw_sample_thin_out (const DwSlopeProbes *probes);
