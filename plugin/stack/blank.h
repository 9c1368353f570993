/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Says why a result shows nothing. */
#pragma once

#include "effects/render.h"

/* Adds a note, and returns TRUE, if no picture of the render would show.
 * `first` is the first picture as it was rendered: all of it, or all that is
 * selected. `shares` is the selection in its area, or NULL. It returns at the
 * first pixel that shows, and only a blank picture can cost further rendering.
 */
gboolean dw_blank_note (const DwRender *render, const DwBand *first,
                        const float *shares, GPtrArray *notes);

/* Whether it has a depth, and nothing solid in that. */
gboolean dw_scene_is_all_sky (const DwScene *scene);

/* Whether it has a colour, and that is black or transparent everywhere. */
gboolean dw_scene_is_blank (const DwScene *scene);

/* That note, for a result that is known to be blank. */
void dw_blank_explain (const DwRender *render, gboolean is_selected,
                       GPtrArray *notes);
