/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The passes that hold a share from 0 to 1: mist, shadow and matte. */
#pragma once

#include "core/scene/scene.h"

/* Fills the scene's array of the role's name. May rewrite `pass`. */
gboolean dw_shares_decode (DwScene *scene, DwRole role, DwPass *pass,
                           const DwPassKeys *keys, DwJob *job, GError **error);
