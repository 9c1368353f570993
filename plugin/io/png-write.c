#include "config.h"

#include "io/png-write.h"

#include <png.h>

#include "core/error.h"
#include "core/job.h"
#include "core/maths.h"

/* Interpolating between this many steps of the sRGB curve is right to a fifth
 * of a 16-bit code. */
#define CURVE_STEPS 16384

typedef struct
{
  DwColor     *pixels;
  int          width, height, bits;
  const float *curve;
} Picture;

static float *
tabulate_curve (void)
{
  float *curve = g_new (float, CURVE_STEPS + 2);

  for (int i = 0; i < CURVE_STEPS + 2; i++)
    curve[i] = (float) dw_srgb_encode ((double) i / CURVE_STEPS);
  return curve;
}

static inline float
encode (const float *curve, float light)
{
  const float position = dw_sat (light) * CURVE_STEPS;
  const int   step = (int) position;

  return dw_mix (curve[step], curve[step + 1], position - (float) step);
}

static inline guint8 *
put_code (guint8 *out, float value, int bits)
{
  const float    halves = value * (float) (2 * ((1 << bits) - 1));
  const unsigned code = ((unsigned) halves + 1) / 2;

  if (bits == 16)
    *out++ = code >> 8;
  *out++ = code;
  return out;
}

static guint8 *
row_bytes (const Picture *picture, int y)
{
  return (guint8 *) (picture->pixels + (size_t) y * picture->width);
}

/* A row's codes take the place of its first floats. */
static void
quantise_rows (int start, int end, gpointer data)
{
  const Picture picture = *(const Picture *) data;

  for (int y = start; y < end; y++)
    {
      guint8 *out = row_bytes (&picture, y);

      for (int x = 0; x < picture.width; x++)
        {
          const DwColor color = picture.pixels[(size_t) y * picture.width + x];

          out = put_code (out, encode (picture.curve, color.r), picture.bits);
          out = put_code (out, encode (picture.curve, color.g), picture.bits);
          out = put_code (out, encode (picture.curve, color.b), picture.bits);
          out = put_code (out, dw_sat (color.a), picture.bits);
        }
    }
}

static void
on_error (png_structp png, const char *message)
{
  g_set_error_literal (png_get_error_ptr (png), DW_ERROR, DW_ERROR_FILE,
                       message);
  png_longjmp (png, 1);
}

static void
on_write (png_structp png, png_bytep bytes, size_t size)
{
  g_string_append_len (png_get_io_ptr (png), (const char *) bytes,
                       (gssize) size);
}

static gboolean
write_guarded (png_structp png, png_infop info, const Picture *picture)
{
  if (setjmp (png_jmpbuf (png)))
    return FALSE;

  png_set_IHDR (png, info, picture->width, picture->height, picture->bits,
                PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE,
                PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  png_set_sRGB (png, info, PNG_sRGB_INTENT_PERCEPTUAL);

  /* The defaults would take longer than the effect. */
  png_set_compression_level (png, 1);
  png_set_filter (png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);

  png_write_info (png, info);
  for (int y = 0; y < picture->height; y++)
    png_write_row (png, row_bytes (picture, y));
  png_write_end (png, NULL);
  return TRUE;
}

GBytes *
dw_png_encode (DwColor *pixels, int width, int height, int bits, GError **error)
{
  g_autofree float   *curve = tabulate_curve ();
  g_autoptr (GString) file = g_string_new (NULL);
  Picture             picture = { pixels, width, height, bits, curve };
  png_structp         png =
      png_create_write_struct (PNG_LIBPNG_VER_STRING, error, on_error, NULL);
  png_infop info = png_create_info_struct (png);

  dw_parallel_for (NULL, height, DW_BAND_ROWS, quantise_rows, &picture, NULL);
  png_set_write_fn (png, file, on_write, NULL);

  const gboolean done = write_guarded (png, info, &picture);

  png_destroy_write_struct (&png, &info);
  return done ? g_string_free_to_bytes (g_steal_pointer (&file)) : NULL;
}
