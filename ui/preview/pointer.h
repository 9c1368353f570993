/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the pointer does on the preview: it drags a handle or the split, picks,
 * paints or pans. */
#pragma once

#include "ui/preview/handles.h"

typedef struct DwPointer DwPointer;

/* Called with the depth under the pointer, or NaN. */
typedef void (*DwHoverFunc) (float depth, gpointer data);

/* `canvas` must outlive it. */
DwPointer *dw_pointer_new (const DwCanvas *canvas, DwHoverFunc on_hover,
                           gpointer data);
void       dw_pointer_free (DwPointer *pointer);
