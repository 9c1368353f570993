/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Pruning: a branch is walked from its loose end to its other end, and judged
 * as a whole. */
#include "config.h"

#include "effects/outline/find/prune.h"

#include "effects/outline/find/sift.h"

/* In cracks: the longest branch that is walked, and the longest stub, which a
 * collapsed sliver leaves where a line stuck out of it. */
#define MAX_BRANCH 256
#define MAX_STUB 6

typedef struct
{
  DwCrack  cracks[MAX_BRANCH];
  int      count;
  int      n_cracks[2], n_hugging[2][2]; /* by axis, and by side */
  gboolean is_vague, is_attached;
} Branch;

/* Whether a line lies right beside a crack, and goes on both ways. */
static gboolean
hugs_a_line (const DwCracks *cracks, DwCrack crack, int side)
{
  const DwCrack beside = dw_crack_along (crack, 2 * side - 1);

  return dw_crack_kind (cracks, beside) != DW_LINE_NONE &&
         !dw_crack_hangs_loose (cracks, beside);
}

/* Whether it hugs one line all the way, but perhaps for its stairs. */
static gboolean
is_echo (const Branch *branch)
{
  const int axis = branch->n_cracks[1] > branch->n_cracks[0];

  return MAX (branch->n_hugging[axis][0], branch->n_hugging[axis][1]) ==
         branch->n_cracks[axis];
}

/* FALSE if it is too long. */
static gboolean
walk_branch (const DwCracks *cracks, DwArm arm, Branch *branch)
{
  while (branch->count < MAX_BRANCH)
    {
      const DwCrack crack = dw_arm_crack (arm);

      branch->cracks[branch->count++] = crack;
      branch->n_cracks[crack.axis]++;
      for (int side = 0; side < 2; side++)
        branch->n_hugging[crack.axis][side] +=
            hugs_a_line (cracks, crack, side);
      branch->is_vague |= (dw_crack_bits (cracks, crack) & DW_CRACK_VAGUE) != 0;
      arm = dw_arm_reverse (arm);

      const int met = dw_corner_count_lines (cracks, arm);

      branch->is_attached = met > 2;
      if (met != 2)
        return TRUE;

      do
        arm.way = (arm.way + 1) % DW_N_ARMS;
      while (dw_corner_kind (cracks, arm, arm.way) == DW_LINE_NONE);
    }
  return FALSE;
}

static void
prune_from (DwCracks *cracks, DwArm arm)
{
  if (dw_corner_kind (cracks, arm, arm.way) == DW_LINE_NONE ||
      !dw_corner_is_loose_end (cracks, arm))
    return;

  Branch branch = { 0 };

  if (walk_branch (cracks, arm, &branch) &&
      (is_echo (&branch) ||
       (branch.is_attached && branch.is_vague && branch.count <= MAX_STUB)))
    for (int i = 0; i < branch.count; i++)
      dw_crack_set_kind (cracks, branch.cracks[i], DW_LINE_NONE);
}

gboolean
dw_cracks_prune (DwCracks *cracks, GError **error)
{
  g_autoptr (GArray) loose =
      dw_cracks_sift (cracks, dw_crack_hangs_loose, error);

  for (guint i = 0; loose && i < loose->len; i++)
    {
      const DwCrack crack = g_array_index (loose, DwCrack, i);

      prune_from (cracks, dw_arm_of (crack));
      prune_from (cracks, dw_arm_reverse (dw_arm_of (crack)));
    }
  return loose != NULL;
}
