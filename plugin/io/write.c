#include "config.h"

#include "io/write.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "core/error.h"
#include "io/openexr.h"
#include "io/png-write.h"

struct DwBatch
{
  GPtrArray *paths, *drafts;
};

static gboolean
fail (const char *path, const char *reason, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);

  g_set_error (error, DW_ERROR, DW_ERROR_FILE,
               _ ("“%s” cannot be written: %s."), name, reason);
  return FALSE;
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

static GBytes *
encode_exr (const DwPicture *picture, GError **error)
{
  const size_t size = (size_t) picture->width * picture->height;

  for (size_t i = 0; i < size && !picture->is_data; i++)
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
  return dw_exr_encode ((const float *) picture->pixels, picture->width,
                        picture->height, picture->tag, error);
}

DwBatch *
dw_batch_new (void)
{
  DwBatch *batch = g_new (DwBatch, 1);

  batch->paths = g_ptr_array_new_with_free_func (g_free);
  batch->drafts = g_ptr_array_new_with_free_func (g_free);
  return batch;
}

gboolean
dw_batch_write (DwBatch *batch, const char *path, const DwPicture *picture,
                GError **error)
{
  g_autoptr (GError) problem = NULL;
  g_autofree char   *folder = g_path_get_dirname (path);
  g_autofree char   *unique = g_uuid_string_random ();
  char *draft = g_strconcat (folder, G_DIR_SEPARATOR_S ".", unique, NULL);
  g_autoptr (GBytes) file = picture->format == DW_FORMAT_EXR
                                ? encode_exr (picture, &problem)
                                : dw_png_encode (picture, &problem);

  g_ptr_array_add (batch->paths, g_strdup (path));
  g_ptr_array_add (batch->drafts, draft);
  if (!file ||
      !g_file_set_contents (draft, g_bytes_get_data (file, NULL),
                            (gssize) g_bytes_get_size (file), &problem))
    return fail (path, problem->message, error);
  return TRUE;
}

gboolean
dw_batch_commit (DwBatch *batch, GError **error)
{
  for (guint i = 0; i < batch->paths->len; i++)
    if (g_rename (batch->drafts->pdata[i], batch->paths->pdata[i]) != 0)
      return fail (batch->paths->pdata[i], g_strerror (errno), error);
  return TRUE;
}

void
dw_batch_free (DwBatch *batch)
{
  for (guint i = 0; i < batch->drafts->len; i++)
    g_unlink (batch->drafts->pdata[i]);
  g_ptr_array_unref (batch->drafts);
  g_ptr_array_unref (batch->paths);
  g_free (batch);
}
