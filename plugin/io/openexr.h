/* The OpenEXR library, for C. Errors hold the library's own words. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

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
  int    n_parts;

  int                 n_channels; /* of all parts */
  const DwExrChannel *channels;

  gboolean has_chromaticities;
  float    chromaticities[8]; /* x and y of red, green, blue and white */

  const char *tag; /* as stored, or NULL */
} DwExrInfo;

/* Refuses a data window or a tile with a side over `max_side`. */
DwExr *dw_exr_open (const char *path, int max_side, GError **error);
void   dw_exr_close (DwExr *exr);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DwExr, dw_exr_close)

const DwExrInfo *dw_exr_info (const DwExr *exr);

gboolean dw_exr_is_deep (const DwExr *exr, int part);

/* Reads channels of one flat part into `pixels`, interleaved, over the display
 * window. Pixels outside the data window get `outside`; inside it, a channel
 * that the part lacks reads as 1. */
gboolean dw_exr_read_channels (DwExr *exr, const DwExrChannel *const *channels,
                               int n_channels, float outside, float *pixels,
                               GError **error);

/* A file of 32-bit R, G, B and A. `tag` may be NULL. */
GBytes *dw_exr_encode (const float *rgba, int width, int height,
                       const char *tag, GError **error);

G_END_DECLS
