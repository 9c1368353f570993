/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A sliver is a ladder: two lines, with rungs of one or two pixels between
 * them. Its width hovers from rung to rung, so it is judged as a whole. The
 * rungs' sides become lines, one rail is taken away, and what then hangs loose
 * is pruned. Those are the elementary collapses of a cubical complex (Couprie,
 * "Topological Maps and Robust Hierarchical Euclidean Skeletons in Cubical
 * Complexes", 2013), so lines that met still meet. */
#include "config.h"

#include "effects/outline/find/slivers.h"

#define MAX_RUNG 2           /* pixels */
#define MAX_MEAN_WIDTH 1.65f /* pixels; lines further apart can be told apart */

typedef struct
{
  DwCrack rails[2];
  int     width;
} Rung;

/* The lower, the more of a claim a kind has to the one line. */
static int
rank (DwLineKind kind)
{
  switch (kind)
    {
    case DW_LINE_SILHOUETTE:
      return 0;
    case DW_LINE_ID:
      return 1;
    case DW_LINE_MATERIAL:
      return 3;
    default:
      return 2;
    }
}

/* The two sides of a rod, or of a gap, belong to different outlines. */
static gboolean
are_opposite_steps (const DwCracks *cracks, const DwCrack rails[2])
{
  return (dw_crack_bits (cracks, rails[0]) & dw_crack_bits (cracks, rails[1]) &
          DW_CRACK_STEP) &&
         dw_crack_owner (cracks->scene, rails[0]) !=
             dw_crack_owner (cracks->scene, rails[1]);
}

/* Adds the rung that starts at a crack, if there is one and it is new. */
static void
add_rung (DwCracks *cracks, DwCrack first, GArray *rungs)
{
  const guint bits = dw_crack_bits (cracks, first);

  if (!(bits & DW_CRACK_KIND) || (bits & DW_CRACK_SEEN))
    return;

  for (int width = 1; width <= MAX_RUNG; width++)
    {
      const Rung rung = { { first, dw_crack_along (first, width) }, width };

      if (dw_crack_kind (cracks, rung.rails[1]) == DW_LINE_NONE)
        continue;
      if (!are_opposite_steps (cracks, rung.rails))
        {
          dw_crack_mark (cracks, first, DW_CRACK_SEEN);
          g_array_append_val (rungs, rung);
        }
      return;
    }
}

static DwCrack
beside (DwCrack crack, int pixels)
{
  return (DwCrack){ crack.x + pixels * crack.axis,
                    crack.y + pixels * (1 - crack.axis), crack.axis };
}

/* Appends the rungs of the ladder that has one at `first`. */
static void
gather_ladder (DwCracks *cracks, DwCrack first, GArray *rungs)
{
  guint next = rungs->len;

  for (add_rung (cracks, first, rungs); next < rungs->len; next++)
    {
      const DwCrack rail = g_array_index (rungs, Rung, next).rails[0];

      for (int way = -1; way <= 1; way += 2)
        for (int shift = -1; shift <= 1; shift++)
          add_rung (cracks, dw_crack_along (beside (rail, way), shift), rungs);
    }
}

/* The cracks along a rung's two sides: twice as many as its width. */
static DwCrack
side_crack (const Rung *rung, int i)
{
  const DwCrack pixel = dw_crack_along (rung->rails[0], 1 + i / 2);

  return dw_crack_along ((DwCrack){ pixel.x, pixel.y, !pixel.axis }, -(i % 2));
}

static gboolean
is_sliver (const Rung *rungs, guint count)
{
  size_t area = 0;

  for (guint i = 0; i < count; i++)
    area += rungs[i].width;
  return (float) area < MAX_MEAN_WIDTH * (float) count;
}

/* The rail that stays: the one with the better claim, or else the nearer. */
static int
choose_rail (const DwCracks *cracks, const Rung *rungs, guint count)
{
  gint64 claim = 0, nearness = 0;

  for (guint i = 0; i < count; i++)
    {
      const DwCrack *rails = rungs[i].rails;

      claim += rank (dw_crack_kind (cracks, rails[0])) -
               rank (dw_crack_kind (cracks, rails[1]));
      nearness += dw_crack_depth (cracks->scene, rails[1], 1) <
                          dw_crack_depth (cracks->scene, rails[0], 0)
                      ? 1
                      : -1;
    }
  return (claim != 0 ? claim : nearness) > 0;
}

static void
collapse_rung (DwCracks *cracks, const Rung *rung, int kept)
{
  const DwLineKind kinds[] = { dw_crack_kind (cracks, rung->rails[kept]),
                               dw_crack_kind (cracks, rung->rails[!kept]) };

  /* A ladder along the other axis may have taken it already. */
  if (kinds[0] == DW_LINE_NONE || kinds[1] == DW_LINE_NONE)
    return;

  const DwLineKind kind = kinds[rank (kinds[1]) < rank (kinds[0])];

  for (int i = 0; i < 2 * rung->width; i++)
    if (dw_crack_exists (cracks->scene, side_crack (rung, i)) &&
        dw_crack_kind (cracks, side_crack (rung, i)) == DW_LINE_NONE)
      dw_crack_mark (cracks, side_crack (rung, i), kind | DW_CRACK_VAGUE);

  dw_crack_set_kind (cracks, rung->rails[!kept], DW_LINE_NONE);
  dw_crack_set_kind (cracks, rung->rails[kept], kind);
  if (!(dw_crack_bits (cracks, rung->rails[kept]) & DW_CRACK_STEP))
    dw_crack_mark (cracks, rung->rails[kept], DW_CRACK_VAGUE);
}

static void
prune_rung (DwCracks *cracks, const Rung *rung)
{
  for (int pass = 0; pass < rung->width; pass++)
    for (int i = 0; i < 2 * rung->width; i++)
      {
        const DwCrack crack = side_crack (rung, i);
        const DwArm   arm = dw_arm_of (crack);

        if (dw_crack_kind (cracks, crack) != DW_LINE_NONE &&
            (dw_corner_is_loose_end (cracks, arm) ||
             dw_corner_is_loose_end (cracks, dw_arm_reverse (arm))))
          dw_crack_set_kind (cracks, crack, DW_LINE_NONE);
      }
}

static void
collapse_ladder (DwCracks *cracks, const Rung *rungs, guint count)
{
  const int kept = choose_rail (cracks, rungs, count);

  for (guint i = 0; i < count; i++)
    collapse_rung (cracks, &rungs[i], kept);
  for (guint i = 0; i < count; i++)
    prune_rung (cracks, &rungs[i]);
}

gboolean
dw_cracks_collapse_slivers (DwCracks *cracks, DwJob *job, GError **error)
{
  g_autoptr (GArray) rungs = g_array_new (FALSE, FALSE, sizeof (Rung));

  for (int y = 0; y < cracks->scene->height && dw_job_continues (job, NULL);
       y++)
    for (DwCrack crack = { 0, y, -1 }; dw_cracks_next_in_row (cracks, &crack);)
      {
        g_array_set_size (rungs, 0);
        gather_ladder (cracks, crack, rungs);
        if (is_sliver ((Rung *) rungs->data, rungs->len))
          collapse_ladder (cracks, (Rung *) rungs->data, rungs->len);
      }
  dw_cracks_forget_seen (cracks);
  return dw_job_continues (job, error);
}
