/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "decode/color.h"

#include <babl/babl.h>

#include "core/vector.h"

/* Bright enough for any light, and safe to sum. */
#define MAX_COLOR 1e9f

/* A colour outside the gamut has a small negative part. Less is a fault. */
#define LEAST_COLOR (-1000.0f)

typedef struct
{
  DwPass     *pass;
  const Babl *to_srgb; /* or NULL */
} Decoding;

static void
decode_rows (int start, int end, gpointer data)
{
  const Decoding *decoding = data;
  const float     low[] = { LEAST_COLOR, LEAST_COLOR, LEAST_COLOR, 0.0f };
  const float     high[] = { MAX_COLOR, MAX_COLOR, MAX_COLOR, 1.0f };
  const size_t    width = decoding->pass->width, count = (end - start) * width;
  float          *numbers = decoding->pass->pixels + 4 * width * start;
  int             is_clean = TRUE;

  /* Most pictures are clean, and need only be read. */
  for (size_t i = 0; i < 4 * count; i++)
    is_clean &= (numbers[i] >= 0.0f) & (numbers[i] <= 1.0f);

  for (size_t i = 0; i < 4 * count && !is_clean; i += 4)
    for (int c = 0; c < 4; c++)
      numbers[i + c] =
          numbers[i + c] >= low[c] ? dw_min (numbers[i + c], high[c]) : 0.0f;

  if (decoding->to_srgb)
    babl_process (decoding->to_srgb, numbers, numbers, (long) count);
}

DW_VECTORISED_RANGE (decode_rows)

static const Babl *
space_of (DwPrimaries primaries)
{
  static const char *const names[] = {
    [DW_PRIMARIES_ACESCG] = "ACEScg",
    [DW_PRIMARIES_ACES] = "ACES2065-1",
    [DW_PRIMARIES_REC2020] = "Rec2020",
  };

  if (primaries != DW_PRIMARIES_P3)
    return babl_space (names[primaries]);
  return babl_space_from_chromaticities (NULL, 0.3127, 0.329, 0.68, 0.32, 0.265,
                                         0.69, 0.15, 0.06, babl_trc ("sRGB"),
                                         NULL, NULL, BABL_SPACE_FLAG_EQUALIZE);
}

gboolean
dw_color_decode (DwPass *pass, int primaries, DwJob *job, GError **error)
{
  Decoding decoding = { pass };

  g_return_val_if_fail (pass->channels == 4, FALSE);

  if (primaries > DW_PRIMARIES_SRGB)
    decoding.to_srgb =
        babl_fish (babl_format_with_space ("RGBA float", space_of (primaries)),
                   "RGBA float");
  return dw_parallel_for (job, pass->height, DW_BAND_ROWS, decode_rows_fast,
                          &decoding, error);
}
