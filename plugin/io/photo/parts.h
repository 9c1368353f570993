/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What each kind of container fills in: a photo's pictures, and what its
 * metadata says of them. */
#pragma once

#include "io/raster/raster.h"

typedef enum
{
  DW_PART_SHOWN,     /* what a viewer shows */
  DW_PART_UNBLURRED, /* the same, before the phone blurred it */
  DW_PART_DEPTH,
  DW_PART_MATTE,
  DW_PART_HAIR,
  DW_N_PARTS,
} DwPartKind;

/* Any other picture, such as a gain map. */
#define DW_NO_PART DW_N_PARTS

typedef struct
{
  /* All but the samples, until it is decoded. Its width is 0 if the photo lacks
   * the part. */
  DwRaster raster;

  /* Fills a raster that has its name. */
  gboolean (*decode) (gpointer source, DwRaster *raster, GError **error);
  gpointer       source;
  GDestroyNotify free_source;
} DwPart;

/* What a map's lowest and highest code stand for. Its codes are evenly spaced
 * in distance, or in disparity, which is 1/distance. */
typedef struct
{
  gboolean is_disparity;
  double   black, white; /* equal if they are not known */
  gboolean is_radial;
  gboolean is_raw; /* stereo matching's own result, with its blots */
} DwMapRange;

/* In the pixels of a frame of this size, either way up; 0 if not known. */
typedef struct
{
  double length, width, height;
} DwFocalLength;

typedef struct
{
  const char *name; /* for messages */
  const char *format;
  GBytes     *file;
  DwPart      parts[DW_N_PARTS];

  DwMapRange    range;
  DwFocalLength focal;
  double        focus; /* a distance; 0 if not known */

  char *fault; /* why the depth that it tells of cannot be used, or NULL */
} DwPhoto;

static inline gboolean
dw_photo_has (const DwPhoto *photo, DwPartKind kind)
{
  return photo->parts[kind].raster.width > 0;
}

void dw_part_clear (DwPart *part);

/* Keeps the samples in the part's raster. */
gboolean dw_part_decode (DwPart *part, GError **error);

/* Adds a JPEG or PNG file as a part that the photo still lacks. FALSE if it is
 * neither, or is damaged. `bytes` may be NULL. */
gboolean dw_photo_embed (DwPhoto *photo, DwPartKind kind, GBytes *bytes);

/* These drop the depth, and set the fault if there is none yet. */
void dw_photo_lose_depth (DwPhoto *photo, const char *format, ...)
    G_GNUC_PRINTF (2, 3);
void dw_photo_lose_damaged_depth (DwPhoto *photo);
