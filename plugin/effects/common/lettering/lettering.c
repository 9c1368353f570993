/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Letters are extremal regions of a colour channel, chosen by their shape and
 * grouped into words, after Neumann and Matas, "Real-Time Scene Text
 * Localization and Recognition", 2012. A region is whole, so no letter is found
 * in part, and what hangs on to something long, as mortar does, is none. */
#include "config.h"

#include "effects/common/lettering/lettering.h"

#include <string.h>

#include "core/memory.h"
#include "core/scene/geometry.h"
#include "effects/common/lettering/words.h"

#define USUAL_SIDE 1280.0f /* pixels, of a frame whose scale is 1 */
#define LEAST_SCALE 0.5f
#define MOST_SCALE 8.0f

/* Codes rise by so many as the root of the light, plus a floor that hides noise
 * in the dark, grows by e. They end at four times white. */
#define CODES_PER_E 95.0f
#define FLOOR 0.15f

#define LEVEL_STEP 14 /* codes */
#define N_LEVELS (G_MAXUINT8 / LEVEL_STEP)

/* The least contrast, in codes, at the two ends of the sensitivity. */
#define BOLDEST 72.0f
#define FAINTEST 15.0f

/* A share of the depth. Letters may stand out from their wall by less. */
#define LEAST_STEP 0.01f

typedef struct
{
  const DwPaint *paint;
  GArray        *glyphs;
  DwPatch        patch;
} Search;

static guint8
code_of (float light)
{
  return (guint8) dw_min (
      1.0f + CODES_PER_E * logf (1.0f + sqrtf (dw_max (light, 0.0f)) / FLOOR),
      G_MAXUINT8);
}

static gboolean
is_at_step (const DwScene *scene, int x, int y)
{
  static const int ways[][2] = { { -1, 0 }, { 1, 0 }, { 0, -1 }, { 0, 1 } };
  const float      z = dw_clamped_depth (scene, x, y);

  for (size_t i = 0; i < G_N_ELEMENTS (ways); i++)
    if (fabsf (dw_clamped_depth (scene, x + ways[i][0], y + ways[i][1]) - z) >
            LEAST_STEP * z &&
        dw_depth_jumps (scene, x, y, ways[i][0], ways[i][1]))
      return TRUE;
  return FALSE;
}

static void
encode_rows (int start, int end, gpointer data)
{
  const DwPaint *paint = data;
  const DwScene *scene = paint->scene;

  for (int y = start; y < end; y++)
    for (int x = 0; x < scene->width; x++)
      {
        const size_t   i = dw_scene_index (scene, x, y);
        const gboolean shows =
            !dw_is_sky (scene->depth[i]) && !is_at_step (scene, x, y);

        paint->codes[0][i] = shows ? code_of (paint->colors[i].r) : DW_NO_PAINT;
        paint->codes[1][i] = shows ? code_of (paint->colors[i].g) : DW_NO_PAINT;
        paint->codes[2][i] = shows ? code_of (paint->colors[i].b) : DW_NO_PAINT;
      }
}

static void
try_island (const DwIsland *island, gpointer data)
{
  Search *search = data;
  DwGlyph glyph;

  if (dw_glyph_measure (&glyph, search->paint, island, &search->patch))
    g_array_append_val (search->glyphs, glyph);
}

static void
search_levels (int start, int end, gpointer data)
{
  for (int i = start; i < end; i++)
    {
      Search *search = (Search *) data + i;

      dw_islands_visit (search->paint, i / N_LEVELS,
                        (i % N_LEVELS + 1) * LEVEL_STEP, try_island, search);
      dw_patch_clear (&search->patch);
    }
}

static gboolean
find_glyphs (const DwPaint *paint, GArray *glyphs, DwJob *job, GError **error)
{
  Search searches[3 * N_LEVELS];

  for (size_t i = 0; i < G_N_ELEMENTS (searches); i++)
    searches[i] =
        (Search){ paint, g_array_new (FALSE, FALSE, sizeof (DwGlyph)) };

  const gboolean is_done = dw_parallel_for (job, G_N_ELEMENTS (searches), 1,
                                            search_levels, searches, error);

  for (size_t i = 0; i < G_N_ELEMENTS (searches); i++)
    {
      g_array_append_vals (glyphs, searches[i].glyphs->data,
                           searches[i].glyphs->len);
      g_array_unref (searches[i].glyphs);
    }
  return is_done;
}

/* Gives `owner` the island, or with `reach` the free pixels so near to it. */
static void
claim (const DwPaint *paint, const DwIsland *island, int reach, guint16 owner,
       guint16 *owners)
{
  g_auto (DwPatch) patch = { 0 };

  dw_patch_fill (&patch, paint, island, reach + 2);
  for (int y = 0; y < patch.height; y++)
    for (int x = 0; x < patch.width; x++)
      {
        const DwSpot spot = patch.spots[y * patch.width + x];

        if (spot.distance > reach || spot.kind == DW_SPOT_BLOCKED)
          continue;

        guint16 *pixel = &owners[dw_patch_pixel (&patch, paint->scene, x, y)];

        if (reach == 0 || (spot.kind == DW_SPOT_OPEN && !*pixel))
          *pixel = owner;
      }
}

