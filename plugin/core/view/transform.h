/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A view transform: from a render's light to what the display shows. Both are
 * linear, with sRGB's primaries. It never changes, so threads may share it. */
#pragma once

#include "core/color.h"
#include "core/view/keys.h"

typedef struct DwViewTransform DwViewTransform;

/* A config that has the view outranks a built-in view of that name. If one that
 * cannot be used is passed over, `notes` says so. */
DwViewTransform *dw_view_transform_new (const DwViewKeys *keys,
                                        GPtrArray *notes, GError **error);
DwViewTransform *dw_view_transform_ref (DwViewTransform *view);
void             dw_view_transform_unref (DwViewTransform *view);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DwViewTransform, dw_view_transform_unref)

/* The light that the exposure brings to 1. */
float dw_view_transform_unit (const DwViewTransform *view);

/* Alpha stays. `light` and `shown` may be the same. */
void dw_view_transform_apply (const DwViewTransform *view, const DwColor *light,
                              DwColor *shown, size_t count);
