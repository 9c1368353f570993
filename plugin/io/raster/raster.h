/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A file's samples as they are stored: what every format's reader makes. */
#pragma once

#include "core/scene/pass.h"

/* 16384×16384. A small file can unpack to more than any machine's memory. */
#define DW_MAX_FILE_PIXELS (1 << 28)
#define DW_MAX_FILE_CHANNELS 8192

/* Of the text chunk that holds a stored tag. */
#define DW_PNG_TAG_KEYWORD "Depthwright"

/* Starts a TIFF's description, if the rest of that is a stored tag. */
#define DW_TIFF_TAG_PREFIX DW_PNG_TAG_KEYWORD " tag: "

typedef struct
{
  /* Given to the reader. */
  const char   *path;
  const char   *name; /* for messages */
  const guint8 *bytes;
  size_t        size;
  GBytes       *file; /* the same; borrowed while it is opened */

  DwRole role; /* what it is to be turned into */

  /* Filled by the reader. */
  int       width, height;
  int       channels; /* as in DwPass */
  DwStorage storage;
  void     *samples; /* interleaved, native order; halves are held as floats */
  int top_code; /* the code that stands for 1; 0 for the storage's greatest */
  DwTransfer transfer;
  gboolean   premultiplied;
  gboolean   is_opaque;    /* as a colour: its alpha is other data */
  GBytes    *profile;      /* ICC, or NULL */
  GBytes    *exif;         /* from its TIFF header on, or NULL */
  int        orientation;  /* EXIF's 1 to 8; anything else means upright */
  char      *tag;          /* as stored, or NULL */
  double     pixel_aspect; /* before it is turned upright; 0 if not known */
  double     dpi;          /* of its rows as they are stored; 0 if not known */
} DwRaster;

void dw_raster_clear (DwRaster *raster);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DwRaster, dw_raster_clear)

gboolean dw_raster_check_size (const DwRaster *raster, gint64 width,
                               gint64 height, GError **error);

/* Refuses a size past the limits. The samples are left uncleared. */
gboolean dw_raster_allocate (DwRaster *raster, gint64 width, gint64 height,
                             int channels, DwStorage storage, GError **error);

size_t dw_raster_sample_size (const DwRaster *raster);

#define DW_CM_PER_INCH 2.54

/* From the pixels to a unit of length, across and down. `units_per_inch` is 0
 * if the file names no unit. */
void dw_raster_set_densities (DwRaster *raster, double across, double down,
                              double units_per_inch);

/* These set an error that names the file, and return FALSE. */
gboolean dw_raster_fail_damaged (const DwRaster *raster, const char *detail,
                                 GError **error);
gboolean dw_raster_fail_color_model (const DwRaster *raster, GError **error);

static inline gboolean
dw_raster_is_turned (const DwRaster *raster)
{
  return raster->orientation >= 2 && raster->orientation <= 8;
}

static inline gboolean
dw_raster_is_transposed (const DwRaster *raster)
{
  return dw_raster_is_turned (raster) && raster->orientation >= 5;
}

static inline GeglRectangle
dw_raster_upright (const DwRaster *raster)
{
  return dw_raster_is_transposed (raster)
             ? (GeglRectangle){ 0, 0, raster->height, raster->width }
             : (GeglRectangle){ 0, 0, raster->width, raster->height };
}

gboolean dw_png_read (DwRaster *raster, GError **error);
gboolean dw_jpeg_read (DwRaster *raster, GError **error);
gboolean dw_tiff_read (DwRaster *raster, GError **error);
gboolean dw_pnm_read (DwRaster *raster, GError **error);
gboolean dw_webp_read (DwRaster *raster, GError **error);
gboolean dw_bmp_read (DwRaster *raster, GError **error);
gboolean dw_radiance_read (DwRaster *raster, GError **error);

/* Fills all but the samples. */
gboolean dw_jpeg_read_header (DwRaster *raster, GError **error);

/* TGA has no signature, so its header must make sense before it is read. */
gboolean dw_tga_is_plausible (const DwRaster *raster);
gboolean dw_tga_read (DwRaster *raster, GError **error);

/* The upright pass: linear RGBA for a colour role, else the stored numbers.
 * `spare` is NULL, or owns upright float samples that the pass may take. */
DwPass *dw_raster_to_pass (const DwRaster *raster, float **spare,
                           GError **error);

/* The stored numbers of so many evenly spaced pixels in an upright area. NULL
 * if memory has run out. */
DwPass *dw_raster_sample (const DwRaster *raster, GeglRectangle area, int width,
                          int height);
