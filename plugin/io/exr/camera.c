/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "io/exr/camera.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "core/settings/param.h"
#include "io/file-camera.h"

/* Degrees across the picture's width: Arnold's, V-Ray's, and Unreal's from its
 * queue and its graph. */
static const char *const fov_attributes[] = {
  "CameraFov",
  "cameraFov",
  "unreal/camera/FinalImage/fov",
  "unreal/layerData/rgba/fov",
};

/* In picture coordinates: how near the optical axis is to count as on a spot.
 */
#define CENTRED 0.01

/* The sine of the most that a camera is rolled, to count as upright. */
#define UNROLLED 0.02

typedef struct
{
  const DwExr *exr;
  int          part;
  DwSettings  *keys;
} Reader;

/* One of the picture's coordinates, as scale · X/Z + centre; or in an
 * orthographic view, scale · X + centre. */
typedef struct
{
  double scale, centre;
} Mapping;

static gboolean
get_numbers (const Reader *reader, const char *name, double *numbers, int count)
{
  return dw_exr_numbers (reader->exr, reader->part, name, numbers, count) ||
         dw_exr_numbers (reader->exr, 0, name, numbers, count);
}

/* Of the upper three rows. */
static double
dot_columns (const double a[16], int i, const double b[16], int j)
{
  return a[i] * b[j] + a[4 + i] * b[4 + j] + a[8 + i] * b[8 + j];
}

gboolean
dw_exr_world_to_camera (const DwExr *exr, int part, double matrix[16])
{
  if (!get_numbers (&(Reader){ exr, part }, "worldToCamera", matrix, 16))
    return FALSE;

  for (int i = 0; i < 16; i++)
    if (!(fabs (matrix[i]) < 1e18))
      return FALSE;
  for (int i = 0; i < 3; i++)
    if (dot_columns (matrix, i, matrix, i) < 1e-18)
      return FALSE;
  return TRUE;
}

/* The picture's width over its height, as it is displayed. */
static double
frame_aspect (const DwExrInfo *info, const DwSettings *camera)
{
  return (double) info->width / (double) info->height *
         dw_file_camera_get (camera, "pixel-aspect", 1.0);
}

gboolean
dw_exr_set_view (DwSettings *camera, const DwExrInfo *info, DwExrView view)
{
  const double height = view.width / frame_aspect (info, camera);
  const double side = MAX (view.width, height);

  if (!(view.is_orthographic
            ? dw_file_camera_set (camera, "ortho-height", height)
            : dw_file_camera_set (
                  camera, "fov", 2.0 * atan (height / 2.0) / DW_RADIANS (1.0))))
    return FALSE;

  dw_settings_set (camera, "projection",
                   view.is_orthographic ? "orthographic" : "perspective");
  dw_file_camera_set_shift (camera, view.centre[0] / side,
                            view.centre[1] / side);
  return TRUE;
}

static gboolean
set_fov (const Reader *reader, double radians)
{
  return dw_exr_set_view (reader->keys, dw_exr_info (reader->exr),
                          (DwExrView){ FALSE, 2.0 * tan (radians / 2.0) });
}

/* The standard's matrix spans 0 to 1 downwards, and Arnold's −1 to 1 upwards,
 * under either name. Other programs mix the two, which shows in where the
 * optical axis lands. */
static gboolean
starts_at_zero (Mapping x, Mapping y)
{
  if (x.scale * y.scale < 0.0)
    return fabs (x.centre) > CENTRED;
  return fabs (x.centre - 0.5) < CENTRED && fabs (y.centre) > CENTRED;
}

static gboolean
set_view_from_matrices (const Reader *reader, const double view[16],
                        const double screen[16])
{
  const double   unit = dot_columns (view, 0, view, 0);
  const double   w_per_z = dot_columns (screen, 3, view, 2) / unit;
  const gboolean is_flat = fabs (w_per_z) < 1e-6;
  const double   w = is_flat ? screen[15] : w_per_z;
  Mapping        maps[2];

  for (int i = 0; i < 2; i++)
    {
      const double scale = dot_columns (screen, i, view, i) / unit;
      const double centre = is_flat ? screen[12 + i] - scale * view[12 + i]
                                    : dot_columns (screen, i, view, 2) / unit;

      maps[i] = (Mapping){ scale / w, centre / w };
    }

  const double start = starts_at_zero (maps[0], maps[1]) ? 0.0 : -1.0;
  DwExrView    found = { is_flat, fabs ((1.0 - start) / maps[0].scale) };

  /* To shift an orthographic view is only to move the camera. */
  for (int i = 0; i < 2 && !is_flat; i++)
    found.centre[i] = (0.5 * (1.0 + start) - maps[i].centre) / maps[i].scale;
  return dw_exr_set_view (reader->keys, dw_exr_info (reader->exr), found);
}

