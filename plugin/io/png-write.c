#include "config.h"

#include "io/png-write.h"

#include <png.h>

#include "core/error.h"
#include "core/job.h"
#include "core/maths.h"
#include "io/raster.h"

/* Interpolating between this many steps of the sRGB curve is right to a fifth
 * of a 16-bit code. */
#define CURVE_STEPS 16384

typedef struct
{
  DwColor     *pixels;
  int          width, height, bits;
  const float *curve;
  gboolean     is_data;
  const char  *tag;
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

/* Roberts' R2 sequence, which is even in any small window. It stops short of 0
 * and 1, so that a value that is already a code stays that code. */
static inline float
dither_at (int x, int y)
{
  const guint32 phase = (guint32) x * 0xc13fa9a9u + (guint32) y * 0x91e10da5u;

  return dw_mix (0.01f, 0.99f, (float) (phase >> 8) / (1 << 24));
}

/* `lift` is added before rounding down. */
static inline guint8 *
put_code (guint8 *out, float value, float lift, int bits)
{
  const unsigned code = (unsigned) (value * (float) ((1 << bits) - 1) + lift);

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
          DwColor     color = picture.pixels[(size_t) y * picture.width + x];
          const float lift =
              picture.bits == 8 && !picture.is_data ? dither_at (x, y) : 0.5f;

          if (!picture.is_data)
            color = (DwColor){ encode (picture.curve, color.r),
                               encode (picture.curve, color.g),
                               encode (picture.curve, color.b), color.a };
          out = put_code (out, dw_sat (color.r), lift, picture.bits);
          out = put_code (out, dw_sat (color.g), lift, picture.bits);
          out = put_code (out, dw_sat (color.b), lift, picture.bits);
          out = put_code (out, dw_sat (color.a), lift, picture.bits);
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
  if (picture->tag)
    png_set_text (png, info,
                  &(png_text){ .compression = PNG_TEXT_COMPRESSION_NONE,
                               .key = (png_charp) DW_PNG_TAG_KEYWORD,
                               .text = (png_charp) picture->tag },
                  1);
  if (!picture->is_data)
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
dw_png_encode (const DwPicture *source, GError **error)
{
  g_autofree float   *curve = tabulate_curve ();
  g_autoptr (GString) file = g_string_new (NULL);
  Picture             picture = {
                source->pixels, source->width,
                source->height, source->format == DW_FORMAT_PNG_8 ? 8 : 16,
                curve,          source->is_data,
                source->tag
  };
  png_structp png =
      png_create_write_struct (PNG_LIBPNG_VER_STRING, error, on_error, NULL);
  png_infop info = png_create_info_struct (png);

  dw_parallel_for (NULL, picture.height, DW_BAND_ROWS, quantise_rows, &picture,
                   NULL);
  png_set_write_fn (png, file, on_write, NULL);

  const gboolean done = write_guarded (png, info, &picture);

  png_destroy_write_struct (&png, &info);
  return done ? g_string_free_to_bytes (g_steal_pointer (&file)) : NULL;
}
