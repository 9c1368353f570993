/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Segments are capsules. Their thickness is counted along the row or column
 * that crosses them more steeply, as in a thick Bresenham line: an anti-aliased
 * one then has exactly its ink at any angle, and a 1-bit one never breaks. */
#include "config.h"

#include "effects/tone/hatch/plate.h"

#include "core/memory.h"

#define BLUR_REACH 1.5f /* pixels past a stroke's edge that it may touch */

/* Pixels. Ink that just touches a centre must land on one side, not both. */
#define TIE_BREAK 0.004f

/* 2³² over the golden ratio, whose multiples are spread most evenly. */
#define GOLDEN 0x9e3779b9u

static float
reach_of (const DwNib *nib)
{
  return 0.5f * dw_max (nib[0].width, nib[1].width) + BLUR_REACH;
}

static int
strip_at (const DwScene *scene, float y)
{
  return (int) dw_clamp (y, 0.0f, scene->height - 1) / DW_BAND_ROWS;
}

/* Counts the segments of each strip; or, once there is a list, fills it from
 * the end. */
static void
visit_strips (const DwPlate *plate, const DwScene *scene)
{
  for (int i = plate->work.count - 2; i >= 0; i--)
    {
      const DwNib *nib = &plate->work.nibs[i];

      if (nib[0].stroke != nib[1].stroke)
        continue;

      const float reach = reach_of (nib);
      const int   last =
          strip_at (scene, dw_max (nib[0].at.y, nib[1].at.y) + reach);

      for (int strip =
               strip_at (scene, dw_min (nib[0].at.y, nib[1].at.y) - reach);
           strip <= last; strip++)
        if (plate->segments)
          plate->segments[--plate->starts[strip]] = i;
        else
          plate->starts[strip]++;
    }
}

gboolean
dw_plate_index (DwPlate *plate, const DwStrokeSet *set, GError **error)
{
  const int strips = 1 + (set->scene->height - 1) / DW_BAND_ROWS;

  plate->starts = g_new0 (size_t, strips + 1);
  visit_strips (plate, set->scene);
  for (int strip = 0; strip < strips; strip++)
    plate->starts[strip + 1] += plate->starts[strip];

  plate->segments = dw_alloc (plate->starts[strips] + 1, sizeof (int), error);
  if (!plate->segments)
    return FALSE;
  visit_strips (plate, set->scene);
  return TRUE;
}

void
dw_plate_clear (DwPlate *plate)
{
  g_free (plate->work.nibs);
  g_free (plate->starts);
  g_free (plate->segments);
}

/* How much of a tent filter lies before a place, in pixels from its middle. */
static inline float
tent_before (float place)
{
  const float t = dw_clamp (place, -1.0f, 1.0f);

  return 0.5f + t * (1.0f - 0.5f * fabsf (t));
}

/* `rounding` is from 0 to 1. As it differs between 1-bit strokes, their mean
 * thickness is true although each has a whole number of pixels. */
static inline float
ink_at (const DwStrokeSet *set, float distance, float thickness, float rounding)
{
  const float half = 0.5f * thickness;

  if (set->is_bilevel)
    return 2.0f * distance < (float) MAX ((int) (thickness + rounding), 1);
  if (set->is_reduced)
    return tent_before (half - distance) - tent_before (-half - distance);
  return dw_sat (half - distance + 0.5f) - dw_sat (0.5f - half - distance);
}

static void
paint_segment (const DwStrokeSet *set, const DwNib *nib, GeglRectangle area,
               DwStrokeInk *pixels)
{
  const DwPoint from = nib[0].at, to = nib[1].at, way = dw_heading (from, to);
  const float   reach = reach_of (nib);
  const int     left = MAX ((int) (dw_min (from.x, to.x) - reach), area.x);
  const int     right =
      MIN ((int) (dw_max (from.x, to.x) + reach) + 1, area.x + area.width);
  const int top = MAX ((int) (dw_min (from.y, to.y) - reach), area.y);
  const int bottom =
      MIN ((int) (dw_max (from.y, to.y) + reach) + 1, area.y + area.height);
  const float length = dw_max (dw_distance (from, to), 1e-6f);
  const float flare = (nib[1].width - nib[0].width) / length;
  const float secant = 1.0f / dw_max (fabsf (way.x), fabsf (way.y));
  const float rounding =
      (float) ((guint32) nib->stroke * GOLDEN >> 8) * 0x1p-24f;

  for (int y = top; y < bottom; y++)
    for (int x = left; x < right; x++)
      {
        const DwPoint offset = { x + 0.5f + 2.0f * TIE_BREAK - from.x,
                                 y + 0.5f + TIE_BREAK - from.y };
        const float   aside = dw_cross (way, offset);

        if (fabsf (aside) > reach)
          continue;

        const float along = dw_dot (way, offset);
        const float foot = dw_clamp (along, 0.0f, length);
        const float ink =
            ink_at (set, secant * dw_length (aside, along - foot),
                    secant * (nib->width + flare * foot), rounding);
        DwStrokeInk *pixel = &pixels[(y - area.y) * area.width + x - area.x];

        if (pixel->stroke != nib->stroke)
          *pixel = (DwStrokeInk){ pixel->earlier + pixel->latest, 0.0f,
                                  nib->stroke };
        pixel->latest = dw_max (pixel->latest, ink);
      }
}

void
dw_plate_paint (const DwPlate *plate, const DwStrokeSet *set,
                GeglRectangle area, DwStrokeInk *pixels)
{
  const int strip = area.y / DW_BAND_ROWS;

  if (!plate->segments)
    return;

  for (size_t i = plate->starts[strip]; i < plate->starts[strip + 1]; i++)
    paint_segment (set, &plate->work.nibs[plate->segments[i]], area, pixels);
}
