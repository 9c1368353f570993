/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "io/exr/header.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/error.h"
#include "io/exr/openexr.h"
#include "io/raster/plain-file.h"

/* The magic number and the version. */
#define START 8
#define FLAGS_BYTE 5
#define MULTI_PART 0x10

#define FIRST_TRY 65536 /* bytes; most headers are shorter */

/* The compressions that came with OpenEXR 3.4. */
enum
{
  HTJ2K_256 = 10,
  HTJ2K_32
};

/* An attribute is a name, a type, a length and a value. An empty name ends a
 * header, and an empty header the list of them. `compression` becomes the
 * highest of the parts' codes. */
static gboolean
walk_attributes (const guint8 *bytes, size_t size, int *compression)
{
  gboolean has_attributes = FALSE;

  for (size_t at = START; at < size;)
    {
      const char *name = (const char *) bytes + at;
      guint32     length;

      if (bytes[at] == '\0')
        {
          if (!has_attributes || !(bytes[FLAGS_BYTE] & MULTI_PART))
            return TRUE;
          has_attributes = FALSE;
          at++;
          continue;
        }

      for (int text = 0; text < 2 && at < size; text++)
        at += strnlen ((const char *) bytes + at, size - at) + 1;
      if (at + sizeof length > size)
        return FALSE;

      memcpy (&length, bytes + at, sizeof length);
      at += sizeof length;
      if (GUINT32_FROM_LE (length) > size - at)
        return FALSE;
      if (GUINT32_FROM_LE (length) == 1 && g_str_equal (name, "compression"))
        *compression = MAX (*compression, bytes[at]);
      at += GUINT32_FROM_LE (length);
      has_attributes = TRUE;
    }
  return FALSE;
}

gboolean
dw_exr_header_check (const char *path, const DwRaster *raster, GError **error)
{
  int compression = 0;

  for (size_t most = FIRST_TRY;; most *= 16)
    {
      g_autoptr (GBytes) start = dw_file_read (path, raster->name, most, error);

      if (!start)
        return FALSE;
      if (walk_attributes (g_bytes_get_data (start, NULL),
                           g_bytes_get_size (start), &compression))
        break;
      if (g_bytes_get_size (start) < most)
        return dw_raster_fail_damaged (raster, _ ("it ends too early"), error);
    }

  if (dw_exr_has_compression (compression))
    return TRUE;

  if (compression == HTJ2K_256 || compression == HTJ2K_32)
    return dw_fail (error, DW_ERROR_FILE,
                    _ ("“%s” has HTJ2K compression, which needs OpenEXR 3.4; "
                       "this build has %s. In the renderer's output settings, "
                       "choose the codec ZIP or PIZ."),
                    raster->name, dw_exr_library_version ());
  return dw_fail (
      error, DW_ERROR_FILE,
      _ ("“%s” has a compression (number %d) that OpenEXR %s cannot read. In "
         "the renderer's output settings, choose the codec ZIP or PIZ."),
      raster->name, compression, dw_exr_library_version ());
}
