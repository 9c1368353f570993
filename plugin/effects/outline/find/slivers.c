/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A sliver is a ladder: lines side by side, with short rungs across them. Its
 * width hovers from rung to rung, so it is judged as a whole. Each rung's sides
 * become lines, one crack across it is kept, and what then hangs loose is
 * pruned. That is thinning by collapses of a cubical complex, so lines that met
 * still meet. */
#include "config.h"

#include "effects/outline/find/slivers.h"

#include "effects/outline/find/criteria.h"
#include "effects/outline/find/prune.h"
#include "effects/outline/find/sift.h"

#define MAX_RUNG 3 /* pixels */

#define MAX_MEAN_WIDTH 2.6f /* pixels */

/* A face that holds fewer pixel centres to a rung is thinner than a pixel, and
 * gets one line. A wider one keeps two unless they have flaws: more than the
 * one at the tip of a wedge, and one in so many rungs. */
#define SUBPIXEL_WIDTH 0.9f
#define LEAST_FLAWS 2
#define RUNGS_PER_FLAW 8

/* A collapse leaves a hook at each fork. That is worth so many flaws, or so
 * many rungs. */
#define FLAWS_PER_FORK 4
#define RUNGS_PER_FORK 16

#define SAME_SLOPE 0.25f /* pixel widths of depth to a pixel */

/* Depth that changes less does not place the line: a share of the distance, and
 * quantisation steps. */
#define FLAT_SHARE 2e-4f
#define FLAT_STEPS 3.0f

#define HALFWAY 0.49f /* not a half, at which quantised depth would tie */

#define RUNGS_PER_CLAIM 8 /* a kind that is rarer does not name the line */

typedef struct
{
  DwCrack first;
  int     width;
} Rung;

/* Its width is 0 if there is none at the crack. */
typedef Rung (*RungFinder) (const DwCracks *cracks, DwCrack crack);

/* Sums over a ladder. */
typedef struct
{
  size_t area, face, rods, kinds[DW_N_LINE_KINDS];
  size_t flaws; /* the two become one; a loose end counts double */
  size_t forks; /* a line leaves the ladder, and goes on beside the rest */
} Survey;

/* From the best claim to the one line, to the worst. */
static const DwLineKind claims[] = { DW_LINE_SILHOUETTE, DW_LINE_ID,
                                     DW_LINE_BEVEL, DW_LINE_CREASE,
                                     DW_LINE_MATERIAL };

static gboolean
is_line (const DwCracks *cracks, DwCrack crack)
{
  return dw_crack_kind (cracks, crack) != DW_LINE_NONE;
}

static gboolean
is_step_of (const DwCracks *cracks, DwCrack crack, int owner)
{
  return (dw_crack_bits (cracks, crack) & DW_CRACK_STEP) &&
         dw_crack_owner (cracks->scene, crack) == owner;
}

/* Whether the pixels between two cracks stand before both their neighbours. */
static gboolean
is_rod (const DwCracks *cracks, DwCrack first, int width)
{
  return is_step_of (cracks, first, 1) &&
         is_step_of (cracks, dw_crack_along (first, width), 0);
}

/* Across all the lines that follow one another with no crack between. */
static Rung
find_tight_rung (const DwCracks *cracks, DwCrack crack)
{
  Rung rung = { crack };

  while (rung.width < MAX_RUNG &&
         is_line (cracks, dw_crack_along (rung.first, -1)) &&
         !is_rod (cracks, dw_crack_along (rung.first, -1), 1))
    rung = (Rung){ dw_crack_along (rung.first, -1), rung.width + 1 };
  while (rung.width < MAX_RUNG &&
         is_line (cracks, dw_crack_along (rung.first, rung.width + 1)) &&
         !is_rod (cracks, dw_crack_along (rung.first, rung.width), 1))
    rung.width++;
  return rung;
}

/* On to the next line. */
static Rung
find_open_rung (const DwCracks *cracks, DwCrack crack)
{
  for (int width = 1; width <= MAX_RUNG; width++)
    if (is_line (cracks, dw_crack_along (crack, width)))
      return (Rung){ crack, width };
  return (Rung){ crack };
}

static void
add_rung (DwCracks *cracks, DwCrack crack, RungFinder find, GArray *rungs)
{
  if (!is_line (cracks, crack))
    return;

  const Rung rung = find (cracks, crack);

  if (rung.width > 0 && !(dw_crack_bits (cracks, rung.first) & DW_CRACK_SEEN))
    {
      dw_crack_mark (cracks, rung.first, DW_CRACK_SEEN);
      g_array_append_val (rungs, rung);
    }
}

