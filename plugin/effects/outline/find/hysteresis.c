/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Hysteresis, after Canny, "A Computational Approach to Edge Detection", 1986.
 * A line that hovers about its threshold breaks into dashes. Canny keeps all
 * weak edges that touch a strong one; we keep short paths from loose ends. */
#include "config.h"

#include "effects/outline/find/hysteresis.h"

#include "effects/outline/find/sift.h"

#define MAX_GAP 5     /* cracks */
#define MAX_PATHS 121 /* that are shorter: 1 + 3 + 9 + 27 + 81 */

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

/* A path of cracks on from a loose end. */
typedef struct
{
  DwArm   end; /* the last crack, from its far corner */
  int     length, doubtful;
  DwCrack cracks[MAX_GAP];
} Path;

/* Adds the crack that way to the path, unless it is no part of a line. One
 * crack needs no evidence: a shallow line often shows none at its stairs. */
static gboolean
extend_path (const DwCracks *cracks, Path *path, int way)
{
  const DwArm   arm = { path->end.x, path->end.y, way };
  const DwCrack crack = dw_arm_crack (arm);

  if (!dw_crack_exists (cracks->scene, crack) ||
      dw_crack_bits (cracks, crack) != 0 ||
      (!is_nearly_a_line (cracks, crack) && ++path->doubtful > 1))
    return FALSE;

  path->cracks[path->length++] = crack;
  path->end = dw_arm_reverse (arm);
  return !dw_corner_is_on_border (cracks->scene, path->end);
}

/* From the corner that `line` starts at, if that is a loose end. Breadth first,
 * so the shortest path wins. */
static void
bridge_gap (DwCracks *cracks, DwArm line)
{
  if (!dw_corner_is_loose_end (cracks, line))
    return;

  Path paths[MAX_PATHS];
  int  count = 0;

  paths[count++] = (Path){ line };
  for (int next = 0; next < count; next++)
    for (int turn = 1; turn < DW_N_ARMS; turn++)
      {
        Path      path = paths[next];
        const int way = (path.end.way + turn) % DW_N_ARMS;

        /* Never turn back on the line. */
        if (way == line.way || !extend_path (cracks, &path, way))
          continue;

        const int met = dw_corner_count_lines (cracks, path.end);

        if (met == 0 && path.length < MAX_GAP)
          paths[count++] = path;

        /* Blur also parts a line from the side of the one that it meets. */
        if (met == 1 || (met > 1 && cracks->blur > 0))
          {
            for (int i = 0; i < path.length; i++)
              dw_crack_mark (cracks, path.cracks[i],
                             dw_corner_kind (cracks, line, line.way));
            return;
          }
      }
}

gboolean
dw_cracks_bridge_gaps (DwCracks *cracks, DwJob *job, GError **error)
{
  g_autoptr (GArray) loose =
      dw_cracks_sift (cracks, dw_crack_hangs_loose, error);

  if (!loose)
    return FALSE;

  for (guint i = 0; i < loose->len && dw_job_continues (job, NULL); i++)
    {
      const DwCrack crack = g_array_index (loose, DwCrack, i);

      bridge_gap (cracks, dw_arm_of (crack));
      bridge_gap (cracks, dw_arm_reverse (dw_arm_of (crack)));
    }
  return dw_job_continues (job, error);
}
