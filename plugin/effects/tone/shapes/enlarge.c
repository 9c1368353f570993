/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Each label's coverage is interpolated with a cubic B-spline, and the largest
 * wins, so a border is as sharp as the page's pixels and has no stairs. */
#include "config.h"

#include "core/memory.h"
#include "effects/common/colors.h"
#include "effects/tone/shapes/sheet.h"
#include "effects/tone/shapes/tally.h"

#define SIDE 4 /* taps */
#define PAD 2
#define MIXED G_MAXUINT32 /* no label */

/* How fast the winner's lead grows from a border, for each old pixel. */
#define LEAD_SLOPE 1.25f

typedef struct
{
  int   first; /* may lie outside the picture, by up to PAD */
  float weights[SIDE];
} Taps;

typedef struct
{
  const DwScene    *from, *to;
  const DwLabelMix *mixes;
  const DwSwatch   *swatches;
  const Taps       *columns;
  DwTones          *tones;
} Enlarging;

static Taps
taps_at (int place, int from, int to)
{
  const double spot = (place + 0.5) * from / to - 0.5, whole = floor (spot);
  const float  t = (float) (spot - whole), u = 1.0f - t;

  return (Taps){ (int) whole - 1,
                 { u * u * u / 6.0f, 2.0f / 3.0f - t * t * (1.0f - 0.5f * t),
                   2.0f / 3.0f - u * u * (1.0f - 0.5f * u),
                   t * t * t / 6.0f } };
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
interpolate (const Window *window, const float *weights, float zoom)
{
  const guint32 any = window->columns[0].labels[0];
  DwTally       tally = { 0 };
  float         most, next;

  if (window->is_plain)
    return (DwLabelMix){ any, any };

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

/* The label that fills each source column within the taps, from column −2 on,
 * or MIXED. */
static void
find_plain_columns (const Enlarging *work, int top, guint32 *labels)
{
  const DwScene *from = work->from;

  for (int y = 0; y < SIDE; y++)
    {
      const DwLabelMix *row =
          work->mixes + dw_scene_clamped_index (from, 0, top + y);

      for (int x = 0; x < from->width; x++)
        labels[x + PAD] =
            row[x].share == 0.0f && (y == 0 || labels[x + PAD] == row[x].label)
                ? row[x].label
                : MIXED;
    }
  for (int x = 0; x < PAD; x++)
    {
      labels[x] = labels[PAD];
      labels[PAD + from->width + x] = labels[PAD + from->width - 1];
    }
}

/* Fills the pixels from `x` on whose taps have one label, and returns their
 * end. */
static int
fill_plain (const Enlarging *work, const guint32 *plain, int x, int y)
{
  const DwScene *to = work->to;
  const int      first = work->columns[x].first + PAD;
  int            end = first;

  while (end < work->from->width + 2 * PAD && plain[end] == plain[first] &&
         plain[first] != MIXED)
    end++;
  if (end < first + SIDE)
    return x;

  const guint32 label = plain[first];
  const guint8  level = work->swatches[label].level;

  for (size_t i = dw_scene_index (to, x, y);
       x < to->width && work->columns[x].first + PAD + SIDE <= end; x++, i++)
    {
      work->tones->mixes[i] = (DwLevelMix){ level, level, 0 };
      if (work->tones->colors)
        work->tones->colors[i] = color_of (work, label, i);
    }
  return x;
}

static void
enlarge_row (const Enlarging *work, const Taps *rows, const guint32 *plain,
             int y)
{
  const DwScene *to = work->to;
  const float    zoom = (float) to->height / (float) work->from->height;
  Window         window = { 0 };

  for (int x = 0, read = G_MININT;
       x < to->width && (x = fill_plain (work, plain, x, y)) < to->width; x++)
    {
      const Taps *columns = &work->columns[x];

      if (columns->first != read)
        read_window (work, read = columns->first, rows, &window);
      store (work, dw_scene_index (to, x, y),
             interpolate (&window, columns->weights, zoom));
    }
}

static void
enlarge_rows (int start, int end, gpointer data)
{
  const Enlarging    *work = data;
  g_autofree guint32 *plain = g_new0 (guint32, work->from->width + 2 * PAD);

  for (int y = start, read = G_MININT; y < end; y++)
    {
      const Taps rows = taps_at (y, work->from->height, work->to->height);

      if (rows.first != read)
        find_plain_columns (work, read = rows.first, plain);
      enlarge_row (work, &rows, plain, y);
    }
}

static void
copy_rows (int start, int end, gpointer data)
{
  const Enlarging *work = data;

  for (size_t i = dw_scene_index (work->to, 0, start);
       i < dw_scene_index (work->to, 0, end); i++)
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
  const DwScene *from = sheet->scene;
  const gboolean is_same =
      page->width == from->width && page->height == from->height;
  g_autofree Taps *columns = g_new (Taps, page->width);

  for (int x = 0; x < page->width; x++)
    columns[x] = taps_at (x, from->width, page->width);
  return dw_parallel_for (
      job, page->height, DW_BAND_ROWS, is_same ? copy_rows : enlarge_rows,
      &(Enlarging){ from, page, mixes, swatches, columns, tones }, error);
}
