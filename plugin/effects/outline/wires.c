/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A wire that is thinner than a pixel is in the depth only where it crosses a
 * pixel's centre: as dashes at one depth and an even pace, each a row on from
 * the last. Ink across the gaps also gives them the wire's depth. */
#include "config.h"

#include "effects/outline/wires.h"

#include <string.h>

#define MOST_GAP 5       /* times the dash, so a wire of a sixth of a pixel */
#define LEAST_LINKS 3    /* in a row, before dashes are taken for a wire */
#define SAME_DEPTH 0.01f /* of the distance, and for each pixel between: */
#define DEPTH_PER_PIXEL 0.003f

/* Pixels with a step down to both sides of them. "Along" and "row" swap with
 * the axis, which is that of the steps' cracks. */
typedef struct Dash Dash;

struct Dash
{
  int      row, start, length;
  Dash    *next, *previous;
  gboolean is_joined; /* to the next */
};

typedef struct
{
  const DwCracks *cracks;
  int             axis;
  Dash           *dashes; /* in order of row, then of start */
  guint           count;
} Search;

static int
compare_dashes (gconstpointer first, gconstpointer second)
{
  const Dash *a = first, *b = second;

  return a->row != b->row ? a->row - b->row : a->start - b->start;
}

static gboolean
is_thin (const DwCracks *cracks, DwCrack after)
{
  const DwCrack before = dw_crack_along (after, -1);

  return dw_crack_bits (cracks, after) & dw_crack_bits (cracks, before) &
             DW_CRACK_STEP &&
         dw_crack_owner (cracks->scene, after) == 0 &&
         dw_crack_owner (cracks->scene, before) == 1;
}

/* As a dash of its own. */
static void
add_if_thin (const DwCracks *cracks, int x, int y, GArray *const pixels[2])
{
  if (is_thin (cracks, (DwCrack){ x, y, 0 }))
    g_array_append_vals (pixels[0], &(Dash){ x, y, 1 }, 1);
  if (is_thin (cracks, (DwCrack){ x, y, 1 }))
    g_array_append_vals (pixels[1], &(Dash){ y, x, 1 }, 1);
}

/* Most of the map is empty, and is skipped a word
 * at a time. */
static void
find_thin_pixels (const DwCracks *cracks, GArray *const pixels[2])
{
  const size_t size = dw_scene_size (cracks->scene);
  const size_t width = cracks->scene->width;

  for (size_t start = 0; start < size; start += sizeof (guint64))
    {
      guint64 word = G_MAXUINT64;

      if (start + sizeof word <= size)
        memcpy (&word, cracks->map + start, sizeof word);
      for (size_t i = start; word && i < MIN (start + sizeof word, size); i++)
        if (cracks->map[i] & (DW_CRACK_STEP | DW_CRACK_STEP << 4))
          add_if_thin (cracks, (int) (i % width), (int) (i / width), pixels);
    }
}

static guint
merge_pixels (GArray *pixels)
{
  Dash *dashes = (Dash *) pixels->data;
  guint count = 0;

  g_array_sort (pixels, compare_dashes);
  for (guint i = 0; i < pixels->len; i++)
    if (count > 0 && dashes[count - 1].row == dashes[i].row &&
        dashes[count - 1].start + dashes[count - 1].length == dashes[i].start)
      dashes[count - 1].length++;
    else
      dashes[count++] = dashes[i];
  return count;
}

static DwCrack
crack_at (const Search *search, const Dash *dash, int offset)
{
  const int along = dash->start + offset;

  return search->axis ? (DwCrack){ along, dash->row, 1 }
                      : (DwCrack){ dash->row, along, 0 };
}

static float
nearness_at (const Search *search, const Dash *dash, int offset)
{
  const DwScene *scene = search->cracks->scene;

  return dw_scene_nearness (
      scene, dw_crack_depth (scene, crack_at (search, dash, offset), 0));
}

static int
gap_between (const Dash *from, const Dash *to)
{
  return to->start - from->start - from->length;
}

static gboolean
are_alike (int a, int b)
{
  return MAX (a, b) <= 2 * MIN (a, b) + 1;
}

