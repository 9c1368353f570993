/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "decode/camera.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "decode/auto-keys.h"

/* Vertical, in degrees: a 33 mm lens on a 24 mm high frame. */
#define DEFAULT_FOV 40.0f

/* The cosine between two axes that still counts as a right angle: 3° off. */
#define SQUARE 0.05f

/* An axis may well be up if its parts are above the first along the view's Y,
 * and below the second along its X. */
#define UPRIGHT 0.45f
#define UNROLLED 0.1f

#define CLEARLY_UP 0.3f /* a lead in upness */

/* Two axes imply the third, for a right-handed world. */
static gboolean
read_world (DwCameraEstimate *estimate, GError **error)
{
  DwVec3 *axis = estimate->world.axis;
  int     n_given = 0;

  estimate->world = (DwAxes){ { estimate->keys.world_x, estimate->keys.world_y,
                                estimate->keys.world_z } };
  for (int i = 0; i < 3; i++)
    n_given += !isnan (axis[i].x);
  estimate->has_world = n_given >= 2;

  for (int i = 0; i < 3 && estimate->has_world; i++)
    {
      const DwVec3 next = axis[(i + 1) % 3], last = axis[(i + 2) % 3];

      if (fabsf (dw_vec3_dot (next, last)) > SQUARE)
        return dw_fail (error, DW_ERROR_SETTING,
                        _ ("“world-x”, “world-y” and “world-z” must be "
                           "at right angles to each other."));
      if (isnan (axis[i].x))
        axis[i] = dw_vec3_normalize (dw_vec3_cross (next, last));
    }
  return TRUE;
}

gboolean
dw_camera_start (DwScene *scene, const DwSettings *settings,
                 DwCameraEstimate *estimate, GError **error)
{
  if (!dw_params_fill (dw_camera_params, NULL, settings, NULL, &estimate->keys,
                       error))
    return FALSE;

  DwCameraKeys keys = estimate->keys;

  if (keys.projection == DW_AUTO)
    keys.projection = isnan (keys.fov) && !isnan (keys.ortho_height)
                          ? DW_ORTHOGRAPHIC
                          : DW_PERSPECTIVE;
  if (isnan (keys.fov))
    keys.fov = DEFAULT_FOV;
  if (isnan (keys.ortho_height))
    keys.ortho_height = scene->farthest > scene->nearest
                            ? scene->farthest - scene->nearest
                            : 1.0f;

  const double view_height = keys.projection == DW_PERSPECTIVE
                                 ? 2.0 * tan (DW_RADIANS (keys.fov) / 2.0)
                                 : keys.ortho_height;

  scene->camera =
      (DwCamera){ keys.projection,
                  (float) (dw_scene_frame (scene).height / view_height),
                  isnan (keys.pixel_aspect) ? 1.0f : keys.pixel_aspect };
  dw_camera_set_shift (&scene->camera, dw_scene_frame (scene),
                       (DwPoint){ isnan (keys.shift_x) ? 0.0f : keys.shift_x,
                                  isnan (keys.shift_y) ? 0.0f : keys.shift_y });
  scene->focus_distance =
      isnan (keys.focus_distance) ? 0.0f : keys.focus_distance;
  return read_world (estimate, error);
}

double
dw_camera_fov (const DwScene *scene)
{
  return 2.0 *
         atan (0.5 * dw_scene_frame (scene).height /
               scene->camera.pixels_per_unit) /
         DW_RADIANS (1.0);
}

/* Cameras are seldom rolled, look down more often than up, and see floors. */
static float
upness (DwVec3 axis, float floor_share)
{
  return axis.y + 0.6f * axis.z - 4.0f * fabsf (axis.x) +
         2.0f * floor_share * dw_max (axis.y, 0.0f);
}

/* A floor that faces down, or a room whose normals all face outwards, fits a
 * world that is upside down. */
