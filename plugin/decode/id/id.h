/* SPDX-License-Identifier: GPL-3.0-or-later */
/* From an ID pass to a map of objects or materials. */
#pragma once

#include "core/scene/scene.h"

/* Fills the role's entry in the scene's ID maps. May rewrite `pass`. */
gboolean dw_id_decode (DwScene *scene, DwRole role, DwPass *pass,
                       const DwPassKeys *keys, DwJob *job, GError **error);
