/* Makes the preview's pictures, ready for the screen. It needs no display, so
 * a benchmark can time the very path that a slider's move takes. */
#pragma once

#include <cairo.h>

#include "effects/effect.h"

typedef enum
{
  DW_SHOW_RESULT,
  DW_SHOW_LAYER,
  DW_SHOW_DEPTH,
  DW_SHOW_NORMALS,
  DW_N_SHOWS,
} DwShow;

/* Zeros but for the zoom and the region mean the result. */
typedef struct
{
  double        zoom;   /* screen pixels per full-size pixel, up to 1 */
  GeglRectangle region; /* of the picture at that zoom */
  DwShow        show;
  int           picture;     /* of an animation or a stack of slices */
  gboolean      with_before; /* also the picture without the effect */
} DwView;

/* All that a frame is made from. */
typedef struct
{
  DwScene    *scene; /* at full size */
  DwSettings *settings;
  GBytes     *selection; /* a byte for each full-size pixel, or NULL */
  DwView      view;
} DwFrameOrder;

typedef struct
{
  cairo_surface_t  *surface, *before; /* sRGB; `before` may be NULL */
  cairo_rectangle_t covers;           /* in shares of the picture's sides */
  int               n_pictures;       /* frames or slices; 1 for most */
  gboolean    is_stack; /* they are slices, which the result shows together */
  DwSettings *settled;  /* what "auto" stood for, at full size */
} DwFrame;

DwFrame *dw_frame_ref (DwFrame *frame);
void     dw_frame_unref (DwFrame *frame);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DwFrame, dw_frame_unref)

/* Keeps the scaled scenes and the prepared effect from one frame to the next.
 * For one thread at a time. */
typedef struct DwFrameMaker DwFrameMaker;

DwFrameMaker *dw_frame_maker_new (const DwEffect *effect);
void          dw_frame_maker_free (DwFrameMaker *maker);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DwFrameMaker, dw_frame_maker_free)

DwFrame *dw_frame_make (DwFrameMaker *maker, const DwFrameOrder *order,
                        DwJob *job, GError **error);

/* The same with a ninth of the pixels. */
DwFrame *dw_frame_make_coarse (DwFrameMaker *maker, const DwFrameOrder *order,
                               DwJob *job, GError **error);

/* Whether the settings are new, and the last ones were slow to render. */
gboolean dw_frame_needs_coarse (const DwFrameMaker *maker,
                                const DwFrameOrder *order);
