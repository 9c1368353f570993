/* SPDX-License-Identifier: GPL-3.0-or-later */
/* HEIC photos, on the files that make_heic.py wrote. */
#include "config.h"

#include "io/photo/opened.h"

static GBytes *
read_heic (const char *name)
{
  g_autofree char *path = g_build_filename (DW_TEST_PHOTOS, name, NULL);

  return dw_test_file_bytes (path);
}

/* Turns the picture and all its maps, or the picture alone. */
static void
test_heic_orientations (void)
{
  static const struct
  {
    char rotation, mirror; /* the latter is -1 for none */
    int  orientation;
  } cases[] = { { 0, -1, 1 }, { 0, 1, 2 },  { 2, -1, 3 }, { 0, 0, 4 },
                { 3, 1, 5 },  { 3, -1, 6 }, { 3, 0, 7 },  { 1, -1, 8 } };

  for (size_t i = 0; i < 2 * G_N_ELEMENTS (cases); i++)
    {
      const int          orientation = cases[i / 2].orientation;
      const int          count = i % 2 ? 1 : G_MAXINT;
      const char         irot[] = { 'i', 'r', 'o', 't', cases[i / 2].rotation };
      const char         imir[] = { 'i', 'm', 'i', 'r', cases[i / 2].mirror };
      g_autoptr (GBytes) file = dw_test_patch (
          dw_test_patch (read_heic ("portrait.heic"), "irot", irot, sizeof irot,
                         count),
          "free", imir, sizeof imir, cases[i / 2].mirror < 0 ? 0 : count);
      g_auto (DwTestOpened) opened = dw_test_open_photo (file);

      dw_assert_photo_depth (&opened, orientation);
      dw_assert_marked (&opened, DW_ROLE_COLOR, orientation, DW_TEST_SHOWN,
                        DW_TEST_GROUND);
      dw_assert_marked (&opened, DW_ROLE_MATTE, orientation, 1.0, 1.0);

      /* 52 mm on 36×24. */
      dw_assert_fov (&opened, orientation >= 5 ? 38.187 : 25.989);
    }
}

static void
test_heic_parts (void)
{
  g_autoptr (GBytes)    file = read_heic ("portrait.heic");
  g_auto (DwTestOpened) opened = dw_test_open_photo (file);
  g_autoptr (DwPass)    matte =
      dw_test_read_photo (DW_ROLE_MATTE, TRUE, &opened, NULL);

  /* The other mattes and the gain map are white. */
  g_assert_cmpfloat (matte->pixels[matte->width - 1], <, 0.015);
  g_assert_true (dw_file_holds_depth (DW_TEST_PHOTO_PATH));
  g_assert_nonnull (opened.contents->exif);
  dw_assert_survives_cuts (file);

  g_autoptr (GBytes) stripped =
      dw_test_patch (read_heic ("portrait.heic"), "auxid:2", "auxid:9", 7, 1);
  g_auto (DwTestOpened) without = dw_test_open_photo (stripped);

  g_assert_false (dw_file_holds_depth (DW_TEST_PHOTO_PATH));
  dw_assert_no_depth (&without, "sharing");
  dw_assert_refused (DW_TEST_PHOTO_PATH, DW_ROLE_DEPTH, "sharing");
}

/* Its range is only in the depth image's own header. */
static void
test_heic_ten_bits (void)
{
  g_autoptr (GBytes)    file = read_heic ("ten-bits.heic");
  g_auto (DwTestOpened) opened = dw_test_open_photo (file);

  /* Display P3's #c08040: 1.2249 × 0.5271 − 0.2249 × 0.2159 of sRGB's red. */
  dw_assert_marked (&opened, DW_ROLE_COLOR, 1, 0.5971, DW_TEST_GROUND);
  g_assert_cmpint (opened.contents->roles[DW_ROLE_COLOR]->storage, ==,
                   DW_STORAGE_U16);
  dw_assert_photo_depth (&opened, 1);

  g_autoptr (GBytes) hdr = dw_test_patch (read_heic ("ten-bits.heic"), "nclx",
                                          "nclx\0\x09\0\x10", 8, 1);
  g_autoptr (GError) error = NULL;
  g_auto (DwTestOpened) refused =
      dw_test_try_photo (hdr, g_bytes_get_size (hdr), &error);

  g_assert_null (refused.contents);
  dw_assert_error (error, DW_ERROR_FILE, "HDR");
}

static void
test_without_heif (void)
{
  dw_assert_refused (DW_TEST_PHOTOS "/portrait.heic", DW_ROLE_COLOR,
                     "without libheif");
}

int
main (int argc, char **argv)
{
  dw_test_init (&argc, &argv);
  if (DW_HAS_HEIF && DW_HAS_GEXIV2)
    {
      g_test_add_func ("/heic/orientations", test_heic_orientations);
      g_test_add_func ("/heic/parts", test_heic_parts);
    }
  if (DW_HAS_HEIF)
    g_test_add_func ("/heic/ten-bits", test_heic_ten_bits);
  else
    g_test_add_func ("/heic/without-heif", test_without_heif);
  return dw_test_run_in_folder ();
}
