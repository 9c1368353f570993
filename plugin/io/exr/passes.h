/* SPDX-License-Identifier: GPL-3.0-or-later */
/* An EXR's channels, grouped into passes. */
#pragma once

#include "io/exr/channel-name.h"
#include "io/exr/openexr.h"
#include "io/exr/sweep.h"
#include "io/listing.h"
#include "io/raster/raster.h"

typedef struct
{
  DwFilePass listed; /* first, so that either pointer serves */

  char       *short_name; /* without the view layer and the view */
  DwPassKind  kind;
  int         rank;
  const char *keys; /* as in DwChannelName */
  gboolean    is_bare;
  gboolean    is_plain; /* nothing says what its numbers are */

  int                 part;
  const DwExrChannel *slots[DW_N_SLOTS];
} DwExrPass;

/* Adds a DwExrPass to `passes` for each group. */
void dw_exr_list_passes (const DwExr *exr, GPtrArray *passes);
void dw_exr_pass_free (gpointer data);

/* Sets the contents' view layer, view and roles. */
gboolean dw_exr_choose (DwContents *contents, const DwExr *exr,
                        const DwSettings *settings, GPtrArray *notes,
                        GError **error);

/* The channels that would be read for a role; 0 if the pass cannot serve it. */
int dw_exr_pass_channels (const DwExrPass *pass, DwRole role,
                          const DwExrChannel *channels[4]);

/* Fills a raster that has its name and role, and adds to `keys`, without the
 * role's prefix, what the file says of the pass. */
gboolean dw_exr_read (DwExr *exr, DwExrSweep *sweep, const DwExrPass *pass,
                      DwRaster *raster, DwSettings *keys, GError **error);

/* What that asks of the file. */
DwExrRequest dw_exr_request (const DwExrPass *pass, DwRole role);

/* The same for both levels of a Cryptomatte. */
void dw_exr_sweep_cryptomatte (DwExrSweep *sweep, const DwExr *exr,
                               const DwContents *contents,
                               const DwExrPass  *pass);

/* Gives its kind to the first level of each Cryptomatte among the passes. */
void dw_exr_find_cryptomattes (const DwExr *exr, GPtrArray *passes);

/* Reads such a pass with its next level and its manifest, which may be a file
 * beside the one at `path`. */
DwPass *dw_exr_read_cryptomatte (DwExr *exr, DwExrSweep *sweep,
                                 const DwContents *contents,
                                 const DwExrPass *pass, const char *path,
                                 const char *name, GPtrArray *notes,
                                 GError **error);

static inline gboolean
dw_exr_pass_is_cryptomatte (const DwExrPass *pass)
{
  return pass->kind == DW_KIND_CRYPTO_OBJECT ||
         pass->kind == DW_KIND_CRYPTO_MATERIAL;
}

/* Turns the raster that was read from a position pass into one channel of
 * depth, and adds to `camera` what that shows. `color` may be NULL. */
gboolean dw_exr_position_to_depth (DwExr *exr, const DwExrPass *pass,
                                   const DwExrPass *color, DwRaster *raster,
                                   DwSettings *camera, GError **error);
