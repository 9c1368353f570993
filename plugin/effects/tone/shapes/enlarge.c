/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Each label's coverage is interpolated with a cubic B-spline, and the largest
 * wins, so a border is as sharp as the page's pixels and has no stairs. */
#include "config.h"

#include "core/memory.h"
#include "effects/common/colors.h"
#include "effects/tone/shapes/sheet.h"
#include "effects/tone/shapes/tally.h"

#define SIDE 4 /* taps */

/* How fast the winner's lead grows from a border, for each old pixel. */
#define LEAD_SLOPE 1.25f

typedef struct
{
  const DwScene    *from, *to;
  const DwLabelMix *mixes;
  const DwSwatch   *swatches;
  DwTones          *tones;
} Enlarging;

typedef struct
{
  int   first; /* may lie outside the picture */
  float weights[SIDE];
} Taps;

static int
first_tap (int place, int from, int to, float *offset)
{
  const double spot = (place + 0.5) * from / to - 0.5, whole = floor (spot);

  *offset = (float) (spot - whole);
  return (int) whole - 1;
}

static void
spline_weights (float t, float weights[SIDE])
{
  const float u = 1.0f - t;

  weights[0] = u * u * u / 6.0f;
  weights[1] = 2.0f / 3.0f - t * t * (1.0f - 0.5f * t);
  weights[2] = 2.0f / 3.0f - u * u * (1.0f - 0.5f * u);
  weights[3] = t * t * t / 6.0f;
}

/* Each label's coverage in the taps' columns, summed down their rows. */
typedef struct
{
  DwTally  columns[SIDE];
  gboolean is_plain;
} Window;

static void
read_window (const Enlarging *work, int left, const Taps *rows, Window *window)
{
  *window = (Window){ .is_plain = TRUE };
  for (int x = 0; x < SIDE; x++)
    {
      DwTally *column = &window->columns[x];

      for (int y = 0; y < SIDE; y++)
        {
          const DwLabelMix mix = work->mixes[dw_scene_clamped_index (
              work->from, left + x, rows->first + y)];

          dw_tally_add (column, mix.label,
                        rows->weights[y] * (1.0f - mix.share));
          if (mix.share > 0.0f)
            dw_tally_add (column, mix.other, rows->weights[y] * mix.share);
        }
      window->is_plain &= column->count == 1 &&
                          column->labels[0] == window->columns[0].labels[0];
    }
}

static DwLabelMix
interpolate (const Window *window, float offset, float zoom)
{
  const guint32 any = window->columns[0].labels[0];
  DwTally       tally = { 0 };
  float         weights[SIDE], most, next;

  if (window->is_plain)
    return (DwLabelMix){ any, any };

  spline_weights (offset, weights);
  for (int x = 0; x < SIDE; x++)
    for (int i = 0; i < window->columns[x].count; i++)
      dw_tally_add (&tally, window->columns[x].labels[i],
                    weights[x] * window->columns[x].votes[i]);

  const guint32 label = dw_tally_take (&tally, &most);
  const guint32 other = dw_tally_take (&tally, &next);

  return (DwLabelMix){ label, other,
                       dw_clamp (0.5f - (most - next) * zoom / LEAD_SLOPE, 0.0f,
                                 next / (most + next)) };
}

static DwColor
color_of (const Enlarging *work, guint32 label, size_t index)
{
  return label == DW_LABEL_PICTURE
             ? dw_with_alpha (work->to->color[index], 1.0f)
             : work->swatches[label].color;
}

static void
store (const Enlarging *work, size_t index, DwLabelMix mix)
{
  if (mix.share > 0.5f)
    mix = (DwLabelMix){ mix.other, mix.label, 1.0f - mix.share };

  const DwSwatch *own = &work->swatches[mix.label];
  const guint8    share = (guint8) (255.0f * mix.share);
  const DwSwatch *other = share > 0 ? &work->swatches[mix.other] : own;

  work->tones->mixes[index] = (DwLevelMix){ own->level, other->level, share };
  if (work->tones->colors)
    work->tones->colors[index] =
        dw_color_mix (color_of (work, mix.label, index),
                      color_of (work, mix.other, index), mix.share);
}

static void
enlarge_row (const Enlarging *work, int y)
{
  const DwScene *from = work->from, *to = work->to;
  const float    zoom = (float) to->height / (float) from->height;
  float          offset;
  Taps           rows = { first_tap (y, from->height, to->height, &offset) };
  Window         window = { 0 };

  spline_weights (offset, rows.weights);
  for (int x = 0, read = G_MININT; x < to->width; x++)
    {
      const int left = first_tap (x, from->width, to->width, &offset);

      if (left != read)
        read_window (work, read = left, &rows, &window);
      store (work, dw_scene_index (to, x, y),
             interpolate (&window, offset, zoom));
    }
}

static void
enlarge_rows (int start, int end, gpointer data)
{
  const Enlarging *work = data;
  const DwScene   *to = work->to;

  if (to->width != work->from->width || to->height != work->from->height)
    for (int y = start; y < end; y++)
      enlarge_row (work, y);
  else
    for (size_t i = dw_scene_index (to, 0, start);
         i < dw_scene_index (to, 0, end); i++)
      store (work, i, work->mixes[i]);
}

gboolean
dw_shapes_enlarge (const DwSheet *sheet, const DwLabelMix *mixes,
                   const DwSwatch *swatches, const DwScene *page,
                   DwTones *tones, DwJob *job, GError **error)
{
  tones->mixes = dw_alloc (dw_scene_size (page), sizeof (DwLevelMix), error);
  if (!tones->mixes)
    return FALSE;

  if (dw_tone_is_cel (sheet->keys))
    {
      tones->colors = dw_alloc (dw_scene_size (page), sizeof (DwColor), error);
      if (!tones->colors)
        return FALSE;
    }
  return dw_parallel_for (
      job, page->height, DW_BAND_ROWS, enlarge_rows,
      &(Enlarging){ sheet->scene, page, mixes, swatches, tones }, error);
}
