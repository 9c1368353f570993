/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Any bytes as a JPEG photo, and as the boxes of a HEIF file. The rest of such
 * a file is libheif's to read. */
#include "config.h"

#include "fuzz/fuzz.h"
#include "io/photo/heif-turns.h"
#include "io/photo/keys.h"
#include "io/photo/photo.h"
#include "io/photo/segments.h"

#define MAX_PIXELS 100000 /* a larger picture only takes longer */

static gboolean
is_small (const DwPhoto *photo)
{
  for (DwPartKind kind = 0; kind < DW_N_PARTS; kind++)
    if ((gint64) photo->parts[kind].raster.width *
            photo->parts[kind].raster.height >
        MAX_PIXELS)
      return FALSE;
  return TRUE;
}

static void
read_photo (DwPhoto *photo)
{
  g_autoptr (GPtrArray)  notes = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (DwSettings) keys = dw_settings_new ();
  const DwRaster        *shown = &photo->parts[DW_PART_SHOWN].raster;
  DwPassKeys             depth;

  dw_photo_load_maps (photo, notes);
  g_assert_true (dw_photo_has (photo, DW_PART_DEPTH) || photo->fault);
  dw_photo_camera_keys (photo, shown->width, shown->height, keys);
  dw_photo_depth_keys (photo, keys, notes);
  g_assert_true (dw_params_fill (dw_role_params (DW_ROLE_DEPTH), NULL, keys,
                                 NULL, &depth, NULL));
  g_assert_true (dw_pass_keys_check (&depth, DW_ROLE_DEPTH, NULL));
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autoptr (GBytes)  file = g_bytes_new_static (data, size);
  const int           orientation = dw_heif_turns (file, 1).orientation;
  g_autoptr (DwPhoto) photo = dw_bytes_have (file, 0, DW_JPEG_MAGIC)
                                  ? dw_photo_open (file, "photo", NULL)
                                  : NULL;

  g_assert_true (orientation >= 1 && orientation <= 8);
  if (photo && is_small (photo))
    read_photo (photo);
  return 0;
}
