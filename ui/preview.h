/* Shows frames, fitted or at 100%, over a checkerboard. It renders nothing:
 * it emits "view-changed" when it wants another frame. */
#pragma once

#include <gtk/gtk.h>

#include "ui/view.h"

#define DW_TYPE_PREVIEW (dw_preview_get_type ())
G_DECLARE_FINAL_TYPE (DwPreview, dw_preview, DW, PREVIEW, GtkDrawingArea)

void dw_preview_set_image_size (DwPreview *preview, int width, int height);

/* Fits the whole picture, or else shows one pixel to each of the screen's. */
void dw_preview_set_fit (DwPreview *preview, gboolean fit);

/* FALSE while the picture or the widget has no size. */
gboolean dw_preview_get_view (DwPreview *preview, DwView *view);

/* NULL shows nothing. */
void dw_preview_set_frame (DwPreview *preview, const DwFrame *frame);
