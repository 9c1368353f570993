/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Draws the mattes on the page: first all margins, and then all strokes. */
#include "config.h"

#include "effects/common/colors.h"
#include "effects/tone/letters/letters.h"
#include "effects/tone/letters/matte.h"

/* On less ink than this, white letters would not show. */
#define PALE 0.25f

/* The clear margin round letters is a stroke wide, and at least so many of the
 * pattern's periods, so that no dot stands between them. */
#define MARGIN_PERIODS 1.0f

/* At the source's size, this keeps a trace of ink from showing as grey. */
#define LEAST_GAIN 1.5f

#define LOBES 3 /* of the Lanczos kernel */
#define N_TAPS (2 * LOBES)

/* A page's pixel coordinate is `zoom` times the source's, plus `shift`. */
typedef struct
{
  double zoom, shift;
} Axis;

typedef struct
{
  int   at[N_TAPS];
  float weights[N_TAPS];
} Taps;

typedef struct
{
  float  lead;   /* of its ground's pixels that are not pale, over the rest */
  float  margin; /* in the source's pixels */
  guint8 level;  /* of the strokes */
} Word;

typedef struct
{
  const DwLetters *letters;
  const DwScene   *scene;
  DwTones         *tones;
  Axis             x, y;
  Word            *words; /* at the index of each one's first matte */
} Stamping;

static float
lanczos (float distance)
{
  const float angle = (float) G_PI * distance;

  if (fabsf (distance) < 1e-3f)
    return 1.0f;
  return LOBES * sinf (angle) * sinf (angle / LOBES) / (angle * angle);
}

/* For a page's pixel, among `count` of the source's from `first` on. */
static Taps
taps_for (Axis axis, int pixel, int first, int count)
{
  const double at = (pixel + 0.5 - axis.shift) / axis.zoom - 0.5 - first;
  const int    start = (int) floor (at) - LOBES + 1;
  Taps         taps;
  float        sum = 0.0f;

  for (int i = 0; i < N_TAPS; i++)
    {
      taps.at[i] = CLAMP (start + i, 0, count - 1);
      taps.weights[i] = lanczos ((float) (at - start - i));
      sum += taps.weights[i];
    }
  for (int i = 0; i < N_TAPS; i++)
    taps.weights[i] /= sum;
  return taps;
}

static float
interpolate (const float *values, size_t stride, const Taps *taps)
{
  float sum = 0.0f;

  for (int i = 0; i < N_TAPS; i++)
    sum += taps->weights[i] * values[taps->at[i] * stride];
  return sum;
}

/* The first of the page's pixels that lies beyond an edge of the source's. */
static int
to_page (Axis axis, int edge, int size)
{
  return (int) CLAMP (ceil (edge * axis.zoom + axis.shift - 0.5), 0, size);
}

static GeglRectangle
page_area (const Stamping *stamping, GeglRectangle area)
{
  const int width = stamping->scene->width, height = stamping->scene->height;
  const int left = to_page (stamping->x, area.x, width);
  const int top = to_page (stamping->y, area.y, height);

  return (GeglRectangle){
    left, top, to_page (stamping->x, area.x + area.width, width) - left,
    to_page (stamping->y, area.y + area.height, height) - top
  };
}

/* Of the three levels that may then be in the pixel, the least one goes. */
static void
cover (DwLevelMix *mix, guint8 level, float share)
{
  const int parts = (int) (255.0f * share + 0.5f);

  if (parts == 0)
    return;

  if (mix->level == level)
    mix->share = (guint8) (mix->share * (255 - parts) / 255);
  else if (parts > 127)
    *mix = (DwLevelMix){ level, mix->level, (guint8) (255 - parts) };
  else if (parts > mix->share)
    *mix = (DwLevelMix){ mix->level, level, (guint8) parts };
  if (mix->share == 0)
    mix->other = mix->level;
}

/* Draws where a plane of the matte is above `threshold`, in these rows. Both
 * planes change by about 1 across a pixel of the source. */
