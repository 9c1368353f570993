/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/common/lettering/glyphs.h"

#include "effects/common/colors.h"

/* Pixels, times the scale. A word may be long either way. */
#define MOST_SHORT_SIDE 120.0f
#define MOST_LONG_SIDE 500.0f
#define MOST_THICKNESS 20.0f
#define LEAST_AREA 2

/* These pass over wires, joints and frames at once: the share of its box that
 * an island fills, and how many times as long as wide a plain bar may be. */
#define LEAST_FILL 0.1f
#define LONGEST_BAR 14.0f
#define LONGEST_STEM 60.0f  /* pixels, times the scale, that any bar may be */
#define BAR_PERIMETER 1.15f /* of its box's */

/* Where the level lies between the ground and the peak. Any higher, the island
 * may be only the brightest piece of something long. */
#define HIGHEST_LEVEL 0.55f

#define FAINTEST \
  0.6f /* of the least contrast, for a letter among bolder ones */
#define LEAST_CLEAR 0.12f
#define MOST_BLOCKED 0.38f
#define MOST_GRAIN 0.16f
#define LEAST_WINDING 0.6f /* with less, it is a haze round a bolder point */

/* How far its colours may stray from a mixture of ground and ink, as a share of
 * the contrast. A window has a third colour, in its glass. */
#define MOST_STRAY 0.12f

/* So many probes must agree on the ground, to this share of the contrast. */
#define PROBES_PER_SIDE 4
#define LEAST_PROBES 5
#define PROBE_SLACK 0.08f

#define SAME_INK 0.85f    /* a cosine */
#define SAME_WEIGHT 1.4f  /* a ratio of thicknesses */
#define WEIGHT_SLACK 1.5f /* pixels */

static DwVec3
codes_at (const DwPaint *paint, size_t pixel)
{
  return (DwVec3){ paint->codes[0][pixel], paint->codes[1][pixel],
                   paint->codes[2][pixel] };
}

static gboolean
could_be_glyph (const DwPaint *paint, const DwIsland *island)
{
  const float width = (float) (island->right - island->left + 1);
  const float height = (float) (island->bottom - island->top + 1);

  const float area = (float) island->area, longer = dw_max (width, height);

  if ((float) island->perimeter < BAR_PERIMETER * 2.0f * (width + height) &&
      longer > LONGEST_STEM * paint->scale &&
      longer * longer > LONGEST_BAR * area)
    return FALSE;

  return island->area >= LEAST_AREA && area > LEAST_FILL * width * height &&
         (float) (island->peak - island->sign * island->level) >
             (1.0f - HIGHEST_LEVEL) * paint->least_contrast &&
         dw_min (width, height) < MOST_SHORT_SIDE * paint->scale &&
         longer < MOST_LONG_SIDE * paint->scale &&
         2.0f * area <
             MOST_THICKNESS * paint->scale * (float) island->perimeter;
}

static gboolean
stands_out (const DwPaint *paint, const DwIsland *island, DwVec3 ink,
            DwVec3 ground)
{
  const float codes[] = { ground.x, ground.y, ground.z };
  const float base = (float) island->sign * codes[island->channel];

  return dw_code_contrast (ink, ground) > FAINTEST * paint->least_contrast &&
         (float) (island->sign * island->level) - base <
             HIGHEST_LEVEL * ((float) island->peak - base);
}

/* The nth of the probes, which lie evenly on a box round the island. */
static size_t
probe_pixel (const DwPaint *paint, const DwIsland *island, int n)
{
  const int side = n % 4, step = n / 4, reach = paint->fringe;
  const int x = island->left +
                (island->right - island->left) * step / (PROBES_PER_SIDE - 1);
  const int y = island->top +
                (island->bottom - island->top) * step / (PROBES_PER_SIDE - 1);

  if (side < 2)
    return dw_scene_clamped_index (
        paint->scene, x, side ? island->bottom + reach : island->top - reach);
  return dw_scene_clamped_index (
      paint->scene, side == 2 ? island->left - reach : island->right + reach,
      y);
}

