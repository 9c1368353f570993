/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The private side of DwContents. */
#pragma once

#include "io/exr/passes.h"
#include "io/exr/sweep.h"
#include "io/maps/halves.h"
#include "io/photo/photo.h"

struct DwFileSource
{
  char       *path;
  DwSettings *settings;
  DwSettings *tag; /* the one stored in the file; maybe empty */

  DwExr     *exr;
  DwExrSweep sweeps[2]; /* of its plain passes, and of its Cryptomattes */
  DwRoles    expected;  /* and not yet swept */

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

/* Lists the passes of the source's photo, and gives them their roles. */
void dw_contents_list_photo (DwContents *contents, GPtrArray *notes);

/* The part that a pass is. Its raster may lack its samples. */
DwPart *dw_contents_photo_part (const DwContents *contents,
                                const DwFilePass *pass);

/* Adds what the photo says of a pass in a role, without the role's prefix. */
void dw_contents_photo_keys (const DwContents *contents, const DwFilePass *pass,
                             DwRole role, DwSettings *keys, GPtrArray *notes);
