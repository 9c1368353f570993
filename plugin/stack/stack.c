/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "stack/stack.h"

#include "core/memory.h"
#include "stack/auto-values.h"
#include "stack/blend.h"

/* Shares of a pixel. Depth cannot be blended, so a pixel takes the result's
 * where that covers half of it. Effects draw the same line for their ink; it is
 * a little lower here so that a layer's rounding does not cross it. */
#define LEAST_SELECTED 0.5f
#define LEAST_INK 0.45f

static gboolean
covers (const DwResult *result, gboolean is_ink, int x, int y)
{
  const GeglRectangle *area = &result->band.area;

  x -= area->x;
  y -= area->y;
  if (x < 0 || x >= area->width || y < 0 || y >= area->height)
    return FALSE;

  const size_t i = (size_t) y * area->width + x;
  const float  share = result->shares ? result->shares[i] : 1.0f;

  if (!is_ink)
    return share >= LEAST_SELECTED;
  return share * (result->band.pixels ? result->band.pixels[i].a : 1.0f) >=
         LEAST_INK;
}

/* A border outranks the depth, so it gives way where that has changed. Ink that
 * lies behind its nearer surface becomes the farther one. */
static gboolean
yield_border (DwScene *next, const float *depth, gboolean is_ink,
              GError **error)
{
  DwBorderPixel *border = NULL;

  for (size_t i = 0; next->border && i < dw_scene_size (next); i++)
    {
      if (depth[i] == next->depth[i] || !dw_scene_border_at (next, i))
        continue;
      if (!border)
        border = dw_alloc_copy (next->border, dw_scene_size (next),
                                sizeof *border, error);
      if (!border)
        return FALSE;

      if (is_ink && depth[i] > border[i].near_depth)
        border[i].far_depth = depth[i];
      else
        border[i] = (DwBorderPixel){ 0 };
    }
  if (border)
    dw_scene_take_border (next, border);
  return TRUE;
}

static gboolean
apply_depth (DwScene *next, const DwResult *result, DwJob *job, GError **error)
{
  const gboolean    is_ink = !result->render->product.replaces_depth;
  g_autofree float *depth =
      dw_alloc_copy (next->depth, dw_scene_size (next), sizeof (float), error);

  if (!depth || !dw_render_depth (result->render, depth, job, error))
    return FALSE;

  for (int y = 0; y < next->height; y++)
    for (int x = 0; x < next->width; x++)
      if (!covers (result, is_ink, x, y))
        depth[dw_scene_index (next, x, y)] =
            next->depth[dw_scene_index (next, x, y)];
  if (!yield_border (next, depth, is_ink, error))
    return FALSE;
  dw_scene_take_depth (next, g_steal_pointer (&depth));
  return TRUE;
}

/* Ink that is drawn on a blur is sharp, and so is a picture merged into it. */
static gboolean
cover_blur (DwScene *next, const DwResult *result, GError **error)
{
  const DwBlurring *blurring = next->blurring;

  if (result->render->product.replaces_depth)
    {
      dw_scene_set_blurring (next, NULL, NULL, NULL, NULL);
      return TRUE;
    }

  float *shares = dw_alloc (dw_scene_size (next), sizeof *shares, error);

  if (!shares)
    return FALSE;

  for (int y = 0; y < next->height; y++)
    for (int x = 0; x < next->width; x++)
      {
        const size_t i = dw_scene_index (next, x, y);
        const float  share = blurring->shares ? blurring->shares[i] : 1.0f;

        shares[i] = covers (result, TRUE, x, y) ? 0.0f : share;
      }
  dw_scene_set_blurring (next, blurring->sharp, blurring->effect,
                         blurring->settings, shares);
  return TRUE;
}

static gboolean
apply_color (DwScene *next, DwResult *result, GError **error)
{
  if (!dw_band_flatten (&result->band, result->shares,
                        result->render->product.blend, next->color, next->width,
                        next->height, error))
    return FALSE;

  dw_scene_take_color (next, g_steal_pointer (&result->band.pixels));
  dw_scene_take_light (next, NULL, FALSE);
  return TRUE;
}

