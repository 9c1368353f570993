/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A joint bilateral mode filter (Min, Lu and Do, "Depth Video Enhancement Based
 * on Weighted Mode Filtering", 2012). Neighbours of like colour and light vote
 * on a pixel's label: a border on an edge of the picture keeps its corners, and
 * one that wanders through a gradient is rounded. */
#include "config.h"

#include <string.h>

#include "core/memory.h"
#include "effects/tone/shapes/sheet.h"
#include "effects/tone/shapes/tally.h"

#define N_TAPS 4 /* to each side */
#define SIDE (2 * N_TAPS + 1)

/* Noise is as coarse in a small render as in one of this share of the usual
 * height. */
#define LEAST_UNIT 0.6f

typedef struct
{
  float reach; /* pixels, at full `smoothing` */

  /* The difference in colour that quarters a vote. It grows by `textures` times
   * the picture's texture, which a border should not follow. */
  float likeness, textures;
} Round;

/* The first straightens the bays that noise leaves in a gentle gradient. */
static const Round rounds[] = { { 48.0f, 0.025f, 2.0f },
                                { 10.0f, 0.1f, 6.0f } };

/* Taps that are less alike than this cannot outvote a pixel. */
#define LEAST_VOTE 0.1f

#define SHADE_CONTRAST 0.4f /* of light against shadow, as a colour's */

typedef struct
{
  DwVec3 color;
  float  shade;
} Guide;

typedef struct
{
  const DwSheet *sheet;
  const guint32 *labels;
  guint32       *smooth;
  Guide         *guides;
  int            offsets[SIDE];
  float          weights[SIDE];
  float          strictness; /* 1 over the squared likeness */
} Smoothing;

static void
guide_rows (int start, int end, gpointer data)
{
  const Smoothing *work = data;
  const DwSheet   *sheet = work->sheet;

  for (size_t i = dw_scene_index (sheet->scene, 0, start);
       i < dw_scene_index (sheet->scene, 0, end); i++)
    work->guides[i] = sheet->cleared && sheet->cleared[i] > 0.5f
                          ? (Guide){ { 1.0f, 0.0f, 0.0f }, -SHADE_CONTRAST }
                          : (Guide){ dw_luma_chroma (sheet->local[i]),
                                     SHADE_CONTRAST * sheet->shade[i] };
}

static inline float
likeness_of (const Smoothing *work, Guide own, size_t i)
{
  const float shade = work->guides[i].shade - own.shade;
  const float unlike =
      1.0f + work->strictness *
                 (dw_distance_squared (work->guides[i].color, own.color) +
                  shade * shade);

  return 1.0f / (unlike * unlike);
}

/* A few of the taps tell whether a vote is worth taking. */
static gboolean
is_contested (const Smoothing *work, int x, int y)
{
  const DwScene *scene = work->sheet->scene;
  const size_t   middle = dw_scene_index (scene, x, y);
  const int      reach = work->offsets[N_TAPS + 2];

  for (int dy = -reach; dy <= reach; dy += reach)
    for (int dx = -reach; dx <= reach; dx += reach)
      {
        const size_t i = dw_scene_clamped_index (scene, x + dx, y + dy);

        if (work->labels[i] != work->labels[middle] &&
            likeness_of (work, work->guides[middle], i) > LEAST_VOTE)
          return TRUE;
      }
  return FALSE;
}

static guint32
vote (const Smoothing *work, int x, int y)
{
  const DwScene *scene = work->sheet->scene;
  const size_t   middle = dw_scene_index (scene, x, y);
  const Guide    own = work->guides[middle];
  DwTally        tally = { { work->labels[middle] }, .count = 1 };
  float          votes;

  if (!is_contested (work, x, y))
    return work->labels[middle];

  for (int row = 0; row < SIDE; row++)
    for (int column = 0; column < SIDE; column++)
      {
        const size_t i = dw_scene_clamped_index (
            scene, x + work->offsets[column], y + work->offsets[row]);

        dw_tally_add (&tally, work->labels[i],
                      work->weights[row] * work->weights[column] *
                          likeness_of (work, own, i));
      }
  return dw_tally_take (&tally, &votes);
}

static void
vote_rows (int start, int end, gpointer data)
{
  const Smoothing *work = data;
  const DwScene   *scene = work->sheet->scene;

  for (int y = start; y < end; y++)
    for (int x = 0; x < scene->width; x++)
      work->smooth[dw_scene_index (scene, x, y)] = vote (work, x, y);
}

static void
place_taps (Smoothing *work, float reach)
{
  for (int i = 0; i < SIDE; i++)
    {
      work->offsets[i] =
          (int) lroundf ((float) (i - N_TAPS) * dw_max (reach / N_TAPS, 1.0f));

      const float share = (float) work->offsets[i] / reach;

      work->weights[i] = expf (-1.5f * share * share);
    }
}

gboolean
dw_borders_smooth (const DwSheet *sheet, guint32 *labels, DwJob *job,
                   GError **error)
{
  const DwScene      *scene = sheet->scene;
  const size_t        size = dw_scene_size (scene);
  const float         unit = dw_max (dw_sheet_unit (sheet),
                                     LEAST_UNIT * (float) dw_scene_reduction (scene));
  const float         texture = dw_sheet_texture (sheet);
  g_autofree Guide   *guides = dw_alloc (size, sizeof *guides, error);
  g_autofree guint32 *smooth =
      guides ? dw_alloc (size, sizeof *smooth, error) : NULL;
  Smoothing work = { sheet, labels, smooth, guides };

  if (!smooth || !dw_parallel_for (job, scene->height, DW_BAND_ROWS, guide_rows,
                                   &work, error))
    return FALSE;

  for (size_t n = 0; n < G_N_ELEMENTS (rounds); n++)
    {
      const float reach = rounds[n].reach * sheet->keys->smoothing * unit;
      const float likeness = rounds[n].likeness + rounds[n].textures * texture;

      if (reach < 1.0f)
        continue;

      place_taps (&work, reach);
      work.strictness = 1.0f / (likeness * likeness);
      if (!dw_parallel_for (job, scene->height, DW_BAND_ROWS, vote_rows, &work,
                            error))
        return FALSE;
      memcpy (labels, smooth, size * sizeof *labels);
    }
  return TRUE;
}
