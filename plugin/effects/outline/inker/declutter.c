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
#include "effects/outline/inker/thinning.h"

/* Covers: of open paper, where a crowd begins, and of a dense one. */
#define OPEN_COVER 0.2f
#define CROWD_COVER 0.5f
#define DENSE_COVER 0.8f

#define OPEN_WIDTHS 1.5f /* to the next line, on a rim's open side */

/* The closest that lines stay: in solid widths, and in their own. */
#define SPACING_SOLIDS 2.0f
#define SPACING_WIDTHS 0.75f

#define LEAST_RUN_SPACINGS 2.0f /* half the shortest break, and dash */
#define STAND_IN 0.7f /* the claim that a line needs to replace another */

#define SCRIBBLE_WIDTHS 5.0f /* a line within a crowd must be this long */
#define LONG_LINE 0.1f /* of the frame's height; more adds no importance */

typedef struct
{
  float importance;
  int   line;
} Turn;

typedef struct
{
  DwCrowding crowding;
  DwPlace   *places; /* for each spot */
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

static DwPlace
survey_spot (const DwCrowding *crowding, guint32 spot)
{
  const float covers[] = { dw_crowding_cover (crowding, spot, 0),
                           dw_crowding_cover (crowding, spot, 1) };
  const int   open = covers[1] < covers[0];
  const float sight =
      OPEN_WIDTHS * dw_crowding_point (crowding, spot)->width + 1.0f;
  const float rim =
      dw_smoothstep ((covers[!open] - CROWD_COVER) /
                     (DENSE_COVER - CROWD_COVER)) *
      dw_smoothstep ((CROWD_COVER - covers[open]) / (CROWD_COVER - OPEN_COVER));

  return (DwPlace){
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
  const int   count = dw_line_count (line), stride = dw_crowding_stride (line);
  const float length = dw_min (
      dw_line_length (line), LONG_LINE * dw_scene_frame_height (inking->scene));
  float claims = 0.0f;

  for (int i = 0; i < count; i++)
    {
      page->places[start + i] = i % stride == 0
                                    ? survey_spot (&page->crowding, start + i)
                                    : page->places[start + i - 1];
      claims += dw_crowding_claim (&page->crowding, start + i);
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
  const DwLinePoint *point = dw_crowding_point (crowding, spot);
  const DwPlace     *place = &page->places[spot];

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

      if (other && dw_crowding_point (crowding, other)->kind != DW_LINE_WIRE &&
          dw_crowding_claim (crowding, other) >
              STAND_IN * dw_crowding_claim (crowding, spot))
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
  const int         stride = dw_crowding_stride (line);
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

gboolean
dw_declutter (const DwInking *inking, GError **error)
{
  const guint   count = inking->lines->len;
  g_auto (Page) page = { 0 };

  if (inking->pen->declutter == 0.0f || count == 0)
    return TRUE;
  if (!dw_crowding_init (&page.crowding, inking, error) ||
      !(page.places = dw_alloc (page.crowding.grid.starts[count],
                                sizeof (DwPlace), error)) ||
      !(page.turns = dw_alloc (count, sizeof (Turn), error)) ||
      !dw_inking_each (inking, survey_line, &page, error) ||
      !lay_all_down (inking, &page, error) ||
      !dw_thin_crowds (&page.crowding, page.places, error))
    return FALSE;

  dw_inking_cut (inking);
  return TRUE;
}
