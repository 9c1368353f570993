/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Reads one pass of an EXR. */
#include "config.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "core/error.h"
#include "core/memory.h"
#include "io/exr/camera.h"
#include "io/exr/passes.h"
#include "io/exr/position.h"
#include "io/file-camera.h"
#include "io/raster/profile.h"

static gboolean
find_viewpoint (const DwExr *exr, int part, const DwPositions *positions,
                DwViewpoint *view, DwSettings *camera)
{
  const double width = positions->width * positions->pixel_aspect;
  double       matrix[16];

  if (!dw_exr_world_to_camera (exr, part, matrix))
    {
      if (!dw_positions_fit (positions, view))
        return FALSE;
      dw_exr_set_view (camera, dw_exr_info (exr),
                       (DwExrView){ FALSE,
                                    width / view->focal,
                                    { view->centre[0] / view->focal,
                                      view->centre[1] / view->focal } });
      return TRUE;
    }

  const double fov = dw_file_camera_get (camera, "fov", NAN);
  const double side = MAX (width, positions->height);

  for (int i = 0; i < 12; i++)
    view->rows[i / 4][i % 4] = matrix[i % 4 * 4 + i / 4];
  view->focal = positions->height / 2.0 / tan (DW_RADIANS (fov) / 2.0);
  view->centre[0] = side * dw_file_camera_get (camera, "shift-x", 0.0);
  view->centre[1] = side * dw_file_camera_get (camera, "shift-y", 0.0);
  return TRUE;
}

/* A lack of memory is no fault of the file. */
static gboolean
read_channels (DwExr *exr, DwExrRequest request, float *pixels,
               const DwRaster *raster, GError **error)
{
  g_autoptr (GError) problem = NULL;

  if (dw_exr_read_channels (exr, &request, pixels, &problem))
    return TRUE;
  if (problem->code != DW_ERROR_MEMORY)
    return dw_raster_fail_damaged (raster, problem->message, error);
  return dw_fail (error, DW_ERROR_MEMORY, "%s: %s", raster->name,
                  problem->message);
}

gboolean
dw_exr_position_to_depth (DwExr *exr, const DwExrPass *pass,
                          const DwExrPass *color, DwRaster *raster,
                          DwSettings *camera, GError **error)
{
  const size_t        size = (size_t) raster->width * raster->height;
  const DwExrChannel *alpha = color ? color->slots[DW_SLOT_A] : NULL;
  const DwPositions   positions = {
      raster->width, raster->height, raster->channels, raster->samples,
      dw_file_camera_get (camera, "pixel-aspect", 1.0)
  };
  DwViewpoint view;

  if (!find_viewpoint (exr, pass->part, &positions, &view, camera))
    return dw_fail (
        error, DW_ERROR_FILE,
        _ ("“%s” holds positions, but the file has no camera matrix, "
           "and no perspective camera fits them. Render a depth "
           "pass."),
        raster->name);

  g_autofree float *coverage =
      alpha ? dw_alloc (size, sizeof (float), error) : NULL;

  if (alpha &&
      (!coverage ||
       !read_channels (exr, (DwExrRequest){ alpha->part, 1, { alpha->name } },
                       coverage, raster, error)))
    return FALSE;

  dw_positions_to_depth (&positions, &view, coverage);
  raster->channels = 1;
  raster->samples = g_renew (float, raster->samples, size);
  return TRUE;
}

/* Only of passes that come straight from a renderer: a compositor may have
 * remapped one under the same name. */
static void
add_known_keys (const DwExr *exr, const DwExrPass *pass, DwRole role,
                DwSettings *keys)
{
  const gboolean from_blender =
      *pass->listed.view_layer && dw_exr_text (exr, 0, "BlenderMultiChannel");
  const gboolean from_arnold = dw_exr_text (exr, 0, "arnold/version") != NULL;
  const gboolean from_unreal = g_regex_match_simple (
      "^FinalImage|MovieRenderQueue", pass->short_name, G_REGEX_CASELESS, 0);
  g_autoptr (DwSettings) named = dw_settings_parse (pass->keys, NULL);

  if ((role == DW_ROLE_DEPTH && pass->kind == DW_KIND_DEPTH) ||
      (role == DW_ROLE_NORMAL && pass->kind == DW_KIND_NORMAL) ||
      role == DW_ROLE_SHADOW)
    dw_settings_merge (keys, named);

  if (role == DW_ROLE_DEPTH && pass->kind == DW_KIND_DEPTH &&
      (from_blender || from_arnold || from_unreal ||
       dw_exr_is_deep (exr, pass->part)))
    dw_settings_set (keys, "encoding", "distance");

  if (role == DW_ROLE_DEPTH && pass->kind == DW_KIND_POSITION)
    {
      dw_settings_set (keys, "encoding", "distance");
      dw_settings_set (keys, "radial", "no");
      dw_settings_set (keys, "empty", "sky");
    }

  if (role == DW_ROLE_NORMAL &&
      ((from_blender && g_str_equal (pass->short_name, "Normal")) ||
       (from_arnold && g_str_equal (pass->short_name, "N"))))
    {
      dw_settings_set (keys, "space", "world");
      dw_settings_set (keys, "encoding", "signed");
    }
}

DwExrRequest
dw_exr_request (const DwExrPass *pass, DwRole role)
{
  const gboolean      is_color = dw_role_is_color (role);
  const DwExrChannel *channels[4];
  const int count = dw_exr_pass_channels (pass, dw_role_base (role), channels);
  DwExrRequest request = { .part = pass->part, .is_color = is_color };

  for (int i = 0; i < count; i++)
    request.names[request.count++] = channels[i]->name;

  /* Colour always gets an alpha, to be clear outside the data window. */
  if (is_color && count % 2 == 1)
    request.names[request.count++] = DW_EXR_ABSENT;
  if (is_color && pass->is_bare && pass->part == 0 && pass->slots[DW_SLOT_RY])
    request = (DwExrRequest){ .count = 4, .is_color = TRUE, .is_chroma = TRUE };
  return request;
}

gboolean
dw_exr_read (DwExr *exr, DwExrSweep *sweep, const DwExrPass *pass,
             DwRaster *raster, DwSettings *keys, GError **error)
{
  const DwExrInfo    *info = dw_exr_info (exr);
  const DwRole        role = dw_role_base (raster->role);
  const DwExrRequest  request = dw_exr_request (pass, raster->role);
  const DwExrChannel *channels[4];
  const int           count = dw_exr_pass_channels (pass, role, channels);

  g_return_val_if_fail (count > 0, FALSE);

  raster->samples = dw_exr_sweep_take (sweep, &request);
  raster->width = (int) info->width;
  raster->height = (int) info->height;
  raster->channels = request.count;
  raster->storage = channels[0]->is_half ? DW_STORAGE_HALF : DW_STORAGE_FLOAT;
  if (!raster->samples &&
      (!dw_raster_allocate (raster, info->width, info->height, request.count,
                            raster->storage, error) ||
       !read_channels (exr, request, raster->samples, raster, error)))
    return FALSE;

  raster->transfer = DW_TRANSFER_LINEAR;
  raster->premultiplied = TRUE;
  if (info->has_chromaticities)
    raster->profile = dw_profile_from_chromaticities (info->chromaticities,
                                                      DW_TRANSFER_LINEAR);

  add_known_keys (exr, pass, role, keys);
  return TRUE;
}
