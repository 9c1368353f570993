/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Takes the place of webp.c in a build without libwebp. */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "io/raster/raster.h"

gboolean
dw_webp_read (DwRaster *raster, GError **error)
{
  return dw_fail (
      error, DW_ERROR_FILE,
      _ ("“%s” is a WebP file, and Depthwright was built without libwebp. Save "
         "it as PNG, or install libwebp-dev and build again."),
      raster->name);
}
