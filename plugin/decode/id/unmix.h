/* SPDX-License-Identifier: GPL-3.0-or-later */
/* ID passes whose borders hold mixtures: anti-aliased, scaled or lossy ones. */
#pragma once

#include "core/job.h"
#include "decode/id/values.h"

typedef struct
{
  gboolean is_mixed;
  gboolean is_lossy; /* numbers also waver within a region */
} DwIdMixing;

/* Judges by the borders along some rows and columns. */
DwIdMixing dw_id_find_mixing (const DwPass *pass);

/* A map with ranks, of the values that fill some region. */
DwIdMap *dw_id_unmix (const DwPass *pass, gboolean is_lossy, DwJob *job,
                      GError **error);
