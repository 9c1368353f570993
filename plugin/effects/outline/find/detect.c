/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Finds silhouettes, creases and ID borders as discontinuities of the G-buffer,
 * after Saito and Takahashi, "Comprehensible Rendering of 3-D Shapes", 1990.
 * They filter pixels; we test the cracks between them. */
#include "config.h"

#include "effects/outline/find/detect.h"

#include <string.h>

#include "core/memory.h"
#include "core/vector.h"
#include "effects/outline/find/criteria.h"
#include "effects/outline/find/bevels.h"
#include "effects/outline/find/hysteresis.h"
#include "effects/outline/find/slivers.h"
#include "effects/outline/marks/materials.h"

/* Pixels that are screened at once, by a loop that vectorises. */
#define RUN 64

/* Rows that the crease test may read above and below: the widest blur + 2. */
#define CREASE_REACH 10

G_STATIC_ASSERT (CREASE_REACH <= DW_BAND_ROWS);

typedef struct
{
  DwCracks *cracks;
  int       parity;
} Pass;

/* Flags the cracks where depth changes enough to be a step, and says if there
 * are any. */
static int
screen_steps (const DwCracks *cracks, const float *first, const float *second,
              int count, int *restrict flags)
{
  const DwScene *scene = cracks->scene;
  const gboolean is_relative = scene->camera.projection == DW_PERSPECTIVE;
  const float    share = is_relative ? cracks->rules.step_threshold : 0.0f;
  const float    fixed = is_relative ? 0.0f
                                     : cracks->rules.step_threshold *
                                        dw_nearness_scale (scene, 0.0f);

  int any = 0;

  /* Sky beside sky gives NaN, which is no change. */
  for (int i = 0; i < count; i++)
    any |= flags[i] = fabsf (first[i] - second[i]) >
                      fixed + share * dw_min (first[i], second[i]);
  return any;
}

/* Unflags the cracks that only carry on the slope before them, as most on a
 * grazing floor do. dw_is_sharp_step would refuse each, but slowly. */
static void
screen_slopes (const DwScene *scene, const float *first, ptrdiff_t pace,
               int count, int *restrict flags)
{
  for (int i = 0; i < count; i++)
    {
      const float here = dw_scene_nearness (scene, first[i]);
      const float own = dw_scene_nearness (scene, first[i + pace]) - here;
      const float before = here - dw_scene_nearness (scene, first[i - pace]);
      const float farthest =
          dw_max (dw_max (first[i - pace], first[i]), first[i + pace]);

      flags[i] &=
          dw_is_sky (farthest) |
          (fabsf (own) > DW_STEEPENING * (own < 0.0f ? -before : before));
    }
}

static gboolean
is_step (const DwCracks *cracks, DwCrack crack)
{
  const DwScene *scene = cracks->scene;

  if (cracks->blur > 0)
    return dw_is_soft_step (cracks, crack);
  return dw_is_sky (dw_crack_depth (scene, crack, 0)) !=
             dw_is_sky (dw_crack_depth (scene, crack, 1)) ||
         dw_is_sharp_step (cracks, crack);
}

static inline void
mark_steps (DwCracks *cracks, DwCrack start, int count)
{
  const DwScene *scene = cracks->scene;
  const float   *first = &scene->depth[dw_crack_pixel (scene, start, 0)];
  const float   *second = &scene->depth[dw_crack_pixel (scene, start, 1)];
  const guint    bits =
      DW_CRACK_STEP |
      (cracks->rules.drawn[DW_LINE_SILHOUETTE] ? DW_LINE_SILHOUETTE : 0);
  int flags[RUN];

  if (!screen_steps (cracks, first, second, count, flags) && cracks->blur == 0)
    return;
  if (dw_crack_exists (scene, dw_crack_along (start, -1)))
    screen_slopes (scene, first, second - first, count, flags);

  for (int i = 0; i < count; i++)
    {
      const DwCrack crack = { start.x + i, start.y, start.axis };

      if ((flags[i] || cracks->blur > 0) && is_step (cracks, crack))
        dw_crack_mark (cracks, crack, bits);
    }
}

