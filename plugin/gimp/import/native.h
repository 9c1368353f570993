/* SPDX-License-Identifier: GPL-3.0-or-later */
/* An enlarged image's passes in the render's own pixels. They are gathered as
 * the scene is read, since a large layer is slow to read again. */
#pragma once

#include "gimp/layers/tree.h"

typedef struct
{
  const DwTree      *tree;
  const DwTreeLayer *depth;
  DwPass            *passes[DW_N_ROLES];
} DwNative;

void dw_native_clear (DwNative *native);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DwNative, dw_native_clear)

/* `pass` is upright: the window, or a map at its own size. */
gboolean dw_native_keep (DwNative *native, DwRole role, const DwPass *pass,
                         GError **error);

/* A DwPassReader for a DwNative. It gives each pass once. */
DwPass *dw_native_read (DwRole role, gboolean required, gpointer native,
                        GError **error);
