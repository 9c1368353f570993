/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Edge linking, by crack following: walks from one pixel corner to the next,
 * and at a T-junction carries on along the line that lies in front. */
#include "config.h"

#include "core/memory.h"
#include "effects/outline/find/curves.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"

/* More than this is noise, and would take gigabytes. */
#define MAX_POINTS (1u << 25)

#define NO_WAY (-1)

/* Creases count as two kinds at a junction: ridges, and these. */
#define KIND_VALLEY DW_N_LINE_KINDS

/* The depth of the pixel between an arm and the next one clockwise. */
static float
depth_after (const DwScene *scene, DwArm at, int way)
{
  return scene->depth[dw_scene_clamped_index (
      scene, at.x - (way >= DW_ARM_DOWN),
      at.y - (way == DW_ARM_UP || way == DW_ARM_LEFT))];
}

static gboolean
is_valley (const DwScene *scene, DwCrack crack)
{
  float sums[2] = {
    0
  }; /* of nearness: the outer pixels, and the crack's own */

  for (int i = -1; i <= 2; i++)
    {
      const DwCrack at = dw_crack_along (crack, i);

      sums[i == 0 || i == 1] += dw_scene_nearness (
          scene, scene->depth[dw_scene_clamped_index (scene, at.x, at.y)]);
    }
  return dw_is_nearer (dw_scene_depth_of_nearness (scene, sums[0]),
                       dw_scene_depth_of_nearness (scene, sums[1]));
}

/* Of three lines that meet, the one that ends: the odd kind, or the farthest,
 * which runs behind the other two. */
static int
ending_way (const DwCracks *cracks, DwArm at)
{
  int   kinds[DW_N_ARMS], n_of_kind[KIND_VALLEY + 1] = { 0 };
  int   ending = NO_WAY;
  float worst = -1.0f;

  for (int way = 0; way < DW_N_ARMS; way++)
    {
      kinds[way] = (int) dw_corner_kind (cracks, at, way);
      if (kinds[way] == DW_LINE_CREASE &&
          is_valley (cracks->scene, dw_arm_crack ((DwArm){ at.x, at.y, way })))
        kinds[way] = KIND_VALLEY;
      n_of_kind[kinds[way]]++;
    }

  for (int way = 0; way < DW_N_ARMS; way++)
    {
      const float depth =
          dw_min (depth_after (cracks->scene, at, way),
                  depth_after (cracks->scene, at, (way + 3) % DW_N_ARMS));

      /* An object's silhouette carries on as the valley at its foot. */
      if (kinds[way] != DW_LINE_NONE && n_of_kind[kinds[way]] == 1 &&
          (kinds[way] == DW_LINE_CREASE || n_of_kind[DW_LINE_CREASE] != 1))
        return way;
      if (kinds[way] != DW_LINE_NONE && dw_is_nearer (worst, depth))
        {
          worst = depth;
          ending = way;
        }
    }
  return ending;
}

/* The way that carries on from the arm `at`. Arms always pair off both ways. */
static int
partner (const DwCracks *cracks, DwArm at)
{
  const DwScene *scene = cracks->scene;
  const int      count = dw_corner_count_lines (cracks, at);

  /* Turn around the two farther pixels, so that a thin diagonal holds together.
   */
  if (count == DW_N_ARMS)
    {
      const gboolean even_is_far =
          dw_is_nearer (dw_min (depth_after (scene, at, DW_ARM_RIGHT),
                                depth_after (scene, at, DW_ARM_LEFT)),
                        dw_min (depth_after (scene, at, DW_ARM_UP),
                                depth_after (scene, at, DW_ARM_DOWN)));

      return even_is_far ? at.way ^ 1 : DW_ARM_LEFT - at.way;
    }

  const int ending = count == 3 ? ending_way (cracks, at) : NO_WAY;

  for (int way = 0; way < DW_N_ARMS && ending != at.way; way++)
    if (way != at.way && way != ending &&
        dw_corner_kind (cracks, at, way) != DW_LINE_NONE)
      return way;
  return NO_WAY;
}

/* FALSE at the line's end. */
static gboolean
advance (const DwCracks *cracks, DwArm *arm)
{
  DwArm next = dw_arm_reverse (*arm);

  next.way = partner (cracks, next);
  if (next.way != NO_WAY)
    *arm = next;
  return next.way != NO_WAY;
}

static gboolean
is_same (DwArm a, DwArm b)
{
  return a.x == b.x && a.y == b.y && a.way == b.way;
}

static void
link_from (DwCracks *cracks, DwArm seed, GArray *curves, GArray *points)
{
  DwCurve curve = { 0 };
  DwArm   arm = seed;

  while (!curve.is_closed && advance (cracks, &arm))
    curve.is_closed = is_same (arm, seed);

  const DwArm first = dw_arm_reverse (arm);

  arm = first;
  do
    {
      const DwCurvePoint point = { .arm = arm, .crack = dw_arm_crack (arm) };

      dw_crack_mark (cracks, point.crack, DW_CRACK_LINKED);
      g_array_append_val (points, point);
      curve.count++;
    }
  while (advance (cracks, &arm) && !is_same (arm, first));

  g_array_append_val (curves, curve);
}

gboolean
dw_cracks_link (DwCracks *cracks, GArray *curves, GArray *points, DwJob *job,
                GError **error)
{
  const guint8 *map = cracks->map;
  size_t        count = 0;

  for (size_t i = 0, size = 2 * dw_scene_size (cracks->scene); i < size; i++)
    count += (map[i] & DW_CRACK_KIND) != 0;
  if (count > MAX_POINTS)
    return dw_fail (
        error, DW_ERROR_SETTING,
        _ ("The passes are so noisy that nearly every pixel is a line. "
           "Raise step-threshold or crease-angle."));
  if (!dw_memory_expect (count, 2 * sizeof (DwCurvePoint) + sizeof (DwCurve),
                         error))
    return FALSE;

  for (int y = 0; y < cracks->scene->height; y++)
    {
      for (DwCrack crack = { 0, y, -1 };
           dw_cracks_next_in_row (cracks, &crack);)
        link_from (cracks, dw_arm_of (crack), curves, points);
      if (!dw_job_continues (job, error))
        return FALSE;
    }

  /* Only now have the points stopped moving in memory. */
  for (guint i = 0, start = 0; i < curves->len; i++)
    {
      DwCurve *curve = &g_array_index (curves, DwCurve, i);

      curve->points = &g_array_index (points, DwCurvePoint, start);
      start += curve->count;
    }
  return TRUE;
}
