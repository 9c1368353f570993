/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Turns a file's samples into a pass. */
#include "config.h"

#include "core/job.h"
#include "decode/probes.h"
#include "io/raster/profile.h"
#include "io/raster/raster.h"

/* Filters that sharpen leave an opacity a little over 1. */
#define MOST_ALPHA 1.2f

typedef struct
{
  const DwRaster *raster;
  DwPass         *pass;

  /* Upright pixel (x, y) is stored pixel origin + x·right + y·down. */
  ptrdiff_t origin, right, down;

  DwProfile *profile;
  gboolean   is_opaque;

  /* Each channel's linear light for each code, where tables can serve. */
  const float *curves[3];
} Conversion;

static void
orient (Conversion *conversion)
{
  const DwRaster *raster = conversion->raster;
  const int       code = raster->orientation;
  const gboolean  backwards = code == 2 || code == 3 || code == 7 || code == 8;
  const gboolean  upwards = code == 3 || code == 4 || code == 6 || code == 7;
  const ptrdiff_t width = raster->width;
  const ptrdiff_t column_step = backwards ? -1 : 1;
  const ptrdiff_t row_step = upwards ? -width : width;

  conversion->origin = (backwards ? width - 1 : 0) +
                       (upwards ? (raster->height - 1) * width : 0);
  conversion->right = dw_raster_is_transposed (raster) ? row_step : column_step;
  conversion->down = dw_raster_is_transposed (raster) ? column_step : row_step;
}

/* Of 8 or 16 bits. */
static inline int
top_code (const DwRaster *raster)
{
  if (raster->top_code)
    return raster->top_code;
  return raster->storage == DW_STORAGE_U8 ? G_MAXUINT8 : G_MAXUINT16;
}

static inline float
number_at (const DwRaster *raster, ptrdiff_t index)
{
  switch (raster->storage)
    {
    case DW_STORAGE_U8:
      return (float) ((const guint8 *) raster->samples)[index] /
             (float) top_code (raster);
    case DW_STORAGE_U16:
      return (float) ((const guint16 *) raster->samples)[index] /
             (float) top_code (raster);
    case DW_STORAGE_U32:
      return (float) (((const guint32 *) raster->samples)[index] /
                      (double) G_MAXUINT32);
    default:
      return ((const float *) raster->samples)[index];
    }
}

/* The index of an upright pixel's first sample. */
static inline ptrdiff_t
locate (const Conversion *conversion, int x, int y)
{
  return (conversion->origin + x * conversion->right + y * conversion->down) *
         conversion->raster->channels;
}

/* The samples of an upright file lie in the pass's order, so this vectorises.
 */
static void
convert_upright_data_rows (int start, int end, gpointer data)
{
  const Conversion *conversion = data;
  const DwRaster    raster = *conversion->raster;
  const ptrdiff_t   row = (ptrdiff_t) raster.width * raster.channels;
  const float       top = (float) top_code (&raster);
  float            *out = conversion->pass->pixels;

  if (raster.storage == DW_STORAGE_U8)
    for (ptrdiff_t i = start * row; i < end * row; i++)
      out[i] = (float) ((const guint8 *) raster.samples)[i] / top;
  else if (raster.storage == DW_STORAGE_U16)
    for (ptrdiff_t i = start * row; i < end * row; i++)
      out[i] = (float) ((const guint16 *) raster.samples)[i] / top;
  else if (out != raster.samples)
    for (ptrdiff_t i = start * row; i < end * row; i++)
      out[i] = number_at (&raster, i);
}

static void
convert_data_rows (int start, int end, gpointer data)
{
  const Conversion *conversion = data;
  const DwPass     *pass = conversion->pass;
  float *out = pass->pixels + (size_t) start * pass->width * pass->channels;

  for (int y = start; y < end; y++)
    for (int x = 0; x < pass->width; x++)
      for (int c = 0; c < pass->channels; c++)
        *out++ = number_at (conversion->raster, locate (conversion, x, y) + c);
}

/* Linear light, or the straight encoded value if a profile is still to come. */
static inline float
light_at (const Conversion *conversion, ptrdiff_t index, int channel,
          float alpha)
{
  const DwRaster *raster = conversion->raster;
  const float    *curve = conversion->curves[channel];

  if (curve)
    return curve[raster->storage == DW_STORAGE_U8
                     ? ((const guint8 *) raster->samples)[index]
                     : ((const guint16 *) raster->samples)[index]];

  float value = number_at (raster, index);

  if (raster->premultiplied && alpha > 0.0f)
    value /= alpha;
  if (conversion->profile || raster->transfer == DW_TRANSFER_LINEAR)
    return value;
  return (float) dw_srgb_decode (value);
}

static void
convert_color_rows (int start, int end, gpointer data)
{
  const Conversion *conversion = data;
  const DwRaster   *raster = conversion->raster;
  const int         width = conversion->pass->width;
  const int         channels = raster->channels;
  const ptrdiff_t   next = channels < 3 ? 0 : 1;

  for (int y = start; y < end; y++)
    {
      DwColor *row = (DwColor *) conversion->pass->pixels + (size_t) y * width;

      for (int x = 0; x < width; x++)
        {
          const ptrdiff_t at = locate (conversion, x, y);
          const float     alpha = channels % 2 || conversion->is_opaque
                                      ? 1.0f
                                      : number_at (raster, at + channels - 1);

          row[x] = (DwColor){ light_at (conversion, at, 0, alpha),
                              light_at (conversion, at + next, 1, alpha),
                              light_at (conversion, at + 2 * next, 2, alpha),
                              alpha };
        }
      if (conversion->profile)
        (conversion->curves[0] ? dw_profile_mix : dw_profile_apply) (
            conversion->profile, row, width);
    }
}

