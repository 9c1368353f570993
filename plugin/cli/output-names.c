/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "cli/output-names.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <stdint.h>

#include "cli/numbering.h"
#include "core/error.h"
#include "io/write/write.h"

#define PICTURE_DIGITS 4 /* a shorter run of # is part of the name */

static gboolean
has_extension (const char *path, const char *extension)
{
  g_autofree char *lower = g_ascii_strdown (path, -1);

  return g_str_has_suffix (lower, extension);
}

char *
dw_output_identity (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *name = g_path_get_basename (path);
  GStatBuf         status;
  const gboolean   exists = g_stat (path, &status) == 0;

  if (!exists && g_stat (folder, &status) != 0)
    return g_canonicalize_filename (path, NULL);
  return g_strdup_printf ("%ju %ju %s", (uintmax_t) status.st_dev,
                          (uintmax_t) status.st_ino, exists ? "" : name);
}

static gboolean
is_same_file (const char *a, const char *b)
{
  g_autofree char *first = a ? dw_output_identity (a) : NULL;
  g_autofree char *second = b ? dw_output_identity (b) : NULL;

  return first && second && g_str_equal (first, second);
}

gboolean
dw_output_is_exr (const char *path)
{
  return has_extension (path, ".exr");
}

static gboolean
is_tiff (const char *path)
{
  return has_extension (path, ".tif") || has_extension (path, ".tiff");
}

gboolean
dw_output_is_jpeg (const char *path)
{
  return has_extension (path, ".jpg") || has_extension (path, ".jpeg");
}

DwFormat
dw_output_format (const char *path)
{
  if (dw_output_is_jpeg (path))
    return DW_FORMAT_JPEG;
  if (dw_output_is_exr (path))
    return DW_FORMAT_EXR;
  return is_tiff (path) ? DW_FORMAT_TIFF : DW_FORMAT_PNG;
}

gboolean
dw_output_is_svg (const char *path)
{
  return has_extension (path, ".svg");
}

gboolean
dw_output_is_numbered (const char *path)
{
  return dw_mark_length (path) >= PICTURE_DIGITS;
}

char *
dw_output_picture_path (const DwOptions *options, int index)
{
  return dw_output_is_numbered (options->output)
             ? dw_mark_fill (options->output, index + 1)
             : g_strdup (options->output);
}

static gboolean
is_lossless (const char *path)
{
  return has_extension (path, ".png") || is_tiff (path) ||
         dw_output_is_exr (path);
}

static const char *
find_flag_problem (const DwOptions *options)
{
  const gboolean has_bits = options->bits != DW_AUTO;

  if (!options->output)
    return _ ("Name the file to write with -o OUT.");
  if (dw_output_is_svg (options->output) && (has_bits || options->depth_output))
    return _ ("An SVG file has no pixels. Leave out --bits and --depth-out.");
  if (options->depth_output && !is_lossless (options->depth_output))
    return _ ("The --depth-out file must end in .png, .tif or .exr.");
  if (has_bits && has_extension (options->output, ".exr"))
    return _ ("--bits is for PNG and TIFF. An EXR is always 32-bit float.");
  if (has_bits && options->bits != 8 && dw_output_is_jpeg (options->output))
    return _ ("A JPEG always has 8 bits. Leave out --bits, or write a .png or "
              ".tif file.");
  if (options->quality && !dw_output_is_jpeg (options->output))
    return _ ("--quality is for JPEG. Leave it out, or write a .jpg file.");
  if (options->profile == DW_PROFILE_KEEP &&
      (options->bits == 1 || dw_output_is_exr (options->output) ||
       dw_output_is_svg (options->output)))
    return _ ("An EXR, SVG or 1-bit file holds no profile. Leave out "
              "--profile=keep.");
  if (has_bits && options->bits != 1 && options->bits != 8 &&
      options->bits != 16)
    return _ ("--bits must be 1, 8 or 16.");
  return NULL;
}

gboolean
dw_output_fail_shared (const char *path, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);

  return dw_fail (error, DW_ERROR_SETTING,
                  _ ("-o and --depth-out must name different files, but both "
                     "would write “%s”."),
                  name);
}

gboolean
dw_output_check_path (const DwOptions *options, const char *path,
                      GError **error)
{
  g_autofree char *name = g_filename_display_name (path);

  if (!is_lossless (path) && !dw_output_is_jpeg (path) &&
      !dw_output_is_svg (path))
    return dw_fail (error, DW_ERROR_FILE,
                    _ ("The output “%s” must end in .png, .jpg, .tif or .exr, "
                       "or for outline in .svg."),
                    name);

  for (DwRole role = 0; role < DW_N_ROLES; role++)
    if (is_same_file (options->files[role], path) ||
        is_same_file (options->passes, path))
      return dw_fail (
          error, DW_ERROR_FILE,
          _ ("The output “%s” is also the --%s file. Choose another "
             "name, so that the source is kept."),
          name,
          is_same_file (options->passes, path) ? "passes"
                                               : dw_role_name (role));
  if (path != options->depth_output &&
      is_same_file (path, options->depth_output))
    return dw_output_fail_shared (path, error);
  return dw_file_check_writable (path, error);
}

gboolean
dw_output_check (const DwOptions *options, GError **error)
{
  const char *problem = find_flag_problem (options);

  if (problem)
    dw_fail (error, DW_ERROR_SETTING, "%s", problem);
  return !problem && dw_output_check_path (options, options->output, error) &&
         (!options->depth_output ||
          dw_output_check_path (options, options->depth_output, error));
}

void
dw_output_note_leftovers (const DwOptions *options, int n_pictures,
                          GPtrArray *notes)
{
  g_autofree char *path = dw_output_picture_path (options, n_pictures);
  g_autofree char *name = g_filename_display_name (path);
  int              count = 0;

  while (dw_output_is_numbered (options->output) &&
         g_file_test (path, G_FILE_TEST_EXISTS) &&
         !is_same_file (path, options->depth_output))
    {
      g_free (path);
      path = dw_output_picture_path (options, n_pictures + ++count);
    }
  if (count > 0)
    dw_notes_add (
        notes,
        g_dngettext (GETTEXT_PACKAGE,
                     "%d file, “%s”, is left from an earlier run that "
                     "made more pictures. Delete it.",
                     "%d files, from “%s” on, are left from an earlier "
                     "run that made more pictures. Delete them.",
                     count),
        count, name);
}

/* Farm managers leave empty files as placeholders. */
static gboolean
is_written (const char *path)
{
  GStatBuf status;

  return g_stat (path, &status) == 0 && S_ISREG (status.st_mode) &&
         status.st_size > 0;
}

/* The first picture is the last to get its name. */
gboolean
dw_output_exists (const DwOptions *options)
{
  g_autofree char *first = dw_output_picture_path (options, 0);

  return is_written (first) &&
         (!options->depth_output || is_written (options->depth_output));
}