static int
compare_areas (gconstpointer a, gconstpointer b)
{
  return ((const DwGlyph *) b)->island.area -
         ((const DwGlyph *) a)->island.area;
}

/* A letter is found at many levels. The largest stands for those that match. */
static void
drop_repeats (GArray *array, const DwPaint *paint, guint16 *scratch)
{
  DwGlyph *glyphs = (DwGlyph *) array->data;
  guint16  count = 0;

  memset (scratch, 0, dw_scene_size (paint->scene) * sizeof *scratch);
  g_array_sort (array, compare_areas);
  for (guint i = 0; i < array->len && count < G_MAXUINT16; i++)
    {
      const int larger = scratch[dw_island_peak (&glyphs[i].island, paint)];

      if (larger && dw_glyphs_match (&glyphs[larger - 1], &glyphs[i]))
        continue;

      glyphs[count++] = glyphs[i];
      claim (paint, &glyphs[i].island, 0, count, scratch);
    }
  g_array_set_size (array, count);
}

static void
list_marks (DwLettering *lettering, const DwPaint *paint, const GArray *glyphs)
{
  const DwScene  *scene = paint->scene;
  g_autofree int *firsts = g_new0 (int, glyphs->len); /* of words, plus 1 */

  for (guint i = 0; i < glyphs->len; i++)
    {
      const DwGlyph  *glyph = &g_array_index (glyphs, DwGlyph, i);
      const DwIsland *island = &glyph->island;

      if (!glyph->is_kept)
        continue;
      if (!firsts[glyph->word])
        firsts[glyph->word] = (int) lettering->marks->len + 1;

      DwMark mark = { { island->left - paint->fringe,
                        island->top - paint->fringe,
                        island->right - island->left + 1 + 2 * paint->fringe,
                        island->bottom - island->top + 1 + 2 * paint->fringe },
                      dw_island_peak (island, paint),
                      glyph->ground_color,
                      glyph->thickness,
                      firsts[glyph->word] - 1,
                      glyph->is_letter };

      gegl_rectangle_intersect (
          &mark.area, &mark.area,
          &(GeglRectangle){ 0, 0, scene->width, scene->height });
      g_array_append_val (lettering->marks, mark);
    }

  /* Islands first, lest one's fringe take a part of the next. */
  memset (lettering->owners, 0, dw_scene_size (scene) * sizeof (guint16));
  for (int reach = 0; reach <= paint->fringe; reach += paint->fringe)
    for (guint i = 0, owner = 0; i < glyphs->len; i++)
      if (g_array_index (glyphs, DwGlyph, i).is_kept)
        claim (paint, &g_array_index (glyphs, DwGlyph, i).island, reach,
               (guint16) ++owner, lettering->owners);
}

gboolean
dw_lettering_find (DwLettering *lettering, const DwScene *scene,
                   float sensitivity, DwJob *job, GError **error)
{
  *lettering = (DwLettering){ scene->albedo ? scene->albedo : scene->color,
                              g_array_new (FALSE, FALSE, sizeof (DwMark)) };
  if (!lettering->colors || !(sensitivity > 0.0f))
    return TRUE;

  const size_t size = dw_scene_size (scene);
  const float  scale = dw_clamp (dw_scene_longer_side (scene) / USUAL_SIDE,
                                 LEAST_SCALE, MOST_SCALE);
  g_autofree guint8 *codes = dw_alloc (size, 3, error);
  g_autoptr (GArray) glyphs = g_array_new (FALSE, FALSE, sizeof (DwGlyph));

  if (!codes)
    return FALSE;

  DwPaint paint = { scene,
                    lettering->colors,
                    { codes, codes + size, codes + 2 * size },
                    scale,
                    2 + (int) (scale / 2.0f),
                    BOLDEST * powf (FAINTEST / BOLDEST, sensitivity) };

  if (!dw_parallel_for (job, scene->height, DW_BAND_ROWS, encode_rows, &paint,
                        error) ||
      !find_glyphs (&paint, glyphs, job, error))
    return FALSE;

  lettering->owners = dw_alloc (size, sizeof (guint16), error);
  if (!lettering->owners)
    return FALSE;

  drop_repeats (glyphs, &paint, lettering->owners);
  dw_words_choose (glyphs, &paint);
  list_marks (lettering, &paint, glyphs);
  return TRUE;
}

void
dw_lettering_clear (DwLettering *lettering)
{
  g_clear_pointer (&lettering->marks, g_array_unref);
  g_clear_pointer (&lettering->owners, g_free);
}