/* The usual picture: 8-bit RGB, with or without alpha. */
static void
convert_usual_rows (int start, int end, gpointer data)
{
  const Conversion conversion = *(const Conversion *) data;
  const int        width = conversion.pass->width;
  const int        channels = conversion.raster->channels;
  const guint8    *codes = conversion.raster->samples;
  const float      top = (float) top_code (conversion.raster);

  for (int y = start; y < end; y++)
    {
      DwColor *row = (DwColor *) conversion.pass->pixels + (size_t) y * width;

      for (int x = 0; x < width; x++)
        {
          const guint8 *code = codes + locate (&conversion, x, y);

          row[x] = (DwColor){ conversion.curves[0][code[0]],
                              conversion.curves[1][code[1]],
                              conversion.curves[2][code[2]],
                              channels == 4 ? (float) code[3] / top : 1.0f };
        }
      if (conversion.profile)
        dw_profile_mix (conversion.profile, row, width);
    }
}

/* Not babl's: this is exact to a float, serves any top code, and is quicker for
 * 16 bits. */
static float *
tabulate_curves (const DwRaster *raster, const DwProfile *profile)
{
  if (dw_raster_sample_size (raster) > 2 || raster->premultiplied)
    return NULL;
  if (profile)
    return dw_profile_tabulate (profile, top_code (raster));
  if (raster->transfer != DW_TRANSFER_SRGB)
    return NULL;

  const int top = top_code (raster);
  float    *curve = g_new (float, top + 1);

  for (int code = 0; code <= top; code++)
    curve[code] = (float) dw_srgb_decode ((double) code / top);
  return curve;
}

/* No opacity passes 1, so such a channel is depth or other data. */
static gboolean
has_data_in_alpha (const DwRaster *raster)
{
  int n_beyond = 0;

  for (int n = 0; n < DW_N_PROBES && raster->channels % 2 == 0; n++)
    {
      const size_t index =
          dw_scattered_index (raster->width, raster->height, n);

      n_beyond +=
          fabsf (number_at (raster, (ptrdiff_t) (index + 1) * raster->channels -
                                        1)) > MOST_ALPHA;
    }
  return n_beyond > DW_N_PROBES / 10;
}

static gboolean
convert_color (Conversion *conversion, GError **error)
{
  g_autoptr (DwProfile) profile = NULL;

  if (!dw_profile_open (conversion->raster, &profile, error))
    return FALSE;

  g_autofree float *curves = tabulate_curves (conversion->raster, profile);

  const DwRaster *raster = conversion->raster;
  const gboolean  is_opaque = raster->is_opaque || has_data_in_alpha (raster);
  const gboolean  is_usual = curves && !is_opaque &&
                            raster->storage == DW_STORAGE_U8 &&
                            raster->channels >= 3;

  conversion->is_opaque = is_opaque;
  conversion->profile = profile;
  for (ptrdiff_t c = 0; curves && c < 3; c++)
    conversion->curves[c] =
        curves + (profile ? c * (top_code (raster) + 1) : 0);
  dw_io_parallel_for (conversion->pass->height, DW_BAND_ROWS,
                      is_usual ? convert_usual_rows : convert_color_rows,
                      conversion);
  return TRUE;
}

/* Converting in place halves the memory that a large render needs. */
static DwPass *
make_pass (const DwRaster *raster, float **spare, GError **error)
{
  const gboolean swap = dw_raster_is_transposed (raster);
  const int channels = dw_role_is_color (raster->role) ? 4 : raster->channels;

  if (!spare || channels != raster->channels)
    return dw_pass_new (raster->name, swap ? raster->height : raster->width,
                        swap ? raster->width : raster->height, channels, error);

  DwPass *pass = dw_pass_new (raster->name, 1, 1, channels, error);

  if (pass)
    {
      g_free (pass->pixels);
      pass->pixels = g_steal_pointer (spare);
      pass->width = raster->width;
      pass->height = raster->height;
    }
  return pass;
}

DwPass *
dw_raster_to_pass (const DwRaster *raster, float **spare, GError **error)
{
  const gboolean     is_color = dw_role_is_color (raster->role);
  g_autoptr (DwPass) pass = make_pass (raster, spare, error);
  Conversion         conversion = { .raster = raster, .pass = pass };

  if (!pass)
    return NULL;

  pass->storage = raster->storage;
  pass->transfer = raster->transfer;
  pass->is_file = TRUE;
  orient (&conversion);

  if (!is_color)
    dw_io_parallel_for (pass->height, DW_BAND_ROWS,
                        dw_raster_is_turned (raster)
                            ? convert_data_rows
                            : convert_upright_data_rows,
                        &conversion);
  else if (!convert_color (&conversion, error))
    return NULL;
  return g_steal_pointer (&pass);
}

DwPass *
dw_raster_sample (const DwRaster *raster, GeglRectangle area, int width,
                  int height)
{
  DwPass *pass =
      dw_pass_new (raster->name, width, height, raster->channels, NULL);
  Conversion conversion = { .raster = raster };

  if (!pass)
    return NULL;

  float *out = pass->pixels;

  orient (&conversion);
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      {
        const ptrdiff_t at = locate (
            &conversion, area.x + (int) ((x + 0.5) * area.width / width),
            area.y + (int) ((y + 0.5) * area.height / height));

        for (int c = 0; c < pass->channels; c++)
          *out++ = number_at (raster, at + c);
      }
  return pass;
}
