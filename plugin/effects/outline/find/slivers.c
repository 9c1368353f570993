/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A sliver is a ladder: lines side by side, with short rungs across them. Its
 * width hovers from rung to rung, so it is judged as a whole. Each rung's sides
 * become lines, one crack across it is kept, and what then hangs loose is
 * pruned. That is thinning by collapses of a cubical complex, so lines that met
 * still meet. */
#include "config.h"

#include "effects/outline/find/slivers.h"

#include "effects/outline/find/criteria.h"

#define MAX_RUNG 3 /* pixels */

/* A sliver has fewer than this share of the longest rungs, unlike a wedge. Or
 * it is narrower than so many pixels on average, and has a flaw (a loose end,
 * or a third line) in every so many rungs. */
#define WIDE_SHARE 0.1f
#define RAGGED_WIDTH 2.6f
#define RUNGS_PER_FLAW 40

/* Depth that changes less does not place the line: a share of the distance, and
 * quantisation steps. */
#define FLAT_SHARE 2e-4f
#define FLAT_STEPS 3.0f

#define RUNGS_PER_CLAIM 8 /* a kind that is rarer does not name the line */
#define MAX_STUB 6        /* cracks */

typedef struct
{
  DwCrack first;
  int     width;
} Rung;

/* From the best claim to the one line, to the worst. */
static const DwLineKind claims[] = { DW_LINE_SILHOUETTE, DW_LINE_ID,
                                     DW_LINE_BEVEL, DW_LINE_CREASE,
                                     DW_LINE_MATERIAL };

static gboolean
is_new_line (const DwCracks *cracks, DwCrack crack)
{
  const guint bits = dw_crack_bits (cracks, crack);

  return (bits & DW_CRACK_KIND) && !(bits & DW_CRACK_SEEN);
}

/* A bit for the side that owns a step; none for any other crack. */
static guint
step_owner (const DwCracks *cracks, DwCrack crack)
{
  return dw_crack_bits (cracks, crack) & DW_CRACK_STEP
             ? 1u << dw_crack_owner (cracks->scene, crack)
             : 0;
}

/* Adds the rung that holds a crack, if there is one and it is new. It takes in
 * the nearest lines first, but never both sides of a rod or of a gap. */
static void
add_rung (DwCracks *cracks, DwCrack crack, int max_gap, GArray *rungs)
{
  if (!is_new_line (cracks, crack))
    return;

  guint    owners = step_owner (cracks, crack);
  int      reach[2] = { 0 };
  gboolean is_barred[2] = { FALSE };

  for (int distance = 1; distance <= MAX_RUNG; distance++)
    for (int side = 0; side < 2; side++)
      {
        const DwCrack at = dw_crack_along (crack, (2 * side - 1) * distance);
        const guint   with = owners | step_owner (cracks, at);

        is_barred[side] |= with == 3 || distance - reach[side] > max_gap ||
                           distance + reach[!side] > MAX_RUNG ||
                           (dw_crack_bits (cracks, at) & DW_CRACK_SEEN);
        if (!is_barred[side] && is_new_line (cracks, at))
          {
            owners = with;
            reach[side] = distance;
          }
      }

  const Rung rung = { dw_crack_along (crack, -reach[0]), reach[0] + reach[1] };

  if (rung.width == 0)
    return;
  for (int i = 0; i <= rung.width; i++)
    dw_crack_mark (cracks, dw_crack_along (rung.first, i), DW_CRACK_SEEN);
  g_array_append_val (rungs, rung);
}

static void
gather_ladder (DwCracks *cracks, DwCrack start, int max_gap, GArray *rungs)
{
  g_array_set_size (rungs, 0);
  add_rung (cracks, start, max_gap, rungs);
  for (guint next = 0; next < rungs->len; next++)
    {
      const Rung rung = g_array_index (rungs, Rung, next);

      for (int way = -1; way <= 1; way += 2)
        for (int i = 0; i <= rung.width; i++)
          {
            const DwCrack at = dw_crack_along (rung.first, i);

            add_rung (cracks,
                      (DwCrack){ at.x + way * at.axis,
                                 at.y + way * (1 - at.axis), at.axis },
                      max_gap, rungs);
          }
    }
}

