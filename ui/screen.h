/* Turns a part of a result or a scene into pixels for the screen. */
#pragma once

#include "effects/render.h"
#include "ui/frame.h"

/* What the order's view asks for. `area` is in the pixels of `scene`, the one
 * that `render` was made with. */
cairo_surface_t *dw_screen_show (const DwRender *render, const DwScene *scene,
                                 const DwFrameOrder  *order,
                                 const GeglRectangle *area, DwJob *job,
                                 GError **error);

cairo_surface_t *dw_screen_show_color (const DwScene       *scene,
                                       const GeglRectangle *area);