static gboolean
may_follow (const Search *search, const Dash *from, const Dash *to)
{
  const int   gap = gap_between (from, to);
  const float nearness = nearness_at (search, from, from->length - 1);

  return gap <= MOST_GAP * MIN (from->length, to->length) &&
         fabsf (nearness_at (search, to, 0) - nearness) <=
             (SAME_DEPTH + DEPTH_PER_PIXEL * (float) gap) *
                 dw_nearness_scale (search->cracks->scene, nearness);
}

/* The first dash in a row that starts at `start` or later, or NULL. */
static Dash *
find_dash (const Search *search, int row, int start)
{
  guint low = 0, high = search->count;

  while (low < high)
    {
      const guint middle = (low + high) / 2;

      if (compare_dashes (&search->dashes[middle], &(Dash){ row, start }) < 0)
        low = middle + 1;
      else
        high = middle;
    }
  return low < search->count && search->dashes[low].row == row
             ? &search->dashes[low]
             : NULL;
}

static void
link_to_nearest (const Search *search, Dash *dash)
{
  Dash *best = NULL;

  for (int row = dash->row - 1; row <= dash->row + 1; row++)
    {
      Dash *other = find_dash (search, row, dash->start + dash->length);

      if (other && may_follow (search, dash, other) &&
          (!best || other->start < best->start))
        best = other;
    }

  if (!best || (best->previous &&
                gap_between (best->previous, best) <= gap_between (dash, best)))
    return;
  if (best->previous)
    best->previous->next = NULL;
  best->previous = dash;
  dash->next = best;
}

/* Whether the link after the dash carries on the one before it. */
static gboolean
keeps_course (const Dash *dash)
{
  const Dash *previous = dash->previous, *next = dash->next;

  return previous && next && next->row != dash->row &&
         next->row - dash->row == dash->row - previous->row &&
         are_alike (next->start - dash->start, dash->start - previous->start);
}

static void
mark_course (Dash *first)
{
  int n_links = 1;

  for (const Dash *dash = first->next; keeps_course (dash); dash = dash->next)
    n_links++;
  for (int i = 0; n_links >= LEAST_LINKS && i < n_links; i++)
    {
      first->is_joined = TRUE;
      first = first->next;
    }
}

/* At the bottom of its sag, a wire comes back to the same row. */
static gboolean
is_drawn (const Dash *dash)
{
  return dash->next &&
         (dash->is_joined || (dash->next->is_joined && dash->previous &&
                              dash->previous->is_joined));
}

/* A rod of one to two pixels is thin in stretches too, but goes on past them.
 */
static gboolean
ends_in_gap (const Search *search, const Dash *dash)
{
  const DwCrack last = crack_at (search, dash, dash->length - 1);

  return dw_crack_bits (search->cracks,
                        (DwCrack){ last.x, last.y, 1 - last.axis }) &
         DW_CRACK_STEP;
}

static void
join_dashes (const Search *search, const DwPen *pen, GArray *segments)
{
  Dash *const end = search->dashes + search->count;

  for (Dash *dash = search->dashes; dash < end; dash++)
    link_to_nearest (search, dash);
  for (Dash *dash = search->dashes; dash < end; dash++)
    if (dash->next && !keeps_course (dash))
      mark_course (dash);

  for (const Dash *dash = search->dashes; dash < end; dash++)
    if (is_drawn (dash) && ends_in_gap (search, dash))
      dw_wire_stylise (crack_at (search, dash, dash->length / 2),
                       crack_at (search, dash->next, dash->next->length / 2),
                       search->cracks, pen, segments);
}

void
dw_wires_join (const DwCracks *cracks, const DwPen *pen, GArray *segments)
{
  if (cracks->blur > 0 || !cracks->rules.drawn[DW_LINE_SILHOUETTE])
    return;

  GArray *const pixels[] = { g_array_new (FALSE, FALSE, sizeof (Dash)),
                             g_array_new (FALSE, FALSE, sizeof (Dash)) };

  find_thin_pixels (cracks, pixels);
  for (int axis = 0; axis < 2; axis++)
    {
      if (pixels[axis]->len > 0)
        join_dashes (&(Search){ cracks, axis, (Dash *) pixels[axis]->data,
                                merge_pixels (pixels[axis]) },
                     pen, segments);
      g_array_unref (pixels[axis]);
    }
}