static void
draw (const Stamping *stamping, const DwMatte *matte, const float *plane,
      float threshold, guint8 level, int start, int end)
{
  const GeglRectangle from = matte->area, to = page_area (stamping, from);
  const float         gain = dw_max ((float) stamping->y.zoom, LEAST_GAIN);
  DwTones            *tones = stamping->tones;

  if (to.y >= end || to.y + to.height <= start)
    return;

  g_autofree Taps  *columns = g_new0 (Taps, to.width);
  g_autofree float *row = g_new0 (float, from.width);

  for (int x = 0; x < to.width; x++)
    columns[x] = taps_for (stamping->x, to.x + x, from.x, from.width);
  for (int y = MAX (to.y, start); y < MIN (to.y + to.height, end); y++)
    {
      const Taps taps = taps_for (stamping->y, y, from.y, from.height);

      for (int x = 0; x < from.width; x++)
        row[x] = interpolate (plane + x, from.width, &taps);
      for (int x = 0; x < to.width; x++)
        {
          const size_t pixel = dw_scene_index (stamping->scene, to.x + x, y);
          const float  value = interpolate (row, 1, &columns[x]);
          const float  share = dw_sat (0.5f + gain * (value - threshold));

          if (tones->colors)
            tones->colors[pixel] =
                dw_color_mix (tones->colors[pixel], matte->color, share);
          else
            cover (&tones->mixes[pixel], level, share);
        }
    }
}

static void
stamp_rows (int start, int end, gpointer data)
{
  const Stamping  *stamping = data;
  const DwLetters *letters = stamping->letters;
  const DwMatte   *last = letters->mattes + letters->count;

  for (const DwMatte *matte = letters->mattes; matte < last; matte++)
    {
      const Word *word = &stamping->words[matte->word];

      if (matte->is_letter && letters->period > 0.0f)
        draw (stamping, matte, matte->nearness, -word->margin,
              word->level == DW_LEVEL_PAPER ? DW_LEVEL_SOLID : DW_LEVEL_PAPER,
              start, end);
    }
  for (const DwMatte *matte = letters->mattes; matte < last; matte++)
    draw (stamping, matte, matte->ink, 0.5f, stamping->words[matte->word].level,
          start, end);
}

static float
lead_over_pale (const Stamping *stamping, const DwMatte *matte)
{
  const GeglRectangle area = page_area (stamping, matte->area);
  const DwTones      *tones = stamping->tones;
  int                 lead = 0;

  for (int y = area.y; y < area.y + area.height; y++)
    for (int x = area.x; x < area.x + area.width; x++)
      {
        const size_t pixel = dw_scene_index (stamping->scene, x, y);

        lead += tones->coverage[tones->mixes[pixel].level] > PALE ? 1 : -1;
      }
  return (float) lead;
}

/* From the tone that each one's ground has got. */
static void
style_words (const Stamping *stamping)
{
  const DwLetters *letters = stamping->letters;
  const float      least_margin =
      MARGIN_PERIODS * letters->period / (float) stamping->y.zoom;

  for (int i = 0; i < letters->count; i++)
    {
      const DwMatte *matte = &letters->mattes[i];
      Word          *word = &stamping->words[matte->word];

      word->lead += lead_over_pale (stamping, matte);
      word->margin = dw_min (
          dw_max (dw_max (word->margin, matte->thickness), least_margin),
          DW_WIDEST_MARGIN);
    }

  /* A highlight that is lost on paper must not turn black. */
  for (int i = 0; i < letters->count; i++)
    stamping->words[i].level =
        letters->mattes[i].is_light && (stamping->words[i].lead > 0.0f ||
                                        !letters->mattes[i].is_letter)
            ? DW_LEVEL_PAPER
            : DW_LEVEL_SOLID;
}

gboolean
dw_letters_stamp (const DwLetters *letters, const DwScene *scene,
                  DwTones *tones, DwJob *job, GError **error)
{
  if (letters->count == 0)
    return TRUE;

  const DwBox      from = letters->frame;
  const DwBox      to = dw_scene_frame (scene);
  const double     x = to.width / from.width, y = to.height / from.height;
  g_autofree Word *words = g_new0 (Word, letters->count);
  Stamping         stamping = {
            letters, scene, tones, { x, to.x - from.x * x }, { y, to.y - from.y * y },
            words
  };

  style_words (&stamping);
  return dw_parallel_for (job, scene->height, 4 * DW_BAND_ROWS, stamp_rows,
                          &stamping, error);
}
