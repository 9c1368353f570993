/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Where in a pass's channels the depth is, if it is there at all. */
#include "config.h"

#include "decode/depth/guess.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "core/settings/tag.h"
#include "decode/depth/colormap/colormap.h"
#include "decode/packed.h"
#include "decode/probes.h"
#include "decode/transfer.h"

/* More than JPEG or dithering puts between the channels of a grey, from 0 to 1;
 * and the share of pixels beyond that which makes a pass coloured. */
#define GREY_TOLERANCE 0.05f
#define COLOURED_SHARE 0.1

/* With cells a quarter the size, a curve through the colour cube passes about
 * four times as many; a photo's colours fill far more. */
#define COARSE_CELLS 8
#define FINE_CELLS 32
#define CURVE_GROWTH 6.5

/* An alpha is data if it is neither 0 nor 1 in this share of the picture, or of
 * the pixels that are not clear; and has this many values. */
#define DATA_SHARE 0.3
#define DATA_SHARE_OF_SOLID 0.8
#define DATA_VALUES 8

typedef struct
{
  const DwPass     *pass;
  const DwPassKeys *keys;
  gboolean          lost_alpha;
  DwPass           *numbers;
} Extraction;

typedef struct
{
  gboolean varies[3];
  gboolean has_hues, is_coloured; /* anywhere, and in a good part */
  gboolean is_bright;             /* its red is mostly beyond any picture's */
} Palette;

static Palette
survey_palette (const DwPass *pass)
{
  float low[3] = { INFINITY, INFINITY, INFINITY };
  float high[3] = { -INFINITY, -INFINITY, -INFINITY };
  int   count = 0, coloured = 0, bright = 0;

  for (int n = 0; n < DW_N_PROBES; n++)
    {
      const size_t index = dw_probe_index (pass, n);
      const float *rgb = dw_pass_pixel (pass, index);

      if (dw_pass_is_transparent (pass, index))
        continue;

      count++;
      coloured += fabsf (rgb[0] - rgb[1]) > GREY_TOLERANCE ||
                  fabsf (rgb[2] - rgb[1]) > GREY_TOLERANCE;
      bright += rgb[0] > 2.0f;
      for (int c = 0; c < 3; c++)
        {
          low[c] = dw_min (rgb[c], low[c]);
          high[c] = dw_max (rgb[c], high[c]);
        }
    }
  return (Palette){ { high[0] > low[0], high[1] > low[1], high[2] > low[2] },
                    coloured > 0,
                    coloured > COLOURED_SHARE * count,
                    bright > count / 2 };
}

static gboolean
has_data_in_alpha (const DwPass *pass, gboolean *is_unbounded)
{
  float values[DATA_VALUES];
  int   n_values = 0, solid = 0, partial = 0, beyond = 0;

  for (int n = 0; n < DW_N_PROBES && pass->channels % 2 == 0; n++)
    {
      const float alpha = dw_probe_pixel (pass, n)[pass->channels - 1];
      gboolean    is_new = n_values < DATA_VALUES;

      solid += alpha != 0.0f;
      if (!(dw_min (fabsf (alpha), fabsf (alpha - 1.0f)) > 1.0f / 512))
        continue;

      partial++;
      beyond += fabsf (alpha) > 1.5f;
      for (int i = 0; i < n_values && is_new; i++)
        is_new = values[i] != alpha;
      if (is_new)
        values[n_values++] = alpha;
    }
  *is_unbounded = beyond > partial / 2;
  return n_values == DATA_VALUES &&
         (*is_unbounded || partial > DATA_SHARE * DW_N_PROBES ||
          partial > DATA_SHARE_OF_SOLID * solid);
}

gboolean
dw_alpha_holds_data (const DwPass *pass)
{
  gboolean is_unbounded;

  return has_data_in_alpha (pass, &is_unbounded);
}

static int
count_cells (const DwPass *pass, int side)
{
  g_autofree guint8 *seen = g_malloc0 ((size_t) side * side * side);
  int                count = 0;

  for (int n = 0; n < DW_N_PROBES; n++)
    {
      const int cell = dw_cube_cell (dw_probe_pixel (pass, n), side);

      count += !seen[cell];
      seen[cell] = TRUE;
    }
  return count;
}

