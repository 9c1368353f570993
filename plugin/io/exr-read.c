/* Reads one pass of an EXR. */
#include "config.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/error.h"
#include "io/exr-camera.h"
#include "io/exr-passes.h"
#include "io/profile.h"

/* Leaves one channel. Renderers write 0, 0, 0 where a ray hits nothing. */
static gboolean
position_to_depth (const DwExr *exr, int part, DwRaster *raster, GError **error)
{
  const size_t size = (size_t) raster->width * raster->height;
  float       *samples = raster->samples;
  double       view[16];

  if (!dw_exr_world_to_camera (exr, part, view))
    {
      g_set_error (error, DW_ERROR, DW_ERROR_FILE,
                   _ ("“%s” has positions, but no worldToCamera matrix to turn "
                      "them into depth. Render a depth pass."),
                   raster->name);
      return FALSE;
    }

  for (size_t i = 0; i < size; i++)
    {
      const float *p = samples + i * raster->channels;
      const double z =
          p[0] * view[2] + p[1] * view[6] + p[2] * view[10] + view[14];
      const gboolean is_empty = p[0] == 0.0f && p[1] == 0.0f && p[2] == 0.0f;

      samples[i] = is_empty || !(z > 0.0 && z < G_MAXFLOAT) ? NAN : (float) z;
    }
  raster->channels = 1;
  raster->samples = g_renew (float, samples, size);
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
  const gboolean from_unreal =
      g_str_has_prefix (pass->short_name, "FinalImage");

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

  if (role == DW_ROLE_NORMAL && pass->kind == DW_KIND_NORMAL)
    {
      const gboolean is_known =
          (from_blender && g_str_equal (pass->short_name, "Normal")) ||
          (from_arnold && g_str_equal (pass->short_name, "N"));

      dw_settings_set (keys, "space", is_known ? "world" : pass->space);
      dw_settings_set (keys, "encoding", is_known ? "signed" : NULL);
    }
}

gboolean
dw_exr_read (DwExr *exr, const DwExrPass *pass, DwRaster *raster,
             DwSettings *keys, GError **error)
{
  const DwExrInfo    *info = dw_exr_info (exr);
  const gboolean      is_color = dw_raster_is_color (raster);
  const DwRole        role = dw_raster_base_role (raster->role);
  const DwExrChannel *channels[4];
  const int           count = dw_exr_pass_channels (pass, role, channels);
  g_autoptr (GError)  problem = NULL;
  DwExrRequest        request = { .part = pass->part, .is_color = is_color };

  g_return_val_if_fail (count > 0, FALSE);

  for (int i = 0; i < count; i++)
    request.names[request.count++] = channels[i]->name;

  /* Colour always gets an alpha, to be clear outside the data window. */
  if (is_color && count % 2 == 1)
    request.names[request.count++] = DW_EXR_ABSENT;
  if (is_color && pass->is_bare && pass->part == 0 && pass->slots[DW_SLOT_RY])
    request = (DwExrRequest){ .count = 4, .is_color = TRUE, .is_chroma = TRUE };

  if (!dw_raster_allocate (
          raster, info->width, info->height, request.count,
          channels[0]->is_half ? DW_STORAGE_HALF : DW_STORAGE_FLOAT, error))
    return FALSE;
  if (!dw_exr_read_channels (exr, &request, raster->samples, &problem))
    return dw_raster_fail_damaged (raster, problem->message, error);

  raster->transfer = DW_TRANSFER_LINEAR;
  raster->premultiplied = TRUE;
  if (info->has_chromaticities)
    raster->profile = dw_profile_from_chromaticities (info->chromaticities);

  add_known_keys (exr, pass, role, keys);
  return role != DW_ROLE_DEPTH || pass->kind != DW_KIND_POSITION ||
         position_to_depth (exr, pass->part, raster, error);
}
