/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A pixel's range is its depth, or its distance from the sphere's centre. The
 * bands are averaged over the ranges that the pixel spans, a box filter that
 * anti-aliases their borders and leaves the formula exact between them. */
#include "config.h"

#include "core/vector.h"
#include "effects/common/edge-repair.h"
#include "effects/scan/render.h"

/* Beyond every depth, and safe to square. */
#define FINITE_SKY 1e17f

/* A grid starts with a bright line, which fades over this many cells and peaks
 * at this many times the other lines' light. */
#define CREST_CELLS 0.35f
#define CREST_LIGHT 2.5f

/* The darkening is full until the lines have faded to 1 in this. */
#define SHADE_HOLD 1.4f

typedef struct
{
  DwScan scan;
  float  front; /* the range of the leading edge in this picture */
} Frame;

/* Fills `count` ranges from column x, and one more at each end. */
static void
measure_ranges (const DwScan *scan, const DwScene *scene, int x, int y,
                int count, float *restrict ranges)
{
  const int    row = CLAMP (y, 0, scene->height - 1);
  const float *depth = scene->depth + dw_scene_index (scene, 0, row);

  ranges[0] = dw_min (depth[MAX (x - 1, 0)], FINITE_SKY);
  for (int i = 0; i < count; i++)
    ranges[i + 1] = dw_min (depth[x + i], FINITE_SKY);
  ranges[count + 1] =
      dw_min (depth[MIN (x + count, scene->width - 1)], FINITE_SKY);

  if (scan->shape == DW_SCAN_SPHERE)
    for (int i = 0; i < count + 2; i++)
      ranges[i] = dw_min (dw_vec3_length (dw_vec3_sub (
                              dw_scene_point (scene, (float) (x + i) - 0.5f,
                                              (float) y + 0.5f, ranges[i]),
                              scan->origin)),
                          FINITE_SKY);
}

/* The share of a pixel, `behind` a leading edge and `blur` deep, that lies
 * within `width` of that edge. */
static inline float
cover (float behind, float blur, float width)
{
  const float sharpness = 1.0f / dw_max (blur, 1e-30f);

  return dw_max (dw_sat ((behind + 0.5f * blur) * sharpness) +
                     dw_sat ((width - behind + 0.5f * blur) * sharpness) - 1.0f,
                 0.0f);
}

static inline float
tailed_band (float behind, float blur, float width, float softness)
{
  const float from = dw_clamp (behind - 0.5f * blur, 0.0f, width);
  const float to = dw_clamp (behind + 0.5f * blur, 0.0f, width);

  return cover (behind, blur, width) *
         (1.0f - softness * (from + to) * (0.5f / width));
}

static inline float
one_band (const DwScan *scan, float behind, float blur)
{
  return tailed_band (behind, blur, scan->width, scan->softness);
}

/* Bands too close for the pixels to tell apart become their average. */
static inline float
many_bands (const DwScan *scan, float behind, float blur)
{
  const float spacing = scan->spacing;
  const float band = (float) (int) dw_clamp (
      (behind - 0.5f * scan->width) / spacing, 0.0f, (float) (scan->bands - 2));
  const float two = one_band (scan, behind - band * spacing, blur) +
                    one_band (scan, behind - (band + 1.0f) * spacing, blur);
  const float average = cover (behind, blur, (float) scan->bands * spacing) *
                        (1.0f - 0.5f * scan->softness) * scan->width / spacing;

  return dw_mix (two, average, dw_sat (2.0f * blur / spacing - 1.0f));
}

/* Whether a band may reach any of the pixels. Most spans are spared the rest.
 */
static int
may_be_lit (const Frame *frame, const float *ranges, const float *blur,
            int count)
{
  const DwScan *scan = &frame->scan;
  const float   length =
      (float) scan->bands *
      (scan->bands > 1 ? dw_max (scan->spacing, scan->width) : scan->width);
  int any = 0;

  for (int i = 0; i < count; i++)
    any |= fabsf (frame->front - ranges[i] - 0.5f * length) <=
           0.51f * length + blur[i];
  return any;
}

/* The mean over a pixel of a light that fades evenly within `length`. */
static inline float
fading (float behind, float blur, float length)
{
  return tailed_band (behind, blur, dw_max (length, 1e-12f), 1.0f);
}

/* How fast the range grows along a surface: 1 at most. The crest is as much
 * thinner, or it would flood a wall that the scan meets head on. */
static float
range_slope (const DwScan *scan, const DwPatch *patch)
{
  const DwVec3 onwards =
      scan->shape == DW_SCAN_SPHERE
          ? dw_vec3_normalize (dw_vec3_sub (patch->point, scan->origin))
          : (DwVec3){ 0, 0, -1 };

  return dw_vec3_length (dw_vec3_cross (onwards, patch->normal));
}

