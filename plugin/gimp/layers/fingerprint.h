/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A fingerprint: a layer's pixels as Depthwright wrote them, in 8-bit cells, so
 * that hand work can be told from them later, even in a scaled image. The layer
 * keeps it as
 *
 *     version=1 canvas=CANVAS cell=2
 *     BASE64 of zlib's data
 *
 * A cell holds the mean of its pixels, premultiplied, in linear light. Its size
 * keeps the whole small: for ink it is one pixel.
 *
 * A mask has one of its own, with one code for each pixel; see masks.c. */
#pragma once

#include "gimp/adapter/adapter.h"
#include "gimp/frame/canvas.h"

typedef struct
{
  DwCanvas canvas; /* that the layer filled */
  int      cell;   /* in pixels; it divides the side of a tile */
  int      columns, rows;
  int      channels;
  guint8  *codes; /* `channels` for each cell */
} DwFingerprint;

/* A clear one, to suit a layer that will hold the band. NULL without memory. */
DwFingerprint *dw_fingerprint_new (const DwCanvas *canvas, const DwBand *band);
DwFingerprint *dw_fingerprint_new_mask (const DwCanvas *canvas);
void           dw_fingerprint_free (DwFingerprint *print);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DwFingerprint, dw_fingerprint_free)

/* Takes all of one tile's pixels that are not clear. */
void dw_fingerprint_add (DwFingerprint *print, const DwBand *tile);

/* A pixel as a cell counts it. */
static inline DwColor
dw_fingerprint_pixel (DwColor pixel)
{
  const float alpha = dw_sat (pixel.a);

  return (DwColor){ pixel.r * alpha, pixel.g * alpha, pixel.b * alpha, alpha };
}

/* From 0 to 1 for any light, in about even steps to the eye. */
static inline float
dw_fingerprint_code (float light)
{
  return light > 0.0f ? sqrtf (1.0f - 1.0f / (1.0f + light)) : 0.0f;
}

/* A cell's pixels, and their mean. */
GeglRectangle dw_fingerprint_area (const DwFingerprint *print, int column,
                                   int row);
DwColor       dw_fingerprint_cell (const DwFingerprint *print, size_t index);

gboolean dw_fingerprint_exists (int layer);

/* NULL if the layer has none, or a damaged one. */
DwFingerprint *dw_fingerprint_read (int layer);
DwFingerprint *dw_fingerprint_read_mask (int mask);

/* NULL removes it. */
void dw_fingerprint_write (int layer, const DwFingerprint *print);

/* Gives `layer` that of `source`. */
void dw_fingerprint_copy (int layer, int source);
