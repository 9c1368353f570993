/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "gimp/layers/fingerprint.h"

#include <gio/gio.h>
#include <string.h>

#define PRINT_PARASITE "depthwright-fingerprint"
#define VERSION "1"

/* In cells. These bound the parasite at about a megabyte, and its making at
 * some hundredths of a second. */
#define MOST_COVERED 300000
#define MOST_CELLS 4500000

#define LARGEST_CELL 32
#define FASTEST 1 /* zlib's level */

#define COLOR_CHANNELS 4

/* A mask's flat shapes pack well, however many cells they have. */
static DwFingerprint *
new_print (const DwCanvas *canvas, int cell, int channels)
{
  const int columns = (canvas->width + cell - 1) / cell;
  const int rows = (canvas->height + cell - 1) / cell;
  guint8   *codes = channels == 1 || (gint64) columns * rows <= MOST_CELLS
                        ? g_try_malloc0_n ((gsize) columns * rows, channels)
                        : NULL;

  return codes ? g_memdup2 (&(DwFingerprint){ *canvas, cell, columns, rows,
                                              channels, codes },
                            sizeof (DwFingerprint))
               : NULL;
}

DwFingerprint *
dw_fingerprint_new_mask (const DwCanvas *canvas)
{
  return new_print (canvas, 1, 1);
}

DwFingerprint *
dw_fingerprint_new (const DwCanvas *canvas, const DwBand *band)
{
  gint64 covered = 0;
  int    cell = 1;

  for (size_t i = 0; i < dw_band_size (band); i++)
    covered += band->pixels[i].a > 0.0f;
  while (cell < LARGEST_CELL &&
         (covered / cell / cell > MOST_COVERED ||
          (gint64) (canvas->width / cell + 1) * (canvas->height / cell + 1) >
              MOST_CELLS))
    cell *= 2;
  return new_print (canvas, cell, COLOR_CHANNELS);
}

void
dw_fingerprint_free (DwFingerprint *print)
{
  if (print)
    g_free (print->codes);
  g_free (print);
}

GeglRectangle
dw_fingerprint_area (const DwFingerprint *print, int column, int row)
{
  const int x = column * print->cell, y = row * print->cell;

  return (GeglRectangle){ x, y, MIN (print->cell, print->canvas.width - x),
                          MIN (print->cell, print->canvas.height - y) };
}

static float
light_of (guint8 code)
{
  const float share = dw_min ((float) code, 254.5f) / 255.0f;

  return share * share / (1.0f - share * share);
}

DwColor
dw_fingerprint_cell (const DwFingerprint *print, size_t index)
{
  const guint8 *codes = print->codes + 4 * index;

  return (DwColor){ light_of (codes[0]), light_of (codes[1]),
                    light_of (codes[2]), (float) codes[3] / 255.0f };
}

static void
add_cell (DwFingerprint *print, const DwBand *tile, int column, int row)
{
  const GeglRectangle *area = &tile->area;
  const GeglRectangle  cell = dw_fingerprint_area (print, column, row);
  const int            right = MIN (cell.x + cell.width, area->x + area->width);
  const int   bottom = MIN (cell.y + cell.height, area->y + area->height);
  const float share = 1.0f / (float) (cell.width * cell.height);
  guint8 *codes = print->codes + 4 * ((size_t) row * print->columns + column);
  DwColor sum = { 0 };

  for (int y = MAX (cell.y, area->y); y < bottom; y++)
    for (int x = MAX (cell.x, area->x); x < right; x++)
      {
        const DwColor pixel =
            dw_fingerprint_pixel (*dw_band_pixel_at (tile, x, y));

        sum = (DwColor){ sum.r + pixel.r, sum.g + pixel.g, sum.b + pixel.b,
                         sum.a + pixel.a };
      }
  codes[0] = (guint8) (255.0f * dw_fingerprint_code (sum.r * share) + 0.5f);
  codes[1] = (guint8) (255.0f * dw_fingerprint_code (sum.g * share) + 0.5f);
  codes[2] = (guint8) (255.0f * dw_fingerprint_code (sum.b * share) + 0.5f);
  codes[3] = (guint8) (255.0f * sum.a * share + 0.5f);
}

