/* The handles of points, radii and directions on the preview. Places are in the
 * preview's coordinates. */
#pragma once

#include "ui/model.h"
#include "ui/preview.h"

typedef struct
{
  DwPreview     *preview;
  DwModel       *model;
  const DwScene *scene;
} DwStage;

/* `lit` may be NULL. */
void dw_handles_draw (const DwStage *stage, cairo_t *cr, const DwParam *lit);

/* The parameter whose handle is at `place`, or NULL. */
const DwParam *dw_handles_find (const DwStage *stage, DwPoint place);

void dw_handles_drag (const DwStage *stage, const DwParam *param,
                      DwPoint place);
