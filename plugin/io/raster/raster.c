/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "io/raster/raster.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "core/memory.h"

void
dw_raster_clear (DwRaster *raster)
{
  g_free (raster->samples);
  g_free (raster->tag);
  g_bytes_unref (raster->profile);
  g_bytes_unref (raster->exif);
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
    return dw_fail (
        error, DW_ERROR_FILE,
        _ ("“%s” is too large at %.0f×%.0f pixels. Scale or crop it "
           "to at most %d a side and %d megapixels."),
        raster->name, (double) width, (double) height, DW_MAX_SIDE,
        DW_MAX_FILE_PIXELS / 1000000);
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

void
dw_raster_set_densities (DwRaster *raster, double across, double down,
                         double units_per_inch)
{
  if (across > 0.0 && down > 0.0)
    {
      raster->pixel_aspect = down / across;
      raster->dpi = down * units_per_inch;
    }
}

gboolean
dw_raster_fail_damaged (const DwRaster *raster, const char *detail,
                        GError **error)
{
  g_autofree char *text = g_utf8_make_valid (detail, -1);

  return dw_fail (
      error, DW_ERROR_FILE,
      _ ("“%s” is damaged, cut off or of a kind that cannot be read "
         "(%s). Save or copy it again."),
      raster->name, text);
}

gboolean
dw_raster_fail_color_model (const DwRaster *raster, GError **error)
{
  return dw_fail (error, DW_ERROR_FILE,
                  _ ("“%s” is in CMYK or another colour model that cannot be "
                     "read. Save it as RGB or grey."),
                  raster->name);
}
