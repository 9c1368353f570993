/* SPDX-License-Identifier: GPL-3.0-or-later */
/* An .npz file is a ZIP archive of .npy files. */
#include "config.h"

#include "io/maps/npy.h"

#include <archive.h>
#include <archive_entry.h>
#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/error.h"
#include "core/memory.h"

#define SUFFIX ".npy"
#define MOST_ARRAYS 64

typedef struct archive Archive;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Archive, archive_read_free)

typedef struct
{
  Archive        *archive;
  const DwRaster *file;
  GPtrArray      *arrays;
  size_t          n_bytes; /* unpacked so far */
  GError         *refusal; /* of the first array that was left out */
} Reader;

static void
free_array (gpointer data)
{
  DwNpzArray *array = data;

  dw_raster_clear (&array->raster);
  g_free (array->name);
  g_free (array->key);
  g_free (array);
}

static gboolean
fail_archive (const Reader *reader, GError **error)
{
  const char *detail = archive_error_string (reader->archive);

  return dw_raster_fail_damaged (
      reader->file, detail ? detail : _ ("it ends too soon"), error);
}

static gboolean
fail_size (const Reader *reader, GError **error)
{
  return dw_fail (error, DW_ERROR_FILE,
                  _ ("“%s” is too large. Save one map to a file, of at "
                     "most %d megapixels."),
                  reader->file->name, DW_MAX_FILE_PIXELS / 1000000);
}

/* The header says how much to unpack. An array that is no picture is left
 * without samples. */
static gboolean
read_array (Reader *reader, DwRaster *raster, GError **error)
{
  guint8           head[DW_NPY_MOST_HEADER];
  const la_ssize_t n_head =
      archive_read_data (reader->archive, head, sizeof head);
  const DwRaster start = { .name = raster->name, head, MAX (n_head, 0) };
  GError       **refusal = reader->refusal ? NULL : &reader->refusal;
  DwNpyHeader    header;

  if (n_head < 0)
    return fail_archive (reader, error);
  if (!dw_npy_header_read (&start, &header, refusal) ||
      !dw_npy_check_shape (&start, &header, refusal))
    return TRUE;

  reader->n_bytes += header.end;
  if (reader->n_bytes / sizeof (double) > DW_MAX_FILE_PIXELS)
    return fail_size (reader, error);

  /* Only reading past the end has the checksum compared. */
  const size_t       room = MAX (header.end, start.size) + 1;
  g_autofree guint8 *bytes = dw_alloc (room, 1, error);

  if (!bytes)
    return FALSE;
  memcpy (bytes, head, start.size);

  const la_ssize_t n_rest = archive_read_data (
      reader->archive, bytes + start.size, room - start.size);

  if (n_rest < 0)
    return fail_archive (reader, error);

  raster->bytes = bytes;
  raster->size = start.size + n_rest;
  return dw_npy_read (raster, error);
}

static gboolean
read_entry (Reader *reader, const char *path, GError **error)
{
  if (!path || !g_str_has_suffix (path, SUFFIX))
    return TRUE;

  DwNpzArray *array = g_new0 (DwNpzArray, 1);

  array->key =
      g_utf8_make_valid (path, (gssize) (strlen (path) - strlen (SUFFIX)));
  array->raster.name = array->name =
      g_strdup_printf ("%s: %s", reader->file->name, array->key);

  const gboolean is_well = read_array (reader, &array->raster, error);

  if (array->raster.samples)
    g_ptr_array_add (reader->arrays, array);
  else
    free_array (array);
  return is_well;
}

static gboolean
read_entries (Reader *reader, GError **error)
{
  struct archive_entry *entry;

  archive_read_support_format_zip (reader->archive);
  if (archive_read_open_memory (reader->archive, reader->file->bytes,
                                reader->file->size) != ARCHIVE_OK)
    return fail_archive (reader, error);

  for (int count = 0; count <= MOST_ARRAYS; count++)
    {
      const int status = archive_read_next_header (reader->archive, &entry);

      if (status == ARCHIVE_EOF)
        return TRUE;
      if (status < ARCHIVE_WARN)
        return fail_archive (reader, error);
      if (!read_entry (reader, archive_entry_pathname (entry), error))
        return FALSE;
    }
  return dw_fail (error, DW_ERROR_FILE,
                  _ ("“%s” holds more than %d files or arrays. Save one "
                     "picture's maps to a file."),
                  reader->file->name, MOST_ARRAYS);
}

GPtrArray *
dw_npz_read (const DwRaster *file, GError **error)
{
  g_autoptr (Archive)   archive = archive_read_new ();
  g_autoptr (GPtrArray) arrays = g_ptr_array_new_with_free_func (free_array);
  Reader                reader = { archive, file, arrays };
  const gboolean        is_read = read_entries (&reader, error);
  g_autoptr (GError)    refusal = reader.refusal;

  if (!is_read)
    return NULL;

  for (guint i = 0; i < arrays->len; i++)
    if (!dw_npz_array_is_setting (arrays->pdata[i]))
      return g_steal_pointer (&arrays);

  if (refusal)
    return dw_fail_null (error, DW_ERROR_FILE, "%s", refusal->message);
  return dw_fail_null (error, DW_ERROR_FILE,
                       _ ("“%s” is a ZIP archive without a NumPy map. Unpack "
                          "it, and name a picture in it."),
                       file->name);
}
