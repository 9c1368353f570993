/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "stack/blend.h"

#include <string.h>

#include "core/memory.h"

/* A blur of opaque pixels falls short of 1 by its rounding. */
#define OPAQUE 0.9999f

gboolean
dw_band_is_opaque (const DwBand *band)
{
  for (size_t i = 0; i < dw_band_size (band); i++)
    if (band->pixels[i].a < OPAQUE)
      return FALSE;
  return TRUE;
}

gboolean
dw_band_is_grey (const DwBand *band)
{
  for (size_t i = 0; i < dw_band_size (band); i++)
    if (band->pixels[i].r != band->pixels[i].g ||
        band->pixels[i].b != band->pixels[i].g)
      return FALSE;
  return TRUE;
}

void
dw_band_fade (const DwBand *band, const float *shares)
{
  for (size_t i = 0; shares && i < dw_band_size (band); i++)
    band->pixels[i].a *= shares[i];
}

void
dw_band_fade_matte (const DwBand *band, const float *shares, DwOutput output)
{
  const float outside = output == DW_OUTPUT_LAYER_MASK ? 1.0f : 0.0f;

  for (size_t i = 0; shares && i < dw_band_size (band); i++)
    band->pixels[i].r = dw_mix (outside, band->pixels[i].r, shares[i]);
}

static inline gboolean
is_in_range (DwColor color)
{
  return dw_min (color.r, dw_min (color.g, color.b)) >= 0.0f &&
         dw_max (color.r, dw_max (color.g, color.b)) <= 1.0f;
}

/* The least alpha with which a colour in 0..1 takes `below` to `goal`. */
static inline float
least_alpha (float below, float goal)
{
  if (goal == below)
    return 0.0f;
  return goal > below ? (goal - below) / (1.0f - below) : 1.0f - goal / below;
}

/* The pixel that does to an opaque `below` what `top` does. Added light does
 * the same to any picture as it does to black in Normal mode. */
static DwColor
refit (DwColor top, DwColor below)
{
  const DwColor over = dw_color_over (top, below);
  const DwColor goal = { dw_sat (over.r), dw_sat (over.g), dw_sat (over.b) };
  const float   alpha = dw_max (
        dw_max (top.a, least_alpha (below.r, goal.r)),
        dw_max (least_alpha (below.g, goal.g), least_alpha (below.b, goal.b)));

  return (DwColor){ below.r + (goal.r - below.r) / alpha,
                    below.g + (goal.g - below.g) / alpha,
                    below.b + (goal.b - below.b) / alpha, alpha };
}

void
dw_band_fit_range (const DwBand *band, DwBlend blend, const DwScene *scene)
{
  const DwColor black = { 0.0f, 0.0f, 0.0f, 1.0f };
  DwColor      *pixel = band->pixels;

  if (blend != DW_BLEND_ADDITION && (blend != DW_BLEND_NORMAL || !scene->color))
    return;

  for (int y = band->area.y; y < band->area.y + band->area.height; y++)
    for (int x = band->area.x; x < band->area.x + band->area.width;
         x++, pixel++)
      {
        if (is_in_range (*pixel) || !(pixel->a > 0.0f))
          continue;

        const DwColor below = blend == DW_BLEND_ADDITION
                                  ? black
                                  : scene->color[dw_scene_index (scene, x, y)];

        if (below.a >= OPAQUE && is_in_range (below))
          *pixel = refit (*pixel, below);
      }
}

/* Weighted by alpha, so that hidden colour does not show. */
static inline DwColor
cross_fade (DwColor from, DwColor to, float share)
{
  const float alpha = dw_mix (from.a, to.a, share);
  const float weight = alpha > 0.0f ? share * to.a / alpha : 0.0f;

  return (DwColor){ dw_mix (from.r, to.r, weight),
                    dw_mix (from.g, to.g, weight),
                    dw_mix (from.b, to.b, weight), alpha };
}

typedef struct
{
  const DwBand  *band;
  const float   *shares;
  DwBlend        blend;
  const DwColor *below;
  int            width;
} Compositing;

static void
composite_rows (int start, int end, gpointer data)
{
  const Compositing   work = *(const Compositing *) data;
  const GeglRectangle area = work.band->area;

  for (int row = start; row < end; row++)
    {
      const size_t   first = (size_t) row * area.width;
      const DwColor *below =
          work.below + (size_t) (area.y + row) * work.width + area.x;
      DwColor *top = work.band->pixels + first;

      for (int x = 0; x < area.width; x++)
        top[x] = dw_blend (top[x], below[x], work.blend);
      for (int x = 0; work.shares && x < area.width; x++)
        if (work.shares[first + x] < 1.0f)
          top[x] = cross_fade (below[x], top[x], work.shares[first + x]);
    }
}

void
dw_band_composite (const DwBand *band, const float *shares, DwBlend blend,
                   const DwColor *below, int width)
{
  if (!below)
    dw_band_fade (band, shares);
  else if (shares || blend != DW_BLEND_REPLACE)
    dw_parallel_for (NULL, band->area.height, DW_BAND_ROWS, composite_rows,
                     &(Compositing){ band, shares, blend, below, width }, NULL);
}

gboolean
dw_band_flatten (DwBand *band, const float *shares, DwBlend blend,
                 const DwColor *below, int width, int height, GError **error)
{
  const GeglRectangle area = band->area;

  dw_band_composite (band, shares, blend, below, width);
  if (area.width == width && area.height == height)
    return TRUE;

  DwColor *whole =
      dw_alloc_copy (below, (size_t) width * height, sizeof *whole, error);

  if (!whole)
    return FALSE;

  for (int row = 0; row < area.height; row++)
    memcpy (whole + (size_t) (area.y + row) * width + area.x,
            band->pixels + (size_t) row * area.width,
            area.width * sizeof *whole);
  g_free (band->pixels);
  *band = (DwBand){ { 0, 0, width, height }, whole, band->picture };
  return TRUE;
}
