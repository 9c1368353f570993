#include "config.h"

#include "io/raster.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"

void
dw_raster_clear (DwRaster *raster)
{
  g_free (raster->samples);
  g_free (raster->tag);
  g_bytes_unref (raster->profile);
}

DwRole
dw_raster_base_role (DwRole role)
{
  switch (role)
    {
    case DW_ROLE_OBJECT_COLOR:
      return DW_ROLE_COLOR;
    case DW_ROLE_OBJECT_DEPTH:
      return DW_ROLE_DEPTH;
    case DW_ROLE_OBJECT_NORMAL:
      return DW_ROLE_NORMAL;
    default:
      return role;
    }
}

size_t
dw_raster_sample_size (const DwRaster *raster)
{
  if (raster->storage == DW_STORAGE_U8)
    return 1;
  return raster->storage == DW_STORAGE_U16 ? 2 : 4;
}

gboolean
dw_raster_check_size (const DwRaster *raster, gint64 width, gint64 height,
                      GError **error)
{
  if (width > DW_MAX_SIDE || height > DW_MAX_SIDE ||
      width * height > DW_MAX_FILE_PIXELS)
    {
      g_set_error (error, DW_ERROR, DW_ERROR_FILE,
                   _ ("“%s” is too large at %.0f×%.0f pixels. Scale or crop it "
                      "to at most %d a side and %d megapixels."),
                   raster->name, (double) width, (double) height, DW_MAX_SIDE,
                   DW_MAX_FILE_PIXELS / 1000000);
      return FALSE;
    }
  return TRUE;
}

gboolean
dw_raster_allocate (DwRaster *raster, gint64 width, gint64 height, int channels,
                    DwStorage storage, GError **error)
{
  if (!dw_raster_check_size (raster, width, height, error))
    return FALSE;

  raster->width = (int) width;
  raster->height = (int) height;
  raster->channels = channels;
  raster->storage = storage;
  raster->samples = dw_alloc (width * height,
                              channels * dw_raster_sample_size (raster), error);
  if (!raster->samples)
    g_prefix_error (error, "%s: ", raster->name);
  return raster->samples != NULL;
}

gboolean
dw_raster_fail_damaged (const DwRaster *raster, const char *detail,
                        GError **error)
{
  g_autofree char *text = g_utf8_make_valid (detail, -1);

  g_set_error (error, DW_ERROR, DW_ERROR_FILE,
               _ ("“%s” is damaged, cut off or of a kind that cannot be read "
                  "(%s). Save or copy it again."),
               raster->name, text);
  return FALSE;
}

gboolean
dw_raster_fail_color_model (const DwRaster *raster, GError **error)
{
  g_set_error (error, DW_ERROR, DW_ERROR_FILE,
               _ ("“%s” is in CMYK or another colour model that cannot be "
                  "read. Save it as RGB or grey."),
               raster->name);
  return FALSE;
}
