/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The OpenEXR library, for C. Errors hold the library's own words. */
#pragma once

#include <glib.h>
#include <stdio.h>

#include "io/exr/request.h"

G_BEGIN_DECLS

/* The text attribute that holds a stored tag. */
#define DW_EXR_TAG_ATTRIBUTE "depthwright/tag"

typedef struct DwExr DwExr;

typedef struct
{
  const char *name; /* in full: "ViewLayer.Depth.Z" */
  int         part;
  gboolean    is_half;
} DwExrChannel;

typedef struct
{
  gint64 width, height; /* of the display window, which all parts share */
  gint64 data_width, data_height; /* of the largest data window */

  int                 n_channels; /* of all parts */
  const DwExrChannel *channels;

  gboolean has_chromaticities;
  float    chromaticities[8]; /* x and y of red, green, blue and white */
} DwExrInfo;

/* Starts the library's threads now, and not when memory may have run out. After
 * a failure, its exit handler would wait for ever. */
gboolean dw_exr_start (GError **error);

const char *dw_exr_library_version (void);

/* Whether the library reads the compression that a header gives this code. */
gboolean dw_exr_has_compression (int code);

/* Refuses a data window or a tile with a side over `max_side`. */
DwExr *dw_exr_open (const char *path, int max_side, GError **error);
void   dw_exr_close (DwExr *exr);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DwExr, dw_exr_close)

const DwExrInfo *dw_exr_info (const DwExr *exr);

gboolean dw_exr_is_deep (const DwExr *exr, int part);

/* Whether the part has any pixel inside the display window. */
gboolean dw_exr_shows_data (const DwExr *exr, int part);

/* The names of all of a part's attributes. Free them with g_strfreev. */
GStrv dw_exr_attribute_names (const DwExr *exr, int part);

/* A part's text attribute, which need not be UTF-8; NULL if it has none. */
const char *dw_exr_text (const DwExr *exr, int part, const char *name);

/* One number, which may be stored as text; the 2 of a vector; or the 16 of a
 * matrix. */
gboolean dw_exr_numbers (const DwExr *exr, int part, const char *name,
                         double *numbers, int count);

/* The multiView list, maybe empty. Free it with g_strfreev. */
GStrv dw_exr_views (const DwExr *exr);

/* Fills `pixels`, interleaved, over the display window. A deep part is
 * flattened. Where the file has nothing, colour is 0 and data is NaN. */
gboolean dw_exr_read_channels (DwExr *exr, const DwExrRequest *request,
                               float *pixels, GError **error);

/* Whether the part is flat, and its data fills the display window. */
gboolean dw_exr_is_plain (const DwExr *exr, int part);

/* The same for several requests, of one such part and with no channel in two of
 * them. The part is unpacked only once. */
gboolean dw_exr_read_together (DwExr *exr, const DwExrRequest *requests,
                               float *const *pixels, int count, GError **error);

/* A file of 32-bit R, G, B and A. `dpi` may be 0, and `tag` NULL. The caller
 * checks `file` for errors, since the library hides those of its last writes.
 */
gboolean dw_exr_write (const float *rgba, int width, int height,
                       float pixel_aspect, float dpi, const char *tag,
                       FILE *file, GError **error);

G_END_DECLS
