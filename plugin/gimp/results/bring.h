/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A draft that was made in a copy of an image, for the image itself. */
#pragma once

#include "gimp/results/draft.h"

/* The canvases of the two trees may differ. */
DwDraft *dw_draft_bring (const DwDraft *draft, const DwTree *from,
                         const DwTree *to, GError **error);
