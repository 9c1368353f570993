/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Where the scene's frame lies on an image's canvas. The image remembers
 *
 *     version=1 frame=CANVAS seen=CANVAS passes=3 file=PATH scene-KEY='…'
 *
 * `frame` is the canvas that the passes filled, `seen` the one that the last
 * run met, and `passes` counts how often they were replaced. `file` is what the
 * image was when it got its frame. The scenes are recall.h's. */
#pragma once

#include "gimp/frame/ruler.h"

typedef struct
{
  int            image;
  DwCanvas       now, filled, seen;
  DwCanvasChange change; /* from `filled` to `now` */
  DwRulerState   ruler;
  gboolean       is_new; /* the image has no frame yet, so the canvas is it */
  gboolean       is_corrected; /* `now` is not where the ruler lies */
  gboolean       is_lost;      /* the canvas has changed in an unknown way */
  gboolean    was_lost; /* now or earlier, so the files' places are unknown */
  DwSettings *stored;
} DwFrame;

void dw_frame_read (DwFrame *frame, const DwImageInfo *image);
void dw_frame_clear (DwFrame *frame);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DwFrame, dw_frame_clear)

/* Stores it in the image, with a ruler, and with any `scenes`. */
void dw_frame_keep (const DwFrame *frame, const DwSettings *scenes);

/* Leaves the image with the frame that it had when this was read. */
void dw_frame_restore (const DwFrame *frame);

/* Overrules the ruler. */
void dw_frame_set_canvas (DwFrame *frame, const DwCanvas *now);

/* For new passes, of which nothing is known. They may fill today's canvas. */
void dw_frame_renew (DwFrame *frame, gboolean fills_canvas);

/* Says what could not be followed, if anything. */
void dw_frame_warn (const DwFrame *frame, GPtrArray *notes);

/* Whether the window shows all of the frame, pixel for pixel. */
gboolean dw_frame_is_whole (const DwFrame *frame, const GeglRectangle *window);

/* From the canvas that `key` holds; no change if it holds none. */
DwCanvasChange dw_frame_change_since (const DwFrame    *frame,
                                      const DwSettings *stored,
                                      const char       *key);
