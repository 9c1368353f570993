/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The shape of the paper that lies under the tones. */
#pragma once

#include "effects/tone/params.h"

/* As DwProduct's `paper_shape`. Free it with g_free. */
guint8 *dw_paper_shape_new (DwPaperShape shape, gboolean is_bilevel,
                            const DwScene *scene, DwJob *job, GError **error);
