/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Takes the place of xmp.c in a build without gexiv2. */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "io/photo/xmp.h"

gboolean
dw_xmp_parse (DwXmp *xmp, const char *packet, const char *name, GError **error)
{
  return dw_fail (error, DW_ERROR_FILE,
                  _ ("The depth inside “%s” cannot be read, since Depthwright "
                     "was built without gexiv2. Install libgexiv2-dev and "
                     "build again."),
                  name);
}
