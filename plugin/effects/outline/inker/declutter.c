/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Keeps crowded lines from clogging, after Grabli, Durand and Sillion ("Density
 * Measure for Line-Drawing Simplification", 2004). First the lines are laid
 * down in their order of importance, and one is dropped where it comes too
 * close to those before it. The rest are thinned until paper shows between
 * them. The rim of a crowd, which has open paper on one side, is spared both.
 */
#include "config.h"

#include <string.h>

#include "core/memory.h"
#include "effects/outline/inker/along.h"
#include "effects/outline/inker/crowding.h"

/* The share of a crowd that stays ink, at the least and the full setting. */
#define MOST_COVER 0.6f
#define LEAST_COVER 0.36f

/* Covers: of open paper, where a crowd begins, and of a dense one. */
#define OPEN_COVER 0.2f
#define CROWD_COVER 0.5f
#define DENSE_COVER 0.8f

#define OPEN_WIDTHS 1.5f /* to the next line, on a rim's open side */
#define LOW_RIM 0.4f     /* how far a rim of the lowest rank is spared */

/* The closest that lines stay: in solid widths, and in their own. */
#define SPACING_SOLIDS 2.3f
#define SPACING_WIDTHS 0.75f

#define SCRIBBLE_SPACINGS 8.0f /* a line within a crowd must be this long */
#define PROBES_PER_WIDTH 4.0f  /* how often along a line the crowd is measured \
                                */
#define LONG_LINE \
  0.1f /* of the frame's height; more length adds no importance */

typedef struct
{
  DwCrowding crowding;
  float     *verdicts; /* for each spot: a Threat, or a factor for its width */
} Sorting;

typedef enum
{
  THREAT_NONE,
  THREAT_IF_CLOSE, /* it goes if a line before it is close */
  THREAT_SCRIBBLE, /* it goes anyway */
} Threat;

/* The lower half of the setting fades the effect in. */
static float
strength_of (const DwPen *pen)
{
  return dw_sat (2.0f * pen->declutter);
}

static float
spacing_of (const DwInking *inking, float width)
{
  return sqrtf (inking->pen->declutter) *
         dw_max (SPACING_SOLIDS * dw_solid_width (inking),
                 SPACING_WIDTHS * width);
}

static int
probe_stride (float width)
{
  return 1 + (int) (width / PROBES_PER_WIDTH);
}

static float
rim_share (const DwSide sides[2], float width)
{
  const int open = sides[1].cover < sides[0].cover;

  if (sides[open].gap < OPEN_WIDTHS * width + 1.0f)
    return 0.0f;
  return dw_smoothstep ((sides[!open].cover - CROWD_COVER) /
                        (DENSE_COVER - CROWD_COVER)) *
         dw_smoothstep ((CROWD_COVER - sides[open].cover) /
                        (CROWD_COVER - OPEN_COVER));
}

static void
find_threats (const DwInking *inking, int index, gpointer data)
{
  const Sorting *sorting = data;
  const DwLine  *line = dw_inking_line (inking, index);
  const guint32  start = sorting->crowding.grid.starts[index];
  const float    length = dw_line_length (line);
  const int      stride = probe_stride (dw_line_mean_width (line));
  DwSide         sides[2];

  for (int i = 0; i < dw_line_count (line); i++)
    {
      const DwLinePoint *point = dw_line_point (line, i);
      const float        spacing = spacing_of (inking, point->width);
      Threat             threat = THREAT_NONE;

      if (i % stride == 0)
        dw_crowding_measure (&sorting->crowding, index, i, sides);

      const gboolean is_within =
          dw_min (sides[0].cover, sides[1].cover) > CROWD_COVER;

      if (point->kind == DW_LINE_WIRE || rim_share (sides, point->width) > 0.5f)
        threat = THREAT_NONE;
      else if (is_within && sorting->crowding.ranks[start + i] < 0.5f &&
               length < SCRIBBLE_SPACINGS * spacing)
        threat = THREAT_SCRIBBLE;
      else if (is_within || dw_min (sides[0].gap, sides[1].gap) < spacing)
        threat = THREAT_IF_CLOSE;
      sorting->verdicts[start + i] = (float) threat;
    }
}

typedef struct
{
  float importance;
  int   line;
} Turn;

static int
compare_turns (const void *a, const void *b)
{
  const Turn *first = a, *second = b;
  const int order = dw_compare_floats (&second->importance, &first->importance);

  return order != 0 ? order : first->line - second->line;
}

static Turn
turn_of (const DwCrowding *crowding, int index)
{
  const DwInking *inking = crowding->grid.inking;
  const DwLine   *line = dw_inking_line (inking, index);
  const float     length = dw_min (
          dw_line_length (line), LONG_LINE * dw_scene_frame_height (inking->scene));
  float sum = 0.0f;

  for (int i = 0; i < dw_line_count (line); i++)
    sum += dw_line_point (line, i)->width *
           (1.0f + 2.0f * crowding->ranks[crowding->grid.starts[index] + i]);
  return (Turn){ sum / (float) dw_line_count (line) * sqrtf (length), index };
}

static int
column_of (const DwScene *scene, float x)
{
  return (int) dw_clamp (x, 0.0f, (float) scene->width - 1.0f);
}

static int
row_of (const DwScene *scene, float y)
{
  return (int) dw_clamp (y, 0.0f, (float) scene->height - 1.0f);
}

/* Marks the pixels whose centres are too close to a point. */
static void
claim_paper (const DwInking *inking, const DwLinePoint *point, guint8 *taken)
{
  const DwScene *scene = inking->scene;
  const float    radius = spacing_of (inking, point->width);

  /* A wire only passes by. */
  if (point->kind == DW_LINE_WIRE)
    return;

  for (int y = row_of (scene, point->y - radius + 0.5f);
       y <= row_of (scene, point->y + radius - 0.5f); y++)
    {
      const float down = (float) y + 0.5f - point->y;
      const float half =
          sqrtf (dw_max (radius * radius - down * down, 0.0f)) - 0.5f;
      const int left = column_of (scene, point->x - half),
                right = column_of (scene, point->x + half);

      if (left <= right)
        memset (&taken[dw_scene_index (scene, left, y)], TRUE,
                right - left + 1);
    }
}

static void
lay_down (const DwInking *inking, const DwLine *line, const float *threats,
          guint8 *taken)
{
  const DwScene *scene = inking->scene;
  const float    spacing = spacing_of (inking, dw_line_mean_width (line));
  const int      lag = 4 + (int) (3.0f * spacing),
            stride = 1 + (int) (spacing / 3.0f);
  g_autofree float *dropped = dw_profile_new (line);

  /* It claims the paper some way behind, since it may double back. */
  for (int i = 0; i < dw_line_count (line); i++)
    {
      const DwLinePoint *point = dw_line_point (line, i);
      const size_t pixel = dw_scene_index (scene, column_of (scene, point->x),
                                           row_of (scene, point->y));

      if (threats[i] == THREAT_SCRIBBLE ||
          (threats[i] == THREAT_IF_CLOSE && taken[pixel]))
        dropped[i] = 1.0f;
      if (i >= lag && i % stride == 0 && dropped[i - lag] == 0.0f)
        claim_paper (inking, dw_line_point (line, i - lag), taken);
    }

  /* Neither short breaks, as at a crossing, nor short dashes. */
  dw_profile_vote (dropped, line, 2.0f + spacing);
  dw_profile_erode (dropped, line, (float) lag / 2.0f);
  dw_profile_dilate (dropped, line, (float) lag * 1.5f);
  dw_profile_erode (dropped, line, (float) lag);

  for (int i = 0; i < dw_line_count (line); i++)
    if (dropped[i] > 0.0f)
      dw_line_point (line, i)->kind = DW_LINE_NONE;
    else if (i % stride == 0)
      claim_paper (inking, dw_line_point (line, i), taken);
}

static gboolean
drop_lines (const DwInking *inking, const Sorting *sorting, GError **error)
{
  const int          count = (int) inking->lines->len;
  g_autofree Turn   *turns = dw_alloc (count, sizeof (Turn), error);
  g_autofree guint8 *taken =
      turns ? dw_alloc (dw_scene_size (inking->scene), 1, error) : NULL;

  if (!taken)
    return FALSE;
  memset (taken, FALSE, dw_scene_size (inking->scene));
  for (int i = 0; i < count; i++)
    turns[i] = turn_of (&sorting->crowding, i);
  qsort (turns, count, sizeof (Turn), compare_turns);

  for (int i = 0; i < count; i++)
    {
      if (!dw_job_continues (inking->job, error))
        return FALSE;
      lay_down (
          inking, dw_inking_line (inking, turns[i].line),
          &sorting->verdicts[sorting->crowding.grid.starts[turns[i].line]],
          taken);
    }
  dw_inking_cut (inking);
  return TRUE;
}

static void
find_factors (const DwInking *inking, int index, gpointer data)
{
  const Sorting *sorting = data;
  const DwLine  *line = dw_inking_line (inking, index);
  const guint32  start = sorting->crowding.grid.starts[index];
  const float cover = dw_mix (MOST_COVER, LEAST_COVER, inking->pen->declutter);
  const float mean_width = dw_line_mean_width (line);
  const int   stride = probe_stride (mean_width);
  float      *factors = &sorting->verdicts[start];
  g_autofree float *by_area = dw_profile_new (line),
                   *spared = dw_profile_new (line);
  DwSide sides[2];

  for (int i = 0; i < dw_line_count (line); i++)
    {
      const float width = dw_line_point (line, i)->width,
                  rank = sorting->crowding.ranks[start + i];

      if (i % stride == 0)
        dw_crowding_measure (&sorting->crowding, index, i, sides);
      factors[i] = dw_min (2.0f * cover *
                               dw_min (sides[0].gap * sides[0].due,
                                       sides[1].gap * sides[1].due) /
                               width,
                           1.0f);
      by_area[i] =
          dw_min (cover * (1.0f + rank) /
                      dw_max (dw_min (sides[0].cover, sides[1].cover), 1e-6f),
                  1.0f);
      spared[i] = rim_share (sides, width) *
                  dw_mix (LOW_RIM, 1.0f, dw_sat (2.0f * rank));
    }

  /* A neighbour counts if it lasts. A probe can slip between its points. */
  dw_profile_erode (factors, line, (float) stride);
  dw_profile_dilate (factors, line, (float) stride + mean_width);
  dw_profile_erode (factors, line, 2.0f * mean_width);
  for (int i = 0; i < dw_line_count (line); i++)
    factors[i] = dw_mix (dw_min (factors[i], by_area[i]), 1.0f, spared[i]);
  dw_profile_ease (factors, line);
}

static void
thin_line (const DwInking *inking, int index, gpointer data)
{
  const Sorting *sorting = data;
  const DwLine  *line = dw_inking_line (inking, index);
  const float   *factors =
      &sorting->verdicts[sorting->crowding.grid.starts[index]];

  for (int i = 0; i < dw_line_count (line); i++)
    dw_inking_weigh (inking, dw_line_point (line, i),
                     dw_mix (1.0f, factors[i], strength_of (inking->pen)));
}

static void
sorting_clear (Sorting *sorting)
{
  dw_crowding_clear (&sorting->crowding);
  g_clear_pointer (&sorting->verdicts, g_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Sorting, sorting_clear)

static gboolean
judge (const DwInking *inking, Sorting *sorting, DwLineFunc func,
       GError **error)
{
  sorting_clear (sorting);
  if (!dw_crowding_init (&sorting->crowding, inking, error))
    return FALSE;

  sorting->verdicts = dw_alloc (
      sorting->crowding.grid.starts[inking->lines->len], sizeof (float), error);
  return sorting->verdicts && dw_inking_each (inking, func, sorting, error);
}

gboolean
dw_declutter (const DwInking *inking, GError **error)
{
  g_auto (Sorting) sorting = { 0 };

  return inking->pen->declutter == 0.0f || inking->lines->len == 0 ||
         (judge (inking, &sorting, find_threats, error) &&
          drop_lines (inking, &sorting, error) &&
          judge (inking, &sorting, find_factors, error) &&
          dw_inking_each (inking, thin_line, &sorting, error));
}
