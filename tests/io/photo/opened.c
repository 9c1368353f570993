/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "io/photo/opened.h"

#include <stdio.h>
#include <string.h>

#include "decode/load.h"
#include "io/file-camera.h"

/* The corner that each orientation takes the top left one to: 1 is right, and
 * 2 is bottom. */
static const int corners[] = { [1] = 0, 1, 3, 2, 0, 1, 3, 2 };

static size_t
corner_index (int width, int height, int corner)
{
  return (size_t) (corner & 2 ? height - 3 : 2) * width +
         (corner & 1 ? width - 3 : 2);
}

void
dw_test_close_photo (DwTestOpened *opened)
{
  dw_contents_free (opened->contents);
  g_ptr_array_unref (opened->notes);
}

DwTestOpened
dw_test_try_photo (GBytes *file, size_t size, GError **error)
{
  GPtrArray *notes = g_ptr_array_new_with_free_func (g_free);
  FILE      *copy = fopen (DW_TEST_PHOTO_PATH, "wb");

  g_assert_nonnull (copy);
  g_assert_cmpuint (fwrite (g_bytes_get_data (file, NULL), 1, size, copy), ==,
                    size);
  g_assert_no_errno (fclose (copy));
  return (DwTestOpened){
    dw_contents_open (DW_TEST_PHOTO_PATH, NULL, notes, error), notes
  };
}

DwTestOpened
dw_test_open_photo (GBytes *file)
{
  g_autoptr (GError) error = NULL;
  const DwTestOpened opened =
      dw_test_try_photo (file, g_bytes_get_size (file), &error);

  g_assert_no_error (error);
  return opened;
}

GBytes *
dw_test_patch (GBytes *file, const char *old, const char *new, size_t length,
               int count)
{
  size_t size;
  char  *bytes = g_bytes_unref_to_data (file, &size);

  for (size_t i = 0; i + MAX (length, strlen (old)) <= size && count > 0; i++)
    if (memcmp (bytes + i, old, strlen (old)) == 0)
      {
        memcpy (bytes + i, new, length);
        count--;
      }
  return g_bytes_new_take (bytes, size);
}

DwPass *
dw_test_read_photo (DwRole role, gboolean required, gpointer data,
                    GError **error)
{
  const DwTestOpened *opened = data;

  return opened->contents->roles[role]
             ? dw_contents_read (opened->contents, role, opened->notes, error)
             : NULL;
}

void
dw_assert_marked (DwTestOpened *opened, DwRole role, int orientation,
                  double mark, double opposite)
{
  g_autoptr (DwPass) pass = dw_test_read_photo (role, TRUE, opened, NULL);
  const int          corner = corners[orientation];

  g_assert_nonnull (pass);
  g_assert_cmpint (pass->height > pass->width, ==, orientation >= 5);
  g_assert_cmpfloat_with_epsilon (
      *dw_pass_pixel (pass, corner_index (pass->width, pass->height, corner)),
      mark, 0.015);
  g_assert_cmpfloat_with_epsilon (
      *dw_pass_pixel (pass,
                      corner_index (pass->width, pass->height, 3 - corner)),
      opposite, 0.015);
}

float
dw_assert_photo_depth (DwTestOpened *opened, int orientation)
{
  g_autoptr (GError)  error = NULL;
  g_autoptr (DwScene) scene =
      dw_scene_load ((DwNeeds){ .required = DW_ROLE_BIT (DW_ROLE_DEPTH) }, NULL,
                     dw_test_read_photo, opened, NULL, &error);

  g_assert_no_error (error);
  g_assert_cmpint (scene->height > scene->width, ==, orientation >= 5);
  for (int corner = 0; corner < 4; corner++)
    g_assert_cmpfloat_with_epsilon (
        scene->depth[corner_index (scene->width, scene->height, corner)] /
            (corner == corners[orientation] ? 0.5 : 4.0),
        1.0, 0.03);
  return scene->focus_distance;
}

void
dw_assert_fov (const DwTestOpened *opened, double degrees)
{
  g_assert_cmpfloat_with_epsilon (
      dw_file_camera_get (opened->contents->camera, "fov", 0.0), degrees, 0.01);
}

void
dw_assert_no_depth (const DwTestOpened *opened, const char *words)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (opened->contents->roles[DW_ROLE_DEPTH]);
  g_assert_nonnull (opened->contents->roles[DW_ROLE_COLOR]);
  g_assert_cmpuint (dw_settings_count (opened->contents->camera), ==, 0);
  dw_contents_fail_role (opened->contents, DW_ROLE_DEPTH, &error);
  dw_assert_error (error, DW_ERROR_FILE, words);
}

void
dw_assert_survives_cuts (GBytes *file)
{
  const size_t whole = g_bytes_get_size (file);

  for (size_t size = whole - 1; size > whole / 20; size -= whole / 20)
    {
      g_autoptr (GError)    error = NULL;
      g_auto (DwTestOpened) opened = dw_test_try_photo (file, size, &error);
      g_autoptr (DwPass)    color =
          opened.contents
                 ? dw_test_read_photo (DW_ROLE_COLOR, TRUE, &opened, &error)
                 : NULL;

      if (!color)
        dw_assert_error (error, DW_ERROR_FILE,
                         "“" DW_TEST_PHOTO_PATH "” is damaged");
      else if (opened.contents->roles[DW_ROLE_DEPTH])
        dw_assert_photo_depth (&opened, 1);
    }
}
