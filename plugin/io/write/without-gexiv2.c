/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Stands in for exif.c in a build without gexiv2. */
#include "config.h"

#include "io/write/exif.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"

GBytes *
dw_exif_renew (GBytes *source, const DwFilePicture *picture,
               gboolean is_converted, GPtrArray *notes)
{
  dw_notes_add (notes, _ ("The colour file's EXIF is left out, since this "
                          "Depthwright was built without gexiv2."));
  return NULL;
}

gboolean
dw_exif_add_to_tiff (GBytes *exif, const char *path, GError **error)
{
  g_return_val_if_reached (FALSE);
}
