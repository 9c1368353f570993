/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Takes the marks off their ground, as mattes. */
#include "config.h"

#include "core/memory.h"
#include "effects/common/colors.h"
#include "effects/tone/letters/matte.h"

/* Unsharp masking undoes the blur of the render's pixel filter, so that at one
 * threshold hairlines hold and counters stay open. */
#define SHARPENING 1.6f

/* The margin round a letter: in strokes, and its bounds in the source's pixels.
 */
#define MARGIN 1.0f
#define LEAST_MARGIN 2.2f
#define MOST_MARGIN 8.0f

#define BARE 0.15f /* a pixel with less ink than this share is ground */

typedef struct
{
  const DwScene     *source;
  const DwLettering *found;
  const DwColor     *colors;
  DwMatte           *mattes;
  const float       *margins; /* for each word */
} Lifting;

static const DwMark *
mark_at (const DwLettering *found, int index)
{
  return &g_array_index (found->marks, DwMark, index);
}

/* The share of a pixel that any mark covers. */
static float
share_at (const Lifting *lifting, int x, int y)
{
  const DwLettering *found = lifting->found;
  const size_t       pixel = dw_scene_clamped_index (lifting->source, x, y);

  if (!found->owners[pixel])
    return 0.0f;

  const DwMark *mark = mark_at (found, found->owners[pixel] - 1);

  return dw_ink_share (found->colors[pixel], mark->ground,
                       found->colors[mark->peak]);
}

static float
sharp_share_at (const Lifting *lifting, int x, int y)
{
  const float share = share_at (lifting, x, y);
  float       blurred = 0.0f;

  for (int dy = -1; dy <= 1; dy++)
    for (int dx = -1; dx <= 1; dx++)
      blurred += share_at (lifting, x + dx, y + dy) *
                 (float) ((2 - abs (dx)) * (2 - abs (dy))) / 16.0f;
  return share + SHARPENING * (share - blurred);
}

/* Raises the margin to a cone round one pixel. */
static void
add_cone (DwMatte *matte, int x, int y, float radius)
{
  const int reach = (int) radius + 2;

  for (int v = MAX (y - reach, 0); v <= MIN (y + reach, matte->area.height - 1);
       v++)
    for (int u = MAX (x - reach, 0);
         u <= MIN (x + reach, matte->area.width - 1); u++)
      {
        float *margin = &matte->margin[v * matte->area.width + u];

        *margin = dw_max (
            *margin,
            radius - sqrtf ((float) ((u - x) * (u - x) + (v - y) * (v - y))));
      }
}

/* The margin stays on the ground, and off a frame or a post beside it. */
static gboolean
is_foreign (const Lifting *lifting, const DwMark *mark, size_t pixel)
{
  const DwColor *colors = lifting->found->colors;

  return !lifting->found->owners[pixel] &&
         dw_ink_share (colors[pixel], mark->ground, colors[mark->peak]) > 0.5f;
}

static void
fill_matte (const Lifting *lifting, int index)
{
  const DwMark       *mark = mark_at (lifting->found, index);
  DwMatte            *matte = &lifting->mattes[index];
  const GeglRectangle area = matte->area;
  const float         radius = lifting->margins[mark->word];

  for (int i = 0; i < area.width * area.height; i++)
    matte->margin[i] = -1.0f;
  for (int y = 0, i = 0; y < area.height; y++)
    for (int x = 0; x < area.width; x++, i++)
      {
        const size_t pixel =
            dw_scene_index (lifting->source, area.x + x, area.y + y);

        matte->ink[i] = sharp_share_at (lifting, area.x + x, area.y + y);
        if (radius > 0.0f && lifting->found->owners[pixel] == index + 1 &&
            matte->ink[i] > BARE)
          add_cone (matte, x, y, radius + dw_sat (matte->ink[i]) - 0.5f);
      }
  for (int y = 0, i = 0; y < area.height; y++)
    for (int x = 0; x < area.width; x++, i++)
      if (is_foreign (lifting, mark,
                      dw_scene_index (lifting->source, area.x + x, area.y + y)))
        matte->margin[i] = -1.0f;
}

static void
fill_mattes (int start, int end, gpointer data)
{
  for (int i = start; i < end; i++)
    fill_matte (data, i);
}