void
dw_fingerprint_add (DwFingerprint *print, const DwBand *tile)
{
  const GeglRectangle *area = &tile->area;
  const int            cell = print->cell;

  for (int row = area->y / cell; row * cell < area->y + area->height; row++)
    for (int column = area->x / cell; column * cell < area->x + area->width;
         column++)
      add_cell (print, tile, column, row);
}

static gsize
size_of (const DwFingerprint *print)
{
  return (gsize) print->channels * print->columns * print->rows;
}

/* The size of the output; 0 unless all was converted. Frees the converter. */
static gsize
convert (gpointer converter, const void *from, gsize size, void *to, gsize room)
{
  gsize                  read, written;
  const GConverterResult result =
      g_converter_convert (converter, from, size, to, room,
                           G_CONVERTER_INPUT_AT_END, &read, &written, NULL);

  g_object_unref (converter);
  return result == G_CONVERTER_FINISHED ? written : 0;
}

gboolean
dw_fingerprint_exists (int layer)
{
  g_autofree char *text =
      dw_gimp_get_parasite (DW_NO_ITEM, layer, PRINT_PARASITE);

  return text != NULL;
}

static DwFingerprint *
read_print (int layer, int channels)
{
  g_autofree char *text =
      dw_gimp_get_parasite (DW_NO_ITEM, layer, PRINT_PARASITE);
  g_auto (GStrv)         lines = g_strsplit (text ? text : "", "\n", 2);
  g_autoptr (DwSettings) keys =
      g_strv_length (lines) == 2 ? dw_settings_parse (lines[0], NULL) : NULL;
  DwCanvas canvas;
  double   cell;
  gsize    size;

  if (g_strcmp0 (dw_settings_get (keys, "version"), VERSION) != 0 ||
      !dw_canvas_read (keys, "canvas", &canvas) ||
      !dw_settings_get_numbers (keys, "cell", &cell, 1) || cell < 1 ||
      cell > LARGEST_CELL)
    return NULL;

  g_autoptr (DwFingerprint) print = new_print (&canvas, (int) cell, channels);
  g_autofree guchar        *packed = g_base64_decode (lines[1], &size);

  return print && size > 0 &&
                 convert (
                     g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_ZLIB),
                     packed, size, print->codes,
                     size_of (print)) == size_of (print)
             ? g_steal_pointer (&print)
             : NULL;
}

DwFingerprint *
dw_fingerprint_read (int layer)
{
  return read_print (layer, COLOR_CHANNELS);
}

DwFingerprint *
dw_fingerprint_read_mask (int mask)
{
  return read_print (mask, 1);
}

static char *
to_text (const DwFingerprint *print)
{
  /* Noise grows by a little. */
  const gsize            room = size_of (print) + size_of (print) / 8 + 128;
  g_autofree guchar     *packed = g_malloc (room);
  g_autoptr (DwSettings) keys = dw_settings_new ();
  const gsize            size =
      convert (g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_ZLIB, FASTEST),
               print->codes, size_of (print), packed, room);

  dw_settings_set (keys, "version", VERSION);
  dw_canvas_write (keys, "canvas", &print->canvas);
  dw_settings_set_numbers (keys, "cell", &(float){ (float) print->cell }, 1);

  g_autofree char *head = dw_settings_to_string (keys);
  g_autofree char *body = g_base64_encode (packed, size);

  return g_strconcat (head, "\n", body, NULL);
}

void
dw_fingerprint_write (int layer, const DwFingerprint *print)
{
  g_autofree char *text = print ? to_text (print) : NULL;

  dw_gimp_set_parasite (DW_NO_ITEM, layer, PRINT_PARASITE, text);
}

void
dw_fingerprint_copy (int layer, int source)
{
  g_autofree char *text =
      dw_gimp_get_parasite (DW_NO_ITEM, source, PRINT_PARASITE);

  dw_gimp_set_parasite (DW_NO_ITEM, layer, PRINT_PARASITE, text);
}
