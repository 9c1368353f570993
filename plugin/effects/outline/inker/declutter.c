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
#define FRONT_RIM 0.6f   /* and a contour before another crowd */

/* The closest that lines stay: in solid widths, and in their own. */
#define SPACING_SOLIDS 2.0f
#define SPACING_WIDTHS 0.75f

#define LEAST_RUN_SPACINGS 2.0f /* half the shortest break, and dash */
#define STAND_IN 0.7f /* the claim that a line needs to replace another */

/* In widths: how far off a neighbour can thin a line, how often one is sought,
 * the shortest line within a crowd, and the shortest contour that stands out
 * from one. */
#define SIGHT_WIDTHS 4.0f
#define PROBE_WIDTHS 0.25f
#define SCRIBBLE_WIDTHS 5.0f
#define CONTOUR_WIDTHS 10.0f

#define LEVEL_SLOPE 0.002f /* under which a line stays in its rows */
#define RANK_CLAIM 2.0f    /* how much more room the highest rank is due */
#define LONG_LINE 0.1f     /* of the frame's height; more adds no importance */

/* What is known of a spot. */
typedef struct
{
  float rim;    /* from 0 to 1 */
  float cover;  /* on its emptier side */
  float factor; /* for its width */
} Place;

typedef struct
{
  float importance;
  int   line;
} Turn;

typedef struct
{
  DwCrowding crowding;
  Place     *places; /* for each spot */
  Turn      *turns;  /* for each line */
} Page;

static void
page_clear (Page *page)
{
  dw_crowding_clear (&page->crowding);
  g_free (page->places);
  g_free (page->turns);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Page, page_clear)

static const DwLinePoint *
point_of (const DwCrowding *crowding, guint32 spot)
{
  return dw_grid_point (&crowding->grid, &crowding->grid.spots[spot]);
}

static float
claim_of (const DwCrowding *crowding, guint32 spot)
{
  return point_of (crowding, spot)->width *
         (1.0f + RANK_CLAIM * crowding->ranks[spot]);
}

static int
probe_stride (const DwLine *line)
{
  return 1 + (int) (dw_line_mean_width (line) * PROBE_WIDTHS);
}

static Place
survey_spot (const DwCrowding *crowding, guint32 spot)
{
  const float covers[] = { dw_crowding_cover (crowding, spot, 0),
                           dw_crowding_cover (crowding, spot, 1) };
  const int   open = covers[1] < covers[0];
  const float sight = OPEN_WIDTHS * point_of (crowding, spot)->width + 1.0f;
  const float rim =
      dw_smoothstep ((covers[!open] - CROWD_COVER) /
                     (DENSE_COVER - CROWD_COVER)) *
      dw_smoothstep ((CROWD_COVER - covers[open]) / (CROWD_COVER - OPEN_COVER));

  return (Place){
    rim > 0.0f && !dw_crowding_neighbor (crowding, spot, open, sight).spot
        ? rim
        : 0.0f,
    covers[open]
  };
}

static void
survey_line (const DwInking *inking, int index, gpointer data)
{
  const Page   *page = data;
  const DwLine *line = dw_inking_line (inking, index);
  const guint32 start = page->crowding.grid.starts[index];
  const int     count = dw_line_count (line), stride = probe_stride (line);
  const float   length = dw_min (
        dw_line_length (line), LONG_LINE * dw_scene_frame_height (inking->scene));
  float claims = 0.0f;

  for (int i = 0; i < count; i++)
    {
      page->places[start + i] = i % stride == 0
                                    ? survey_spot (&page->crowding, start + i)
                                    : page->places[start + i - 1];
      claims += claim_of (&page->crowding, start + i);
    }
  page->turns[index] = (Turn){ claims / (float) count * sqrtf (length), index };
}

static int
compare_turns (const void *a, const void *b)
{
  const Turn *first = a, *second = b;
  const int order = dw_compare_floats (&second->importance, &first->importance);

  return order != 0 ? order : first->line - second->line;
}

static float
spacing_of (const DwInking *inking, float width)
{
  return sqrtf (inking->pen->declutter) *
         dw_max (SPACING_SOLIDS * dw_solid_width (inking),
                 SPACING_WIDTHS * width);
}

