/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A normal pass has the bump maps in it, and fine depth has not. So the depth
 * gives the shape, and the pass serves only where that is too coarse. */
#include "config.h"

#include "effects/tone/light/faces.h"

#include "core/memory.h"
#include "core/scene/geometry.h"

/* Depth gives a good normal if its step is below this many pixel widths. */
#define FINE_STEP 0.05f

/* Cosines between neighbours' normals: at a crease (30°), and the most at which
 * an anti-aliased pass confirms one (10°). */
#define CREASE 0.866f
#define CONFIRMED 0.985f

/* The cosine (45°) beyond which no bump map explains why the pass and the depth
 * disagree. The thing is then too thin for its depth to tell. */
#define STEEPEST_BUMP 0.7f

/* Of vague depth, as shares of the picture's height. */
#define COARSE_SMOOTHING 0.015f
#define BUMPY_SMOOTHING 0.03f

/* Puts the pass's normals back where those of the depth are unsure. */
static void
mend_rows (int start, int end, gpointer data)
{
  const DwFaces *faces = data;
  const DwScene *scene = faces->scene;
  DwVec3        *normals = faces->shape.normal;

  for (size_t i = dw_scene_index (scene, 0, start);
       i < dw_scene_index (scene, 0, end); i++)
    {
      const float z = scene->depth[i];

      if (!dw_is_sky (z) &&
          (dw_scene_depth_step (scene, z) > FINE_STEP * dw_scene_footprint (scene, z) ||
           dw_vec3_dot (normals[i], scene->normal[i]) < STEEPEST_BUMP))
        normals[i] = scene->normal[i];
    }
}

static inline gboolean
is_broken (const DwFaces *faces, int x, int y, int dx, int dy)
{
  const DwScene *scene = faces->scene;
  const DwVec3  *shape = faces->shape.normal;
  const size_t   here = dw_scene_index (scene, x, y);
  const size_t   next = dw_scene_index (scene, x + dx, y + dy);

  if (faces->is_vague)
    return dw_is_sky (scene->depth[here]) != dw_is_sky (scene->depth[next]);
  return (dw_vec3_dot (shape[here], shape[next]) < CREASE &&
          dw_vec3_dot (scene->normal[here], scene->normal[next]) < CONFIRMED) ||
         dw_depth_jumps (scene, x, y, dx, dy);
}

static void
break_rows (int start, int end, gpointer data)
{
  const DwFaces *faces = data;
  const DwScene *scene = faces->scene;

  for (int y = start; y < end; y++)
    for (int x = 0; x < scene->width; x++)
      faces->flags[dw_scene_index (scene, x, y)] =
          (x + 1 < scene->width && is_broken (faces, x, y, 1, 0)
               ? DW_BREAK_RIGHT
               : 0) |
          (y + 1 < scene->height && is_broken (faces, x, y, 0, 1)
               ? DW_BREAK_DOWN
               : 0);
}

static void
mark_pair (const DwFaces *faces, size_t a, size_t b)
{
  const float *depth = faces->scene->depth;
  const guint8 marks =
      DW_FACE_RIM | (dw_is_sky (depth[a] + depth[b]) ? DW_FACE_BY_SKY : 0);

  faces->flags[a] |= marks;
  faces->flags[b] |= marks;
}

static void
mark_rims (const DwFaces *faces)
{
  const DwScene *scene = faces->scene;

  for (size_t i = 0; i < dw_scene_size (scene); i++)
    {
      if (dw_is_sky (scene->depth[i]))
        faces->flags[i] |= DW_FACE_BY_SKY;
      if (faces->flags[i] & DW_BREAK_RIGHT)
        mark_pair (faces, i, i + 1);
      if (faces->flags[i] & DW_BREAK_DOWN)
        mark_pair (faces, i, i + scene->width);
    }
}

static gboolean
find_shape (DwFaces *faces, DwJob *job, GError **error)
{
  const DwScene *scene = faces->scene;
  const float    bumpiness = dw_bumpiness (scene);

  faces->is_vague = bumpiness > 0.0f || dw_normals_are_coarse (scene);
  if (faces->is_vague)
    {
      faces->shape.normal = dw_denoise_normals (
        scene,
        dw_mix (COARSE_SMOOTHING, BUMPY_SMOOTHING, bumpiness) *
            dw_scene_frame_height (scene),
        1.0f, job, error);
      return faces->shape.normal != NULL;
    }
  return !(scene->passes & DW_ROLE_BIT (DW_ROLE_NORMAL)) ||
         (dw_normal_derive (&faces->shape, job, error) &&
          dw_parallel_for (job, scene->height, DW_BAND_ROWS, mend_rows, faces, error));
}

gboolean
dw_faces_find (DwFaces *faces, const DwScene *scene, DwJob *job, GError **error)
{
  *faces = (DwFaces){ .scene = scene, .shape = *scene,
                      .flags = dw_alloc (dw_scene_size (scene), 1, error) };
  if (!faces->flags || !find_shape (faces, job, error) ||
      !dw_parallel_for (job, scene->height, DW_BAND_ROWS, break_rows, faces,
                        error))
    return FALSE;

  mark_rims (faces);
  return TRUE;
}

void
dw_faces_clear (DwFaces *faces)
{
  if (faces->shape.normal != faces->scene->normal)
 g_free (faces->shape.normal);
  g_free (faces->flags);
}
