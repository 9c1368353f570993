/* SPDX-License-Identifier: GPL-3.0-or-later */
/* An effect over a blur. It is laid on the sharp picture, which then goes
 * through the lens with it and without it. The layer is what turns the second
 * into the first, so it keeps whatever has been done to the picture since. To
 * blur the layer alone would leave a halo, where a bright sky is fogged behind
 * a dark thing that is not. */
#include "config.h"

#include "effects/render.h"

#include "core/memory.h"
#include "effects/common/edge-repair.h"

/* The layer's alpha is blurred as a grey: too dark to be taken for a lamp. */
#define ALPHA_GREY (1.0f / 256)

#define BLACK 1e-4f /* linear light; added to both sides of a ratio */

/* Each is of the band's area. */
typedef struct
{
  const DwRender *render;
  const DwBand   *band;
  const DwColor  *without, *with;
  const DwColor  *alphas; /* in Normal mode */
} Solving;

static DwColor *
through_lens (const DwBlurring *blurring, DwScene *scene, const DwBand *band,
              DwJob *job, GError **error)
{
  const DwEffect        *effect = dw_effect_find (blurring->effect);
  g_autoptr (DwSettings) settings = dw_settings_copy (blurring->settings);
  g_autoptr (DwSettings) bare = dw_settings_parse (effect->bare_lens, NULL);

  dw_settings_merge (settings, bare);

  g_autoptr (DwRender) lens =
      scene ? dw_render_new (effect, settings, scene, job, error) : NULL;

  return lens ? dw_render_picture (lens, 0, &band->area, job, error) : NULL;
}

/* A new scene: `sharp` with the layer on it. */
static DwScene *
paint (DwScene *sharp, const DwColor *layer, DwBlend blend, GError **error)
{
  const size_t        size = dw_scene_size (sharp);
  g_autofree DwColor *color = dw_alloc (size, sizeof *color, error);
  DwColor *light = color && sharp->light ? dw_alloc_copy (sharp->light, size,
                                                          sizeof *light, error)
                                         : NULL;

  if (!color || (sharp->light && !light))
    return NULL;

  for (size_t i = 0; i < size; i++)
    color[i] = dw_blend (layer[i], sharp->color[i], blend);
  for (size_t i = 0; light && blend == DW_BLEND_NORMAL && i < size; i++)
    light[i].a *= 1.0f - layer[i].a;

  DwScene *painted = dw_scene_derive (sharp);

  dw_scene_take_color (painted, g_steal_pointer (&color));
  dw_scene_take_light (painted, light, TRUE);
  return painted;
}

/* A new scene whose colour is the layer's alpha. Takes `layer`. */
static DwScene *
show_alpha (DwScene *sharp, DwColor *layer)
{
  DwScene *greys = dw_scene_derive (sharp);

  for (size_t i = 0; i < dw_scene_size (sharp); i++)
    {
      const float grey = layer[i].a * ALPHA_GREY;

      layer[i] = (DwColor){ grey, grey, grey, 1.0f };
    }
  dw_scene_take_color (greys, layer);
  dw_scene_take_light (greys, NULL, FALSE);
  return greys;
}

static float
ratio (float with, float without)
{
  return (dw_max (with, 0.0f) + BLACK) / (dw_max (without, 0.0f) + BLACK);
}

/* What is darkened keeps its share, and what is brightened gains as much. */
static float
remake (float shown, float with, float without)
{
  return with > without ? shown + (with - without)
                        : (shown + BLACK) * ratio (with, without) - BLACK;
}

static DwColor
added_light (DwColor with, DwColor without)
{
  const DwColor gain = { dw_max (with.r - without.r, 0.0f),
                         dw_max (with.g - without.g, 0.0f),
                         dw_max (with.b - without.b, 0.0f) };

  return dw_color_unpremultiply (
      dw_with_alpha (gain, dw_sat (dw_max (gain.r, dw_max (gain.g, gain.b)))));
}

static DwColor
premultiplied (DwColor color, float share)
{
  const float alpha = color.a * share;

  return (DwColor){ color.r * alpha, color.g * alpha, color.b * alpha, alpha };
}

static DwColor
solve (const Solving *solving, size_t at, const DwColor *shown)
{
  const DwColor with = solving->with[at], without = solving->without[at];

  switch (solving->render->product.blend)
    {
    case DW_BLEND_ADDITION:
      return added_light (with, without);
    case DW_BLEND_MULTIPLY:
      return (DwColor){ dw_sat (ratio (with.r, without.r)),
                        dw_sat (ratio (with.g, without.g)),
                        dw_sat (ratio (with.b, without.b)), 1.0f };
    case DW_BLEND_REPLACE:
      return (DwColor){ remake (shown->r, with.r, without.r),
                        remake (shown->g, with.g, without.g),
                        remake (shown->b, with.b, without.b), shown->a };
    default:
      return dw_overlay_reaching (
          premultiplied (without, 1.0f), with,
          dw_with_alpha (with, dw_sat (solving->alphas[at].r / ALPHA_GREY)));
    }
}

/* Where the blur is partly hidden, the band holds the crisp layer. */
static void
solve_rows (int start, int end, gpointer data)
{
  const Solving      *solving = data;
  const DwScene      *scene = solving->render->scene;
  const float        *shares = scene->blurring->shares;
  const GeglRectangle area = solving->band->area;

  for (int row = start; row < end; row++)
    for (int column = 0; column < area.width; column++)
      {
        const size_t  at = (size_t) row * area.width + column;
        const size_t  i = dw_scene_index (scene, area.x + column, area.y + row);
        DwColor      *pixel = &solving->band->pixels[at];
        const DwColor soft =
            solve (solving, at,
                   scene->color ? &scene->color[i] : &solving->without[at]);

        if (!shares || shares[i] >= 1.0f)
          {
            *pixel = soft;
            continue;
          }

        const DwColor a = premultiplied (soft, shares[i]);
        const DwColor b = premultiplied (*pixel, 1.0f - shares[i]);

        *pixel = dw_color_unpremultiply (
            (DwColor){ a.r + b.r, a.g + b.g, a.b + b.b, a.a + b.a });
      }
}

gboolean
dw_render_blurred_band (const DwRender *render, const DwBand *band, DwJob *job,
                        GError **error)
{
  const DwBlurring   *blurring = render->scene->blurring;
  const DwBlend       blend = render->product.blend;
  g_autofree DwColor *layer =
      dw_render_picture (render->sharp, band->picture, NULL, job, error);
  g_autoptr (DwScene) scene =
      layer ? paint (blurring->sharp, layer, blend, error) : NULL;
  g_autofree DwColor *with = through_lens (blurring, scene, band, job, error);
  g_autofree DwColor *alphas = NULL;

  if (!with)
    return FALSE;

  g_clear_pointer (&scene, dw_scene_unref);
  if (blend == DW_BLEND_NORMAL)
    {
      scene = show_alpha (blurring->sharp, g_steal_pointer (&layer));
      alphas = through_lens (blurring, scene, band, job, error);
      g_clear_pointer (&scene, dw_scene_unref);
      if (!alphas)
        return FALSE;
    }

  g_autofree DwColor *without =
      through_lens (blurring, blurring->sharp, band, job, error);

  return without &&
         (!blurring->shares ||
          dw_render_crisp_band (render, band, job, error)) &&
         dw_parallel_for (job, band->area.height, DW_BAND_ROWS, solve_rows,
                          &(Solving){ render, band, without, with, alphas },
                          error);
}
