/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Lays a result on a scene, and gives the scene that the next effect sees. */
#pragma once

#include "effects/render.h"

/* One of a render's pictures, as a layer. */
typedef struct
{
  const DwRender *render;

  /* Without pixels, `shares` alone says how much of each pixel it covers. */
  DwBand       band;
  const float *shares; /* the selection in the band's area, or NULL */
} DwResult;

/* Gives the result all of its band's picture, from dw_alloc. The paper is a
 * layer of its own, which `shares` do not fade: if it is laid under the
 * pixels, they are faded first, and `shares` becomes NULL. */
gboolean dw_stack_fill_result (DwResult *result, gboolean with_paper,
                               DwJob *job, GError **error);

/* A new scene in which those of the colour and the depth that are `wanted` show
 * the result; all else is shared with `scene`, which does not change. The
 * colour takes the result's pixels, which become NULL. Data, or a scene without
 * colour, leaves the colour and the pixels as they are. */
DwScene *dw_stack_apply (DwScene *scene, DwResult *result, DwRoles wanted,
                         DwJob *job, GError **error);

/* Whether its result lies on a view, and hides the light under it. One with a
 * source, or that moves or replaces the light, remakes the picture instead. */
static inline gboolean
dw_stack_covers_light (const DwEffect *effect, DwNeeds needs)
{
  return !dw_params_find (effect->params, "source") &&
         needs.light < DW_LIGHT_MOVED;
}

/* Tells a derived scene that its picture shows a render that blurs, which
 * `settings` made. Takes `shares`, which are of the whole picture and may be
 * NULL. */
void dw_stack_keep_blur (DwScene *next, const DwRender *render,
                         const DwSettings *settings, float *shares);

/* For a host without layers: the whole of one picture, alone or `lying_over`
 * its paper and the render's scene. If `depth` is given, it gets the next
 * scene's. Free both with g_free; they do not keep the scene alive. */
DwColor *dw_stack_render (const DwRender *render, int picture,
                          gboolean lying_over, float **depth, GError **error);

/* The last stage of that. Takes what dw_stack_apply gave, which may be NULL,
 * and the `pixels` that it left in the result. */
DwColor *dw_stack_unwrap (DwScene *next, DwColor *pixels, float **depth,
                          GError **error);

/* What the settings say under the key `source`. */
DwSource dw_stack_source_setting (const DwSettings *settings);

/* Where an effect's colour comes from: that, unless the effect draws from the
 * colour layer itself. */
DwSource dw_stack_source (const DwSettings *settings, DwNeeds needs);