static void
mark_ids (DwCracks *cracks, DwCrack start, int count)
{
  const guint32 *ids = cracks->scene->id_maps[DW_ROLE_ID]->ids;
  const guint32 *first = &ids[dw_crack_pixel (cracks->scene, start, 0)];
  const guint32 *second = &ids[dw_crack_pixel (cracks->scene, start, 1)];

  for (int i = 0; i < count; i++)
    {
      const DwCrack crack = { start.x + i, start.y, start.axis };

      if (first[i] != second[i] &&
          dw_crack_kind (cracks, crack) == DW_LINE_NONE)
        dw_crack_mark (cracks, crack, DW_LINE_ID);
    }
}

static inline void
mark_creases (DwCracks *cracks, DwCrack start, int count)
{
  const DwVec3 *first =
      &cracks->scene->normal[dw_crack_pixel (cracks->scene, start, 0)];
  const DwVec3 *second =
      &cracks->scene->normal[dw_crack_pixel (cracks->scene, start, 1)];
  int flags[RUN], any = 0;

  for (int i = 0; i < count; i++)
    any |= flags[i] = dw_vec3_dot (first[i], second[i]) < cracks->least_cosine;

  for (int i = 0; any && i < count; i++)
    {
      const DwCrack crack = { start.x + i, start.y, start.axis };

      if (flags[i] && dw_crack_bits (cracks, crack) == 0 &&
          dw_is_crease (cracks, crack))
        dw_crack_mark (cracks, crack, DW_LINE_CREASE);
    }
}

static inline void
mark_rows (DwCracks *cracks, int start, int end,
           void (*mark) (DwCracks *, DwCrack, int))
{
  const DwScene *scene = cracks->scene;

  for (int y = start; y < end; y++)
    for (int axis = 0; axis < 2 && y + axis < scene->height; axis++)
      for (int x = 0; x < scene->width - 1 + axis; x += RUN)
        mark (cracks, (DwCrack){ x, y, axis },
              MIN (RUN, scene->width - 1 + axis - x));
}

static void
find_borders (int start, int end, gpointer data)
{
  DwCracks      *cracks = data;
  const DwScene *scene = cracks->scene;

  memset (&cracks->map[2 * dw_scene_index (scene, 0, start)], 0,
          2 * (size_t) (end - start) * scene->width);
  mark_rows (cracks, start, end, mark_steps);
  if (scene->id_maps[DW_ROLE_ID] && cracks->rules.drawn[DW_LINE_ID])
    mark_rows (cracks, start, end, mark_ids);
}

/* A band reads its neighbours' bytes, so even and odd bands take turns. */
static void
find_creases (int start, int end, gpointer data)
{
  const Pass *pass = data;

  if (start / DW_BAND_ROWS % 2 == pass->parity)
    mark_rows (pass->cracks, start, end, mark_creases);
}

DW_VECTORISED_RANGE (find_borders)
DW_VECTORISED_RANGE (find_creases)

gboolean
dw_cracks_detect (DwCracks *cracks, DwJob *job, GError **error)
{
  const DwScene *scene = cracks->scene;

  cracks->least_cosine = cosf (DW_CREASE_LEAST_SHARE *
                               (float) DW_RADIANS (cracks->rules.crease_angle));
  cracks->map = dw_alloc (dw_scene_size (scene), 2, error);

  dw_job_aim (job, 0.5);
  if (!cracks->map || !dw_parallel_for (job, scene->height, DW_BAND_ROWS,
                                        find_borders_fast, cracks, error))
    return FALSE;

  for (Pass pass = { cracks, 0 };
       pass.parity < 2 && cracks->rules.drawn[DW_LINE_CREASE]; pass.parity++)
    {
      dw_job_aim (job, 0.55 + 0.05 * pass.parity);
      if (!dw_parallel_for (job, scene->height, DW_BAND_ROWS, find_creases_fast,
                            &pass, error))
        return FALSE;
    }

  return (!cracks->rules.drawn[DW_LINE_BEVEL] ||
          dw_bevels_mark (cracks, job, error)) &&
         (!cracks->rules.drawn[DW_LINE_CREASE] ||
          dw_creases_mend (cracks, job, error)) &&
         (!cracks->rules.drawn[DW_LINE_MATERIAL] ||
          dw_materials_mark (cracks, job, error)) &&
         dw_cracks_bridge_gaps (cracks, job, error) &&
         dw_cracks_collapse_slivers (cracks, job, error);
}
