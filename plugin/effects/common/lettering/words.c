/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/common/lettering/words.h"

/* Glyphs that match are of one word if their grounds differ by less than this
 * share of the contrast, and the gap is small. */
#define SAME_GROUND 0.25f
#define SAME_SIZE 1.6f /* a ratio */
#define WORD_GAP 0.9f  /* of the larger one's size */

/* The gap is also at most so many strokes, between those of the same size and
 * between others, such as a letter and its dot. */
#define WORD_STROKES 7.0f
#define DOT_STROKES 2.0f
#define LEAST_STROKE 2.0f /* pixels */

#define SLIMMEST 8 /* times as high as wide, of one letter */

/* What a word's glyphs have on average. */
#define WORD_WINDING 1.12f
#define WORD_CLEAR 0.45f
#define WORD_BLOCKED 0.2f
#define WORD_THICKNESS 10.0f /* pixels, times the scale */

/* The more contrast is asked for, the less grain is allowed: this is their
 * product. */
#define PLAIN_GROUND 1.7f

#define WORD_EDGES 40.0f /* pixels in all */

/* Its edges are so many times as long as its glyphs are high. Those of most
 * single letters are four or five times, as are those of a head of hair. */
#define WORD_LENGTH 6.0f

/* What is so many strokes and pixels long is several letters, and winds so
 * much; else it is a joint or a wire. */
#define RUN_STROKES 25.0f
#define RUN_LENGTH 60.0f /* times the scale */
#define RUN_WINDING 1.4f

/* A frame is one loop, so many strokes across, with so many runs to a row. It
 * fills little of its box, unlike a word that has run together. */
#define FRAME_FILL 0.45f
#define FRAME_STROKES 9.0f
#define FRAME_RUNS 2.2f

/* A mark that is no letter must be small, bold and on very plain ground. */
#define LONE_SIDE 28.0f /* pixels, times the scale */
#define LONE_THINNEST 1.6f
#define LONE_THICKEST 8.0f
#define LONE_CONTRAST 1.7f /* times the least */
#define LONE_COMPANY 3     /* glyphs in its word, as two eyes and a mouth are */
#define LONE_CLEAR 0.75f
#define LONE_GRAIN 1.4f /* times a word's, since faces are round */

#define TWIN_AREA 3  /* the greatest ratio */
#define TWIN_REACH 6 /* times its size */

/* A mark that is thicker than this share of what it stands on is a hole in it.
 */
#define COUNTER 0.35f

/* Sums over a word's glyphs, weighted by their edges. */
typedef struct
{
  float edges, winding, contrast, clear, blocked, grain, thickness;
  float size; /* of the largest */
  int   count, n_frames;
} Word;

static float
contrast_of (const DwGlyph *glyph)
{
  return dw_code_contrast (glyph->ink, glyph->ground);
}

static int
width_of (const DwIsland *island)
{
  return island->right - island->left + 1;
}

static int
height_of (const DwIsland *island)
{
  return island->bottom - island->top + 1;
}

static int
longer_side (const DwIsland *island)
{
  return MAX (width_of (island), height_of (island));
}

/* The size of its letters, if it is a run of several. */
static float
size_of (const DwIsland *island)
{
  return (float) MIN (height_of (island), SLIMMEST * width_of (island));
}

static int
compare_tops (gconstpointer a, gconstpointer b)
{
  return ((const DwGlyph *) a)->island.top - ((const DwGlyph *) b)->island.top;
}

static gboolean
are_neighbours (const DwGlyph *first, const DwGlyph *second)
{
  const DwIsland *a = &first->island, *b = &second->island;
  const int       gap = MAX (MAX (a->left - b->right, b->left - a->right),
                             MAX (a->top - b->bottom, b->top - a->bottom));
  const float     smaller = dw_min (size_of (a), size_of (b));
  const float     larger = dw_max (size_of (a), size_of (b));
  const float     stroke =
      dw_max (dw_min (first->thickness, second->thickness), LEAST_STROKE);
  const float strokes =
      larger < SAME_SIZE * smaller ? WORD_STROKES : DOT_STROKES;

  return (float) gap <= dw_min (WORD_GAP * larger, strokes * stroke) &&
         dw_glyphs_match (first, second) &&
         dw_code_contrast (first->ground, second->ground) <
             SAME_GROUND * dw_max (contrast_of (first), contrast_of (second));
}

