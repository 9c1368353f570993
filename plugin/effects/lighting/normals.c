#include "config.h"

#include "effects/lighting/normals.h"

#include "core/decode.h"
#include "core/error.h"
#include "effects/lighting/steps.h"

/* A neighbour's normal is taken if it strays from the depth's by this much
 * less, as a cosine, than the pixel's own. */
#define CLEARLY_BETTER 0.02f

/* Depth is coarse if its step passes this share of the picture's height. */
#define COARSE_STEP 0.001f

#define BLUR_ROUNDS 2
#define COLUMNS 64

enum
{
  JUMPS_RIGHT = 1,
  JUMPS_DOWN = 2,
};

DwVec3
dw_unmixed_normal (const DwScene *scene, int x, int y)
{
  DwVec3 best = scene->normal[dw_scene_index (scene, x, y)];

  if (!(scene->passes & DW_ROLE_BIT (DW_ROLE_NORMAL)))
    return best;

  const DwVec3 shape = dw_normal_from_depth (scene, x, y);
  float        to_beat = dw_vec3_dot (best, shape) + CLEARLY_BETTER;

  for (int n = 0; n < 9 && to_beat < 1.0f; n++)
    {
      const size_t index =
          dw_scene_clamped_index (scene, x + n % 3 - 1, y + n / 3 - 1);
      const float fit = dw_vec3_dot (scene->normal[index], shape);

      if (fit > to_beat && !dw_is_sky (scene->depth[index]))
        {
          best = scene->normal[index];
          to_beat = fit;
        }
    }
  return best;
}

gboolean
dw_normals_are_rough (const DwScene *scene)
{
  return !(scene->passes & DW_ROLE_BIT (DW_ROLE_NORMAL)) &&
         dw_scene_depth_step (scene, dw_scene_quantile (scene, 0.5f)) >
             COARSE_STEP * dw_typical_size (scene);
}

typedef struct
{
  const DwScene *scene;
  DwVec3        *normals;
  guint8        *jumps;
  float          carry; /* the share that a pixel takes from the last */
  float          relief;
} Softening;

static void
begin_rows (int start, int end, gpointer data)
{
  const Softening *softening = data;
  const DwScene   *scene = softening->scene;

  for (int y = start; y < end; y++)
    for (int x = 0; x < scene->width; x++)
      {
        const size_t i = dw_scene_index (scene, x, y);

        softening->normals[i] = scene->normal[i];
        softening->jumps[i] =
            (dw_depth_jumps (scene, x, y, 1, 0) ? JUMPS_RIGHT : 0) |
            (dw_depth_jumps (scene, x, y, 0, 1) ? JUMPS_DOWN : 0);
      }
}

static inline void
pull (DwVec3 *normal, DwVec3 last, float share)
{
  *normal =
      dw_vec3_add (*normal, dw_vec3_scale (dw_vec3_sub (last, *normal), share));
}

/* A recursive filter, there and back: its cost is the same at any radius. */
static void
blur_rows (int start, int end, gpointer data)
{
  const Softening *softening = data;
  const int        width = softening->scene->width;

  for (int y = start; y < end; y++)
    {
      DwVec3       *row = softening->normals + (size_t) y * width;
      const guint8 *jumps = softening->jumps + (size_t) y * width;

      for (int x = 1; x < width; x++)
        if (!(jumps[x - 1] & JUMPS_RIGHT))
          pull (&row[x], row[x - 1], softening->carry);
      for (int x = width - 2; x >= 0; x--)
        if (!(jumps[x] & JUMPS_RIGHT))
          pull (&row[x], row[x + 1], softening->carry);
    }
}

static void
blur_columns (int start, int end, gpointer data)
{
  const Softening *softening = data;
  const size_t     width = softening->scene->width;
  const int        height = softening->scene->height;
  DwVec3          *normals = softening->normals;

  for (int y = 0; y < height - 1; y++)
    for (size_t i = y * width + start; i < y * width + end; i++)
      if (!(softening->jumps[i] & JUMPS_DOWN))
        pull (&normals[i + width], normals[i], softening->carry);
  for (int y = height - 2; y >= 0; y--)
    for (size_t i = y * width + start; i < y * width + end; i++)
      if (!(softening->jumps[i] & JUMPS_DOWN))
        pull (&normals[i], normals[i + width], softening->carry);
}

static void
finish_rows (int start, int end, gpointer data)
{
  const Softening *softening = data;
  const DwScene   *scene = softening->scene;

  for (int y = start; y < end; y++)
    for (int x = 0; x < scene->width; x++)
      {
        DwVec3      *normal = &softening->normals[dw_scene_index (scene, x, y)];
        const DwVec3 view = dw_scene_to_camera (scene, x + 0.5f, y + 0.5f);

        pull (normal, dw_vec3_scale (view, dw_vec3_dot (*normal, view)),
              1.0f - softening->relief);
        *normal = dw_vec3_normalize (*normal);
      }
}

DwVec3 *
dw_normals_soften (const DwScene *scene, float radius, float relief, DwJob *job,
                   GError **error)
{
  const size_t       size = dw_scene_size (scene);
  g_autofree DwVec3 *normals = dw_alloc (size, sizeof *normals, error);
  g_autofree guint8 *jumps = normals ? dw_alloc (size, 1, error) : NULL;
  Softening          softening = { scene, normals, jumps,
                                   radius > 0.0f ? expf (-2.0f / radius) : 0.0f,
                                   relief };

  if (!jumps || !dw_parallel_for (job, scene->height, DW_BAND_ROWS, begin_rows,
                                  &softening, error))
    return NULL;

  for (int n = 0; n < BLUR_ROUNDS && radius > 0.0f; n++)
    if (!dw_parallel_for (job, scene->height, DW_BAND_ROWS, blur_rows,
                          &softening, error) ||
        !dw_parallel_for (job, scene->width, COLUMNS, blur_columns, &softening,
                          error))
      return NULL;

  return dw_parallel_for (job, scene->height, DW_BAND_ROWS, finish_rows,
                          &softening, error)
             ? g_steal_pointer (&normals)
             : NULL;
}