/* A quick look that spares most of a texture's islands the full measure. */
static gboolean
could_be_on_ground (const DwPaint *paint, const DwIsland *island)
{
  const DwVec3 ink = codes_at (paint, dw_island_peak (island, paint));
  DwVec3       found[4 * PROBES_PER_SIDE];
  int          count = 0;

  for (int n = 0; n < 4 * PROBES_PER_SIDE; n++)
    {
      const size_t pixel = probe_pixel (paint, island, n);
      const guint8 code = paint->codes[island->channel][pixel];

      if (dw_side_of_level (code, (guint8) island->level) == -island->sign &&
          stands_out (paint, island, ink, codes_at (paint, pixel)))
        found[count++] = codes_at (paint, pixel);
    }

  for (int i = 0; i + LEAST_PROBES <= count; i++)
    {
      const float slack = PROBE_SLACK * dw_code_contrast (ink, found[i]);
      int         n_alike = 0;

      for (int j = i; j < count; j++)
        n_alike += dw_code_contrast (found[i], found[j]) < slack;
      if (n_alike >= LEAST_PROBES)
        return TRUE;
    }
  return FALSE;
}

/* Whether neither a spot nor its four neighbours hold anything but ground. */
static gboolean
is_clear (const DwSpot *spot, int width)
{
  return spot->kind == DW_SPOT_OPEN && spot[-1].kind == DW_SPOT_OPEN &&
         spot[1].kind == DW_SPOT_OPEN && spot[-width].kind == DW_SPOT_OPEN &&
         spot[width].kind == DW_SPOT_OPEN;
}

/* From a ring round the island. FALSE if too little of that is ground. */
static gboolean
measure_ground (DwGlyph *glyph, const DwPaint *paint, const DwPatch *patch)
{
  DwVec3  sum = { 0 };
  DwColor color = { 0 };
  float   squares = 0.0f, n_all = 0.0f, n_clear = 0.0f, n_blocked = 0.0f;

  for (int y = 1; y < patch->height - 1; y++)
    for (int x = 1; x < patch->width - 1; x++)
      {
        const DwSpot *spot = &patch->spots[y * patch->width + x];

        if (spot->distance < paint->fringe ||
            spot->distance >= 2 * paint->fringe)
          continue;

        n_all++;
        n_blocked += (float) (spot->kind == DW_SPOT_BLOCKED);
        if (!is_clear (spot, patch->width))
          continue;

        const size_t pixel = dw_patch_pixel (patch, paint->scene, x, y);
        const DwVec3 change = dw_vec3_sub (codes_at (paint, pixel), glyph->ink);

        n_clear++;
        sum = dw_vec3_add (sum, change);
        squares += dw_vec3_dot (change, change);
        dw_color_accumulate (&color, dw_with_alpha (paint->colors[pixel], 1.0f),
                             1.0f);
      }
  if (n_clear <= LEAST_CLEAR * n_all || n_blocked > MOST_BLOCKED * n_all)
    return FALSE;

  const DwVec3 mean = dw_vec3_scale (sum, 1.0f / n_clear);

  glyph->ground = dw_vec3_add (glyph->ink, mean);
  glyph->ground_color = dw_color_unpremultiply (color);
  glyph->blocked = n_blocked / n_all;
  glyph->clear = n_clear / n_all;
  glyph->grain = sqrtf (dw_max (
      squares / n_clear / dw_max (dw_vec3_dot (mean, mean), 1.0f) - 1.0f,
      0.0f));
  return TRUE;
}

static float
share_at (const DwGlyph *glyph, const DwPaint *paint, const DwPatch *patch,
          int x, int y)
{
  const DwSpot    spot = patch->spots[y * patch->width + x];
  const DwIsland *island = &glyph->island;

  if (spot.distance > 1 || spot.kind == DW_SPOT_BLOCKED)
    return 0.0f;
  return dw_ink_share (
      paint->colors[dw_patch_pixel (patch, paint->scene, x, y)],
      glyph->ground_color, paint->colors[dw_island_peak (island, paint)]);
}