/* Where a line goes on in the next row, or column, that way. */
static DwCrack
carry_on (const DwCracks *cracks, DwCrack crack, int way)
{
  const DwCrack across = { crack.x, crack.y, !crack.axis };
  const DwCrack moved = dw_crack_along (across, way);
  const DwCrack next = { moved.x, moved.y, crack.axis };
  const DwCrack stair = dw_crack_along (across, MIN (way, 0));

  if (is_line (cracks, next))
    return next;
  return dw_crack_along (next,
                         is_line (cracks, dw_crack_along (next, -1)) &&
                                 (is_line (cracks, stair) ||
                                  !is_line (cracks, dw_crack_along (next, 1)))
                             ? -1
                             : 1);
}

static void
gather_ladder (DwCracks *cracks, DwCrack start, RungFinder find, GArray *rungs)
{
  g_array_set_size (rungs, 0);
  add_rung (cracks, start, find, rungs);
  for (guint next = 0; next < rungs->len; next++)
    for (int way = -1; way <= 1; way += 2)
      add_rung (cracks,
                carry_on (cracks, g_array_index (rungs, Rung, next).first, way),
                find, rungs);
}

static int
offset_between (DwCrack from, DwCrack to)
{
  return to.x - from.x + to.y - from.y;
}

/* Where a rung's lines go in the next row: into one, or out of the ladder. */
static void
survey_way (const DwCracks *cracks, const Rung *rung, RungFinder find, int way,
            Survey *survey)
{
  const DwCrack first = carry_on (cracks, rung->first, way);
  const DwCrack last =
      carry_on (cracks, dw_crack_along (rung->first, rung->width), way);

  if (!is_line (cracks, first) || !is_line (cracks, last))
    return;

  const Rung next = find (cracks, first);

  survey->flaws += offset_between (first, last) == 0;
  survey->forks += offset_between (next.first, last) > next.width;
}

/* The pixels whose depth lies on neither of the surfaces beside the rung.
 * Anti-aliased normals make a face look wider than that. */
static int
count_face_pixels (const DwScene *scene, const Rung *rung)
{
  int count = rung->width;

  for (int way = -1; way <= 1; way += 2)
    {
      DwCrack     at = dw_crack_along (rung->first, way > 0 ? 0 : rung->width);
      const float slope = dw_crack_rise (scene, dw_crack_along (at, -way));
      const float z = dw_crack_depth (scene, at, way < 0);
      const float tolerance = SAME_SLOPE * dw_nearness_per_pixel (scene, z);

      while (count > 0 &&
             (dw_is_sky (z) ? dw_is_sky (dw_crack_depth (scene, at, way > 0))
                            : fabsf (dw_crack_rise (scene, at) - slope) +
                                      dw_nearness_step (scene, z) <
                                  tolerance))
        {
          at = dw_crack_along (at, way);
          count--;
        }
    }
  return count;
}

static void
survey_rung (const DwCracks *cracks, const Rung *rung, RungFinder find,
             Survey *survey)
{
  survey->area += rung->width;
  survey->face += count_face_pixels (cracks->scene, rung);
  survey->rods += is_rod (cracks, rung->first, rung->width);
  survey_way (cracks, rung, find, -1, survey);
  survey_way (cracks, rung, find, 1, survey);

  for (int i = 0; i <= rung->width; i++)
    {
      const DwCrack at = dw_crack_along (rung->first, i);

      if ((dw_crack_bits (cracks, at) & DW_CRACK_STEP) &&
          cracks->rules.drawn[DW_LINE_SILHOUETTE])
        survey->kinds[DW_LINE_SILHOUETTE]++;
      else
        survey->kinds[dw_crack_kind (cracks, at)]++;
      if (is_line (cracks, at) && dw_crack_hangs_loose (cracks, at))
        survey->flaws += LEAST_FLAWS;
    }
}

/* The kind of line that a ladder becomes, or none if it stays as it is. */
static DwLineKind
judge_ladder (const DwCracks *cracks, const Rung *rungs, size_t count,
              RungFinder find)
{
  Survey survey = { 0 };

  for (size_t i = 0; i < count; i++)
    survey_rung (cracks, &rungs[i], find, &survey);

  const float  length = (float) count;
  const size_t hooks =
      survey.forks - MIN (survey.forks, count / RUNGS_PER_FORK);
  size_t least_flaws = FLAWS_PER_FORK * hooks;

  if ((float) survey.face >= SUBPIXEL_WIDTH * length)
    least_flaws += LEAST_FLAWS + count / RUNGS_PER_FLAW;
  if (survey.flaws < least_flaws || survey.rods * RUNGS_PER_CLAIM > count ||
      (float) survey.area > MAX_MEAN_WIDTH * length)
    return DW_LINE_NONE;

  for (size_t i = 0; i < G_N_ELEMENTS (claims); i++)
    if (survey.kinds[claims[i]] * RUNGS_PER_CLAIM >= count)
      return claims[i];
  return DW_LINE_NONE;
}

