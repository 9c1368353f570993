/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "io/raster/plain-file.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "core/error.h"
#include "core/memory.h"
#include "io/maps/npy.h"

#define ANY "." /* byte of a signature */

static const struct
{
  const char *name;
  const char *magic;
  size_t      length;
  gboolean (*read) (DwRaster *raster, GError **error);
} formats[] = {
  { "PNG", "\x89PNG", 4, dw_png_read },
  { "JPEG", "\xff\xd8\xff", 3, dw_jpeg_read },
  { "TIFF", "II*\0", 4, dw_tiff_read },
  { "TIFF", "MM\0*", 4, dw_tiff_read },
  { "TIFF", "II+\0", 4, dw_tiff_read },
  { "TIFF", "MM\0+", 4, dw_tiff_read },
  { "WebP", "RIFF" ANY ANY ANY ANY "WEBP", 12, dw_webp_read },
  { "BMP", "BM", 2, dw_bmp_read },
  { "Radiance HDR", "#?", 2, dw_radiance_read },
  { "PGM", "P2", 2, dw_pnm_read },
  { "PGM", "P5", 2, dw_pnm_read },
  { "PPM", "P3", 2, dw_pnm_read },
  { "PPM", "P6", 2, dw_pnm_read },
  { "PFM", "Pf", 2, dw_pnm_read },
  { "PFM", "PF", 2, dw_pnm_read },
  { "NPY", DW_NPY_MAGIC, 6, dw_npy_read },
};

static GBytes *
read_start (const char *path, const char *name, size_t size, GError **error)
{
  g_autofree char *bytes = dw_alloc (size, 1, error);
  FILE            *file = bytes ? g_fopen (path, "rb") : NULL;

  if (!bytes)
    {
      g_prefix_error (error, "%s: ", name);
      return NULL;
    }

  const gboolean is_whole = file && fread (bytes, 1, size, file) == size;

  if (!file || ferror (file))
    dw_fail (error, DW_ERROR_FILE, _ ("“%s” cannot be read: %s."), name,
             g_strerror (errno));
  else if (!is_whole)
    dw_fail (error, DW_ERROR_FILE,
             _ ("“%s” shrank while it was read. Wait until it has been "
                "written."),
             name);
  if (file)
    (void) fclose (file);
  return is_whole ? g_bytes_new_take (g_steal_pointer (&bytes), size) : NULL;
}

GBytes *
dw_file_read (const char *path, const char *name, size_t most, GError **error)
{
  GStatBuf status;

  if (g_stat (path, &status) != 0)
    dw_fail (error, DW_ERROR_FILE, _ ("“%s” cannot be read: %s."), name,
             g_strerror (errno));
  else if (!S_ISREG (status.st_mode))
    dw_fail (error, DW_ERROR_FILE,
             _ ("“%s” is a folder, pipe or device. Name a file."), name);
  else if (status.st_size == 0)
    dw_fail (error, DW_ERROR_FILE, _ ("“%s” is empty. Save or copy it again."),
             name);
  else
    return read_start (path, name, MIN ((size_t) status.st_size, most), error);
  return NULL;
}

static gboolean
starts_with (const DwRaster *raster, const char *magic, size_t length)
{
  for (size_t i = 0; i < length; i++)
    if (i == raster->size ||
        (magic[i] != ANY[0] && raster->bytes[i] != (guint8) magic[i]))
      return FALSE;
  return TRUE;
}

const char *
dw_plain_file_read (DwRaster *raster, GError **error)
{
  raster->transfer = DW_TRANSFER_SRGB;
  for (size_t i = 0; i < G_N_ELEMENTS (formats); i++)
    if (starts_with (raster, formats[i].magic, formats[i].length))
      return formats[i].read (raster, error) ? formats[i].name : NULL;

  if (dw_tga_is_plausible (raster))
    return dw_tga_read (raster, error) ? "TGA" : NULL;

  return dw_fail_null (
      error, DW_ERROR_FILE,
      _ ("“%s” is not a PNG, JPEG, HEIC, TIFF, EXR, WebP, BMP, "
         "TGA, HDR, PGM, PFM or NumPy file. Save it as one of "
         "these."),
      raster->name);
}