/* `length` is that of its line. */
static gboolean
is_clutter (const Page *page, guint32 spot, float length)
{
  const DwCrowding  *crowding = &page->crowding;
  const DwInking    *inking = crowding->grid.inking;
  const DwLinePoint *point = point_of (crowding, spot);
  const Place       *place = &page->places[spot];

  if (point->kind == DW_LINE_WIRE || place->rim > 0.5f)
    return FALSE;
  if (place->cover > CROWD_COVER && crowding->ranks[spot] < 0.5f &&
      length < inking->pen->declutter * SCRIBBLE_WIDTHS * point->width)
    return TRUE;

  /* It gives way only to a line that can stand in for it. */
  for (int side = 0; side < 2; side++)
    {
      const guint32 other =
          dw_crowding_neighbor (crowding, spot, side,
                                spacing_of (inking, point->width))
              .spot;

      if (other && point_of (crowding, other)->kind != DW_LINE_WIRE &&
          claim_of (crowding, other) > STAND_IN * claim_of (crowding, spot))
        return TRUE;
    }
  return FALSE;
}

static void
lay_down (const Page *page, const DwLine *line, guint32 start)
{
  const float length = dw_line_length (line);
  const float least_run =
      LEAST_RUN_SPACINGS *
      spacing_of (page->crowding.grid.inking, dw_line_mean_width (line));
  const int         stride = probe_stride (line);
  guint8           *is_inked = &page->crowding.is_inked[start];
  g_autofree float *dropped = dw_profile_new (line);

  /* It counts as it goes, since it may double back. */
  for (int i = 0; i < dw_line_count (line); i++)
    {
      is_inked[i] = i % stride == 0 ? !is_clutter (page, start + i, length)
                                    : is_inked[i - 1];
      dropped[i] = is_inked[i] ? 0.0f : 1.0f;
    }

  /* Neither short breaks nor short dashes. */
  dw_profile_vote (dropped, line, 0.5f * least_run);
  dw_profile_erode (dropped, line, least_run);
  dw_profile_dilate (dropped, line, 2.0f * least_run);
  dw_profile_erode (dropped, line, least_run);
  for (int i = 0; i < dw_line_count (line); i++)
    is_inked[i] = dropped[i] == 0.0f;
}

static gboolean
lay_all_down (const DwInking *inking, const Page *page, GError **error)
{
  const guint32 *starts = page->crowding.grid.starts;
  const guint    count = inking->lines->len;

  qsort (page->turns, count, sizeof (Turn), compare_turns);
  memset (page->crowding.is_inked, FALSE, starts[count]);
  for (const Turn *turn = page->turns; turn < page->turns + count; turn++)
    {
      if (!dw_job_continues (inking->job, error))
        return FALSE;
      lay_down (page, dw_inking_line (inking, turn->line), starts[turn->line]);
    }
  return TRUE;
}

/* The paper that is a spot's own, as a multiple of its width. Two neighbours
 * share what is between them by their claims. */
static float
room_of (const DwCrowding *crowding, guint32 spot)
{
  const DwLinePoint *point = point_of (crowding, spot);
  const float        claim = claim_of (crowding, spot);
  float              rooms[] = { INFINITY, INFINITY };

  for (int side = 0; side < 2 && claim > 0.0f; side++)
    {
      const DwNeighbor other = dw_crowding_neighbor (
          crowding, spot, side, SIGHT_WIDTHS * point->width);

      if (other.spot)
        rooms[side] = 2.0f * other.gap / point->width * claim /
                      (claim + claim_of (crowding, other.spot));
    }

  /* A wire is not to be pinched where it slants across one other line. */
  return point->kind == DW_LINE_WIRE ? dw_max (rooms[0], rooms[1])
                                     : dw_min (rooms[0], rooms[1]);
}

/* A level or upright line lies between two rows of pixels. Unless it fills both
 * it is grey, so it does if it has the room. */
static float
factor_by_neighbors (const DwCrowding *crowding, guint32 spot, float cover)
{
  const DwPoint along = crowding->tangents[spot];
  const float   room = room_of (crowding, spot);
  const float   two_rows = 2.0f * dw_result_pixel (crowding->grid.inking) /
                         point_of (crowding, spot)->width;
  const gboolean is_level = fabsf (along.x * along.y) < LEVEL_SLOPE;

  return dw_min (dw_max (cover * room, is_level && two_rows < MOST_COVER * room
                                           ? two_rows
                                           : 0.0f),
                 1.0f);
}

