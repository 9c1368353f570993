/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Makes the preview's images, ready for the screen. It needs no display, so
 * a benchmark can time the very path that a slider's move takes. */
#pragma once

#include "stack/chain.h"
#include "ui/preview/screen.h"

/* All that an image is made from. */
typedef struct
{
  DwScene    *scene; /* at full size */
  DwSettings *settings;
  GBytes     *selection; /* a byte for each full-size pixel, or NULL */
  DwView      view;

  /* For a renderer that has no effect: what it shows instead of `settings`. */
  DwChain *chain;

  gboolean skips_coarse; /* only the finished image is wanted */

  DwPage page; /* which the view is of; zeros for the scene as it is */

  gboolean skips_rough; /* that image has been shown */
} DwPreviewOrder;

typedef struct
{
  cairo_surface_t  *surface, *before; /* sRGB; `before` may be NULL */
  cairo_rectangle_t covers;           /* in shares of the picture's sides */
  int               n_pictures;       /* frames or slices; 1 for most */
  gboolean    is_sliced; /* they are slices, which the result shows together */
  DwSettings *resolved;  /* what "auto" stood for, at full size */
  char       *notes;     /* what the effect has to say; may be empty */
  DwScene    *mended;    /* the scaled scene after a mend; else NULL */
  gboolean    is_rough;  /* the coarse image is yet to come */
} DwPreviewImage;

DwPreviewImage *dw_preview_image_ref (DwPreviewImage *image);
void            dw_preview_image_unref (DwPreviewImage *image);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DwPreviewImage, dw_preview_image_unref)

/* Keeps the scaled scenes and the prepared effect from one image to the next.
 * For one thread at a time. */
typedef struct DwPreviewRenderer DwPreviewRenderer;

DwPreviewRenderer *dw_preview_renderer_new (const DwEffect *effect);
void               dw_preview_renderer_free (DwPreviewRenderer *renderer);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DwPreviewRenderer, dw_preview_renderer_free)

DwPreviewImage *dw_preview_render (DwPreviewRenderer    *renderer,
                                   const DwPreviewOrder *order, DwJob *job,
                                   GError **error);

/* The same with a ninth of the pixels. Unless that is known to be quick, it
 * first gives a rough image, of far fewer. */
DwPreviewImage *dw_preview_render_coarse (DwPreviewRenderer    *renderer,
                                          const DwPreviewOrder *order,
                                          DwJob *job, GError **error);

/* Whether the settings are new, and the last ones were slow to render. A chain
 * counts as slow, since the last may have been quite another. */
gboolean dw_preview_needs_coarse (const DwPreviewRenderer *renderer,
                                  const DwPreviewOrder    *order);
