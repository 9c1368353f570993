/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "decode/normal/normal.h"

#include <babl/babl.h>

#include "core/memory.h"
#include "core/scene/geometry.h"
#include "core/vector.h"
#include "decode/normal/unpack.h"
#include "decode/transfer.h"

/* Shorter than this, a vector is the renderer's background and not a normal. */
#define MIN_LENGTH 0.05f

#define RUN 128 /* pixels that a loop which vectorises tests at once */

/* A normal is a back face's if it is past this cosine from the depth's: 120°.
 */
#define OPPOSITE (-0.5f)

/* Where there are back faces, a bump map may tilt one towards the camera by as
 * much as this sine. */
#define BUMP_TILT 0.5f

typedef struct
{
  DwScene               *scene;
  const DwPass          *pass;
  const DwNormalReading *reading;
  DwAxes                 axes;
  const Babl            *to_srgb;
} Decoding;

/* Leaves NaN where there is no normal. */
static void
rotate_row (DwVec3 *row, int width, DwAxes axes)
{
  for (int x = 0; x < width; x++)
    {
      const DwVec3 v = dw_axes_apply (&axes, row[x]);
      const float  length = dw_vec3_length (v);
      const float  factor = 1.0f / length;

      row[x] = dw_vec3_scale (
          v, (length >= MIN_LENGTH) & (length < INFINITY) ? factor : NAN);
    }
}

/* Bump maps and smooth shading also turn normals away from the camera, at a
 * grazing angle, so the depth must agree. But thin things have no slope to tell
 * by: where back faces are common, `facing` the camera counts as much. */
static gboolean
is_back_face (const DwScene *scene, int x, int y, DwVec3 normal, float facing,
              gboolean are_common)
{
  const float agreement =
      dw_vec3_dot (normal, dw_normal_from_depth (scene, x, y));

  return agreement < (are_common ? -facing : OPPOSITE);
}

static inline void
turn_back_faces (const DwScene *scene, int y, gboolean are_common, DwVec3 *row)
{
  const DwCamera camera = scene->camera;
  const float    fan = camera.projection == DW_PERSPECTIVE
                           ? 1.0f / camera.pixels_per_unit
                           : 0.0f;
  const float    suspect = are_common ? BUMP_TILT : 0.0f;

  for (int start = 0; start < scene->width; start += RUN)
    {
      const int count = MIN (RUN, scene->width - start);
      DwVec3   *run = row + start;
      float     facing[RUN];
      int       has_any = FALSE;

      for (int i = 0; i < count; i++)
        {
          const DwPoint at = dw_camera_off_axis (
              &camera, (float) (start + i) + 0.5f, (float) y + 0.5f);

          facing[i] = run[i].z - fan * (run[i].x * at.x + run[i].y * at.y);
          has_any |= facing[i] < suspect;
        }
      for (int i = 0; has_any && i < count; i++)
        if (facing[i] < suspect &&
            is_back_face (scene, start + i, y, run[i], facing[i], are_common))
          run[i] = dw_vec3_scale (run[i], -1.0f);
    }
}

static void
decode_rows (int start, int end, gpointer data)
{
  const Decoding        *decoding = data;
  const DwScene         *scene = decoding->scene;
  const DwPass          *pass = decoding->pass;
  const DwNormalEncoding encoding = decoding->reading->encoding;
  const gboolean is_by_ray = decoding->reading->fit.space == DW_SPACE_RAY;
  const int      width = scene->width;

  for (int y = start; y < end; y++)
    {
      const size_t first = dw_scene_index (scene, 0, y);
      const float *depth = scene->depth + first;
      float       *numbers = pass->pixels + first * pass->channels;
      DwVec3      *row = scene->normal + first;

      /* A PNG's normals in a linear image take this way. Alpha keeps its
       * sign, which is all that is read of it. */
      if (decoding->reading->transfer != pass->transfer)
        babl_process (decoding->to_srgb, numbers, numbers,
                      (long) width * pass->channels);
      for (int x = 0; x < width; x++)
        row[x] = dw_normal_of_numbers (dw_pass_pixel (pass, first + x),
                                       dw_pass_is_transparent (pass, first + x),
                                       encoding);
      rotate_row (row, width, decoding->axes);

      for (int x = 0; x < width && is_by_ray; x++)
        {
          const DwAxes ray = dw_ray_axes (
              dw_scene_to_camera (scene, (float) x + 0.5f, (float) y + 0.5f));

          row[x] = dw_axes_apply (&ray, row[x]);
        }
      if (decoding->reading->verdict >= DW_NORMALS_LEANING)
        turn_back_faces (
            scene, y, decoding->reading->fit.back_share > DW_NOTABLE_BACK_SHARE,
            row);
      for (int x = 0; x < width; x++)
        if (dw_is_sky (depth[x]))
          row[x] = (DwVec3){ 0.0f, 0.0f, 1.0f };
        else if (isnan (row[x].x))
          row[x] = dw_normal_from_depth (scene, x, y);
    }
}

DW_VECTORISED_RANGE (decode_rows)

gboolean
dw_normal_decode (DwScene *scene, DwPass *pass, const DwNormalReading *reading,
                  DwJob *job, GError **error)
{
  Decoding decoding = { scene, pass, reading, reading->fit.axes };

  if (reading->transfer != pass->transfer)
    decoding.to_srgb = babl_fish ("Y float", "Y' float");
  for (int a = 0; a < 3; a++)
    if (reading->flip[a])
      decoding.axes.axis[a] = dw_vec3_scale (decoding.axes.axis[a], -1.0f);

  /* Three numbers become a normal where they lie. */
  const gboolean is_in_place = pass->channels == 3;

  scene->normal =
      is_in_place ? (DwVec3 *) pass->pixels
                  : dw_alloc (dw_scene_size (scene), sizeof (DwVec3), error);

  const gboolean is_done =
      scene->normal &&
      (reading->transfer == DW_TRANSFER_SRGB ||
       dw_transfer_apply (pass, reading->transfer, job, error)) &&
      dw_parallel_for (job, scene->height, DW_BAND_ROWS, decode_rows_fast,
                       &decoding, error);

  if (is_in_place)
    pass->pixels = NULL;
  return is_done;
}