static gboolean
refuse_colours (const DwPass *pass, GError **error)
{
  if (count_cells (pass, FINE_CELLS) <
      CURVE_GROWTH * count_cells (pass, COARSE_CELLS))
    return dw_fail (
        error, DW_ERROR_PASS,
        _ ("“%s” looks like a colour-mapped picture of depth, but "
           "is not read as one. Export the depth as grey, name its colours "
           "with depth-colormap, or, if one channel holds it, name that with "
           "depth-channel."),
        pass->name);
  return dw_fail (error, DW_ERROR_PASS,
                  _ ("“%s” looks like a colour picture, not a depth pass. "
                     "Choose the grey depth map, or, if one channel holds the "
                     "depth, name that with depth-channel."),
                  pass->name);
}

static gboolean
is_packed (const DwPassKeys *keys)
{
  return keys->encoding == DW_DEPTH_UNITY_PACKED ||
         keys->encoding == DW_DEPTH_RGBA_PACKED;
}

/* Resolves the channel, or a packed encoding, of an RGB pass. */
static gboolean
locate (const DwPass *pass, DwPassKeys *keys, GError **error)
{
  const Palette palette = survey_palette (pass);
  const int     n_varying =
      palette.varies[0] + palette.varies[1] + palette.varies[2];
  const gboolean is_picture =
      n_varying > 1 && palette.is_coloured && !palette.is_bright;
  gboolean       is_unbounded;
  const gboolean is_in_alpha =
      has_data_in_alpha (pass, &is_unbounded) &&
      (is_picture || n_varying == 0 || (is_unbounded && !palette.is_bright));

  /* A packed byte is never beyond 1. */
  const gboolean may_be_packed =
      keys->encoding == DW_AUTO && !(is_in_alpha && is_unbounded);

  if (may_be_packed && dw_looks_rgba_packed (pass))
    keys->encoding = DW_DEPTH_RGBA_PACKED;
  else if (may_be_packed && palette.is_coloured &&
           dw_looks_unity_packed (pass,
                                  dw_transfer_resolve (pass, keys->transfer)))
    keys->encoding = DW_DEPTH_UNITY_PACKED;
  else if (is_in_alpha)
    keys->channel = DW_CHANNEL_ALPHA;
  else if (n_varying == 1)
    keys->channel = palette.varies[1] + 2 * palette.varies[2];
  else if (is_picture)
    return refuse_colours (pass, error);
  return TRUE;
}

static gboolean
check_channels (const DwPass *pass, const DwPassKeys *keys, GError **error)
{
  if (keys->encoding == DW_DEPTH_UNITY_PACKED && pass->channels < 3)
    return dw_fail (
        error, DW_ERROR_PASS,
        _ ("“%s” is grey, so it is no packed texture. Choose another "
           "depth encoding."),
        pass->name);
  if (keys->colormap > DW_COLORMAP_NONE &&
      (pass->channels < 3 || is_packed (keys)))
    return dw_fail (error, DW_ERROR_PASS,
                    _ ("“%s” is grey or packed, so it has no colour map. Set "
                       "depth-colormap=auto."),
                    pass->name);
  if (keys->encoding == DW_DEPTH_RGBA_PACKED && pass->channels < 4)
    return dw_fail (
        error, DW_ERROR_PASS,
        _ ("“%s” has lost its alpha, which holds a part of the packed "
           "depth. Save the texture as an RGBA PNG."),
        pass->name);
  if (keys->channel == DW_CHANNEL_ALPHA && pass->channels % 2 != 0)
    return dw_fail (
        error, DW_ERROR_PASS,
        _ ("“%s” has no alpha channel. Choose another depth channel."),
        pass->name);
  return TRUE;
}

static float
extract_number (const Extraction *extraction, size_t index)
{
  const DwPass     *pass = extraction->pass;
  const DwPassKeys *keys = extraction->keys;
  const float      *pixel = dw_pass_pixel (pass, index);

  if (keys->encoding == DW_DEPTH_UNITY_PACKED)
    return dw_unpack_unity_depth (pixel, extraction->lost_alpha);
  if (keys->encoding == DW_DEPTH_RGBA_PACKED)
    return dw_unpack_rgba (pixel, keys->packing);
  if (keys->channel == DW_CHANNEL_ALPHA)
    return pixel[pass->channels - 1];
  return dw_pass_is_transparent (pass, index) ? NAN : pixel[keys->channel];
}

