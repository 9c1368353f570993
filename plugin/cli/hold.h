/* What keeps a sequence from flickering: all that "auto" made of one frame,
 * given to every frame. */
#pragma once

#include "cli/options.h"
#include "effects/render.h"

typedef struct
{
  DwSettings *reading; /* the user's keys, and the passes' and the camera's */
  DwSettings *look;    /* those, and the effect's */

  gboolean has_range;
  float    nearest, farthest;
  float    quantiles[DW_N_QUANTILES];
} DwHold;

/* Refuses a key of --per-frame that has no "auto". */
gboolean dw_hold_check (const DwOptions *options, GError **error);

DwHold *dw_hold_new (const DwOptions *options, const DwScene *scene,
                     const DwRender *render);
void    dw_hold_free (DwHold *hold);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DwHold, dw_hold_free)

/* Like dw_render_new, for a scene that was loaded with the hold's keys and is
 * not yet shared. */
DwRender *dw_hold_render (const DwHold *hold, const DwEffect *effect,
                          DwScene *scene, GError **error);