/* The kind of line that a ladder becomes, or none if it stays as it is. */
static DwLineKind
judge_ladder (const DwCracks *cracks, const Rung *rungs, size_t count)
{
  size_t area = 0, n_wide = 0, flaws = 0, n_of_kind[DW_N_LINE_KINDS] = { 0 };

  for (const Rung *rung = rungs; rung < rungs + count; rung++)
    {
      area += rung->width;
      n_wide += rung->width == MAX_RUNG;
      for (int i = 0; i <= rung->width; i++)
        {
          const DwCrack    at = dw_crack_along (rung->first, i);
          const DwLineKind kind = dw_crack_kind (cracks, at);

          n_of_kind[kind]++;
          flaws += kind != DW_LINE_NONE && ((i > 0 && i < rung->width) ||
                                            dw_crack_hangs_loose (cracks, at));
        }
    }

  const gboolean is_ragged = flaws > 1 + count / RUNGS_PER_FLAW;

  if ((float) n_wide < WIDE_SHARE * (float) count ||
      (is_ragged && (float) area < RAGGED_WIDTH * (float) count))
    for (size_t i = 0; i < G_N_ELEMENTS (claims); i++)
      if (n_of_kind[claims[i]] * RUNGS_PER_CLAIM >= count)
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

      if (isnan (rise) && step_owner (cracks, at))
        return at;
      sums[i] = sum += fabsf (rise - slope);
    }
  if (!(sum > dw_least_step (scene, rung->first, FLAT_SHARE, FLAT_STEPS)))
    return dw_crack_along (rung->first, rung->width / 2);

  while (middle < rung->width && sums[middle] < 0.5f * sum)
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

/* Erases the line that starts at `arm`, if it is a short and vague one from a
 * loose end to a junction: the end of a line that stuck out of its ladder. */
static void
prune_stub (DwCracks *cracks, DwArm arm)
{
  DwCrack stub[MAX_STUB];
  guint   bits = 0;

  if (!dw_corner_is_loose_end (cracks, arm))
    return;

  for (int length = 0; length < MAX_STUB;)
    {
      stub[length] = dw_arm_crack (arm);
      bits |= dw_crack_bits (cracks, stub[length++]);
      arm = dw_arm_reverse (arm);

      const int met = dw_corner_count_lines (cracks, arm);

      for (int i = 0; i < length && met > 2 && (bits & DW_CRACK_VAGUE); i++)
        dw_crack_set_kind (cracks, stub[i], DW_LINE_NONE);
      if (met != 2)
        return;

      do
        arm.way = (arm.way + 1) % DW_N_ARMS;
      while (dw_corner_kind (cracks, arm, arm.way) == DW_LINE_NONE);
    }
}

static void
collapse_ladders (DwCracks *cracks, int max_gap, DwJob *job)
{
  const int          height = cracks->scene->height;
  g_autoptr (GArray) ladder = g_array_new (FALSE, FALSE, sizeof (Rung));

  for (int y = 0; y < height && dw_job_continues (job, NULL); y++)
    for (DwCrack crack = { 0, y, -1 }; dw_cracks_next_in_row (cracks, &crack);)
      {
        gather_ladder (cracks, crack, max_gap, ladder);
        if (ladder->len == 0)
          continue;

        const Rung      *rungs = (Rung *) ladder->data;
        const DwLineKind kind = judge_ladder (cracks, rungs, ladder->len);

        for (guint i = 0; i < ladder->len && kind != DW_LINE_NONE; i++)
          collapse_rung (cracks, &rungs[i], kind);
        for (guint i = 0; i < ladder->len && kind != DW_LINE_NONE; i++)
          prune_sides (cracks, &rungs[i]);
      }
  dw_cracks_forget_seen (cracks);

  for (int y = 0; y < height; y++)
    for (DwCrack crack = { 0, y, -1 }; dw_cracks_next_in_row (cracks, &crack);)
      {
        prune_stub (cracks, dw_arm_of (crack));
        if (dw_crack_kind (cracks, crack) != DW_LINE_NONE)
          prune_stub (cracks, dw_arm_reverse (dw_arm_of (crack)));
      }
}

gboolean
dw_cracks_collapse_slivers (DwCracks *cracks, DwJob *job, GError **error)
{
  /* Anti-aliased normals put creases right beside a line. Those go first, or
   * they would make a true face look ragged. */
  collapse_ladders (cracks, 1, job);
  collapse_ladders (cracks, MAX_RUNG, job);
  return dw_job_continues (job, error);
}
