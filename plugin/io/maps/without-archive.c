/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Takes the place of npz.c in a build without libarchive. */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "io/maps/npy.h"

GPtrArray *
dw_npz_read (const DwRaster *file, GError **error)
{
  return dw_fail_null (
      error, DW_ERROR_FILE,
      _ ("“%s” is an .npz or ZIP file, and Depthwright was built without "
         "libarchive. Unzip it and use the .npy file in it, or install "
         "libarchive-dev and build again."),
      file->name);
}
