/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Runs an effect on a scene. Every host does the same:
 *
 *     dw_effect_check → dw_scene_load → dw_render_new → dw_render_picture
 */
#pragma once

#include "effects/light.h"

typedef struct DwRender DwRender;

/* An effect, prepared for one scene. It does not change once it is made. */
struct DwRender
{
  const DwEffect *effect;
  DwScene        *scene;
  DwScene        *upright; /* its window, which the effect and `state` go by */
  void           *state;
  DwProduct       product;
  DwLightStage    light;

  /* Owns the product's `paper_shape`, if that was turned to the canvas. */
  guint8 *laid_paper;

  /* Over a blur that it follows: the same on the picture before that. */
  DwRender *sharp;
};

/* Keeps a reference to `scene`, which must hold what dw_effect_check asked for
 * with these settings, and may be scaled. */
DwRender *dw_render_new (const DwEffect *effect, const DwSettings *settings,
                         DwScene *scene, DwJob *job, GError **error);
void      dw_render_free (DwRender *render);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DwRender, dw_render_free)

/* Gives the pixels that the result covers its own depth, in a copy of the
 * scene's. Most effects change nothing. */
gboolean dw_render_depth (const DwRender *render, float *depth, DwJob *job,
                          GError **error);

/* The result as curves, on the scene's canvas. It fails unless the effect has
 * `draw`. Takes the progress to 1. */
DwDrawing *dw_render_drawing (const DwRender *render, DwJob *job,
                              GError **error);

/* One of the product's pictures in `region`, which lies inside the scene; NULL
 * is all of it. Free the pixels with g_free. Takes the progress to 1. */
DwColor *dw_render_picture (const DwRender *render, int picture,
                            const GeglRectangle *region, DwJob *job,
                            GError **error);

/* The same into the caller's memory. */
gboolean dw_render_band (const DwRender *render, const DwBand *band, DwJob *job,
                         GError **error);

/* The same without the product's paper. */
gboolean dw_render_bare_band (const DwRender *render, const DwBand *band,
                              DwJob *job, GError **error);

/* Lays that paper under the band's pixels. */
void dw_render_add_paper (const DwRender *render, const DwBand *band);

/* A bare band as if the picture were not blurred; and the part of
 * dw_render_bare_band for a render that has `sharp`. */
gboolean dw_render_crisp_band (const DwRender *render, const DwBand *band,
                               DwJob *job, GError **error);
gboolean dw_render_blurred_band (const DwRender *render, const DwBand *band,
                                 DwJob *job, GError **error);

/* The last stage of a `render_region`: fills the region on all cores. */
gboolean dw_render_in_bands (DwBandShader shader, const void *state,
                             const DwScene *scene, const DwBand *region,
                             DwJob *job, GError **error);
