/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Takes the marks off their ground, as mattes. */
#include "config.h"

#include "core/memory.h"
#include "effects/common/colors.h"
#include "effects/tone/letters/letters.h"
#include "effects/tone/letters/matte.h"

/* Unsharp masking undoes the blur of the render's pixel filter, so that at one
 * threshold hairlines hold and counters stay open. */
#define SHARPENING 2.6f

/* The least shares of a mark's boldest ink that count as all ink, where there
 * is no bolder within so many pixels. Shade takes more from light ink. */
#define PALEST_LIGHT 0.3f
#define PALEST_DARK 0.6f
#define NEARBY 2

/* Of the contrast, between a ground and another colour. */
#define FOREIGN 0.35f
#define FAR (-DW_WIDEST_MARGIN - 1.0f) /* a nearness */

#define BARE 0.15f /* a pixel with less ink than this share is ground */
#define BAREST \
  0.04f /* so much more ink makes it count e times less as ground */

typedef struct
{
  const DwScene     *source;
  const DwLettering *found;
  DwMatte           *mattes;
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

/* As a share of the boldest ink nearby, since a shadow may cross a letter. */
static float
even_share_at (const Lifting *lifting, const DwMatte *matte, int x, int y)
{
  const float share = share_at (lifting, x, y);
  float       boldest = matte->is_light ? PALEST_LIGHT : PALEST_DARK;

  if (share == 0.0f)
    return 0.0f;

  for (int dy = -NEARBY; dy <= NEARBY; dy++)
    for (int dx = -NEARBY; dx <= NEARBY; dx++)
      boldest = dw_max (boldest, share_at (lifting, x + dx, y + dy));
  return share / boldest;
}

static float
sharpen (const float *shares, GeglRectangle area, int x, int y)
{
  static const float weights[] = { 1.0f / 6.0f, 4.0f / 6.0f, 1.0f / 6.0f };
  const float        share = shares[y * area.width + x];
  float              blurred = 0.0f;

  for (int dy = -1; dy <= 1; dy++)
    for (int dx = -1; dx <= 1; dx++)
      blurred += shares[CLAMP (y + dy, 0, area.height - 1) * area.width +
                        CLAMP (x + dx, 0, area.width - 1)] *
                 weights[dx + 1] * weights[dy + 1];
  return share + SHARPENING * (share - blurred);
}

/* Raises the nearness to a cone round a pixel with ink. */
static void
add_cone (DwMatte *matte, int x, int y)
{
  const int   width = matte->area.width, reach = DW_WIDEST_MARGIN + 1;
  const float top = dw_sat (matte->ink[y * width + x]) - 0.5f;

  for (int v = MAX (y - reach, 0); v <= MIN (y + reach, matte->area.height - 1);
       v++)
    for (int u = MAX (x - reach, 0); u <= MIN (x + reach, width - 1); u++)
      matte->nearness[v * width + u] = dw_max (
          matte->nearness[v * width + u],
          top - sqrtf ((float) ((u - x) * (u - x) + (v - y) * (v - y))));
}

/* Between the roots of two colours, which is nearly as the eye sees it. */
static float
distance_between (DwColor a, DwColor b)
{
  return dw_vec3_length (
      (DwVec3){ sqrtf (dw_max (a.r, 0.0f)) - sqrtf (dw_max (b.r, 0.0f)),
                sqrtf (dw_max (a.g, 0.0f)) - sqrtf (dw_max (b.g, 0.0f)),
                sqrtf (dw_max (a.b, 0.0f)) - sqrtf (dw_max (b.b, 0.0f)) });
}

/* The margin stays on the ground, and off a frame or a post beside it. */
static gboolean
is_foreign (const Lifting *lifting, const DwMark *mark, size_t pixel)
{
  const DwColor *colors = lifting->found->colors;

  return !lifting->found->owners[pixel] &&
         distance_between (colors[pixel], mark->ground) >
             FOREIGN * distance_between (colors[mark->peak], mark->ground);
}

static void
fill_ink (const Lifting *lifting, DwMatte *matte)
{
  const GeglRectangle area = matte->area;
  float              *shares = matte->nearness; /* it is free as yet */

  for (int y = 0, i = 0; y < area.height; y++)
    for (int x = 0; x < area.width; x++, i++)
      shares[i] = even_share_at (lifting, matte, area.x + x, area.y + y);
  for (int y = 0, i = 0; y < area.height; y++)
    for (int x = 0; x < area.width; x++, i++)
      matte->ink[i] = sharpen (shares, area, x, y);
}

static void
fill_nearness (const Lifting *lifting, int index)
{
  const DwMark       *mark = mark_at (lifting->found, index);
  DwMatte            *matte = &lifting->mattes[index];
  const GeglRectangle area = matte->area;

  for (int i = 0; i < area.width * area.height; i++)
    matte->nearness[i] = FAR;
  for (int y = 0, i = 0; y < area.height; y++)
    for (int x = 0; x < area.width; x++, i++)
      if (matte->ink[i] > BARE &&
          lifting->found->owners[dw_scene_index (lifting->source, area.x + x,
                                                 area.y + y)] == index + 1)
        add_cone (matte, x, y);
  for (int y = 0, i = 0; y < area.height; y++)
    for (int x = 0; x < area.width; x++, i++)
      if (is_foreign (lifting, mark,
                      dw_scene_index (lifting->source, area.x + x, area.y + y)))
        matte->nearness[i] = FAR;
}

static void
fill_mattes (int start, int end, gpointer data)
{
  const Lifting *lifting = data;

  for (int i = start; i < end; i++)
    {
      fill_ink (lifting, &lifting->mattes[i]);
      fill_nearness (lifting, i);
    }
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

        if (lifting->found->owners[pixel] == index + 1)
          dw_color_accumulate (&sum, dw_with_alpha (colors[pixel], 1.0f),
                               expf (-share_at (lifting, x, y) / BAREST));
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

/* Gives the mattes all but their pixels' values. */
static gboolean
lay_out (DwLetters *letters, const Lifting *lifting, GError **error)
{
  const DwScene *source = lifting->source;
  size_t         size = 0;

  for (int i = 0; i < letters->count; i++)
    {
      const DwMark *mark = mark_at (lifting->found, i);
      const int     reach = mark->is_letter ? DW_WIDEST_MARGIN + 1 : 2;
      DwMatte      *matte = &letters->mattes[i];

      *matte = (DwMatte){ .is_light = dw_color_luminance (
                                          lifting->found->colors[mark->peak]) >
                                      dw_color_luminance (mark->ground),
                          .is_letter = mark->is_letter,
                          .thickness = mark->thickness,
                          .word = mark->word };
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
      matte->nearness = next + size;
      next += 2 * size;
    }
  return letters->planes != NULL;
}

DwLetters *
dw_letters_lift (const DwToneKeys *keys, const DwScene *source,
                 const DwScene *render, DwColor *colors, guint8 *erased,
                 DwJob *job, GError **error)
{
  g_autoptr (DwLetters) letters = g_new0 (DwLetters, 1);
  g_auto (DwLettering)  found = { NULL };
  g_auto (DwLettering)  fine = { NULL };

  if (!dw_lettering_find (&found, source, keys->lettering, job, error))
    return NULL;
  if (found.marks->len == 0)
    return g_steal_pointer (&letters);

  letters->period = keys->pattern == DW_PATTERN_FLAT ? 0.0f : keys->period;
  letters->frame = dw_scene_frame (render);
  letters->count = (int) found.marks->len;
  letters->mattes = g_new0 (DwMatte, letters->count);

  Lifting lifting = { render, &fine, letters->mattes };

  if (!dw_lettering_refine (&fine, &found, source, render, error) ||
      !lay_out (letters, &lifting, error) ||
      !dw_parallel_for (job, letters->count, 1, fill_mattes, &lifting, error))
    return NULL;

  for (int i = 0; i < letters->count; i++)
    letters->mattes[i].color =
        dw_with_alpha (colors[mark_at (&found, i)->peak], 1.0f);
  for (int i = 0; i < letters->count; i++)
    erase (&(Lifting){ source, &found }, i, colors, erased);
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
