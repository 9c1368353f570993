/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Where a border runs within its pixels. The render's anti-aliasing tells: a
 * pixel's colour lies between those of the two sides, as in matting. Where the
 * sides look alike, the course of the labels round it decides. */
#include "config.h"

#include "core/memory.h"
#include "core/scene/geometry.h"
#include "effects/tone/shapes/sheet.h"
#include "effects/tone/shapes/tally.h"

#define REACH 2 /* pixels to each side */
#define N_FEATURES 4

#define SHADE_CONTRAST 0.15f /* of light against shadow, in linear light */
#define MIXED_WEIGHT 0.02f   /* in a side's colour, of a pixel on the border */

/* The sides must differ by more than these to be told apart: times their own
 * variance, and in linear light, squared. */
#define VARIANCES 12.0f
#define LEAST_CONTRAST 2e-5f

#define LEAST_SHARE 0.06f /* less is noise, and would grey a solid black */

static const float binomial[2 * REACH + 1] = { 1, 4, 6, 4, 1 };

typedef struct
{
  const DwSheet *sheet;
  const guint32 *labels;
  DwLabelMix    *mixes;
} Locating;

typedef struct
{
  float area, weight;
  float sum[N_FEATURES], squares;
} Side;

static void
read_features (const DwSheet *sheet, const DwColor *colors, size_t i,
               float features[N_FEATURES])
{
  const DwColor color = colors[i];
  const float   shown =
      dw_sat (color.a) * (sheet->cleared ? 1.0f - sheet->cleared[i] : 1.0f);

  features[0] = dw_mix (1.0f, dw_sat (color.r), shown);
  features[1] = dw_mix (1.0f, dw_sat (color.g), shown);
  features[2] = dw_mix (1.0f, dw_sat (color.b), shown);
  /* Cleaning has widened the shade's anti-aliasing. */
  features[3] = SHADE_CONTRAST * dw_smoothstep (sheet->shade[i]) * shown;
}

/* An albedo has no shading to mislead, but neither has it a sky. */
static const DwColor *
choose_colors (const DwSheet *sheet, int x, int y)
{
  const DwScene *scene = sheet->scene;

  for (int dy = -REACH; scene->albedo && dy <= REACH; dy += REACH)
    for (int dx = -REACH; dx <= REACH; dx += REACH)
      if (dw_is_sky (dw_clamped_depth (scene, x + dx, y + dy)))
        return scene->color;
  return scene->albedo ? sheet->local : scene->color;
}

static gboolean
is_inside (const Locating *work, int x, int y)
{
  const DwScene *scene = work->sheet->scene;
  const guint32 *own = work->labels + dw_scene_index (scene, x, y);

  return own[-(x > 0)] == *own && own[x + 1 < scene->width] == *own &&
         own[y > 0 ? -scene->width : 0] == *own &&
         own[y + 1 < scene->height ? scene->width : 0] == *own;
}

static guint32
find_other (const Locating *work, int x, int y, guint32 own)
{
  DwTally tally = { 0 };
  float   votes;

  for (int dy = -1; dy <= 1; dy++)
    for (int dx = -1; dx <= 1; dx++)
      {
        const guint32 label = work->labels[dw_scene_clamped_index (
            work->sheet->scene, x + dx, y + dy)];

        if (label != own)
          dw_tally_add (&tally, label,
                        binomial[REACH + dx] * binomial[REACH + dy]);
      }
  return dw_tally_take (&tally, &votes);
}

static void
add_pixel (const Locating *work, const DwColor *colors, int x, int y,
           float area, Side *side)
{
  const float weight = is_inside (work, x, y) ? 1.0f : MIXED_WEIGHT;
  float       features[N_FEATURES];

  read_features (work->sheet, colors, dw_scene_index (work->sheet->scene, x, y),
                 features);
  side->area += area;
  side->weight += weight;
  for (int i = 0; i < N_FEATURES; i++)
    {
      side->sum[i] += weight * features[i];
      side->squares += weight * features[i] * features[i];
    }
}

static float
share_of_other (const Side *own, const Side *other,
                const float features[N_FEATURES])
{
  float contrast = 0.0f, along = 0.0f;
  float variance = own->squares / own->weight + other->squares / other->weight;

  for (int i = 0; i < N_FEATURES; i++)
    {
      const float from = own->sum[i] / own->weight,
                  to = other->sum[i] / other->weight;

      contrast += (to - from) * (to - from);
      along += (to - from) * (features[i] - from);
      variance -= from * from + to * to;
    }

  const float doubt = VARIANCES * dw_max (variance, 0.0f) + LEAST_CONTRAST;

  const float share = dw_mix (other->area / (own->area + other->area),
                              along / dw_max (contrast, LEAST_CONTRAST),
                              dw_smoothstep (contrast / doubt));

  return share < LEAST_SHARE ? 0.0f : dw_sat (share);
}

static DwLabelMix
locate (const Locating *work, int x, int y)
{
  const DwScene *scene = work->sheet->scene;
  const guint32  label = work->labels[dw_scene_index (scene, x, y)];

  if (is_inside (work, x, y))
    return (DwLabelMix){ label, label };

  const guint32  other = find_other (work, x, y, label);
  const DwColor *colors = choose_colors (work->sheet, x, y);
  Side           sides[2] = { 0 };
  float          features[N_FEATURES];

  for (int dy = -REACH; dy <= REACH; dy++)
    for (int dx = -REACH; dx <= REACH; dx++)
      {
        const int     column = CLAMP (x + dx, 0, scene->width - 1);
        const int     row = CLAMP (y + dy, 0, scene->height - 1);
        const guint32 found = work->labels[dw_scene_index (scene, column, row)];

        if (found == label || found == other)
          add_pixel (work, colors, column, row,
                     binomial[REACH + dx] * binomial[REACH + dy],
                     &sides[found == other]);
      }

  read_features (work->sheet, colors, dw_scene_index (scene, x, y), features);
  return (DwLabelMix){ label, other,
                       share_of_other (&sides[0], &sides[1], features) };
}

static void
locate_rows (int start, int end, gpointer data)
{
  const Locating *work = data;
  const DwScene  *scene = work->sheet->scene;

  for (int y = start; y < end; y++)
    for (int x = 0; x < scene->width; x++)
      work->mixes[dw_scene_index (scene, x, y)] = locate (work, x, y);
}

DwLabelMix *
dw_borders_locate (const DwSheet *sheet, const guint32 *labels, DwJob *job,
                   GError **error)
{
  g_autofree DwLabelMix *mixes =
      dw_alloc (dw_scene_size (sheet->scene), sizeof *mixes, error);

  if (!mixes ||
      !dw_parallel_for (job, sheet->scene->height, DW_BAND_ROWS, locate_rows,
                        &(Locating){ sheet, labels, mixes }, error))
    return NULL;
  return g_steal_pointer (&mixes);
}
