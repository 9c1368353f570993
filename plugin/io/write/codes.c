/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "io/write/codes.h"

#include "core/maths.h"
#include "core/vector.h"
#include "stack/dither.h"

/* Interpolating between this many steps of the sRGB curve is right to a fifth
 * of a 16-bit code. babl is no quicker for each pixel, and without its cache
 * takes about 50 ms to choose a conversion for RGBA. */
#define CURVE_STEPS 16384

/* Pixels that are coded at a time; a multiple of 8. */
#define RUN DW_TARGET_RUN

/* A tone this near to black or white is not missed. */
#define LEAST_GREY 0.1f

/* Pixels between those that are looked at for grey; prime, to miss patterns. */
#define GREY_STRIDE 37

/* An alpha that rounds to the top code of 8 bits. */
#define OPAQUE (254.5f / 255.0f)

struct DwCoder
{
  const DwFilePicture *picture;
  float                curve[CURVE_STEPS + 2];
};

DwCoder *
dw_coder_new (const DwFilePicture *picture)
{
  DwCoder *coder = g_new (DwCoder, 1);

  coder->picture = picture;
  for (int i = 0; i < CURVE_STEPS + 2; i++)
    coder->curve[i] = (float) dw_srgb_encode ((double) i / CURVE_STEPS);
  return coder;
}

static size_t
count_bytes (const DwFilePicture *picture, size_t pixels)
{
  return picture->bits == 1 ? (pixels + 7) / 8 : pixels * picture->bits / 2;
}

size_t
dw_coded_row_size (const DwFilePicture *picture)
{
  return count_bytes (picture, picture->width);
}

static inline float
encode (const DwCoder *coder, float light)
{
  const float position = light * CURVE_STEPS;
  const int   step = (int) position;

  return dw_mix (coder->curve[step], coder->curve[step + 1],
                 position - (float) step);
}

/* From 0 to 1, as the eye sees it. Ink that covers half of a pixel gives a
 * half, so that a smooth line keeps its width. */
static inline float
tone_on_white (const DwCoder *coder, DwColor color)
{
  const float light = dw_sat (dw_color_luminance (color));

  return dw_mix (1.0f, coder->picture->is_data ? light : encode (coder, light),
                 dw_sat (color.a));
}

static void
cut_run (const DwCoder *coder, const DwColor *pixels, int count, guint8 *codes)
{
  for (int start = 0; start < count; start += 8)
    {
      int byte = 0;

      for (int i = start; i < start + 8; i++)
        byte = byte << 1 |
               (i >= count || tone_on_white (coder, pixels[i]) >= 0.5f);
      codes[start / 8] = byte;
    }
}

static inline void
saturate (const DwColor *pixels, size_t count, float *values)
{
  for (size_t i = 0; i < 4 * count; i++)
    values[i] = dw_sat (((const float *) pixels)[i]);
}

/* The file's numbers, from 0 to 1. A colour beyond sRGB has negative parts, so
 * it is cut only once it is in the target's space. */
static inline void
encode_run (const DwCoder *coder, const DwColor *pixels, size_t count,
            float *values)
{
  const DwFilePicture *picture = coder->picture;

  if (picture->target && !dw_target_is_srgb (picture->target))
    {
      DwColor numbers[RUN];

      memcpy (numbers, pixels, count * sizeof *pixels);
      dw_target_encode (picture->target, numbers, (int) count);
      saturate (numbers, count, values);
      return;
    }

  saturate (pixels, count, values);
  for (size_t i = 0; i < 4 * count && !picture->is_data; i += 4)
    for (size_t c = 0; c < 3; c++)
      values[i + c] = encode (coder, values[i + c]);
}

/* Each step is a loop of its own over `values`, so that most vectorise. */
static inline void
quantise_run (const DwCoder *coder, const DwColor *pixels, int x, int y,
              size_t count, guint8 *codes)
{
  const gboolean is_data = coder->picture->is_data;
  float          values[4 * RUN] = { 0 };

  encode_run (coder, pixels, count, values);

  /* As a viewer would lay the same PNG on a page. */
  if (coder->picture->format == DW_FORMAT_JPEG)
    for (size_t i = 0; i < 4 * count; i += 4)
      for (size_t c = 0; c < 3; c++)
        values[i + c] = dw_mix (1.0f, values[i + c], values[i + 3]);

  if (coder->picture->bits == 16)
    for (size_t i = 0; i < 4 * count; i++)
      {
        const int code = (int) (values[i] * G_MAXUINT16 + 0.5f);

        codes[2 * i] = code >> 8;
        codes[2 * i + 1] = code;
      }
  else
    for (size_t i = 0; i < count; i++)
      {
        const float threshold =
            is_data ? 0.5f : dw_dither_threshold (x + (int) i, y);

        for (size_t c = 0; c < 4; c++)
          codes[4 * i + c] = dw_dither_code (values[4 * i + c], threshold);
      }
}

DW_VECTORISED (static, quantise_run_fast, quantise_run,
               (const DwCoder *coder, const DwColor *pixels, int x, int y,
                size_t count, guint8 *codes),
               (coder, pixels, x, y, count, codes))

void
dw_coder_row (const DwCoder *coder, int y, guint8 *codes)
{
  const DwFilePicture *picture = coder->picture;
  const DwColor       *row = picture->pixels + (size_t) y * picture->width;

  for (int x = 0; x < picture->width; x += RUN)
    {
      const int count = MIN (RUN, picture->width - x);
      guint8   *own = codes + count_bytes (picture, x);

      if (picture->bits == 1)
        cut_run (coder, row + x, count, own);
      else
        quantise_run_fast (coder, row + x, x, y, count, own);
    }
}

double
dw_picture_grey_share (const DwFilePicture *picture)
{
  g_autoptr (DwCoder) coder = dw_coder_new (picture);
  const size_t        size = (size_t) picture->width * picture->height;
  double              greys = 0.0, all = 0.0;

  for (size_t i = 0; i < size; i += GREY_STRIDE)
    {
      const float tone = tone_on_white (coder, picture->pixels[i]);

      greys += tone > LEAST_GREY && tone < 1.0f - LEAST_GREY;
      all++;
    }
  return greys / MAX (all, 1.0);
}

gboolean
dw_picture_is_opaque (const DwFilePicture *picture)
{
  for (size_t i = 0; i < (size_t) picture->width * picture->height; i++)
    if (picture->pixels[i].a < OPAQUE)
      return FALSE;
  return TRUE;
}