/* The crack at which the depth is halfway from the surface on one side to that
 * on the other. Depth is not anti-aliased, so these cracks make a true line. */
static DwCrack
find_middle (const DwCracks *cracks, const Rung *rung)
{
  const DwScene *scene = cracks->scene;
  const float    slope = dw_minmod (
         dw_crack_rise (scene, dw_crack_along (rung->first, -1)),
         dw_crack_rise (scene, dw_crack_along (rung->first, rung->width + 1)));
  float sums[MAX_RUNG + 1], sum = 0.0f;
  int   middle = 0;

  for (int i = 0; i <= rung->width; i++)
    {
      const DwCrack at = dw_crack_along (rung->first, i);
      const float   rise = dw_crack_rise (scene, at);

      if (isnan (rise) && (dw_crack_bits (cracks, at) & DW_CRACK_STEP))
        return at;
      sums[i] = sum += fabsf (rise - slope);
    }
  if (!(sum > dw_least_step (scene, rung->first, FLAT_SHARE, FLAT_STEPS)))
    return dw_crack_along (rung->first, rung->width / 2);

  while (middle < rung->width && sums[middle] < HALFWAY * sum)
    middle++;
  return dw_crack_along (rung->first, middle);
}

/* The cracks along a rung's two sides: twice as many as its width. */
static DwCrack
side_crack (const Rung *rung, int i)
{
  const DwCrack pixel = dw_crack_along (rung->first, 1 + i / 2);

  return dw_crack_along ((DwCrack){ pixel.x, pixel.y, !pixel.axis }, -(i % 2));
}

static void
draw (DwCracks *cracks, DwCrack crack, DwLineKind kind)
{
  if (!dw_crack_exists (cracks->scene, crack) ||
      dw_crack_kind (cracks, crack) == DW_LINE_SILHOUETTE)
    return;

  dw_crack_set_kind (cracks, crack, kind);
  dw_crack_mark (cracks, crack, DW_CRACK_VAGUE);
}

static void
collapse_rung (DwCracks *cracks, const Rung *rung, DwLineKind kind)
{
  const DwCrack middle = find_middle (cracks, rung);

  for (int i = 0; i < 2 * rung->width; i++)
    draw (cracks, side_crack (rung, i), kind);
  for (int i = 0; i <= rung->width; i++)
    {
      const DwCrack at = dw_crack_along (rung->first, i);

      if (at.x == middle.x && at.y == middle.y)
        draw (cracks, at, kind);
      else
        dw_crack_set_kind (cracks, at, DW_LINE_NONE);
    }
}

static void
prune_sides (DwCracks *cracks, const Rung *rung)
{
  for (int pass = 0; pass < rung->width; pass++)
    for (int i = 0; i < 2 * rung->width; i++)
      if (dw_crack_kind (cracks, side_crack (rung, i)) != DW_LINE_NONE &&
          dw_crack_hangs_loose (cracks, side_crack (rung, i)))
        dw_crack_set_kind (cracks, side_crack (rung, i), DW_LINE_NONE);
}

/* Every rung has a line on its first crack, and another within reach. */
static gboolean
has_line_beside (const DwCracks *cracks, DwCrack crack)
{
  for (int i = 1; i <= MAX_RUNG; i++)
    if (is_line (cracks, dw_crack_along (crack, i)))
      return TRUE;
  return FALSE;
}

static gboolean
collapse_ladders (DwCracks *cracks, RungFinder find, DwJob *job, GError **error)
{
  g_autoptr (GArray) starts = dw_cracks_sift (cracks, has_line_beside, error);
  g_autoptr (GArray) ladder = g_array_new (FALSE, FALSE, sizeof (Rung));

  if (!starts)
    return FALSE;

  for (guint start = 0; start < starts->len && dw_job_continues (job, NULL);
       start++)
    {
      gather_ladder (cracks, g_array_index (starts, DwCrack, start), find,
                     ladder);
      if (ladder->len == 0)
        continue;

      const Rung      *rungs = (Rung *) ladder->data;
      const DwLineKind kind = judge_ladder (cracks, rungs, ladder->len, find);

      for (guint i = 0; i < ladder->len && kind != DW_LINE_NONE; i++)
        collapse_rung (cracks, &rungs[i], kind);
      for (guint i = 0; i < ladder->len && kind != DW_LINE_NONE; i++)
        prune_sides (cracks, &rungs[i]);
    }
  dw_cracks_forget_seen (cracks);
  return dw_job_continues (job, error) && dw_cracks_prune (cracks, error);
}

gboolean
dw_cracks_collapse_slivers (DwCracks *cracks, DwJob *job, GError **error)
{
  /* Lines that touch go first, or they would make a true face look ragged. */
  return dw_cracks_prune (cracks, error) &&
         collapse_ladders (cracks, find_tight_rung, job, error) &&
         collapse_ladders (cracks, find_open_rung, job, error);
}
