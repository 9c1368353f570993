/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "io/write/write.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "core/error.h"
#include "core/job.h"
#include "io/exr/openexr.h"
#include "io/write/exif.h"
#include "io/write/jpeg.h"
#include "io/write/png.h"
#include "io/write/svg.h"
#include "io/write/tiff.h"

struct DwBatch
{
  GPtrArray *paths, *temporaries;
};

/* The lock also covers the batches' lists, and the temporary files' names. */
static GSList *batches;
G_LOCK_DEFINE_STATIC (batches);

static gboolean
fail (const char *path, const char *reason, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);

  return dw_fail (error, DW_ERROR_FILE, _ ("“%s” cannot be written: %s."), name,
                  reason);
}

gboolean
dw_file_check_writable (const char *path, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (path);
  const gboolean   exists = g_file_test (path, G_FILE_TEST_EXISTS);

  if (exists && !g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return fail (path, _ ("it is a folder, pipe or device"), error);
  if (!g_file_test (folder, G_FILE_TEST_IS_DIR))
    return fail (path, _ ("its folder does not exist"), error);
  if (g_access (folder, W_OK) != 0 || (exists && g_access (path, W_OK) != 0))
    return fail (path, g_strerror (errno), error);
  return TRUE;
}

static void
premultiply_rows (int start, int end, gpointer data)
{
  const DwFilePicture *picture = data;

  for (size_t i = (size_t) start * picture->width;
       i < (size_t) end * picture->width; i++)
    {
      const DwColor top = picture->pixels[i];
      const DwColor glow = picture->glow && picture->glow[i].a == 0.0f
                               ? picture->glow[i]
                               : (DwColor){ 0 };
      const float   rest = 1.0f - top.a;

      picture->pixels[i] = (DwColor){ top.r * top.a + glow.r * rest,
                                      top.g * top.a + glow.g * rest,
                                      top.b * top.a + glow.b * rest, top.a };
    }
}

static gboolean
write_picture (DwFilePicture picture, FILE *file, GError **error)
{
  if (picture.pixel_aspect == 0.0f)
    picture.pixel_aspect = 1.0f;
  if (picture.format == DW_FORMAT_PNG)
    return dw_png_write (&picture, file, error);
  if (picture.format == DW_FORMAT_TIFF)
    return dw_tiff_write (&picture, file, error);
  if (picture.format == DW_FORMAT_JPEG)
    return dw_jpeg_write (&picture, file, error);

  if (!picture.is_data)
    dw_io_parallel_for (picture.height, DW_BAND_ROWS, premultiply_rows,
                        &picture);
  return dw_exr_write ((const float *) picture.pixels, picture.width,
                       picture.height, picture.pixel_aspect, picture.dpi,
                       picture.tag, file, error);
}

DwBatch *
dw_batch_new (void)
{
  DwBatch *batch = g_new (DwBatch, 1);

  batch->paths = g_ptr_array_new_with_free_func (g_free);
  batch->temporaries = g_ptr_array_new_with_free_func (g_free);

  G_LOCK (batches);
  batches = g_slist_prepend (batches, batch);
  G_UNLOCK (batches);
  return batch;
}

static FILE *
open_temporary (DwBatch *batch, const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *unique = g_uuid_string_random ();
  char            *temporary =
      g_strconcat (folder, G_DIR_SEPARATOR_S ".depthwright-", unique, NULL);

  G_LOCK (batches);
  g_ptr_array_add (batch->paths, g_strdup (path));
  g_ptr_array_add (batch->temporaries, temporary);

  FILE    *file = g_fopen (temporary, "w+bx");
  GStatBuf old;

  G_UNLOCK (batches);

  /* Before any bytes, which may be private. Not every file system has modes. */
  if (file && g_stat (path, &old) == 0)
    (void) fchmod (fileno (file), old.st_mode & ACCESSPERMS);
  return file;
}

/* `problem` is the writer's, or NULL. */
static gboolean
close_temporary (FILE *file, const char *path, const GError *problem,
                 GError **error)
{
  /* Without the sync, a power cut could leave the name on half a file. */
  const gboolean is_written = !problem && !ferror (file) &&
                              fflush (file) == 0 &&
                              g_fsync (fileno (file)) == 0;

  if (!is_written)
    fail (path, problem ? problem->message : g_strerror (errno), error);
  if (fclose (file) != 0 && is_written)
    return fail (path, g_strerror (errno), error);
  return is_written;
}

/* gexiv2 opens the last temporary by its name. Without the lock, it could make
 * that file anew once it is abandoned. It does not notice if the disk
 * fills with the last bytes. */
static void
add_exif_to_tiff (const DwBatch *batch, GBytes *exif, FILE *file,
                  GError **error)
{
  G_LOCK (batches);
  if (dw_exif_add_to_tiff (
          exif, batch->temporaries->pdata[batch->temporaries->len - 1], error))
    dw_tiff_check_whole (file, error);
  G_UNLOCK (batches);
}

gboolean
dw_batch_write (DwBatch *batch, const char *path, const DwFilePicture *picture,
                GError **error)
{
  g_autoptr (GError) problem = NULL;
  FILE              *file = open_temporary (batch, path);

  if (!file)
    return fail (path, g_strerror (errno), error);

  if (write_picture (*picture, file, &problem) && picture->exif &&
      picture->format == DW_FORMAT_TIFF)
    add_exif_to_tiff (batch, picture->exif, file, &problem);
  return close_temporary (file, path, problem, error);
}

gboolean
dw_batch_write_svg (DwBatch *batch, const char *path, const DwDrawing *drawing,
                    GError **error)
{
  FILE *file = open_temporary (batch, path);

  if (!file)
    return fail (path, g_strerror (errno), error);

  dw_svg_print (drawing, file);
  return close_temporary (file, path, NULL, error);
}

gboolean
dw_batch_commit (DwBatch *batch, GError **error)
{
  gboolean is_done = TRUE;

  G_LOCK (batches);
  for (guint i = batch->paths->len; is_done && i-- > 0;)
    if (g_rename (batch->temporaries->pdata[i], batch->paths->pdata[i]) != 0)
      is_done = fail (batch->paths->pdata[i], g_strerror (errno), error);
  G_UNLOCK (batches);
  return is_done;
}

static void
remove_temporaries (const DwBatch *batch)
{
  for (guint i = 0; i < batch->temporaries->len; i++)
    g_unlink (batch->temporaries->pdata[i]);
}

void
dw_batch_free (DwBatch *batch)
{
  G_LOCK (batches);
  remove_temporaries (batch);
  batches = g_slist_remove (batches, batch);
  G_UNLOCK (batches);

  g_ptr_array_unref (batch->temporaries);
  g_ptr_array_unref (batch->paths);
  g_free (batch);
}

void
dw_batch_abandon_all (void)
{
  G_LOCK (batches);
  for (const GSList *link = batches; link; link = link->next)
    remove_temporaries (link->data);
}

gboolean
dw_svg_write (const DwDrawing *drawing, const char *path, GError **error)
{
  g_autoptr (DwBatch) batch = dw_batch_new ();

  return dw_file_check_writable (path, error) &&
         dw_batch_write_svg (batch, path, drawing, error) &&
         dw_batch_commit (batch, error);
}
