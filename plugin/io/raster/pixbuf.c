/* SPDX-License-Identifier: GPL-3.0-or-later */
/* BMP and TGA, through gdk-pixbuf. Their headers are read here first, so that a
 * size past the limits is refused before the loader allocates it. */
#include "config.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <glib/gi18n-lib.h>
#include <stdlib.h>

#include "core/error.h"
#include "io/raster/raster.h"

#define BMP_HEADER_SIZE 38 /* as far as it is read here */
#define BMP_RLE_8 1
#define BMP_RLE_4 2
#define BMP_OLDEST_INFO_SIZE 12 /* OS/2's, whose sides have 16 bits */

#define TGA_HEADER_SIZE 18
#define TGA_RUN_LENGTH 8 /* added to the type */

enum
{
  TGA_MAPPED = 1,
  TGA_COLOR,
  TGA_GREY
};

/* Little-endian. */
static guint32
number_at (const DwRaster *raster, size_t offset, size_t length)
{
  guint32 number = 0;

  while (length-- > 0)
    number = number << 8 | raster->bytes[offset + length];
  return number;
}

static GdkPixbuf *
load (const DwRaster *raster, const char *type, GError **error)
{
  g_autoptr (GError)          problem = NULL;
  g_autoptr (GdkPixbufLoader) loader =
      gdk_pixbuf_loader_new_with_type (type, NULL);

  if (!loader)
    return dw_fail_null (error, DW_ERROR_FILE,
                         _ ("“%s” needs gdk-pixbuf's “%s” loader, which is not "
                            "installed. Install it, or save the file as PNG."),
                         raster->name, type);

  /* A write that fails closes the loader. */
  if (gdk_pixbuf_loader_write (loader, raster->bytes, raster->size, &problem) &&
      gdk_pixbuf_loader_close (loader, &problem) &&
      gdk_pixbuf_loader_get_pixbuf (loader))
    return g_object_ref (gdk_pixbuf_loader_get_pixbuf (loader));

  dw_raster_fail_damaged (
      raster, problem ? problem->message : _ ("it ends too early"), error);
  return NULL;
}

/* Alpha that is 0 throughout is a fourth byte that nobody filled. */
static int
count_channels (const GdkPixbuf *pixbuf, gboolean may_be_grey)
{
  const int step = gdk_pixbuf_get_n_channels (pixbuf);
  gboolean  is_grey = may_be_grey, is_opaque = TRUE, is_clear = TRUE;

  for (int y = 0; y < gdk_pixbuf_get_height (pixbuf); y++)
    {
      const guint8 *pixel = gdk_pixbuf_read_pixels (pixbuf) +
                            (size_t) y * gdk_pixbuf_get_rowstride (pixbuf);

      for (int x = gdk_pixbuf_get_width (pixbuf); x > 0; x--, pixel += step)
        {
          is_grey &= pixel[0] == pixel[1] && pixel[1] == pixel[2];
          is_opaque &= step == 3 || pixel[3] == G_MAXUINT8;
          is_clear &= step == 4 && pixel[3] == 0;
        }
    }
  return (is_grey ? 1 : 3) + !(is_opaque || is_clear);
}

/* The loaders give RGB, even where the file stores grey or a palette of it. */
static gboolean
read_picture (DwRaster *raster, const char *type, gboolean may_be_grey,
              GError **error)
{
  g_autoptr (GdkPixbuf) pixbuf = load (raster, type, error);

  if (!pixbuf || !dw_raster_allocate (raster, gdk_pixbuf_get_width (pixbuf),
                                      gdk_pixbuf_get_height (pixbuf),
                                      count_channels (pixbuf, may_be_grey),
                                      DW_STORAGE_U8, error))
    return FALSE;

  const int step = gdk_pixbuf_get_n_channels (pixbuf);
  guint8   *out = raster->samples;

  for (int y = 0; y < raster->height; y++)
    {
      const guint8 *pixel = gdk_pixbuf_read_pixels (pixbuf) +
                            (size_t) y * gdk_pixbuf_get_rowstride (pixbuf);

      for (int x = 0; x < raster->width; x++, pixel += step)
        for (int c = 0; c < raster->channels; c++)
          *out++ = pixel[raster->channels == 2 && c == 1 ? 3 : c];
    }
  return TRUE;
}

gboolean
dw_bmp_read (DwRaster *raster, GError **error)
{
  if (raster->size < BMP_HEADER_SIZE)
    return dw_raster_fail_damaged (raster, _ ("it ends too early"), error);

  const size_t side = number_at (raster, 14, 4) == BMP_OLDEST_INFO_SIZE ? 2 : 4;
  const gint64 width = number_at (raster, 18, side);
  const guint32 bits = number_at (raster, 20 + 2 * side, 2);

  /* A negative height says that the rows run downwards. */
  const gint64 height = llabs ((gint32) number_at (raster, 18 + side, side));

  if (!dw_raster_check_size (raster, width, height, error))
    return FALSE;

  /* The loader would make up the rest of a file that is cut off. */
  const guint32 compression = side == 4 ? number_at (raster, 30, 4) : 0;
  const gint64  size = compression == BMP_RLE_8 || compression == BMP_RLE_4
                           ? number_at (raster, 34, 4)
                           : (width * bits + 31) / 32 * 4 * height;

  if (number_at (raster, 10, 4) + size > (gint64) raster->size)
    return dw_raster_fail_damaged (raster, _ ("it ends too early"), error);
  return read_picture (raster, "bmp", bits <= 8, error);
}

gboolean
dw_tga_is_plausible (const DwRaster *raster)
{
  if (raster->size < TGA_HEADER_SIZE)
    return FALSE;

  const int has_map = raster->bytes[1], bits = raster->bytes[16];
  const int type = raster->bytes[2] & ~TGA_RUN_LENGTH;

  return has_map <= 1 && type >= TGA_MAPPED && type <= TGA_GREY &&
         (has_map || type != TGA_MAPPED) &&
         (bits == 8 || bits == 15 || bits == 16 || bits == 24 || bits == 32) &&
         number_at (raster, 12, 2) > 0 && number_at (raster, 14, 2) > 0;
}

gboolean
dw_tga_read (DwRaster *raster, GError **error)
{
  return dw_raster_check_size (raster, number_at (raster, 12, 2),
                               number_at (raster, 14, 2), error) &&
         read_picture (raster, "tga",
                       (raster->bytes[2] & ~TGA_RUN_LENGTH) != TGA_COLOR,
                       error);
}
