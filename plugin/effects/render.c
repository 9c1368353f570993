/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/render.h"

#include "core/memory.h"

typedef struct
{
  DwBandShader   shader;
  const void    *state;
  const DwScene *scene;
  const DwBand  *whole;
} Work;

DwRender *
dw_render_new (const DwEffect *effect, const DwSettings *settings,
               DwScene *scene, DwJob *job, GError **error)
{
  g_autoptr (DwRender) render = g_new (DwRender, 1);
  const DwUnits        units = dw_scene_units (scene);

  *render = (DwRender){ effect,
                        dw_scene_ref (scene),
                        g_malloc0 (effect->state_size),
                        { .blend = effect->blend } };

  if (!dw_params_fill (effect->params, NULL, settings, &units, render->state,
                       error) ||
      (effect->prepare && !effect->prepare (render->state, scene, job, error)))
    return NULL;

  if (!dw_light_stage_init (&render->light, scene,
                            effect->needs (render->state).light, job, error))
    return NULL;

  if (effect->describe)
    render->product = effect->describe (render->state, scene);
  render->product.n_pictures = MAX (render->product.n_pictures, 1);
  return g_steal_pointer (&render);
}

void
dw_render_free (DwRender *render)
{
  if (!render)
    return;

  if (render->effect->clear)
    render->effect->clear (render->state);
  dw_light_stage_clear (&render->light);
  dw_scene_unref (render->scene);
  g_free (render->product.tag_request);
  g_free (render->state);
  g_free (render);
}

gboolean
dw_render_depth (const DwRender *render, float *depth, DwJob *job,
                 GError **error)
{
  return !render->effect->render_depth ||
         render->effect->render_depth (render->state, render->scene, depth, job,
                                       error);
}

static GeglRectangle
region_or_all (const DwRender *render, const GeglRectangle *region)
{
  return region ? *region
                : (GeglRectangle){ 0, 0, render->scene->width,
                                   render->scene->height };
}

static void
render_rows (int start, int end, gpointer data)
{
  const Work *work = data;
  DwBand      band = *work->whole;

  band.area.y += start;
  band.area.height = end - start;
  band.pixels += (size_t) start * band.area.width;
  work->shader (work->state, work->scene, &band);
}

gboolean
dw_render_in_bands (DwBandShader shader, const void *state,
                    const DwScene *scene, const DwBand *region, DwJob *job,
                    GError **error)
{
  dw_job_aim (job, 1.0);
  return dw_parallel_for (job, region->area.height, DW_BAND_ROWS, render_rows,
                          &(Work){ shader, state, scene, region }, error);
}

static gboolean
run_on (const DwRender *render, const DwScene *scene, const DwBand *band,
        DwJob *job, GError **error)
{
  const DwEffect *effect = render->effect;

  dw_job_aim (job, 1.0);
  if (effect->render_region)
    return effect->render_region (render->state, scene, band, job, error);
  return dw_render_in_bands (effect->render, render->state, scene, band, job,
                             error);
}

static gboolean
run_on_light (const DwRender *render, const DwBand *band, DwJob *job,
              GError **error)
{
  const DwLightStage *stage = &render->light;
  g_autofree DwColor *paint =
      stage->paint ? dw_alloc (dw_band_size (band), sizeof *paint, error)
                   : NULL;

  return (!stage->paint ||
          (paint && run_on (render, stage->paint,
                            &(DwBand){ band->area, paint, band->picture }, job,
                            error))) &&
         run_on (render, stage->lit, band, job, error) &&
         dw_light_stage_finish (stage, band, paint, job, error);
}

gboolean
dw_render_band (const DwRender *render, const DwBand *band, DwJob *job,
                GError **error)
{
  const GeglRectangle all = region_or_all (render, NULL);

  g_return_val_if_fail (gegl_rectangle_contains (&all, &band->area), FALSE);

  return render->light.lit ? run_on_light (render, band, job, error)
                           : run_on (render, render->scene, band, job, error);
}

DwColor *
dw_render_picture (const DwRender *render, int picture,
                   const GeglRectangle *region, DwJob *job, GError **error)
{
  const GeglRectangle area = region_or_all (render, region);
  g_autofree DwColor *pixels =
      dw_alloc ((size_t) area.width * area.height, sizeof (DwColor), error);

  if (!pixels ||
      !dw_render_band (render, &(DwBand){ area, pixels, picture }, job, error))
    return NULL;
  return g_steal_pointer (&pixels);
}
