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

/* From pixel coordinates in one frame to those in another, along one axis. */
typedef struct
{
  double from, to, scale;
} DwAxis;

static inline DwAxis
dw_axis_across (DwBox from, DwBox to)
{
  return (DwAxis){ from.x, to.x, to.width / from.width };
}

static inline DwAxis
dw_axis_down (DwBox from, DwBox to)
{
  return (DwAxis){ from.y, to.y, to.height / from.height };
}

static inline double
dw_axis_place (DwAxis axis, double place)
{
  return axis.to + (place - axis.from) * axis.scale;
}

/* Fills `to`, which shows the same frame, with a renderer's depth. */
gboolean dw_depth_resample (const DwScene *scene, DwPass *to, DwJob *job,
                            GError **error);

/* Resizes a pass of data. With `blend`, similar numbers are interpolated;
 * different ones never are. */
gboolean dw_pass_resize (DwPass *pass, int width, int height, DwInsets frame,
                         gboolean blend, DwJob *job, GError **error);