static int
word_of (DwGlyph *glyphs, int index)
{
  while (glyphs[index].word != index)
    index = glyphs[index].word = glyphs[glyphs[index].word].word;
  return index;
}

static void
group (DwGlyph *glyphs, int count)
{
  for (int i = 0; i < count; i++)
    glyphs[i].word = i;
  for (int i = 0; i < count; i++)
    {
      const DwIsland *island = &glyphs[i].island;
      const int       lowest =
          island->bottom +
          (int) (WORD_STROKES * dw_max (glyphs[i].thickness, LEAST_STROKE));

      for (int j = i + 1; j < count && glyphs[j].island.top <= lowest; j++)
        if (are_neighbours (&glyphs[i], &glyphs[j]))
          {
            const int a = word_of (glyphs, i), b = word_of (glyphs, j);

            glyphs[MAX (a, b)].word = MIN (a, b);
          }
    }
  for (int i = 0; i < count; i++)
    glyphs[i].word = word_of (glyphs, i);
}

static gboolean
is_frame (const DwGlyph *glyph)
{
  const DwIsland *island = &glyph->island;

  return island->n_holes == 1 &&
         (float) island->area <
             FRAME_FILL * (float) (width_of (island) * height_of (island)) &&
         (float) longer_side (island) > FRAME_STROKES * glyph->thickness &&
         (float) island->n_runs < FRAME_RUNS * (float) height_of (island);
}

static void
add_to_word (Word *word, const DwGlyph *glyph)
{
  const float edges =
      2.0f * glyph->winding *
      (float) (width_of (&glyph->island) + height_of (&glyph->island));

  word->count++;
  word->n_frames += is_frame (glyph);
  word->edges += edges;
  word->winding += edges * glyph->winding;
  word->contrast += edges * contrast_of (glyph);
  word->clear += edges * glyph->clear;
  word->blocked += edges * glyph->blocked;
  word->size = dw_max (word->size, size_of (&glyph->island));
  word->grain += edges * glyph->grain;
  word->thickness += edges * glyph->thickness;
}

static gboolean
is_lettering (const Word *word, const DwPaint *paint)
{
  return word->n_frames < word->count && word->edges > WORD_EDGES &&
         word->edges > WORD_LENGTH * word->size &&
         word->blocked < WORD_BLOCKED * word->edges &&
         word->winding > WORD_WINDING * word->edges &&
         word->contrast > paint->least_contrast * word->edges &&
         word->clear > WORD_CLEAR * word->edges &&
         word->grain * paint->least_contrast < PLAIN_GROUND * word->edges &&
         word->thickness < WORD_THICKNESS * paint->scale * word->edges;
}

static gboolean
is_lone_mark (const DwGlyph *glyph, const Word *word, const DwPaint *paint)
{
  return word->count <= LONE_COMPANY &&
         (float) longer_side (&glyph->island) < LONE_SIDE * paint->scale &&
         glyph->thickness > LONE_THINNEST * paint->scale &&
         glyph->thickness < LONE_THICKEST * paint->scale &&
         contrast_of (glyph) > LONE_CONTRAST * paint->least_contrast &&
         glyph->clear > LONE_CLEAR && glyph->blocked == 0.0f &&
         glyph->grain * paint->least_contrast < LONE_GRAIN * PLAIN_GROUND;
}

