/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Takes the place of heif.c in a build without libheif. */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "io/photo/containers.h"

gboolean
dw_heif_list (DwPhoto *photo, GError **error)
{
  return dw_fail (
      error, DW_ERROR_FILE,
      _ ("“%s” is a HEIC file, and Depthwright was built without libheif. Save "
         "it as JPEG, or install libheif-dev and build again."),
      photo->name);
}
