/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The private side of DwContents. */
#pragma once

#include "io/exr/passes.h"

struct DwFileSource
{
  char       *path;
  DwSettings *settings;
  DwSettings *tag; /* the one stored in the file; maybe empty */

  DwExr   *exr;
  DwRaster raster; /* of any other format, read whole */

  const DwFilePass *plain; /* the picture that can serve any role, or NULL */
};
