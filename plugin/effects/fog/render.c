/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Distance fog: linear, exponential (the Beer-Lambert law) or exponential
 * squared. Exponential height fog is integrated along the ray in closed form.
 * Each stage is a plain loop over a span of pixels, so that it vectorises. */
#include "config.h"

#include "core/vector.h"
#include "effects/common/edge-repair.h"
#include "effects/fog/render.h"

/* Beyond every depth, and safe to multiply. */
#define FINITE_SKY 1e18f

/* e^−x for x from 0, to 4 parts in a million. Unlike expf, it vectorises. */
static inline float
decay (float x)
{
  const float halvings = dw_min (x, 80.0f) * (float) (1.0 / G_LN2);
  const int   whole = (int) (halvings + 0.5f);
  const float r = ((float) whole - halvings) * (float) G_LN2;

  return dw_power_of_two (-whole) *
         (1.0f + r * (1.0f + r * (1.0f / 2 +
                                  r * (1.0f / 6 +
                                       r * (1.0f / 24 + r * (1.0f / 120))))));
}

/* Height, in units of `height` above the base, at the pixel (x, y), depth z. */
static float
height_at (const DwFog *fog, const DwScene *scene, float x, float y, float z)
{
  return (dw_height_above (fog->ground, dw_scene_point (scene, x, y, z)) -
          fog->base) /
         fog->height;
}

/* The density is 1 below height 0 and e^−height above; this is its integral. */
static inline float
fog_below (float height)
{
  return dw_min (height, 0.0f) - decay (dw_max (height, 0.0f));
}

/* Shortens each path to the one through even fog that hides as much. */
static void
thin_with_height (const DwFog *fog, const DwScene *scene, int x, int y,
                  int count, float *paths)
{
  const float middle = 0.5f * (float) scene->width, row = (float) y + 0.5f;
  const float entry = height_at (fog, scene, middle, row, fog->start);
  const float tilt =
      fog->ground.up.x * scene->camera.pixel_aspect / fog->height;
  const float entry_pace = tilt * dw_scene_footprint (scene, fog->start);

  /* Height gained for each unit of depth. Orthographic rays are parallel. */
  const gboolean fans = scene->camera.projection == DW_PERSPECTIVE;
  const DwVec3   ray =
      fans ? dw_scene_point (scene, middle, row, 1.0f) : (DwVec3){ 0, 0, -1 };
  const float climb = dw_vec3_dot (ray, fog->ground.up) / fog->height;
  const float climb_pace = fans ? tilt * dw_scene_footprint (scene, 1.0f) : 0;

  for (int i = 0; i < count; i++)
    {
      const float across = (float) (x + i) + 0.5f - middle;
      const float from = entry + across * entry_pace;
      const float rise = (climb + across * climb_pace) * paths[i];
      const float level = decay (dw_max (from + 0.5f * rise, 0.0f));
      const float mean = (fog_below (from + rise) - fog_below (from)) / rise;

      paths[i] *= fabsf (rise) < 0.02f ? level : dw_sat (mean);
    }
}

static void
measure_fog (const DwFog *fog, const DwScene *scene, int x, int y, int count,
             const float *depth, float *restrict amounts)
{
  const float start = fog->start, rate = fog->rate;
  const float longest = fog->longest_path;

  for (int i = 0; i < count; i++)
    amounts[i] = dw_clamp (depth[i] - start, 0.0f, FINITE_SKY);
  if (fog->height_fog)
    thin_with_height (fog, scene, x, y, count, amounts);
  if (longest > 0.0f)
    for (int i = 0; i < count; i++)
      amounts[i] = dw_fog_limit_path (amounts[i], longest);
  if (fog->banks.sums)
    for (int i = 0; i < count; i++)
      amounts[i] *=
          dw_fog_banks_density (&fog->banks, scene, x + i, y, depth[i] - start);

  if (fog->mode == DW_FOG_LINEAR)
    for (int i = 0; i < count; i++)
      amounts[i] = dw_sat (amounts[i] * rate);
  else if (fog->mode == DW_FOG_EXP)
    for (int i = 0; i < count; i++)
      amounts[i] = dw_sat (1.0f - decay (amounts[i] * rate));
  else
    for (int i = 0; i < count; i++)
      amounts[i] =
          dw_sat (1.0f - decay (amounts[i] * rate * (amounts[i] * rate)));

  if (!fog->sky)
    for (int i = 0; i < count; i++)
      amounts[i] = dw_is_sky (depth[i]) ? 0.0f : amounts[i];
}

/* Haze scatters light mostly forwards. This is the phase function of Henyey and
 * Greenstein at small angles, scaled to peak at 1. */
static inline float
glow (const DwFog *fog, const DwScene *scene, int x, int y)
{
  const float right = ((float) x + 0.5f - fog->sun_point.x) *
                      scene->camera.pixel_aspect / fog->sun_size;
  const float down = ((float) y + 0.5f - fog->sun_point.y) / fog->sun_size;
  const float spread = 1.0f + right * right + down * down;

  return fog->sun / (spread * sqrtf (spread));
}

static inline void
paint (const DwFog *fog, const DwScene *scene, int x, int y, int count,
       const float *amounts, DwColor *pixels)
{
  const DwQuad   far = dw_quad_load (&fog->color);
  const DwQuad   near = fog->two_colors ? dw_quad_load (&fog->near_color) : far;
  const DwQuad   sun = dw_quad_load (&fog->sun_color);
  const gboolean has_sun = fog->sun > 0.0f;

  for (int i = 0; i < count; i++)
    {
      DwQuad color = near + (far - near) * amounts[i];

      if (has_sun)
        {
          const float lit = glow (fog, scene, x + i, y);

          /* The hue turns later than the alpha: a dim yellow looks olive. */
          color += (sun - color) * lit * (DwQuad){ lit, lit, lit, 1.0f };
        }
      dw_quad_store (&pixels[i], color * dw_quad_alpha_gain (amounts[i]));
    }
}

static void
shade_surface (const void *state, const DwScene *scene, int x, int y, int count,
               const float *depths, DwColor *pixels)
{
  float amounts[DW_SPAN];

  measure_fog (state, scene, x, y, count, depths, amounts);
  paint (state, scene, x, y, count, amounts, pixels);
}

static void
shade_span (const void *state, const DwScene *scene, int x, int y, int count,
            DwColor *pixels)
{
  const DwFog *fog = state;
  const size_t first = dw_scene_index (scene, x, y);

  if (fog->mode == DW_FOG_MIST)
    paint (fog, scene, x, y, count, scene->mist + first, pixels);
  else
    shade_surface (fog, scene, x, y, count, scene->depth + first, pixels);
}

DW_VECTORISED_SPAN (shade_span)

void
dw_fog_render (const void *state, const DwScene *scene, const DwBand *band)
{
  const DwFog *fog = state;

  dw_band_fill (band, scene, shade_span_fast, fog);
  if (!fog->edge_repair || fog->mode == DW_FOG_MIST)
    return;

  dw_edge_repair (scene, band, DW_BLEND_NORMAL, shade_span, fog);
  dw_border_repair (scene, band, DW_BLEND_NORMAL, shade_surface, fog);
}
