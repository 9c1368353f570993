/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "io/raster/exif.h"

#define HEADER_SIZE 8
#define ENTRY_SIZE 12
#define ENTRY_VALUE 8
#define ORIENTATION_TAG 0x0112
#define Y_RESOLUTION_TAG 0x011b
#define RESOLUTION_UNIT_TAG 0x0128
#define CAMERA_DIRECTORY_TAG 0x8769
#define FILM_FOCAL_LENGTH_TAG 0xa405

#define UNIT_INCH 2
#define UNIT_CM 3

/* 0 past the end. */
static size_t
read_number (const guint8 *exif, size_t size, size_t offset, size_t length)
{
  size_t number = 0;

  if (offset > size - length)
    return 0;

  for (size_t i = 0; i < length; i++)
    number = number << 8 | exif[offset + (exif[0] == 'M' ? i : length - 1 - i)];
  return number;
}

/* The value of a field, or where that is kept. */
static size_t
read_field_in (const guint8 *exif, size_t size, size_t directory, size_t tag,
               size_t length, size_t otherwise)
{
  const size_t n_entries = read_number (exif, size, directory, 2);

  for (size_t i = 0; i < n_entries; i++)
    {
      const size_t entry = directory + 2 + i * ENTRY_SIZE;

      if (read_number (exif, size, entry, 2) == tag)
        return read_number (exif, size, entry + ENTRY_VALUE, length);
    }
  return otherwise;
}

/* The same, of the first directory. */
static size_t
read_field (const guint8 *exif, size_t size, size_t tag, size_t length,
            size_t otherwise)
{
  return read_field_in (exif, size, read_number (exif, size, 4, 4), tag, length,
                        otherwise);
}

/* 0 if there is none. */
static double
read_fraction (const guint8 *exif, size_t size, size_t tag)
{
  const size_t place = read_field (exif, size, tag, 4, size);
  const size_t denominator = read_number (exif, size, place + 4, 4);

  return denominator ? (double) read_number (exif, size, place, 4) /
                           (double) denominator
                     : 0.0;
}

void
dw_exif_read (const guint8 *exif, size_t size, DwRaster *raster)
{
  if (size < HEADER_SIZE)
    return;

  const size_t unit =
      read_field (exif, size, RESOLUTION_UNIT_TAG, 2, UNIT_INCH);

  if (!raster->exif)
    raster->exif = g_bytes_new (exif, size);
  raster->orientation = (int) read_field (exif, size, ORIENTATION_TAG, 2, 0);

  /* Editors leave EXIF as the camera wrote it, so the file's own comes first.
   */
  if (raster->dpi == 0.0 && (unit == UNIT_INCH || unit == UNIT_CM))
    raster->dpi = read_fraction (exif, size, Y_RESOLUTION_TAG) *
                  (unit == UNIT_CM ? DW_CM_PER_INCH : 1.0);
}

double
dw_exif_film_focal_length (GBytes *bytes)
{
  size_t        size;
  const guint8 *exif = g_bytes_get_data (bytes, &size);

  return (double) read_field_in (
      exif, size, read_field (exif, size, CAMERA_DIRECTORY_TAG, 4, size),
      FILM_FOCAL_LENGTH_TAG, 2, 0);
}
