/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/render.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/error.h"
#include "core/memory.h"
#include "core/scene/follow.h"
#include "core/scene/laying.h"

typedef struct
{
  DwBandShader   shader;
  const void    *state;
  const DwScene *scene;
  const DwBand  *whole;
} Work;

static gboolean
fill_state (DwRender *render, const DwSettings *settings, GError **error)
{
  const DwParam    *table = render->effect->params;
  const DwUnits     units = dw_scene_units (render->scene);
  const DwLay       lay = dw_scene_lay (render->scene);
  const GeglMatrix3 lifting = dw_matrix_inverse (dw_lay_matrix (&lay));

  if (!dw_params_fill (table, NULL, settings, &units, render->state, error))
    return FALSE;
  for (const DwParam *param = table; param->key; param++)
    dw_field_follow (G_STRUCT_MEMBER_P (render->state, param->offset),
                     param->type, &lifting);
  return TRUE;
}

static gboolean
lay_paper_shape (DwRender *render, GError **error)
{
  const DwLay lay = dw_scene_lay (render->scene);

  if (!render->product.paper_shape || dw_lay_is_plain (&lay))
    return TRUE;

  render->laid_paper = dw_alloc (dw_scene_size (render->scene), 1, error);
  if (!render->laid_paper)
    return FALSE;
  dw_lay_put (&lay, render->product.paper_shape, render->laid_paper, 1);
  render->product.paper_shape = render->laid_paper;
  return TRUE;
}

static DwRender *
prepare (const DwEffect *effect, const DwSettings *settings, DwScene *scene,
         DwJob *job, GError **error)
{
  g_autoptr (DwRender) render = g_new (DwRender, 1);
  DwScene             *upright = dw_scene_lift (scene, error);

  *render = (DwRender){ effect,
                        dw_scene_ref (scene),
                        upright,
                        g_malloc0 (effect->state_size),
                        { .blend = effect->blend } };

  if (!upright || !fill_state (render, settings, error) ||
      (effect->prepare &&
       !effect->prepare (render->state, upright, job, error)))
    return NULL;

  if (!dw_light_stage_init (&render->light, upright,
                            effect->needs (render->state).light, job, error))
    return NULL;

  if (effect->describe)
    render->product = effect->describe (render->state, upright);
  render->product.n_pictures = MAX (render->product.n_pictures, 1);
  return lay_paper_shape (render, error) ? g_steal_pointer (&render) : NULL;
}

static DwRender *
prepare_as_found (const DwEffect *effect, const DwSettings *settings,
                  DwScene *scene, DwJob *job, GError **error)
{
  g_autoptr (DwSettings) recalled =
      dw_found_apply (scene->found, effect->params, settings);
  g_autoptr (GError) problem = NULL;
  DwRender          *render =
      recalled ? prepare (effect, recalled, scene, job, &problem) : NULL;

  /* A value that was found may contradict one that has been given since. */
  if (!recalled || g_error_matches (problem, DW_ERROR, DW_ERROR_SETTING))
    return prepare (effect, settings, scene, job, error);
  if (problem)
    g_propagate_error (error, g_steal_pointer (&problem));
  return render;
}

DwRender *
dw_render_new (const DwEffect *effect, const DwSettings *settings,
               DwScene *scene, DwJob *job, GError **error)
{
  g_autoptr (DwRender) render =
      prepare_as_found (effect, settings, scene, job, error);

  if (!render || !scene->blurring ||
      !effect->needs (render->state).follows_blur)
    return g_steal_pointer (&render);

  g_autoptr (DwScene) sharp = dw_scene_derive (scene);

  dw_scene_use_picture_of (sharp, scene->blurring->sharp);
  if (effect->needs (render->state).stacked)
    dw_scene_use_depth_of (sharp, scene->blurring->sharp);
  render->sharp = dw_render_new (effect, settings, sharp, job, error);
  return render->sharp ? g_steal_pointer (&render) : NULL;
}

void
dw_render_free (DwRender *render)
{
  if (!render)
    return;

  dw_render_free (render->sharp);
  if (render->effect->clear)
    render->effect->clear (render->state);
  dw_light_stage_clear (&render->light);
  g_clear_pointer (&render->upright, dw_scene_unref);
  dw_scene_unref (render->scene);
  g_free (render->product.tag_request);
  g_free (render->laid_paper);
  g_free (render->state);
  g_free (render);
}