/* A profile of how far each point is on a rim. One that lasts for `least`
 * widths reaches on, into notches and up to corners. */
static float *
spread_rims (const Place *places, const DwLine *line, float least)
{
  const float width = dw_line_mean_width (line);
  float      *rims = dw_profile_new (line);

  for (int i = 0; i < dw_line_count (line); i++)
    rims[i] = places[i].rim;
  dw_profile_erode (rims, line, 0.5f * least * width);
  dw_profile_dilate (rims, line, (0.5f * least + SIGHT_WIDTHS) * width);
  return rims;
}

static void
find_factors (const DwInking *inking, int index, gpointer data)
{
  const Page   *page = data;
  const DwLine *line = dw_inking_line (inking, index);
  const guint32 start = page->crowding.grid.starts[index];
  const int     count = dw_line_count (line), stride = probe_stride (line);
  const float cover = dw_mix (MOST_COVER, LEAST_COVER, inking->pen->declutter);
  const float width = dw_line_mean_width (line);
  const float stature =
      dw_sat (dw_line_length (line) / (CONTOUR_WIDTHS * width) - 0.5f);
  const float      *ranks = &page->crowding.ranks[start];
  Place            *places = &page->places[start];
  g_autofree float *factors = dw_profile_new (line);
  g_autofree float *rims = spread_rims (places, line, 0.0f);
  g_autofree float *long_rims = spread_rims (places, line, SIGHT_WIDTHS);

  for (int i = 0; i < count; i++)
    factors[i] = i % stride == 0
                     ? factor_by_neighbors (&page->crowding, start + i, cover)
                     : factors[i - 1];

  /* A neighbour counts if it lasts; a probe can slip between its points. */
  dw_profile_erode (factors, line, (float) stride);
  dw_profile_dilate (factors, line, (float) stride + width);
  dw_profile_erode (factors, line, 2.0f * width);

  for (int i = 0; i < count; i++)
    {
      const float spared = dw_mix (LOW_RIM, 1.0f, dw_sat (2.0f * ranks[i]));
      const float standing = dw_max (rims[i], FRONT_RIM * stature * ranks[i]);
      const float by_area =
          cover * (1.0f + ranks[i]) / dw_max (places[i].cover, cover);

      factors[i] =
          dw_min (dw_mix (factors[i], 1.0f, spared * long_rims[i]),
                  dw_mix (dw_min (by_area, 1.0f), 1.0f, ranks[i] * standing));
    }
  dw_profile_ease (factors, line);
  for (int i = 0; i < count; i++)
    places[i].factor = factors[i];
}

static void
thin_line (const DwInking *inking, int index, gpointer data)
{
  const Page   *page = data;
  const DwLine *line = dw_inking_line (inking, index);
  const guint32 start = page->crowding.grid.starts[index];

  /* The lower half of the setting fades the thinning in. */
  const float strength = dw_sat (2.0f * inking->pen->declutter);

  for (int i = 0; i < dw_line_count (line); i++)
    {
      DwLinePoint *point = dw_line_point (line, i);

      dw_inking_weigh (inking, point,
                       dw_mix (1.0f, page->places[start + i].factor, strength));
      if (!page->crowding.is_inked[start + i])
        point->kind = DW_LINE_NONE;
    }
}

gboolean
dw_declutter (const DwInking *inking, GError **error)
{
  const guint   count = inking->lines->len;
  g_auto (Page) page = { 0 };

  if (inking->pen->declutter == 0.0f || count == 0)
    return TRUE;
  if (!dw_crowding_init (&page.crowding, inking, error) ||
      !(page.places = dw_alloc (page.crowding.grid.starts[count],
                                sizeof (Place), error)) ||
      !(page.turns = dw_alloc (count, sizeof (Turn), error)) ||
      !dw_inking_each (inking, survey_line, &page, error) ||
      !lay_all_down (inking, &page, error) ||
      !dw_inking_each (inking, find_factors, &page, error) ||
      !dw_inking_each (inking, thin_line, &page, error))
    return FALSE;

  dw_inking_cut (inking);
  return TRUE;
}
