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

/* Cosines. Where the depth is seen edge-on and the pass does not agree (25°),
 * the depth is blurred over a silhouette. */
#define EDGE_ON 0.2f
#define AGREE 0.9f

/* Of vague depth, as shares of the picture's height. */
#define SMOOTHING 0.025f
#define BUMPY_SMOOTHING 0.04f

/* Its slopes are lessened, so that only the larger forms get a shadow. */
#define RELIEF 0.6f
#define BUMPY_RELIEF 0.35f

/* Degrees. Depth that is bumpier was estimated or measured. */
#define RENDERED_BUMP 2.5f

/* A silhouette in it reaches this share of the picture's height to each side.
 * Over that it falls by this many widths, and codes besides. */
#define SOFT_EDGE 0.005f
#define EDGE_SLOPE 3.0f
#define EDGE_CODES 4.0f

static inline float
facing (const DwScene *scene, int x, int y, DwVec3 normal)
{
  return dw_vec3_dot (
      normal, dw_scene_to_camera (scene, (float) x + 0.5f, (float) y + 0.5f));
}

/* Puts the pass's normals back where those of the depth are unsure. */
static void
mend_rows (int start, int end, gpointer data)
{
  const DwFaces *faces = data;
  const DwScene *scene = faces->scene;
  DwVec3        *normals = faces->shape.normal;

  for (int y = start; y < end; y++)
    for (int x = 0; x < scene->width; x++)
      {
        const size_t i = dw_scene_index (scene, x, y);
        const float  z = scene->depth[i];

        if (!dw_is_sky (z) &&
            (dw_scene_depth_step (scene, z) >
                 FINE_STEP * dw_scene_footprint (scene, z) ||
             (dw_vec3_dot (normals[i], scene->normal[i]) < AGREE &&
              facing (scene, x, y, normals[i]) < EDGE_ON)))
          normals[i] = scene->normal[i];
      }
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

gboolean
dw_shapes_are_vague (const DwScene *scene)
{
  return dw_normals_are_coarse (scene) ||
         dw_typical_bump (scene) > RENDERED_BUMP;
}

/* The rise in nearness from the pixel `from` to the pixel `to` along (dx, dy).
 */
static inline float
rise (const DwScene *scene, int x, int y, int dx, int dy, int from, int to)
{
  return fabsf (dw_clamped_nearness (scene, x + to * dx, y + to * dy) -
                dw_clamped_nearness (scene, x + from * dx, y + from * dy));
}

/* Vague depth has no creases that can be trusted, and its silhouettes are
 * slopes. They break where they are steepest, as Canny's edges do. */
static inline gboolean
is_softly_broken (const DwScene *scene, int x, int y, int dx, int dy)
{
  const int   reach = (int) (SOFT_EDGE * dw_scene_frame_height (scene)) + 1;
  const float z = dw_clamped_depth (scene, x, y);
  const float next = dw_clamped_depth (scene, x + dx, y + dy);

  if (dw_is_sky (z + next))
    return z != next;

  const float across = rise (scene, x, y, dx, dy, -reach, 1 + reach);
  const float here = rise (scene, x, y, dx, dy, -1, 2);
  const float least =
      EDGE_SLOPE * (float) (2 * reach + 1) * dw_scene_footprint (scene, z) +
      EDGE_CODES * dw_scene_depth_step (scene, z);

  return across > least * dw_scene_nearness_per_unit (
                              scene, dw_scene_nearness (scene, z)) &&
         here >= rise (scene, x, y, dx, dy, -2, 1) &&
         here >= rise (scene, x, y, dx, dy, 0, 3) &&
         across > rise (scene, x, y, dx, dy, -3 * reach, -reach) +
                      rise (scene, x, y, dx, dy, 1 + reach, 1 + 3 * reach);
}

static inline gboolean
is_broken (const DwFaces *faces, int x, int y, int dx, int dy)
{
  const DwScene *scene = faces->scene;
  const DwVec3  *shape = faces->shape.normal;
  const size_t   here = dw_scene_index (scene, x, y);
  const size_t   next = dw_scene_index (scene, x + dx, y + dy);

  if (faces->is_vague)
    return is_softly_broken (scene, x, y, dx, dy);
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

/* What is seen edge-on is mostly the slope of a soft silhouette. */
static void
weigh_rows (int start, int end, gpointer data)
{
  const DwFaces *faces = data;
  const DwScene *scene = faces->scene;

  for (int y = start; y < end; y++)
    for (int x = 0; x < scene->width; x++)
      {
        const size_t i = dw_scene_index (scene, x, y);
        const float  cosine = facing (scene, x, y, scene->normal[i]);

        faces->shape.normal[i] =
            dw_vec3_scale (faces->shape.normal[i], cosine * cosine + 1e-4f);
      }
}

static gboolean
find_vague (DwFaces *faces, DwJob *job, GError **error)
{
  const DwScene *scene = faces->scene;
  const float    bumpiness = dw_bumpiness (scene);
  DwVec3        *normals = faces->shape.normal = dw_denoise_normals (
             scene, 0.0f, dw_mix (RELIEF, BUMPY_RELIEF, bumpiness), job, error);

  if (!normals ||
      !dw_parallel_for (job, scene->height, DW_BAND_ROWS, weigh_rows, faces,
                        error) ||
      !dw_parallel_for (job, scene->height, DW_BAND_ROWS, break_rows, faces,
                        error) ||
      !dw_blur_between (scene, faces->flags, (float *) normals, 3,
                        dw_mix (SMOOTHING, BUMPY_SMOOTHING, bumpiness) *
                            dw_scene_frame_height (scene),
                        job, error))
    return FALSE;

  for (size_t i = 0; i < dw_scene_size (scene); i++)
    normals[i] = dw_vec3_normalize (normals[i]);
  return TRUE;
}

static gboolean
find_sharp (DwFaces *faces, DwJob *job, GError **error)
{
  const DwScene *scene = faces->scene;

  if (scene->passes & DW_ROLE_BIT (DW_ROLE_NORMAL) &&
      (!dw_normal_derive (&faces->shape, job, error) ||
       !dw_parallel_for (job, scene->height, DW_BAND_ROWS, mend_rows, faces,
                         error)))
    return FALSE;

  return dw_parallel_for (job, scene->height, DW_BAND_ROWS, break_rows, faces,
                          error);
}

gboolean
dw_faces_find (DwFaces *faces, const DwScene *scene, DwJob *job, GError **error)
{
  *faces = (DwFaces){ scene, *scene, dw_alloc (dw_scene_size (scene), 1, error),
                      dw_shapes_are_vague (scene) };
  if (!faces->flags ||
      !(faces->is_vague ? find_vague : find_sharp) (faces, job, error))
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
