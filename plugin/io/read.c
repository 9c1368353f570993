#include "config.h"

#include "io/read.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <unistd.h>
#include <string.h>

#include "core/error.h"
#include "core/tag.h"
#include "io/raster.h"

static const struct
{
  const char *magic;
  size_t      length;
  gboolean (*read) (DwRaster *raster, GError **error);
} formats[] = {
  { "\x89PNG", 4, dw_png_read }, { "\xff\xd8\xff", 3, dw_jpeg_read },
  { "II*\0", 4, dw_tiff_read },  { "MM\0*", 4, dw_tiff_read },
  { "II+\0", 4, dw_tiff_read },  { "MM\0+", 4, dw_tiff_read },
  { "v/1\x01", 4, dw_exr_read },
};

static GMappedFile *
map_file (const char *path, const char *name, GError **error)
{
  GStatBuf status;

  if (g_stat (path, &status) != 0 || g_access (path, R_OK) != 0)
    g_set_error (error, DW_ERROR, DW_ERROR_FILE, _ ("“%s” cannot be read: %s."),
                 name, g_strerror (errno));
  else if (!S_ISREG (status.st_mode))
    g_set_error (error, DW_ERROR, DW_ERROR_FILE,
                 _ ("“%s” is a folder, pipe or device. Name a file."), name);
  else if (status.st_size == 0)
    g_set_error (error, DW_ERROR, DW_ERROR_FILE,
                 _ ("“%s” is empty. Save or copy it again."), name);
  else
    return g_mapped_file_new (path, FALSE, error);
  return NULL;
}

static gboolean
read_any_format (DwRaster *raster, GError **error)
{
  for (size_t i = 0; i < G_N_ELEMENTS (formats); i++)
    if (raster->size >= formats[i].length &&
        memcmp (raster->bytes, formats[i].magic, formats[i].length) == 0)
      return formats[i].read (raster, error);

  g_set_error (error, DW_ERROR, DW_ERROR_FILE,
               _ ("“%s” is not a PNG, JPEG, TIFF or EXR file. Save it as one "
                  "of these."),
               raster->name);
  return FALSE;
}

static void
note_assumptions (const DwRaster *raster, int transfer, GPtrArray *notes)
{
  const gboolean is_float =
      raster->storage == DW_STORAGE_HALF || raster->storage == DW_STORAGE_FLOAT;

  if (dw_raster_is_turned (raster))
    g_ptr_array_add (
        notes, g_strdup_printf (_ ("“%s” was turned upright, as its "
                                   "orientation tag asks. The other passes "
                                   "must match it as a viewer shows it."),
                                raster->name));

  if (dw_raster_is_color (raster) && transfer == DW_AUTO && is_float &&
      raster->transfer == DW_TRANSFER_SRGB && !raster->profile)
    g_ptr_array_add (
        notes, g_strdup_printf (_ ("“%s” has no colour profile and was read as "
                                   "sRGB. If it is linear, add "
                                   "%s-transfer=linear."),
                                raster->name, dw_role_name (raster->role)));
}

DwPass *
dw_file_read (const char *path, DwRole role, int transfer, GPtrArray *notes,
              GError **error)
{
  g_autofree char        *name = g_filename_display_name (path);
  g_autoptr (GMappedFile) file = map_file (path, name, error);

  if (!file)
    return NULL;

  g_auto (DwRaster) raster = {
    .path = path,
    .name = name,
    .bytes = (const guint8 *) g_mapped_file_get_contents (file),
    .size = g_mapped_file_get_length (file),
    .role = role,
    .transfer = DW_TRANSFER_SRGB,
  };

  if (!read_any_format (&raster, error))
    return NULL;

  if (dw_raster_is_color (&raster) && transfer != DW_AUTO)
    {
      raster.transfer = transfer;
      g_clear_pointer (&raster.profile, g_bytes_unref);
    }
  note_assumptions (&raster, transfer, notes);

  /* So that a complaint about its size gives the cause. */
  g_autofree char *turned_name =
      g_strdup_printf (_ ("%s (turned by its orientation tag)"), name);

  if (dw_raster_is_turned (&raster))
    raster.name = turned_name;

  g_autoptr (DwSettings) tag =
      raster.tag ? dw_tag_parse (raster.tag, strlen (raster.tag), name, error)
                 : dw_settings_new ();
  DwPass *pass = tag ? dw_raster_to_pass (&raster, error) : NULL;

  if (pass)
    dw_settings_merge (pass->tag, tag);
  return pass;
}