static void
set_axis (const Reader *reader, int axis, double right, double up, double ahead)
{
  static const char *const keys[] = { "world-x", "world-y", "world-z" };
  g_autofree char         *text = dw_direction_to_string (dw_vec3_normalize (
              (DwVec3){ (float) right, (float) up, (float) -ahead }));

  dw_file_camera_set_text (reader->keys, keys[axis], text);
}

static gboolean
read_matrices (const Reader *reader)
{
  double view[16], screen[16];

  if (!dw_exr_world_to_camera (reader->exr, reader->part, view))
    return FALSE;

  for (size_t i = 0; i < 3; i++)
    set_axis (reader, (int) i, view[4 * i], view[4 * i + 1], view[4 * i + 2]);
  return (get_numbers (reader, "worldToNDC", screen, 16) ||
          get_numbers (reader, "worldToScreen", screen, 16)) &&
         set_view_from_matrices (reader, view, screen);
}

/* The rows are the camera's right, up and ahead in the world. Which way X
 * points depends on the host, so only the axis that the camera stands upright
 * on is taken: Y, or Z. */
static void
read_redshift_up (const Reader *reader)
{
  double m[16], best = 0.0;
  int    up = 0;

  if (!get_numbers (reader, "rs/camera/transform", m, 16))
    return;

  for (int axis = 1; axis < 3; axis++)
    {
      /* Cameras look down more often than up. */
      const double upness = m[4 + axis] - 0.6 * m[8 + axis];

      if (fabs (m[axis]) < UNROLLED * hypot (m[4 + axis], m[8 + axis]) &&
          m[4 + axis] >= 0.0 && upness > best)
        {
          best = upness;
          up = axis;
        }
    }
  if (up)
    set_axis (reader, up, 0.0, m[4 + up], m[8 + up]);
}

static void
read_redshift (const Reader *reader, const char *name, GPtrArray *notes)
{
  const DwExrInfo *info = dw_exr_info (reader->exr);
  double           size, shift[2];

  read_redshift_up (reader);

  /* Degrees in the files that scripts were written for; radians in the manual.
   */
  if (get_numbers (reader, "rs/camera/fov", &size, 1) && size > 0.0)
    set_fov (reader, size < G_PI ? size : DW_RADIANS (size));
  else if (get_numbers (reader, "rs/camera/orthoHeight", &size, 1))
    dw_exr_set_view (
        reader->keys, info,
        (DwExrView){ TRUE, size * frame_aspect (info, reader->keys) });

  if (get_numbers (reader, "rs/camera/shift", shift, 2) &&
      (shift[0] != 0.0 || shift[1] != 0.0))
    dw_notes_add (notes,
                  _ ("“%s” has a shifted lens, in a unit that Redshift does "
                     "not state. The shift is fitted from the normals; without "
                     "them, set shift-x and shift-y."),
                  name);
}

/* Unreal files the camera under the name of each pass or layer. */
static gboolean
get_other_unreal_fov (const Reader *reader, double *fov)
{
  g_auto (GStrv) names = dw_exr_attribute_names (reader->exr, 0);

  for (char **name = names; *name; name++)
    if (g_str_has_prefix (*name, "unreal/") && g_str_has_suffix (*name, "/fov"))
      return get_numbers (reader, *name, fov, 1);
  return FALSE;
}

static void
read_fov (const Reader *reader)
{
  double projection, fov;

  /* V-Ray writes a field of view for its other projections too. */
  if (get_numbers (reader, "cameraProjection", &projection, 1) &&
      projection != 0.0)
    return;

  for (size_t i = 0; i < G_N_ELEMENTS (fov_attributes); i++)
    if (get_numbers (reader, fov_attributes[i], &fov, 1) &&
        set_fov (reader, DW_RADIANS (fov)))
      return;
  if (get_other_unreal_fov (reader, &fov))
    set_fov (reader, DW_RADIANS (fov));
}

/* The screen window is the display window as the camera sees it. Hardly any
 * program fills in its true width, so it gives the shift alone. */
static void
read_screen_window (const Reader *reader)
{
  const double aspect = frame_aspect (dw_exr_info (reader->exr), reader->keys);
  double       centre[2], width;

  if (get_numbers (reader, "screenWindowCenter", centre, 2) &&
      get_numbers (reader, "screenWindowWidth", &width, 1) && width > 0.0)
    {
      const double side = MAX (width, width / aspect);

      dw_file_camera_set_shift (reader->keys, centre[0] / side,
                                centre[1] / side);
    }
}

void
dw_exr_camera (const DwExr *exr, int part, const char *name, DwSettings *camera,
               GPtrArray *notes)
{
  const Reader reader = { exr, part, camera };
  double       aspect;

  if (get_numbers (&reader, "pixelAspectRatio", &aspect, 1))
    dw_file_camera_set_pixel_aspect (camera, aspect);
  if (read_matrices (&reader))
    return;

  read_fov (&reader);
  read_redshift (&reader, name, notes);
  read_screen_window (&reader);
}