/* As the hole in an O does, and a word on a small plate. */
static gboolean
stands_on (const DwGlyph *inner, const DwGlyph *outer)
{
  const DwIsland *a = &inner->island, *b = &outer->island;

  return a->left > b->left && a->right < b->right && a->top > b->top &&
         a->bottom < b->bottom &&
         dw_code_contrast (inner->ground, outer->ink) <
             dw_code_contrast (inner->ground, outer->ground);
}

static void
judge (DwGlyph *glyphs, int count, const DwPaint *paint)
{
  g_autofree Word *words = g_new0 (Word, count);

  group (glyphs, count);
  for (int i = 0; i < count; i++)
    add_to_word (&words[glyphs[i].word], &glyphs[i]);
  for (int i = 0; i < count; i++)
    {
      const Word    *word = &words[glyphs[i].word];
      const gboolean is_in_word = is_lettering (word, paint);

      glyphs[i].is_kept = is_in_word || is_lone_mark (&glyphs[i], word, paint);
      glyphs[i].is_letter =
          is_in_word || (glyphs[i].is_kept && glyphs[i].winding > RUN_WINDING);
    }
}

static gboolean
is_line (const DwGlyph *glyph, const DwPaint *paint)
{
  return (float) longer_side (&glyph->island) >
             dw_max (RUN_STROKES * glyph->thickness,
                     RUN_LENGTH * paint->scale) &&
         glyph->winding < RUN_WINDING;
}

static gboolean
is_plate (const DwGlyph *glyphs, int count, int index)
{
  for (int i = index + 1;
       i < count && glyphs[i].island.top < glyphs[index].island.bottom; i++)
    if (glyphs[i].is_letter && stands_on (&glyphs[i], &glyphs[index]))
      return TRUE;
  return FALSE;
}

static gboolean
are_twins (const DwGlyph *first, const DwGlyph *second)
{
  const DwIsland *a = &first->island, *b = &second->island;

  return MAX (a->area, b->area) < TWIN_AREA * MIN (a->area, b->area) &&
         abs (a->left - b->left) < TWIN_REACH * longer_side (a) &&
         abs (a->top - b->top) < 2 * longer_side (a) &&
         second->clear > LONE_CLEAR && dw_glyphs_match (first, second) &&
         contrast_of (second) > (1.0f - SAME_GROUND) * contrast_of (first);
}

/* A face must not lose the eye that is nearer to its shaded side. */
static void
keep_twins (DwGlyph *glyphs, int count)
{
  g_autofree guint8 *is_twin = g_new0 (guint8, count);

  for (int i = 0; i < count; i++)
    for (int j = 0; glyphs[i].is_kept && !glyphs[i].is_letter && j < count; j++)
      is_twin[j] |= are_twins (&glyphs[i], &glyphs[j]);
  for (int i = 0; i < count; i++)
    glyphs[i].is_kept |= is_twin[i];
}

static void
drop_counters (DwGlyph *glyphs, int count, int index)
{
  const DwGlyph *outer = &glyphs[index];

  for (int i = index + 1;
       i < count && glyphs[i].island.top < outer->island.bottom; i++)
    if (glyphs[i].is_kept && !glyphs[i].is_letter &&
        (outer->is_kept || glyphs[i].thickness > COUNTER * outer->thickness) &&
        stands_on (&glyphs[i], outer))
      glyphs[i].is_kept = FALSE;
}

void
dw_words_choose (GArray *array, const DwPaint *paint)
{
  DwGlyph *glyphs = (DwGlyph *) array->data;
  int      count = 0;

  g_array_sort (array, compare_tops);
  judge (glyphs, (int) array->len, paint);

  /* A plate winds as its letters do, and would vouch for its neighbours. */
  for (int i = 0; i < (int) array->len; i++)
    if (!is_line (&glyphs[i], paint) && !is_plate (glyphs, (int) array->len, i))
      glyphs[count++] = glyphs[i];
  g_array_set_size (array, count);
  judge (glyphs, count, paint);
  keep_twins (glyphs, count);

  for (int i = 0; i < count; i++)
    drop_counters (glyphs, count, i);
}