static gboolean
is_inside_out (const DwAxes *world, int up)
{
  const DwVec3 *axis = world->axis;
  float         upright = -INFINITY, turned = -INFINITY;

  for (int i = 1; i < 3; i++)
    if (up == DW_AUTO || (up == DW_WORLD_UP_Z) == (i == 2))
      {
        if (axis[i].y > UPRIGHT && fabsf (axis[i].x) < UNROLLED)
          return FALSE;
        upright = dw_max (upright, upness (axis[i], 0.0f));
        turned = dw_max (turned, upness (dw_vec3_scale (axis[i], -1.0f), 0.0f));
      }
  return turned > upright + CLEARLY_UP;
}

static void
resolve_up (const DwAutoKeys *autos, const DwCameraEstimate *estimate)
{
  int         up = estimate->keys.world_up;
  const float side =
      estimate->may_be_inside_out && is_inside_out (&estimate->world, up)
          ? -1.0f
          : 1.0f;
  DwVec3 axis[3];

  for (int i = 0; i < 3; i++)
    axis[i] = dw_vec3_scale (estimate->world.axis[i], side);

  if (up == DW_AUTO && estimate->has_world)
    {
      up = upness (axis[2], estimate->floor_share[1]) >
                   upness (axis[1], estimate->floor_share[0])
               ? DW_WORLD_UP_Z
               : DW_WORLD_UP_Y;
      dw_auto_record (autos, "world-up", up);
    }

  /* A lone axis is given for the sake of this. */
  if (up == DW_AUTO)
    up = isnan (axis[2].x) ? DW_WORLD_UP_Y : DW_WORLD_UP_Z;
  autos->scene->up = axis[up == DW_WORLD_UP_Z ? 2 : 1];
}

static double
view_height (const DwScene *scene)
{
  return dw_scene_frame (scene).height / scene->camera.pixels_per_unit;
}

void
dw_camera_finish (DwScene *scene, const DwCameraEstimate *estimate)
{
  const DwAutoKeys autos = { scene, DW_NO_ROLE, &estimate->keys };
  const DwPoint    shift =
      dw_camera_shift (&scene->camera, dw_scene_frame (scene));

  resolve_up (&autos, estimate);
  dw_auto_record (&autos, "projection", scene->camera.projection);
  if (scene->camera.projection == DW_PERSPECTIVE)
    dw_auto_record (&autos, "fov", dw_camera_fov (scene));
  else
    dw_auto_record (&autos, "ortho-height", view_height (scene));
  dw_auto_record (&autos, "shift-x", shift.x);
  dw_auto_record (&autos, "shift-y", shift.y);
}

void
dw_camera_report (DwScene *scene, const DwCameraEstimate *estimate)
{
  const gboolean is_perspective = scene->camera.projection == DW_PERSPECTIVE;

  if (estimate->is_fitted ||
      !isnan (is_perspective ? estimate->keys.fov
                             : estimate->keys.ortho_height))
    return;

  if (is_perspective)
    dw_notes_add (scene->notes, _ ("The field of view is assumed to be %g°."),
                  DEFAULT_FOV);
  else
    dw_notes_add (scene->notes,
                  _ ("The view is assumed to be %g units high, as high as "
                     "the scene is deep."),
                  view_height (scene));
}

static void
planar_rows (int start, int end, gpointer data)
{
  const DwScene *scene = data;
  const DwCamera camera = scene->camera;
  const int      width = scene->width;

  for (int y = start; y < end; y++)
    {
      float *depth = scene->depth + dw_scene_index (scene, 0, y);

      for (int x = 0; x < width; x++)
        {
          const DwVec3 ray = dw_camera_unproject (&camera, (float) x + 0.5f,
                                                  (float) y + 0.5f, 1.0f);

          depth[x] /= sqrtf (1.0f + ray.x * ray.x + ray.y * ray.y);
        }
    }
}

gboolean
dw_camera_radial_to_planar (DwScene *scene, DwJob *job, GError **error)
{
  return scene->camera.projection != DW_PERSPECTIVE ||
         dw_parallel_for (job, scene->height, DW_BAND_ROWS, planar_rows, scene,
                          error);
}
