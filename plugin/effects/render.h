/* Runs an effect on a scene. Every host does the same:
 *
 *     dw_effect_check → dw_scene_load → dw_render_new → dw_render_region
 */
#pragma once

#include "effects/effect.h"

typedef struct DwRender DwRender;

/* Keeps a reference to `scene`, which must hold what dw_effect_check asked for
 * with these settings, and may be scaled. */
DwRender *dw_render_new (const DwEffect *effect, const DwSettings *settings,
                         DwScene *scene, DwJob *job, GError **error);
void      dw_render_free (DwRender *render);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DwRender, dw_render_free)

const DwProduct *dw_render_product (const DwRender *render);

/* A parameter's field, with "auto" and percentages settled for this scene. */
gconstpointer dw_render_field (const DwRender *render, const DwParam *param);

/* Gives the pixels that the result covers its own depth, in a copy of the
 * scene's. Only ink changes anything. */
gboolean dw_render_depth (const DwRender *render, float *depth, DwJob *job,
                          GError **error);

/* The result layer's pixels in `region`, which lies inside the scene; NULL is
 * all of it. Free them with g_free. Takes the progress to 1. */
DwColor *dw_render_region (const DwRender *render, const GeglRectangle *region,
                           DwJob *job, GError **error);

/* The same for any one of the product's pictures. */
DwColor *dw_render_picture (const DwRender *render, int picture,
                            const GeglRectangle *region, DwJob *job,
                            GError **error);

/* The same into the caller's memory. */
gboolean dw_render_band (const DwRender *render, const DwBand *band, DwJob *job,
                         GError **error);

/* Turns the layer's pixels in `region` into what the canvas shows: the layer
 * over the scene's colour, in linear light. Without colour they stay as they
 * are. */
void dw_render_composite (const DwRender *render, const GeglRectangle *region,
                          DwColor *pixels);