static void
erase (const Lifting *lifting, int index, DwColor *colors, guint8 *erased)
{
  const GeglRectangle area = mark_at (lifting->found, index)->area;
  DwColor             sum = { 0 };

  for (int y = area.y; y < area.y + area.height; y++)
    for (int x = area.x; x < area.x + area.width; x++)
      {
        const size_t pixel = dw_scene_index (lifting->source, x, y);

        /* The barest pixels count the most. */
        if (lifting->found->owners[pixel] == index + 1)
          dw_color_accumulate (&sum, dw_with_alpha (colors[pixel], 1.0f),
                               expf (-share_at (lifting, x, y) / BARE * 4.0f));
      }

  const DwColor ground = dw_color_unpremultiply (sum);

  for (int y = area.y; y < area.y + area.height; y++)
    for (int x = area.x; x < area.x + area.width; x++)
      {
        const size_t pixel = dw_scene_index (lifting->source, x, y);

        if (lifting->found->owners[pixel] == index + 1)
          {
            colors[pixel] = dw_with_alpha (ground, colors[pixel].a);
            erased[pixel] = TRUE;
          }
      }
}

/* One for each word, from the thinnest of its letters. */
static float *
choose_margins (const DwToneKeys *keys, const DwLettering *found)
{
  float *margins = g_new0 (float, found->marks->len);

  for (int i = 0; i < (int) found->marks->len; i++)
    {
      const DwMark *mark = mark_at (found, i);
      const float   own =
          dw_clamp (MARGIN * mark->thickness, LEAST_MARGIN, MOST_MARGIN);

      if (mark->is_letter && keys->pattern != DW_PATTERN_FLAT)
        margins[mark->word] =
            mark->word == i ? own : dw_min (own, margins[mark->word]);
    }
  return margins;
}

/* Gives the mattes all but their pixels' values. */
static gboolean
lay_out (DwLetters *letters, const Lifting *lifting, GError **error)
{
  const DwScene *source = lifting->source;
  size_t         size = 0;

  for (int i = 0; i < letters->count; i++)
    {
      const DwMark *mark = mark_at (lifting->found, i);
      const int     reach = (int) lifting->margins[mark->word] + 2;
      DwMatte      *matte = &letters->mattes[i];

      *matte = (DwMatte){
        .color = dw_with_alpha (lifting->colors[mark->peak], 1.0f),
        .is_light = dw_color_luminance (lifting->found->colors[mark->peak]) >
                    dw_color_luminance (mark->ground),
        .is_letter = mark->is_letter,
        .word = mark->word
      };
      gegl_rectangle_intersect (
          &matte->area, &(GeglRectangle){ 0, 0, source->width, source->height },
          &(GeglRectangle){ mark->area.x - reach, mark->area.y - reach,
                            mark->area.width + 2 * reach,
                            mark->area.height + 2 * reach });
      size += (size_t) matte->area.width * matte->area.height;
    }

  float *next = letters->planes = dw_alloc (size, 2 * sizeof (float), error);

  for (int i = 0; next && i < letters->count; i++)
    {
      DwMatte *matte = &letters->mattes[i];

      size = (size_t) matte->area.width * matte->area.height;
      matte->ink = next;
      matte->margin = next + size;
      next += 2 * size;
    }
  return letters->planes != NULL;
}

DwLetters *
dw_letters_lift (const DwToneKeys *keys, const DwScene *source, DwColor *colors,
                 guint8 *erased, DwJob *job, GError **error)
{
  g_autoptr (DwLetters) letters = g_new0 (DwLetters, 1);
  g_auto (DwLettering)  found = { NULL };

  if (!dw_lettering_find (&found, source, keys->lettering, job, error))
    return NULL;
  if (found.marks->len == 0)
    return g_steal_pointer (&letters);

  letters->count = (int) found.marks->len;
  letters->mattes = g_new0 (DwMatte, letters->count);

  g_autofree float *margins = choose_margins (keys, &found);
  Lifting lifting = { source, &found, colors, letters->mattes, margins };

  if (!lay_out (letters, &lifting, error) ||
      !dw_parallel_for (job, letters->count, 1, fill_mattes, &lifting, error))
    return NULL;

  for (int i = 0; i < letters->count; i++)
    erase (&lifting, i, colors, erased);
  return g_steal_pointer (&letters);
}

void
dw_letters_free (DwLetters *letters)
{
  if (!letters)
    return;

  g_free (letters->mattes);
  g_free (letters->planes);
  g_free (letters);
}
