/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Puts a view transform in force in a decoded scene. */
#pragma once

#include "effects/effect.h"

/* A new scene whose colour is the view of this one's. So is a second object's,
 * if that is light too, and no finished picture. */
DwScene *dw_viewing_apply (DwScene *scene, DwViewTransform *view, DwJob *job,
                           GError **error);

/* The same with the view that the settings name for an effect. Its notes join
 * the scene's. */
DwScene *dw_viewing_apply_keys (DwScene *scene, const DwEffect *effect,
                                const DwSettings *settings, GError **error);

/* The same for a scene whose colour shows the view already, with whatever has
 * been laid on it since. `render` is the scene before the view, or NULL if the
 * light is not wanted. `overlay` is what lies on the view, alone, or NULL. */
DwScene *dw_viewing_adopt (DwScene *scene, DwViewTransform *view,
                           const DwScene *render, const DwColor *overlay,
                           DwJob *job, GError **error);

/* Gives a derived scene what its colour has left of the render's light. If no
 * view is in force, the one that changes nothing is put there. */
gboolean dw_viewing_keep_light (DwScene *derived, const DwColor *render,
                                const DwColor *overlay, DwJob *job,
                                GError **error);
