#include "config.h"

#include "io/write.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "core/error.h"
#include "io/openexr.h"
#include "io/png-write.h"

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
encode_exr (DwColor *pixels, int width, int height, GError **error)
{
  for (size_t i = 0; i < (size_t) width * height; i++)
    {
      pixels[i].r *= pixels[i].a;
      pixels[i].g *= pixels[i].a;
      pixels[i].b *= pixels[i].a;
    }
  return dw_exr_encode ((const float *) pixels, width, height, error);
}

gboolean
dw_file_write (const char *path, DwFormat format, DwColor *pixels, int width,
               int height, GError **error)
{
  g_autoptr (GError) problem = NULL;
  g_autoptr (GBytes) file =
      format == DW_FORMAT_EXR
          ? encode_exr (pixels, width, height, &problem)
          : dw_png_encode (pixels, width, height,
                           format == DW_FORMAT_PNG_8 ? 8 : 16, &problem);

  /* GLib writes a temporary file beside it, and renames that. */
  if (!file ||
      !g_file_set_contents (path, g_bytes_get_data (file, NULL),
                            (gssize) g_bytes_get_size (file), &problem))
    return fail (path, problem->message, error);
  return TRUE;
}
