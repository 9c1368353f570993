/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/common/lettering/words.h"

/* Two glyphs are of one word if their inks and their grounds differ by less
 * than these shares of the contrast, and the gap is under this share of the
 * smaller one's size. */
#define SAME_INK 0.45f
#define SAME_GROUND 0.25f
#define WIDEST_GAP 0.8f
#define SAME_WEIGHT 3.0f /* the greatest ratio of their strokes */

/* A word has glyphs that wind so much, on this share of its edges. */
#define WINDING 1.15f
#define WINDING_SHARE 0.3f
#define WORD_CLEAR 0.45f
#define WORD_GRAIN 0.08f
#define WORD_THICKNESS 9.0f /* pixels, times the scale */
#define WORD_EDGES 40.0f    /* pixels */
#define WORD_BLOCKED 0.2f

/* Its edges are so many times as long as its glyphs are high. One letter's are
 * four or five times, as are those of a frame or a head of hair. */
#define WORD_LENGTH 7.0f

/* A mark that is no letter must be small, bold and on very plain ground. */
#define LONE_SIDE 16.0f /* pixels, times the scale */
#define LONE_THICKNESS 0.9f
#define LONE_CONTRAST 1.7f /* times the least */
#define LONE_CLEAR 0.9f
#define LONE_GRAIN 0.06f

/* Sums over a word's glyphs, weighted by their edges. */
typedef struct
{
  float edges, winding, contrast, clear, blocked, grain, thickness;
  float size; /* of the largest */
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
  return (float) MIN (height_of (island), 4 * width_of (island));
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

  /* A dot is further from its letter than its own size. */
  if ((float) gap > WIDEST_GAP * dw_min (larger, 3.0f * smaller) ||
      first->thickness > SAME_WEIGHT * second->thickness ||
      second->thickness > SAME_WEIGHT * first->thickness)
    return FALSE;

  const float contrast = dw_max (contrast_of (first), contrast_of (second));

  return dw_code_contrast (first->ink, second->ink) < SAME_INK * contrast &&
         dw_code_contrast (first->ground, second->ground) <
             SAME_GROUND * contrast;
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
      const int       lowest = island->bottom + 3 * height_of (island);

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

static void
add_to_word (Word *word, const DwGlyph *glyph)
{
  const float edges =
      2.0f * glyph->winding *
      (float) (width_of (&glyph->island) + height_of (&glyph->island));

  word->edges += edges;
  word->winding += glyph->winding > WINDING ? edges : 0.0f;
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
  return word->edges > WORD_EDGES && word->edges > WORD_LENGTH * word->size &&
         word->blocked < WORD_BLOCKED * word->edges &&
         word->winding > WINDING_SHARE * word->edges &&
         word->contrast > paint->least_contrast * word->edges &&
         word->clear > WORD_CLEAR * word->edges &&
         word->grain < WORD_GRAIN * word->edges &&
         word->thickness < WORD_THICKNESS * paint->scale * word->edges;
}

static gboolean
is_lone_mark (const DwGlyph *glyph, const DwPaint *paint)
{
  return (float) longer_side (&glyph->island) < LONE_SIDE * paint->scale &&
         glyph->thickness > LONE_THICKNESS * paint->scale &&
         contrast_of (glyph) > LONE_CONTRAST * paint->least_contrast &&
         glyph->clear > LONE_CLEAR && glyph->grain < LONE_GRAIN;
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

void
dw_words_choose (GArray *array, const DwPaint *paint)
{
  const int        count = (int) array->len;
  DwGlyph         *glyphs = (DwGlyph *) array->data;
  g_autofree Word *words = g_new0 (Word, count);

  g_array_sort (array, compare_tops);
  group (glyphs, count);
  for (int i = 0; i < count; i++)
    add_to_word (&words[glyphs[i].word], &glyphs[i]);
  for (int i = 0; i < count; i++)
    {
      glyphs[i].is_letter = is_lettering (&words[glyphs[i].word], paint);
      glyphs[i].is_kept =
          glyphs[i].is_letter || is_lone_mark (&glyphs[i], paint);
    }
  for (int i = 0; i < count; i++)
    for (int j = i + 1; glyphs[i].is_kept && j < count &&
                        glyphs[j].island.top < glyphs[i].island.bottom;
         j++)
      if (glyphs[j].is_kept && stands_on (&glyphs[j], &glyphs[i]))
        glyphs[glyphs[j].is_letter ? i : j].is_kept = FALSE;
}
