#include "config.h"

#include "gimp/laying.h"

/* A blur of opaque pixels falls short of 1 by its rounding. */
#define OPAQUE 0.9999f

static size_t
band_size (const DwBand *band)
{
  return (size_t) band->area.width * band->area.height;
}

gboolean
dw_band_is_opaque (const DwBand *band)
{
  for (size_t i = 0; i < band_size (band); i++)
    if (band->pixels[i].a < OPAQUE)
      return FALSE;
  return TRUE;
}

gboolean
dw_band_is_grey (const DwBand *band)
{
  for (size_t i = 0; i < band_size (band); i++)
    if (band->pixels[i].r != band->pixels[i].g ||
        band->pixels[i].b != band->pixels[i].g)
      return FALSE;
  return TRUE;
}

void
dw_band_fade (const DwBand *band, const float *shares)
{
  for (size_t i = 0; shares && i < band_size (band); i++)
    band->pixels[i].a *= shares[i];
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

static inline DwColor
blended (DwColor top, DwColor below, DwBlend blend)
{
  if (blend == DW_BLEND_ADDITION)
    return (DwColor){ below.r + top.r * top.a, below.g + top.g * top.a,
                      below.b + top.b * top.a, below.a };
  if (blend == DW_BLEND_MULTIPLY)
    return (DwColor){ below.r * dw_mix (1.0f, top.r, top.a),
                      below.g * dw_mix (1.0f, top.g, top.a),
                      below.b * dw_mix (1.0f, top.b, top.a), below.a };
  return blend == DW_BLEND_NORMAL ? dw_color_over (top, below) : top;
}

void
dw_lay_on (DwColor *canvas, int width, const DwBand *band, const float *shares,
           DwBlend blend)
{
  size_t i = 0;

  for (int y = band->area.y; y < band->area.y + band->area.height; y++)
    {
      DwColor *below = canvas + (size_t) y * width + band->area.x;

      for (int x = 0; x < band->area.width; x++, i++)
        below[x] =
            cross_fade (below[x], blended (band->pixels[i], below[x], blend),
                        shares ? shares[i] : 1.0f);
    }
}
