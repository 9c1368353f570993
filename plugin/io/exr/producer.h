/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Which program wrote an EXR, and what that tells of its colours. */
#pragma once

#include "io/exr/openexr.h"
#include "io/listing.h"

typedef enum
{
  DW_PRODUCER_UNKNOWN,
  DW_PRODUCER_ARNOLD,
  DW_PRODUCER_BLENDER,
  DW_PRODUCER_REDSHIFT,
  DW_PRODUCER_UNREAL,
  DW_PRODUCER_VRAY,
} DwProducer;

DwProducer dw_exr_producer (const DwExr *exr);

/* The view that the producer shows its renders with, unless it is told to. */
const char *dw_exr_usual_view (const DwExr *exr);

/* Sets `space` among a colour pass's keys, if the part names its colour space,
 * and notes one that is unknown or in doubt. */
void dw_exr_color_keys (const DwExr *exr, int part, const char *name,
                        DwSettings *keys, GPtrArray *notes);
