/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Takes the place of ocio.cc in a build without OpenColorIO. */
#include "config.h"

#include "core/view/ocio.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"

DwOcio *
dw_ocio_open (const char *path, GError **error)
{
  return dw_fail_null (error, DW_ERROR_FILE,
                       _ ("Depthwright was built without OpenColorIO. Install "
                          "libopencolorio-dev, and build it again."));
}

/* The rest need a config that has opened. */

void
dw_ocio_close (DwOcio *ocio)
{
  g_assert_null (ocio);
}

GStrv
dw_ocio_list (const DwOcio *ocio, gboolean looks)
{
  g_assert_not_reached ();
}

gboolean
dw_ocio_choose (DwOcio *ocio, const char *view, const char *look,
                GError **error)
{
  g_assert_not_reached ();
}

void
dw_ocio_apply (const DwOcio *ocio, float *rgba, int count)
{
  g_assert_not_reached ();
}
