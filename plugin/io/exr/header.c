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

#define CHANNEL_SIZE 16 /* bytes, after its name */

typedef enum
{
  WALK_WHOLE,
  WALK_CUT_OFF,
  WALK_SENSELESS,
} Walk;

/* The bytes that the library reads of a value, whatever length it claims. */
static size_t
true_length (const char *type, const guint8 *value, size_t length)
{
  static const struct
  {
    const char *type;
    size_t      length;
  } fixed[] = {
    { "box2f", 16 },
    { "box2i", 16 },
    { "chromaticities", 32 },
    { "compression", 1 },
    { "deepImageState", 1 },
    { "double", 8 },
    { "envmap", 1 },
    { "float", 4 },
    { "int", 4 },
    { "keycode", 28 },
    { "lineOrder", 1 },
    { "m33d", 72 },
    { "m33f", 36 },
    { "m44d", 128 },
    { "m44f", 64 },
    { "rational", 8 },
    { "tiledesc", 9 },
    { "timecode", 8 },
    { "v2d", 16 },
    { "v2f", 8 },
    { "v2i", 8 },
    { "v3d", 24 },
    { "v3f", 12 },
    { "v3i", 12 },
  };
  size_t at = 0;

  for (size_t i = 0; i < G_N_ELEMENTS (fixed); i++)
    if (g_str_equal (type, fixed[i].type))
      return fixed[i].length;
  if (g_str_equal (type, "floatvector"))
    return length - length % sizeof (float);
  if (!g_str_equal (type, "chlist"))
    return length;

  while (at < length && value[at] != '\0')
    at += strnlen ((const char *) value + at, length - at) + 1 + CHANNEL_SIZE;
  return at + 1;
}

/* An attribute is a name, a type, a length and a value. An empty name ends a
 * header, and an empty header the list of them. `compression` becomes the
 * highest of the parts' codes. */
static Walk
walk_attributes (const guint8 *bytes, size_t size, int *compression)
{
  gboolean has_attributes = FALSE;

  for (size_t at = START; at < size;)
    {
      const char *name = (const char *) bytes + at, *type = name;
      guint32     length;

      if (bytes[at] == '\0')
        {
          if (!has_attributes || !(bytes[FLAGS_BYTE] & MULTI_PART))
            return WALK_WHOLE;
          has_attributes = FALSE;
          at++;
          continue;
        }

      for (int text = 0; text < 2 && at < size; text++)
        {
          type = (const char *) bytes + at;
          at += strnlen (type, size - at) + 1;
        }
      if (at + sizeof length > size)
        return WALK_CUT_OFF;

      memcpy (&length, bytes + at, sizeof length);
      length = GUINT32_FROM_LE (length);
      at += sizeof length;
      if (length > size - at)
        return WALK_CUT_OFF;
      if (length != true_length (type, bytes + at, length))
        return WALK_SENSELESS;
      if (length == 1 && g_str_equal (name, "compression"))
        *compression = MAX (*compression, bytes[at]);
      at += length;
      has_attributes = TRUE;
    }
  return WALK_CUT_OFF;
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

      const Walk walk =
          walk_attributes (g_bytes_get_data (start, NULL),
                           g_bytes_get_size (start), &compression);

      if (walk == WALK_WHOLE)
        break;
      if (walk == WALK_SENSELESS)
        return dw_raster_fail_damaged (raster, _ ("its header makes no sense"),
                                       error);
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
