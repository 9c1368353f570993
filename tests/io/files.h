/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Makes and inspects picture files with the format libraries alone. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Runs the tests in an empty working folder, which is then removed. */
int dw_test_run_in_folder (void);

typedef struct
{
  int           width, height;
  int           bits; /* 0 is 8 */
  int           type; /* PNG_COLOR_TYPE_* */
  const guint8 *rows; /* packed, and big-endian, as in the file */
  gboolean      interlaced;
  double        gamma;
  GBytes       *profile;
  const guint8 *palette; /* four RGB entries */
  const guint8 *palette_alpha;
  gboolean      black_is_clear;
  guint32       densities[2]; /* pixels to a metre, across and down */
} DwTestPng;

void dw_test_write_png (const char *path, DwTestPng spec);

/* The rows of an RGBA file, as stored. */
GBytes *dw_test_read_png (const char *path, int *bits);

/* 1, 3 or 4 (CMYK) channels. `orientation` 0 writes no EXIF, `profile` may be
 * NULL. */
void dw_test_write_jpeg (const char *path, int width, int height, int channels,
                         const guint8 *samples, int orientation,
                         GBytes *profile);

typedef struct
{
  const char  *channels;   /* names, with spaces between them */
  const float *samples;    /* interleaved, over the data window */
  int          data[4];    /* x, y, width, height */
  int          display[4]; /* left out, the data window */
  gboolean     half, tiled;
  gboolean     aces;        /* declares the AP0 primaries */
  int          compression; /* Imf::Compression; 0 is none */
  const char  *part, *view;

  /* "name=value" with spaces between them: a float, a vector or matrix with
   * commas between its numbers, the multiView list likewise, or else text. */
  const char *attributes;

  /* For a deep part, each pixel's count; `samples` then holds them in turn. */
  const unsigned *counts;
} DwTestExr;

void dw_test_write_exr_parts (const char *path, const DwTestExr *parts,
                              int count);

/* 2×2 pixels of one colour, as luminance and subsampled chroma. */
void dw_test_write_chroma_exr (const char *path, float r, float g, float b);

void dw_test_write_exr (const char *path, const DwTestExr *exr);

/* One channel, which must be 32-bit float. Free it with g_free. */
float *dw_test_read_exr (const char *path, const char *channel);

GBytes *dw_test_file_bytes (const char *path);

G_END_DECLS