/* A wire that passes before a window does not cut it into strokes. */
static float
edge_towards (const DwGlyph *glyph, const DwPaint *paint, const DwPatch *patch,
              int x, int y, int dx, int dy)
{
  const DwSpot *spot = &patch->spots[y * patch->width + x];

  if (spot->kind == DW_SPOT_BLOCKED ||
      spot[dy * patch->width + dx].kind == DW_SPOT_BLOCKED)
    return 0.0f;
  return fabsf (share_at (glyph, paint, patch, x, y) -
                share_at (glyph, paint, patch, x + dx, y + dy));
}

/* By the total variation of the ink's share, which still shows the strokes of
 * letters that have run together. */
static void
measure_strokes (DwGlyph *glyph, const DwPaint *paint, const DwPatch *patch)
{
  const DwIsland *island = &glyph->island;
  float           area = 0.0f, edges = 0.0f;

  for (int y = 1; y < patch->height; y++)
    for (int x = 1; x < patch->width; x++)
      if (patch->spots[y * patch->width + x].distance <= 2)
        {
          area += share_at (glyph, paint, patch, x, y);
          edges += edge_towards (glyph, paint, patch, x, y, -1, 0) +
                   edge_towards (glyph, paint, patch, x, y, 0, -1);
        }

  /* As of a rectangle with this area and perimeter. */
  const float side = edges / 4.0f;

  glyph->thickness = side - sqrtf (dw_max (side * side - area, 0.0f));
  glyph->winding = edges / (float) (2 * (island->right - island->left +
                                         island->bottom - island->top + 2));
}

static DwVec3
from_ground (const DwGlyph *glyph, DwColor color)
{
  return (DwVec3){ color.r - glyph->ground_color.r,
                   color.g - glyph->ground_color.g,
                   color.b - glyph->ground_color.b };
}

static float
measure_stray (const DwGlyph *glyph, const DwPaint *paint, const DwPatch *patch)
{
  const DwColor *colors = paint->colors;
  const DwVec3   way =
      from_ground (glyph, colors[dw_island_peak (&glyph->island, paint)]);
  float squares = 0.0f;

  for (int y = 0; y < patch->height; y++)
    for (int x = 0; x < patch->width; x++)
      if (patch->spots[y * patch->width + x].kind == DW_SPOT_ISLAND)
        {
          const size_t pixel = dw_patch_pixel (patch, paint->scene, x, y);
          const DwVec3 aside =
              dw_vec3_cross (way, from_ground (glyph, colors[pixel]));

          squares += dw_vec3_dot (aside, aside);
        }
  return sqrtf (squares / (float) glyph->island.area) / dw_vec3_dot (way, way);
}

gboolean
dw_glyph_measure (DwGlyph *glyph, const DwPaint *paint, const DwIsland *island,
                  DwPatch *patch)
{
  if (!could_be_glyph (paint, island) || !could_be_on_ground (paint, island))
    return FALSE;

  *glyph =
      (DwGlyph){ *island, codes_at (paint, dw_island_peak (island, paint)) };
  dw_patch_fill (patch, paint, island, 2 * paint->fringe);
  if (!measure_ground (glyph, paint, patch) || glyph->grain > MOST_GRAIN ||
      !stands_out (paint, island, glyph->ink, glyph->ground))
    return FALSE;

  measure_strokes (glyph, paint, patch);
  return glyph->winding > LEAST_WINDING &&
         measure_stray (glyph, paint, patch) < MOST_STRAY;
}

gboolean
dw_glyphs_match (const DwGlyph *a, const DwGlyph *b)
{
  return dw_max (a->thickness, b->thickness) <
             SAME_WEIGHT * dw_min (a->thickness, b->thickness) + WEIGHT_SLACK &&
         dw_vec3_dot (dw_vec3_normalize (dw_vec3_sub (a->ink, a->ground)),
                      dw_vec3_normalize (dw_vec3_sub (b->ink, b->ground))) >
             SAME_INK;
}