gboolean
dw_render_depth (const DwRender *render, float *depth, DwJob *job,
                 GError **error)
{
  const DwEffect *effect = render->effect;
  const DwLay     lay = dw_scene_lay (render->scene);

  if (!effect->render_depth)
    return TRUE;
  if (dw_lay_is_plain (&lay))
    return effect->render_depth (render->state, render->scene, depth, job,
                                 error);

  g_autofree float *upright =
      dw_alloc (dw_scene_size (render->upright), sizeof *upright, error);

  if (!upright)
    return FALSE;
  dw_lay_lift (&lay, depth, upright, sizeof *depth);
  if (!effect->render_depth (render->state, render->upright, upright, job,
                             error))
    return FALSE;
  dw_lay_put (&lay, upright, depth, sizeof *depth);
  return TRUE;
}

DwDrawing *
dw_render_drawing (const DwRender *render, DwJob *job, GError **error)
{
  const DwEffect   *effect = render->effect;
  const DwLay       lay = dw_scene_lay (render->scene);
  const GeglMatrix3 laying = dw_lay_matrix (&lay);

  g_return_val_if_fail (
      !effect->draw || render->product.output == DW_OUTPUT_PATHS, NULL);
  if (!effect->draw)
    return dw_fail_null (error, DW_ERROR_SETTING,
                         _ ("“%s” makes pixels, and no strokes. Use “outline” "
                            "for paths and SVG files."),
                         effect->name);

  dw_job_aim (job, 1.0);

  DwDrawing *drawing =
      effect->draw (render->state, render->upright, job, error);

  if (drawing)
    {
      dw_drawing_transform (drawing, &laying, lay.width, lay.height);
      drawing->pixel_aspect = render->scene->camera.pixel_aspect;
    }
  return drawing;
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

static gboolean
run_upright (const DwRender *render, const DwBand *band, DwJob *job,
             GError **error)
{
  return render->light.lit ? run_on_light (render, band, job, error)
                           : run_on (render, render->upright, band, job, error);
}

/* What lies outside the scene's window is clear. */
static gboolean
run_turned (const DwRender *render, DwLay lay, const DwBand *band, DwJob *job,
            GError **error)
{
  const GeglMatrix3 lifting = dw_matrix_inverse (dw_lay_matrix (&lay));

  memset (band->pixels, 0, dw_band_size (band) * sizeof (DwColor));
  if (!gegl_rectangle_intersect (&lay.window, &lay.window, &band->area))
    return TRUE;

  DwBand              upright = { dw_box_round (
                                      dw_box_map (&lifting, dw_box_of (lay.window))),
                                  .picture = band->picture };
  g_autofree DwColor *pixels = upright.pixels =
      dw_alloc (dw_band_size (&upright), sizeof *pixels, error);

  if (!pixels || !run_upright (render, &upright, job, error))
    return FALSE;

  lay.window.x -= band->area.x;
  lay.window.y -= band->area.y;
  lay.width = band->area.width;
  dw_lay_put (&lay, pixels, band->pixels, sizeof *pixels);
  return TRUE;
}

gboolean
dw_render_crisp_band (const DwRender *render, const DwBand *band, DwJob *job,
                      GError **error)
{
  const GeglRectangle all = region_or_all (render, NULL);
  const DwLay         lay = dw_scene_lay (render->scene);

  g_return_val_if_fail (gegl_rectangle_contains (&all, &band->area), FALSE);
  return dw_lay_is_plain (&lay) ? run_upright (render, band, job, error)
                                : run_turned (render, lay, band, job, error);
}

gboolean
dw_render_bare_band (const DwRender *render, const DwBand *band, DwJob *job,
                     GError **error)
{
  return render->sharp ? dw_render_blurred_band (render, band, job, error)
                       : dw_render_crisp_band (render, band, job, error);
}

gboolean
dw_render_band (const DwRender *render, const DwBand *band, DwJob *job,
                GError **error)
{
  if (!dw_render_bare_band (render, band, job, error))
    return FALSE;
  dw_render_add_paper (render, band);
  return TRUE;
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
