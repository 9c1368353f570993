/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "stack/blank.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"

/* Half an 8-bit code: as a share, and as light on black. */
#define LEAST_SHARE (0.5f / 255.0f)
#define LEAST_LIGHT (LEAST_SHARE / 12.92f)

static float
largest_gap (DwColor a, DwColor b)
{
  return dw_max (
      dw_max (fabsf (a.r * a.a - b.r * b.a), fabsf (a.a - b.a)),
      dw_max (fabsf (a.g * a.a - b.g * b.a), fabsf (a.b * a.a - b.b * b.a)));
}

static gboolean
shows (const DwRender *render, DwColor pixel, float share, int x, int y)
{
  const DwScene *scene = render->scene;
  const DwColor  paper = render->product.paper;

  if (render->product.kind == DW_PRODUCT_MATTE)
    return share * pixel.r > LEAST_SHARE;

  switch (render->product.blend)
    {
    case DW_BLEND_ADDITION:
      return share * largest_gap (pixel, (DwColor){ 0, 0, 0, pixel.a }) >
             LEAST_LIGHT;
    case DW_BLEND_MULTIPLY:
      return share * largest_gap (pixel, (DwColor){ 1, 1, 1, pixel.a }) >
             LEAST_SHARE;
    case DW_BLEND_REPLACE:
      return share * largest_gap (pixel,
                                  scene->color[dw_scene_index (scene, x, y)]) >
             LEAST_LIGHT;
    default:
      return share * pixel.a > LEAST_SHARE &&
             (paper.a == 0.0f ||
              largest_gap (pixel, (DwColor){ paper.r, paper.g, paper.b,
                                             pixel.a }) > LEAST_LIGHT);
    }
}

static gboolean
band_shows (const DwRender *render, const DwBand *band, const float *shares)
{
  const GeglRectangle *area = &band->area;
  size_t               i = 0;

  for (int y = area->y; y < area->y + area->height; y++)
    for (int x = area->x; x < area->x + area->width; x++, i++)
      if (shows (render, band->pixels[i], shares ? shares[i] : 1.0f, x, y))
        return TRUE;
  return FALSE;
}

/* From the picture `from` on. One that cannot be made is not called blank. */
static gboolean
pictures_show (const DwRender *render, int from, const GeglRectangle *area,
               const float *shares)
{
  for (int n = from; n < render->product.n_pictures; n++)
    {
      g_autofree DwColor *pixels =
          dw_render_picture (render, n, area, NULL, NULL);

      if (!pixels || band_shows (render, &(DwBand){ *area, pixels }, shares))
        return TRUE;
    }
  return FALSE;
}

/* A pass or a slice may well be empty, and a view may well change nothing,
 * as a mend never does.
 * Plain paper shows, even where a host keeps it apart; one that is cut to shape
 * is only there for its ink. */
static gboolean
may_be_blank (const DwRender *render)
{
  const DwProduct *product = &render->product;

  return product->kind != DW_PRODUCT_PASS &&
         product->kind != DW_PRODUCT_SLICES &&
         render->effect != &dw_view_effect &&
         render->effect != &dw_mend_effect &&
         (product->paper.a == 0.0f || product->paper_shape) &&
         (product->blend != DW_BLEND_REPLACE || render->scene->color);
}

gboolean
dw_scene_is_all_sky (const DwScene *scene)
{
  for (size_t i = 0; scene->depth && i < dw_scene_size (scene); i++)
    if (!dw_is_sky (scene->depth[i]))
      return FALSE;
  return scene->depth != NULL;
}

gboolean
dw_scene_is_blank (const DwScene *scene)
{
  for (size_t i = 0; scene->color && i < dw_scene_size (scene); i++)
    if (largest_gap (scene->color[i], (DwColor){ .a = scene->color[i].a }) >
        0.0f)
      return FALSE;
  return scene->color != NULL;
}

static gboolean
has_clear_color (const DwRender *render)
{
  const DwParam *param = dw_params_find (render->effect->params, "color");

  return param && param->type == DW_PARAM_COLOR &&
         G_STRUCT_MEMBER (DwColor, render->state, param->offset).a <=
             LEAST_SHARE;
}

static char *
find_reason (const DwRender *render, gboolean is_selected)
{
  const DwScene      *scene = render->scene;
  const GeglRectangle all = { 0, 0, scene->width, scene->height };

  if (is_selected && pictures_show (render, 0, &all, NULL))
    return g_strdup (_ ("All of it lies outside the selection. Select more, or "
                        "choose Select ▸ None."));
  if (has_clear_color (render))
    return g_strdup (_ ("“color” is transparent. Raise its alpha."));
  if (dw_scene_is_all_sky (scene))
    return g_strdup (_ ("The depth holds nothing but sky. Check which pass is "
                        "the depth, and how it is read."));
  return render->effect->explain_empty
             ? render->effect->explain_empty (render->state, render->upright)
             : NULL;
}

void
dw_blank_explain (const DwRender *render, gboolean is_selected,
                  GPtrArray *notes)
{
  g_autofree char *reason = find_reason (render, is_selected);

  dw_notes_add (
      notes,
      /* Translators: an effect's name, then sentences that say why. */
      render->product.kind == DW_PRODUCT_MATTE ? _ ("%s selects nothing. %s")
                                               : _ ("%s draws nothing. %s"),
      _ (render->effect->title),
      reason ? reason : _ ("Try its default settings."));
}

gboolean
dw_blank_note (const DwRender *render, const DwBand *first, const float *shares,
               GPtrArray *notes)
{
  if (!may_be_blank (render) || band_shows (render, first, shares) ||
      pictures_show (render, 1, &first->area, shares))
    return FALSE;

  dw_blank_explain (render, shares != NULL, notes);
  return TRUE;
}
