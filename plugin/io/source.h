/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The private side of DwContents. */
#pragma once

#include "io/exr/passes.h"
#include "io/maps/halves.h"
#include "io/photo/photo.h"

struct DwFileSource
{
  char       *path;
  DwSettings *settings;
  DwSettings *tag; /* the one stored in the file; maybe empty */

  DwExr   *exr;
  DwPhoto *photo;
  DwRaster raster; /* of any other format, read whole */

  const DwFilePass *parts[DW_N_PARTS]; /* the photo's; NULL where it has none */

  GPtrArray *arrays; /* an archive's DwNpzArrays, the passes' first; or NULL */
  DwHalves   halves; /* empty unless the raster is split */

  const DwFilePass *plain; /* the picture that can serve any role, or NULL */
};

/* Lists a pass with the raster's channels. Takes `name`. */
const DwFilePass *dw_contents_add_raster (DwContents *contents, char *name,
                                          const DwRaster *raster);
