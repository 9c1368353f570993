/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The colour space of the file that a picture came from, to write it in. */
#pragma once

#include "core/color.h"

#define DW_TARGET_RUN 256 /* the most pixels to encode at once */

/* Threads may share one. */
typedef struct DwTarget DwTarget;

/* For codes of 8 or 16 bits. NULL, with a note that says why, if the profile
 * cannot serve; the picture is then to be written in sRGB. */
DwTarget *dw_target_new (GBytes *icc, int bits, GPtrArray *notes);
void      dw_target_free (DwTarget *target);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DwTarget, dw_target_free)

/* The RGB profile to embed; borrowed. */
GBytes *dw_target_icc (const DwTarget *target);

/* Whether that only restates sRGB, and so needs no conversion. */
gboolean dw_target_is_srgb (const DwTarget *target);

/* From linear sRGB, unclipped, to the file's numbers, which may lie a little
 * beyond 0 to 1. Alpha stays. */
void dw_target_encode (const DwTarget *target, DwColor *pixels, int count);
