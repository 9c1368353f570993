/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Hysteresis, after Canny, "A Computational Approach to Edge Detection", 1986.
 * A line that hovers about its threshold breaks into dashes. Canny keeps all
 * weak edges that touch a strong one; we keep short paths from loose ends. */
#include "config.h"

#include "effects/outline/find/hysteresis.h"

#include "effects/outline/find/loose.h"

#define MAX_GAP 5 /* cracks; the paths to try triple with each */

/* The low threshold, as a share of the crease angle or step threshold. The
 * lines at its ends vouch for the path, so slopes and quantisation are not
 * tested. */
#define NEARLY 0.7f

static gboolean
is_nearly_a_line (const DwCracks *cracks, DwCrack crack)
{
  const DwScene *scene = cracks->scene;
  const size_t   first = dw_crack_pixel (scene, crack, 0),
               second = dw_crack_pixel (scene, crack, 1);

  if (cracks->rules.drawn[DW_LINE_CREASE] && cracks->blur == 0)
    return dw_vec3_dot (scene->normal[first], scene->normal[second]) <
           cosf (NEARLY * (float) DW_RADIANS (cracks->rules.crease_angle));

  const float nearness = dw_scene_nearness (scene, scene->depth[first]);

  return fabsf (dw_scene_nearness (scene, scene->depth[second]) - nearness) >
         NEARLY * cracks->rules.step_threshold *
             dw_nearness_scale (scene, nearness);
}

/* Tries the path of `length` cracks on from the end of `line` whose turns
 * (left, straight on, right) are the base-3 digits of `turns`. */
static gboolean
try_path (DwCracks *cracks, DwArm line, int length, int turns)
{
  DwCrack path[MAX_GAP];
  DwArm   at = line;
  int     doubtful = 0;

  for (int i = 0; i < length; i++, turns /= 3)
    {
      at.way = (at.way + 1 + turns % 3) % DW_N_ARMS;
      path[i] = dw_arm_crack (at);

      /* Never turn back on the line. One crack needs no evidence: a shallow
       * line often shows none at its stairs. */
      if (at.way == line.way || !dw_crack_exists (cracks->scene, path[i]) ||
          dw_crack_bits (cracks, path[i]) != 0 ||
          (!is_nearly_a_line (cracks, path[i]) && ++doubtful > 1))
        return FALSE;

      at = dw_arm_reverse (at);

      /* Blur also parts a line from the side of the one that it meets. */
      const int met = dw_corner_count_lines (cracks, at);

      if (dw_corner_is_on_border (cracks->scene, at) ||
          (cracks->blur > 0 ? MIN (met, 1) : met) != (i == length - 1))
        return FALSE;
    }

  const DwLineKind kind = dw_corner_kind (cracks, line, line.way);

  for (int i = 0; i < length; i++)
    dw_crack_mark (cracks, path[i], kind);
  return TRUE;
}

/* From the corner that `line` starts at, if that is a loose end. */
static void
bridge_gap (DwCracks *cracks, DwArm line)
{
  if (!dw_corner_is_loose_end (cracks, line))
    return;

  for (int length = 1, n_paths = 3; length <= MAX_GAP; length++, n_paths *= 3)
    for (int turns = 0; turns < n_paths; turns++)
      if (try_path (cracks, line, length, turns))
        return;
}

gboolean
dw_cracks_bridge_gaps (DwCracks *cracks, DwJob *job, GError **error)
{
  g_autoptr (GArray) loose = dw_cracks_find_loose (cracks);

  for (guint i = 0; i < loose->len && dw_job_continues (job, NULL); i++)
    {
      const DwCrack crack = g_array_index (loose, DwCrack, i);

      bridge_gap (cracks, dw_arm_of (crack));
      bridge_gap (cracks, dw_arm_reverse (dw_arm_of (crack)));
    }
  return dw_job_continues (job, error);
}
