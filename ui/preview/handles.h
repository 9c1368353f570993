/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The handles of points, radii and directions on the preview. Places are in the
 * preview's coordinates. */
#pragma once

#include "ui/model.h"
#include "ui/preview/preview.h"

/* What the handles lie on. */
typedef struct
{
  DwPreview *preview;
  DwModel   *model;
  DwScene   *scene; /* NULL while there is none */
  gboolean   hides_handles;
  DwScene   *mended; /* of the image that shows; see DwPreviewImage */
} DwCanvas;

/* `lit` may be NULL. */
void dw_handles_draw (const DwCanvas *canvas, cairo_t *cr, const DwParam *lit);

/* The parameter whose handle is at `place`, or NULL. */
const DwParam *dw_handles_find (const DwCanvas *canvas, DwPoint place);

void dw_handles_drag (const DwCanvas *canvas, const DwParam *param,
                      DwPoint place);