/* The depth comes first, since it looks at the layer's alpha. */
DwScene *
dw_stack_apply (DwScene *scene, DwResult *result, DwRoles wanted, DwJob *job,
                GError **error)
{
  g_autoptr (DwScene) next = dw_scene_derive (scene);
  const gboolean      has_depth = wanted & DW_ROLE_BIT (DW_ROLE_DEPTH) &&
                             scene->depth &&
                             result->render->effect->render_depth;
  const gboolean has_color = wanted & DW_ROLE_BIT (DW_ROLE_COLOR) &&
                             scene->color &&
                             !dw_product_is_data (&result->render->product);

  if ((has_depth && !apply_depth (next, result, job, error)) ||
      (has_depth && next->blurring && !cover_blur (next, result, error)) ||
      (has_color && !apply_color (next, result, error)))
    return NULL;
  return g_steal_pointer (&next);
}

/* What "auto" came to is kept, since a preview's smaller scene might get
 * another focus. */
void
dw_stack_keep_blur (DwScene *next, const DwRender *render,
                    const DwSettings *settings, float *shares)
{
  g_autoptr (DwSettings) fixed = dw_settings_copy (settings);

  dw_auto_values_fix (render, fixed);
  dw_scene_set_blurring (next, render->scene, render->effect->name, fixed,
                         shares);
}

DwColor *
dw_stack_unwrap (DwScene *next, DwColor *pixels, float **depth, GError **error)
{
  g_autofree DwColor *layer = pixels;
  gsize               size;

  if (!next)
    return NULL;

  /* Where the scene took the pixels, they come back without a copy. */
  GBytes *laid = layer ? NULL : g_bytes_ref (next->own_color);

  if (depth)
    *depth = dw_alloc_copy (next->depth, dw_scene_size (next), sizeof **depth,
                            error);
  dw_scene_unref (next);
  if (laid)
    layer = g_bytes_unref_to_data (laid, &size);
  return !depth || *depth ? g_steal_pointer (&layer) : NULL;
}

gboolean
dw_stack_fill_result (DwResult *result, gboolean with_paper, DwJob *job,
                      GError **error)
{
  const DwRender *render = result->render;
  DwBand         *band = &result->band;

  band->area =
      (GeglRectangle){ 0, 0, render->scene->width, render->scene->height };
  band->pixels = dw_alloc (dw_band_size (band), sizeof *band->pixels, error);
  if (!band->pixels || !dw_render_bare_band (render, band, job, error))
    {
      g_clear_pointer (&band->pixels, g_free);
      return FALSE;
    }

  if (with_paper && render->product.paper.a > 0.0f)
    {
      dw_band_fade (band, g_steal_pointer (&result->shares));
      dw_render_add_paper (render, band);
    }
  return TRUE;
}

DwColor *
dw_stack_render (const DwRender *render, int picture, gboolean lying_over,
                 float **depth, GError **error)
{
  DwScene      *scene = render->scene;
  const DwRoles wanted = (lying_over ? DW_ROLE_BIT (DW_ROLE_COLOR) : 0) |
                         (depth ? DW_ROLE_BIT (DW_ROLE_DEPTH) : 0);
  DwResult result = { render, { .picture = picture } };
  DwScene *next = dw_stack_fill_result (&result, lying_over, NULL, error)
                      ? dw_stack_apply (scene, &result, wanted, NULL, error)
                      : NULL;

  return dw_stack_unwrap (next, result.band.pixels, depth, error);
}

DwSource
dw_stack_source_setting (const DwSettings *settings)
{
  const char *source = dw_settings_get (settings, "source");

  return source && g_ascii_strcasecmp (source,
                                       dw_sources[DW_SOURCE_COLOR].name) == 0
             ? DW_SOURCE_COLOR
             : DW_SOURCE_VISIBLE;
}

DwSource
dw_stack_source (const DwSettings *settings, DwNeeds needs)
{
  /* Tracing the picture that shows would draw round another result's dots. */
  return (needs.required & DW_ROLE_BIT (DW_ROLE_COLOR) || needs.traces) &&
                 !needs.stacked
             ? DW_SOURCE_COLOR
             : dw_stack_source_setting (settings);
}
