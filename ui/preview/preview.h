/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Shows the renderer's images over a checkerboard, at any zoom. It renders
 * nothing: it emits "view-changed" when it wants another. */
#pragma once

#include <gtk/gtk.h>

#include "ui/preview/renderer.h"
#include "ui/preview/viewport.h"

#define DW_TYPE_PREVIEW (dw_preview_get_type ())
G_DECLARE_FINAL_TYPE (DwPreview, dw_preview, DW, PREVIEW, GtkDrawingArea)

const DwViewport *dw_preview_viewport (DwPreview *preview);

/* It shows the page that the scene becomes. */
void dw_preview_set_scene (DwPreview *preview, const DwScene *scene,
                           DwPage page);

/* Screen pixels per pixel of the page; 0 fits the whole picture. */
void dw_preview_set_zoom (DwPreview *preview, double zoom);

/* Screen pixels per pixel of the full-size scene. */
double dw_preview_scene_zoom (DwPreview *preview);

/* Where the picture without the effect ends, as a share of the widget's width.
 * NaN turns the split off. */
void dw_preview_set_split (DwPreview *preview, double share);

/* In the widget's coordinates; NaN while it is off. */
double dw_preview_split_x (DwPreview *preview);

void dw_preview_pan (DwPreview *preview, double dx, double dy);

/* Between the widget's coordinates and the full-size scene's. */
DwPoint dw_preview_to_scene (DwPreview *preview, DwPoint place);
DwPoint dw_preview_from_scene (DwPreview *preview, DwPoint point);

/* FALSE while the picture or the widget has no size. */
gboolean dw_preview_get_view (DwPreview *preview, DwView *view);

/* NULL shows nothing. */
void dw_preview_set_image (DwPreview *preview, DwPreviewImage *image);