static void
extract_rows (int start, int end, gpointer data)
{
  const Extraction *extraction = data;
  const size_t      width = extraction->pass->width;

  for (size_t i = start * width; i < end * width; i++)
    extraction->numbers->pixels[i] = extract_number (extraction, i);
}

static DwPass *
undo_colormap (DwPass *pass, DwPassKeys *keys, DwJob *job, GError **error)
{
  keys->channel = DW_CHANNEL_RED;
  keys->transfer = dw_transfer_resolve (pass, keys->transfer);
  return dw_transfer_apply (pass, keys->transfer, job, error)
             ? dw_colormap_undo (pass, keys->colormap, job, error)
             : NULL;
}

gboolean
dw_depth_extract (DwPass *pass, DwPassKeys *keys, DwPass **numbers,
                  gboolean *lost_alpha, DwJob *job, GError **error)
{
  if (keys->encoding == DW_AUTO && dw_tag_has_packed_normals (pass->tag) &&
      pass->channels >= 3 && survey_palette (pass).is_coloured)
    keys->encoding = DW_DEPTH_UNITY_PACKED;

  const gboolean is_open =
      pass->channels >= 3 && keys->channel == DW_AUTO && !is_packed (keys);

  if (is_open && keys->colormap == DW_AUTO && survey_palette (pass).has_hues)
    keys->colormap = dw_colormap_recognise (
        pass, dw_transfer_resolve (pass, keys->transfer));
  if ((is_open && keys->colormap <= DW_COLORMAP_NONE &&
       !locate (pass, keys, error)) ||
      !check_channels (pass, keys, error))
    return FALSE;
  if (keys->colormap > DW_COLORMAP_NONE)
    {
      *numbers = undo_colormap (pass, keys, job, error);
      return *numbers != NULL;
    }

  /* A grey is its own red, green and blue. */
  if (keys->channel == DW_AUTO ||
      (pass->channels < 3 && keys->channel != DW_CHANNEL_ALPHA))
    keys->channel = DW_CHANNEL_RED;
  if (keys->channel == DW_CHANNEL_RED && !is_packed (keys))
    return TRUE;

  if (is_packed (keys) &&
      !dw_transfer_apply (pass, dw_transfer_resolve (pass, keys->transfer), job,
                          error))
    return FALSE;
  if (keys->encoding == DW_DEPTH_RGBA_PACKED && keys->packing == DW_AUTO)
    keys->packing = dw_guess_packing (pass);

  *lost_alpha =
      keys->encoding == DW_DEPTH_UNITY_PACKED && dw_alpha_is_lost (pass);
  *numbers = dw_pass_new (pass->name, pass->width, pass->height, 1, error);
  if (!*numbers)
    return FALSE;

  Extraction extraction = { pass, keys, *lost_alpha, *numbers };

  /* No curve applies to alpha, or to what has been unpacked. */
  if (is_packed (keys) || keys->channel == DW_CHANNEL_ALPHA)
    keys->transfer = pass->transfer;
  (*numbers)->is_file = pass->is_file || is_packed (keys);
  (*numbers)->storage = is_packed (keys) ? DW_STORAGE_FLOAT : pass->storage;
  (*numbers)->transfer = pass->transfer;
  return dw_parallel_for (job, pass->height, DW_BAND_ROWS, extract_rows,
                          &extraction, error);
}

/* A view-space Z is negative, since the camera looks down −Z. */
gboolean
dw_depth_undo_sign (DwPass *pass, const DwPassKeys *keys)
{
  float low = 0.0f, high = -INFINITY;

  if (keys->invert == TRUE || keys->encoding == DW_DEPTH_LINEAR)
    return FALSE;

  for (int n = 0; n < DW_N_PROBES; n++)
    {
      const float number = *dw_probe_pixel (pass, n);

      if (number > 0.0f && number < DW_HALF_MAX)
        return FALSE;
      if (number < 0.0f)
        {
          low = dw_min (low, number);
          high = dw_max (high, number);
        }
    }

  /* One negative number alone marks pixels without data. */
  if (!(low < high))
    return FALSE;

  for (size_t i = 0; i < dw_pass_size (pass); i++)
    pass->pixels[i * pass->channels] = fabsf (pass->pixels[i * pass->channels]);
  return TRUE;
}
