/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Giving a map the picture's size, which mostly means enlarging it. */
#pragma once

#include "core/scene/scene.h"

/* Whether a map of its own size shows the whole picture: it has the picture's
 * shape, but for the rounding of its sides. */
gboolean dw_fits_picture (int own_width, int own_height, int width, int height);

/* The same for two frames. */
gboolean dw_frame_fits (DwBox own, DwBox picture);

/* Whether it also has fewer pixels, and no longer side. Hosts must hand such a
 * map over at its own size. */
gboolean dw_is_enlargement (int own_width, int own_height, int width,
                            int height);

/* Gives the scene, which so far holds only depth, the picture's size. */
gboolean dw_depth_resize (DwScene *scene, const DwPass *picture, DwJob *job,
                          GError **error);

/* Resizes a pass of data. With `blend`, similar numbers are interpolated;
 * different ones never are. */
gboolean dw_pass_resize (DwPass *pass, int width, int height, DwInsets frame,
                         gboolean blend, DwJob *job, GError **error);
