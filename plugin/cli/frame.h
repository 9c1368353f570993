/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The work on one frame, or on a still, in three stages. Reading and writing
 * may run on other threads. After a failure, the later stages do nothing. */
#pragma once

#include "cli/auto-lock.h"
#include "cli/output.h"

typedef struct
{
  DwOptions         options; /* with its own file names; it borrows the rest */
  int               number;
  const DwAutoLock *lock; /* or NULL */

  GPtrArray *notes;    /* sentences that say what was assumed */
  GPtrArray *warnings; /* the notes that a sequence gives for each frame */
  GError    *error;

  DwChain   *suited; /* the options' chain, once the passes are decoded */
  DwInputs  *inputs;
  DwPending *pending;
} DwFrame;

/* `number` counts only with --frames. */
DwFrame *dw_frame_new (const DwOptions *options, int number,
                       const DwAutoLock *lock);
void     dw_frame_free (DwFrame *frame);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DwFrame, dw_frame_free)

/* Whether an input's name stands for a file a frame. */
gboolean dw_frame_is_pattern (const char *path);

/* Both are GThreadFuncs. */
gpointer dw_frame_read (gpointer data);
gpointer dw_frame_write (gpointer data);

void dw_frame_render (DwFrame *frame);

/* Instead of rendering: what the frame resolves for the others, or NULL. With
 * `needs_solid`, a frame that shows only sky fails. */
DwAutoLock *dw_frame_lock_auto (DwFrame *frame, gboolean needs_solid);
