/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Finds a file's codes by a likelihood ratio test: do the numbers, in one
 * reading, lie on the grid of 8 bits, 16 bits or halves more often than
 * chance? */
#include "config.h"

#include "decode/transfer.h"

#include <stdlib.h>

#include "core/color.h"
#include "decode/probes.h"

/* What babl's fast conversions add to a number's error, as a share of it. */
#define CONVERSION_ERROR 1.5e-6

/* Round numbers that someone typed lie on a grid too, but they are few. */
#define MIN_DISTINCT 8

/* Log odds: those against chance that count as proof, about 400 to 1, and what
 * one number off the grid takes away. */
#define PROOF 6.0
#define MISS_PENALTY 8.0

typedef struct
{
  DwPass    *pass;
  DwTransfer reading;
} Conversion;

static double
convert (DwTransfer from, DwTransfer to, double value)
{
  if (from == to)
    return value;
  return to == DW_TRANSFER_SRGB ? dw_srgb_encode (value)
                                : dw_srgb_decode (value);
}

double
dw_transfer_read (const DwPass *pass, DwTransfer reading, double stored)
{
  return convert (pass->transfer, reading, stored);
}

double
dw_transfer_store (const DwPass *pass, DwTransfer reading, double number)
{
  return convert (reading, pass->transfer, number);
}

/* 0 and 1 are the same in every reading, and sky is often a huge number. */
static int
sample_distinct (const DwPass *pass, float *values)
{
  int count = 0, distinct = 0;

  for (int n = 0; n < DW_N_PROBES; n++)
    {
      const float value = *dw_probe_pixel (pass, n);

      if (value != 0.0f && fabsf (value - 1.0f) > 1e-5f && fabsf (value) < 1e4f)
        values[count++] = value;
    }

  qsort (values, count, sizeof *values, dw_compare_floats);
  for (int i = 0; i < count; i++)
    if (i == 0 || values[i] != values[distinct - 1])
      values[distinct++] = values[i];
  return distinct;
}

/* How much likelier a stored number is if its file held it on `grid`. */
static double
log_odds (const DwPass *pass, DwTransfer reading, DwStorage grid, double stored)
{
  const double doubt = dw_storage_step (pass->storage, stored) / 2 +
                       CONVERSION_ERROR * fabs (stored);
  const double low = dw_transfer_read (pass, reading, stored - doubt);
  const double high = dw_transfer_read (pass, reading, stored + doubt);
  const double step = dw_storage_step (grid, ldexp (1.0, ilogb (high)));

  if (grid != DW_STORAGE_HALF && (low > 1.0 || high < 0.0))
    return -INFINITY;
  if (floor (high / step) < ceil (low / step))
    return -MISS_PENALTY;
  return -log (MIN ((high - low) / step, 1.0));
}

DwStorage
dw_transfer_find_grid (const DwPass *pass, DwTransfer reading)
{
  static const DwStorage grids[] = { DW_STORAGE_U8, DW_STORAGE_U16,
                                     DW_STORAGE_HALF };
  g_autofree float      *values = g_new (float, DW_N_PROBES);
  const int              count = sample_distinct (pass, values);

  for (size_t g = 0; g < G_N_ELEMENTS (grids); g++)
    {
      /* But nobody types the linear value of an sRGB code. */
      const gboolean may_be_typed = reading == pass->transfer ||
                                    reading == DW_TRANSFER_LINEAR ||
                                    grids[g] == DW_STORAGE_HALF;
      double evidence = 0.0;

      for (int i = 0; i < count; i++)
        evidence += log_odds (pass, reading, grids[g], values[i]);
      if (evidence > PROOF && (count >= MIN_DISTINCT || !may_be_typed))
        return grids[g];
    }
  return DW_STORAGE_FLOAT;
}

int
dw_transfer_prove (const DwPass *pass, int given)
{
  const DwTransfer other = dw_transfer_other (pass->transfer);

  if (given != DW_AUTO)
    return given;
  if (pass->is_file ||
      dw_transfer_find_grid (pass, pass->transfer) != DW_STORAGE_FLOAT)
    return pass->transfer;
  return dw_transfer_find_grid (pass, other) != DW_STORAGE_FLOAT ? (int) other
                                                                 : DW_AUTO;
}

DwTransfer
dw_transfer_presume (const DwPass *pass)
{

  /* Open as Layers names a layer after its file. */
  if (g_regex_match_simple ("\\.(exr|pfm|hdr)\\b", pass->name, G_REGEX_CASELESS,
                            0))
    return DW_TRANSFER_LINEAR;
  if (g_regex_match_simple ("\\.(png|tiff?|jpe?g|pgm|webp|bmp|tga)\\b",
                            pass->name, G_REGEX_CASELESS, 0))
    return DW_TRANSFER_SRGB;
  return pass->transfer;
}

DwTransfer
dw_transfer_resolve (const DwPass *pass, int given)
{
  const int known = dw_transfer_prove (pass, given);

  return known != DW_AUTO ? (DwTransfer) known : dw_transfer_presume (pass);
}

static void
convert_rows (int start, int end, gpointer data)
{
  const Conversion *conversion = data;
  DwPass           *pass = conversion->pass;

  for (size_t i = (size_t) start * pass->width; i < (size_t) end * pass->width;
       i++)
    for (int c = 0; c < dw_pass_color_channels (pass); c++)
      {
        float *value = &pass->pixels[i * pass->channels + c];

        *value = (float) dw_transfer_read (pass, conversion->reading, *value);
      }
}

gboolean
dw_transfer_apply (DwPass *pass, DwTransfer reading, DwJob *job, GError **error)
{
  Conversion conversion = { pass, reading };

  if (reading != pass->transfer &&
      !dw_parallel_for (job, pass->height, DW_BAND_ROWS, convert_rows,
                        &conversion, error))
    return FALSE;

  pass->transfer = reading;
  return TRUE;
}
