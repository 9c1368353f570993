/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Radiance HDR: lines of text, and then run-length coded pixels whose channels
 * share an exponent (RGBE). GEGL's loader refuses valid files on Debian 12. */
#include "config.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "io/raster/raster.h"

#define LONGEST_LINE 64 /* of those that are looked at */

/* A channel is its byte times two to the power of the exponent less this. */
#define EXPONENT_BIAS (128 + 8)

#define RUN_FLAG 128

typedef struct
{
  const guint8 *at, *end;
} Reader;

/* NULL at the end of the file. */
static char *
read_line (Reader *reader)
{
  const guint8 *start = reader->at;
  const guint8 *end = memchr (start, '\n', reader->end - start);

  if (!end)
    return NULL;
  reader->at = end + 1;
  return g_strchomp (
      g_strndup ((const char *) start, MIN (end - start, LONGEST_LINE)));
}

/* The line names the direction and count of the rows, and then of the pixels in
 * one: "-Y 480 +X 640" runs down and to the right. */
static gboolean
read_size (const char *line, DwRaster *raster, GError **error)
{
  static const char *const orientations[] = { "-Y+X", "-Y-X", "+Y-X", "+Y+X",
                                              "+X-Y", "-X-Y", "-X+Y", "+X+Y" };
  g_auto (GStrv)           words = g_regex_split_simple (
                "\\s+", line && g_str_is_ascii (line) ? line : "", 0, 0);
  guint64 width, height;

  if (g_strv_length (words) == 4 &&
      g_ascii_string_to_unsigned (words[1], 10, 1, G_MAXINT, &height, NULL) &&
      g_ascii_string_to_unsigned (words[3], 10, 1, G_MAXINT, &width, NULL))
    {
      g_autofree char *ways = g_strconcat (words[0], words[2], NULL);

      for (size_t i = 0; i < G_N_ELEMENTS (orientations); i++)
        if (g_str_equal (ways, orientations[i]))
          {
            raster->orientation = (int) i + 1;

            /* The nearest of the storages: its steps too grow with the value.
             */
            return dw_raster_allocate (raster, (gint64) width, (gint64) height,
                                       3, DW_STORAGE_HALF, error);
          }
    }
  return dw_raster_fail_damaged (raster, _ ("its header is not valid"), error);
}

static gboolean
read_header (Reader *reader, DwRaster *raster, GError **error)
{
  for (gboolean is_over = FALSE; !is_over;)
    {
      g_autofree char *line = read_line (reader);

      if (line && g_str_has_prefix (line, "FORMAT=") && !strstr (line, "rgbe"))
        return dw_raster_fail_color_model (raster, error);
      is_over = !line || !*line;
    }

  g_autofree char *line = read_line (reader);

  return read_size (line, raster, error);
}

/* Each channel in turn, as runs of one byte and stretches of several. */
static gboolean
read_planes (Reader *reader, guint8 (*row)[4], int width)
{
  for (int c = 0; c < 4; c++)
    for (int x = 0; x < width;)
      {
        const int      code = reader->at < reader->end ? *reader->at++ : 0;
        const gboolean is_run = code > RUN_FLAG;
        const int      count = is_run ? code - RUN_FLAG : code;
        const int      size = is_run ? 1 : count;

        if (count == 0 || count > width - x || size > reader->end - reader->at)
          return FALSE;
        for (int i = 0; i < count; i++)
          row[x++][c] = reader->at[is_run ? 0 : i];
        reader->at += size;
      }
  return TRUE;
}

/* Whole pixels. One of 1, 1, 1 and a count repeats the last, and a further one
 * holds the count's next byte. */
static gboolean
read_pixels (Reader *reader, guint8 (*row)[4], int width)
{
  for (int x = 0, shift = 0; x < width; reader->at += 4)
    {
      if (reader->end - reader->at < 4)
        return FALSE;
      if (memcmp (reader->at, "\1\1\1", 3) != 0)
        {
          memcpy (row[x++], reader->at, 4);
          shift = 0;
          continue;
        }
      if (x == 0 || shift > 8 || reader->at[3] << shift > width - x)
        return FALSE;
      for (int n = reader->at[3] << shift; n > 0; n--, x++)
        memcpy (row[x], row[x - 1], 4);
      shift += 8;
    }
  return TRUE;
}

static gboolean
read_row (Reader *reader, guint8 (*row)[4], int width)
{
  const guint8 planar[] = { 2, 2, width >> 8, width };

  if (width > G_MAXINT16 || reader->end - reader->at < 4 ||
      memcmp (reader->at, planar, 4) != 0)
    return read_pixels (reader, row, width);

  reader->at += 4;
  return read_planes (reader, row, width);
}

gboolean
dw_radiance_read (DwRaster *raster, GError **error)
{
  Reader reader = { raster->bytes, raster->bytes + raster->size };

  if (!read_header (&reader, raster, error))
    return FALSE;

  g_autofree guint8 (*row)[4] = g_malloc0_n (raster->width, sizeof *row);
  float     *out = raster->samples;

  raster->transfer = DW_TRANSFER_LINEAR;
  for (int y = 0; y < raster->height; y++)
    {
      if (!read_row (&reader, row, raster->width))
        return dw_raster_fail_damaged (raster, _ ("its pixels are not valid"),
                                       error);

      for (int x = 0; x < raster->width; x++)
        {
          const float unit =
              row[x][3] ? ldexpf (1.0f, row[x][3] - EXPONENT_BIAS) : 0.0f;

          for (int c = 0; c < 3; c++)
            *out++ = (float) row[x][c] * unit;
        }
    }
  return TRUE;
}
