#include "config.h"

#include "effects/render.h"

#include "core/error.h"

struct DwRender
{
  const DwEffect *effect;
  DwScene        *scene;
  void           *state;
  DwProduct       product;
};

typedef struct
{
  const DwRender *render;
  DwBand          whole;
} Work;

DwRender *
dw_render_new (const DwEffect *effect, const DwSettings *settings,
               DwScene *scene, DwJob *job, GError **error)
{
  g_autoptr (DwRender) render = g_new (DwRender, 1);
  const DwUnits        units = dw_scene_units (scene);

  *render = (DwRender){
    effect, dw_scene_ref (scene), g_malloc0 (effect->state_size), { 0 }
  };

  if (!dw_params_fill (effect->params, NULL, settings, &units, render->state,
                       error) ||
      (effect->prepare && !effect->prepare (render->state, scene, job, error)))
    return NULL;

  if (effect->describe)
    render->product = effect->describe (render->state, scene);
  return g_steal_pointer (&render);
}

void
dw_render_free (DwRender *render)
{
  if (!render)
    return;

  if (render->effect->clear)
    render->effect->clear (render->state);
  dw_scene_unref (render->scene);
  g_free (render->product.tag_request);
  g_free (render->state);
  g_free (render);
}

const DwProduct *
dw_render_product (const DwRender *render)
{
  return &render->product;
}

gconstpointer
dw_render_field (const DwRender *render, const DwParam *param)
{
  return G_STRUCT_MEMBER_P (render->state, param->offset);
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

static DwBand
cut_band (const DwBand *whole, int start, int end)
{
  return (DwBand){ { whole->area.x, whole->area.y + start, whole->area.width,
                     end - start },
                   whole->pixels + (size_t) start * whole->area.width,
                   whole->picture };
}

static void
render_rows (int start, int end, gpointer data)
{
  const Work     *work = data;
  const DwRender *render = work->render;
  const DwBand    band = cut_band (&work->whole, start, end);

  render->effect->render (render->state, render->scene, &band);
}

gboolean
dw_render_band (const DwRender *render, const DwBand *band, DwJob *job,
                GError **error)
{
  const DwEffect     *effect = render->effect;
  const GeglRectangle all = region_or_all (render, NULL);

  g_return_val_if_fail (gegl_rectangle_contains (&all, &band->area), FALSE);

  dw_job_aim (job, 1.0);
  if (effect->render_region)
    return effect->render_region (render->state, render->scene, band, job,
                                  error);
  return dw_parallel_for (job, band->area.height, DW_BAND_ROWS, render_rows,
                          &(Work){ render, *band }, error);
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

DwColor *
dw_render_region (const DwRender *render, const GeglRectangle *region,
                  DwJob *job, GError **error)
{
  return dw_render_picture (render, 0, region, job, error);
}

/* Light is added only where there is a picture to add it to. */
static inline DwColor
add (DwColor top, DwColor bottom)
{
  return (DwColor){ bottom.r + top.r * top.a, bottom.g + top.g * top.a,
                    bottom.b + top.b * top.a, bottom.a };
}

static inline DwColor
multiply (DwColor top, DwColor bottom)
{
  return (DwColor){ bottom.r * dw_mix (1.0f, top.r, top.a),
                    bottom.g * dw_mix (1.0f, top.g, top.a),
                    bottom.b * dw_mix (1.0f, top.b, top.a), bottom.a };
}

static void
composite_rows (int start, int end, gpointer data)
{
  const Work    *work = data;
  const DwScene *scene = work->render->scene;
  const DwBlend  blend = work->render->product.blend;
  const DwBand   band = cut_band (&work->whole, start, end);

  for (int row = 0; row < band.area.height; row++)
    {
      const DwColor *below =
          scene->color + dw_scene_index (scene, band.area.x, band.area.y + row);
      DwColor *layer = band.pixels + (size_t) row * band.area.width;

      for (int x = 0; x < band.area.width; x++)
        layer[x] = blend == DW_BLEND_ADDITION ? add (layer[x], below[x])
                   : blend == DW_BLEND_MULTIPLY
                       ? multiply (layer[x], below[x])
                       : dw_color_over (layer[x], below[x]);
    }
}

void
dw_render_composite (const DwRender *render, const GeglRectangle *region,
                     DwColor *pixels)
{
  Work work = { render, { region_or_all (render, region), pixels, 0 } };

  if (render->scene->color && render->product.blend != DW_BLEND_REPLACE &&
      !render->product.is_matte)
    dw_parallel_for (NULL, work.whole.area.height, DW_BAND_ROWS, composite_rows,
                     &work, NULL);
}
