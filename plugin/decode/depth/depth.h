/* SPDX-License-Identifier: GPL-3.0-or-later */
/* From a depth pass to the scene's depth. */
#pragma once

#include "decode/depth/reading.h"

/* The passes that came with a depth pass, as evidence about it. `peek` takes
 * the colour's or the normal's role, and returns NULL if there is no such pass.
 */
typedef struct
{
  const DwPass *(*peek) (DwRole role, gpointer data);
  gpointer data;
} DwOtherPasses;

static inline const DwPass *
dw_other_pass (const DwOtherPasses *others, DwRole role)
{
  return others->peek (role, others->data);
}

/* Fills the scene's depth, its step and its far plane, and notes what was
 * assumed. An object's pass has the scene's reading as its `model`. Radial
 * depth stays radial. May rewrite `pass`. See dw_depth_fill_panes for `panes`.
 */
gboolean dw_depth_decode (DwScene *scene, DwPass *pass, const DwPassKeys *keys,
                          const DwDepthReading *model,
                          const DwOtherPasses *others, DwDepthReading *reading,
                          guint8 **panes, DwJob *job, GError **error);

/* Fills the scene's range and quantiles from its depth. */
void dw_depth_measure_range (DwScene *scene, const DwPassKeys *keys);

/* Sets the reading's `has_soft_steps` and `step_width`. The scene's range must
 * have been measured. */
void dw_depth_judge_steps (const DwScene *scene, DwDepthReading *reading);

/* Notes what the reading assumes, and what is wrong with the pass. */
void dw_depth_note (DwScene *scene, const DwPass *pass, const DwPassKeys *keys,
                    const DwDepthReading *reading);

/* Fills the role's entries in `scene`'s readings and resolved keys. `own` is
 * the scene that holds this depth. */
void dw_depth_report (DwScene *scene, const DwScene *own, DwRole role,
                      const DwPassKeys *keys, const DwDepthReading *reading);
