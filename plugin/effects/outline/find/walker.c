/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/outline/find/walker.h"

#define SAME_HINGE 0.8f /* the cosine for a crease that is part of the bend */

static gboolean
is_crease_about (const DwCracks *cracks, DwCrack crack, DwVec3 hinge)
{
  if (dw_crack_kind (cracks, crack) != DW_LINE_CREASE ||
      (dw_crack_bits (cracks, crack) & DW_CRACK_SEEN))
    return FALSE;

  const DwVec3 turn = dw_crack_turn (cracks->scene, crack);

  return fabsf (dw_vec3_dot (turn, hinge)) > SAME_HINGE * dw_vec3_length (turn);
}

gboolean
dw_arm_arrives (const DwCracks *cracks, DwArm arm, DwVec3 hinge, guint barriers)
{
  const DwArm back = dw_arm_reverse (arm);

  for (int way = 0; way < DW_N_ARMS; way++)
    {
      const DwCrack crack = dw_arm_crack ((DwArm){ back.x, back.y, way });

      if (way != back.way && (dw_crack_bits (cracks, crack) & barriers) &&
          !is_crease_about (cracks, crack, hinge))
        return TRUE;
    }
  return dw_corner_is_on_border (cracks->scene, back);
}

DwArm
dw_walker_next_arm (const DwCracks *cracks, const DwWalker *walker,
                    gboolean is_tail)
{
  const DwArm corner = dw_arm_reverse (walker->arm);
  const DwArm ahead = { corner.x, corner.y, walker->arm.way };
  const int   left = !dw_arm_has_first_pixel_left (ahead);

  if (is_tail &&
      dw_arm_arrives (cracks, ahead, walker->bend.hinge, DW_CRACK_LINES))
    return ahead;

  for (int hand = 0; hand < 2; hand++)
    {
      const DwVec3 normal = cracks->scene->normal[dw_crack_pixel (
          cracks->scene, dw_arm_crack (ahead), left ^ hand)];

      if (dw_is_past_middle (walker->faces, normal) ==
          (walker->is_first_left ^ hand))
        return (DwArm){ ahead.x, ahead.y,
                        (ahead.way + (hand ? 1 : 3)) % DW_N_ARMS };
    }
  return ahead;
}

static void
erase_crease (DwCracks *cracks, DwCrack crack, DwVec3 hinge)
{
  if (is_crease_about (cracks, crack, hinge))
    dw_crack_set_kind (cracks, crack, DW_LINE_NONE);
}

void
dw_stride_draw (DwCracks *cracks, DwLineKind kind, const DwStride *stride)
{
  const DwCrack own = dw_arm_crack (stride->arm);

  for (int i = -stride->reach[0]; i <= stride->reach[1]; i++)
    {
      const DwCrack at = dw_crack_along (own, i);
      const DwCrack across = { at.x, at.y, !at.axis };

      erase_crease (cracks, at, stride->hinge);
      for (int back = 0; back < 2 && i > -stride->reach[0]; back++)
        erase_crease (cracks, dw_crack_along (across, -back), stride->hinge);
    }

  dw_crack_set_kind (cracks, own, kind);
  if (stride->width > DW_SHARP_WIDTH || kind != DW_LINE_CREASE)
    dw_crack_mark (cracks, own, DW_CRACK_VAGUE);
}