static float
grid_light (const DwScan *scan, const DwScene *scene, int x, int y,
            float behind, float blur)
{
  const float trail = fading (behind, blur, scan->grid_trail);

  if (!(trail > 0.0f))
    return 0.0f;

  const DwPatch patch = dw_patch_of_pixel (scene, x, y);
  const DwPatch local = dw_surface_grid_localise (&scan->grid, &patch);
  const float   crest =
      CREST_CELLS * scan->grid.size * range_slope (scan, &patch);

  return CREST_LIGHT * dw_sat (fading (behind, blur, crest)) +
         trail * dw_surface_grid_cover (&scan->grid, &local);
}

/* Only a grid takes the light above 1, and only a grid fills `shade`. */
static inline void
measure_light (const Frame *frame, const DwScene *scene, int x, int y,
               int count, float *restrict light, float *restrict shade)
{
  const DwScan scan = frame->scan;
  const float *depth = scene->depth + dw_scene_index (scene, x, y);
  const float  smoothing = scan.antialias ? 1.0f : 0.0f;
  float        above[DW_SPAN + 2], row[DW_SPAN + 2], below[DW_SPAN + 2];
  float        blur[DW_SPAN];

  measure_ranges (&scan, scene, x, y - 1, count, above);
  measure_ranges (&scan, scene, x, y, count, row);
  measure_ranges (&scan, scene, x, y + 1, count, below);

  /* The gentler slope is the surface's own; the other may be a step. */
  for (int i = 1; i <= count; i++)
    {
      const float across = dw_minmod (row[i] - row[i - 1], row[i + 1] - row[i]);
      const float down = dw_minmod (row[i] - above[i], below[i] - row[i]);

      blur[i - 1] = smoothing * sqrtf (across * across + down * down);
    }

  if (!may_be_lit (frame, row + 1, blur, count))
    memset (light, 0, count * sizeof *light);
  else if (scan.bands > 1)
    for (int i = 0; i < count; i++)
      light[i] = many_bands (&scan, frame->front - row[i + 1], blur[i]);
  else
    for (int i = 0; i < count; i++)
      light[i] = one_band (&scan, frame->front - row[i + 1], blur[i]);

  for (int i = 0; i < count; i++)
    light[i] = dw_min (dw_sat (light[i]), (float) !dw_is_sky (depth[i]));
  for (int i = 0; scan.grid_strength > 0.0f && i < count; i++)
    {
      const float behind = frame->front - row[i + 1];

      shade[i] = 0.0f;
      if (dw_is_sky (depth[i]))
        continue;

      /* It outlasts the lines, which would otherwise drown as they fade. */
      shade[i] = scan.grid_shade *
                 dw_sat (cover (behind, blur[i], scan.grid_trail)) *
                 dw_smoothstep (SHADE_HOLD * (1.0f - behind / scan.grid_trail));
      light[i] = scan.grid_fill * light[i] +
                 scan.grid_strength *
                     grid_light (&scan, scene, x + i, y, behind, blur[i]);
    }
}

static void
emit (const void *state, const DwScene *scene, int x, int y, int count,
      float *light)
{
  float shade[DW_SPAN];

  measure_light (state, scene, x, y, count, light, shade);
}

DW_VECTORISED (static, emit_fast, emit,
               (const void *state, const DwScene *scene, int x, int y,
                int count, float *light),
               (state, scene, x, y, count, light))

static void
shade_span (const void *state, const DwScene *scene, int x, int y, int count,
            DwColor *pixels)
{
  const Frame  *frame = state;
  const DwColor color = frame->scan.color;
  float         light[DW_SPAN], shade[DW_SPAN];

  measure_light (frame, scene, x, y, count, light, shade);
  if (frame->scan.grid_strength > 0.0f)
    for (int i = 0; i < count; i++)
      pixels[i] =
          dw_pixel_with_light ((DwColor){ .a = shade[i] },
                               dw_scan_blend (&frame->scan), color, light[i]);
  else
    for (int i = 0; i < count; i++)
      dw_quad_store (&pixels[i],
                     dw_quad_load (&color) * dw_quad_alpha_gain (light[i]));
}

DW_VECTORISED_SPAN (shade_span)

static void
shade_band (const void *state, const DwScene *scene, const DwBand *band)
{
  const Frame *frame = state;

  dw_band_fill (band, scene, shade_span_fast, frame);
  if (frame->scan.edge_repair)
    dw_edge_repair (scene, band, dw_scan_blend (&frame->scan), shade_span,
                    frame);
}

gboolean
dw_scan_render (const void *state, const DwScene *scene, const DwBand *region,
                DwJob *job, GError **error)
{
  const DwScan *scan = state;
  const float   time =
      (float) region->picture / (float) MAX (scan->frames - 1, 1);
  const Frame frame = { *scan, dw_mix (scan->first, scan->last, time) };
  const DwGlowingLayer layer = {
    shade_band,  emit_fast,
    &frame,      { 0, 0, scene->width, scene->height },
    scan->color, dw_scan_blend (scan)
  };

  return dw_glow_render (scan->glow, &layer, scene, region, job, error);
}
