/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A phone's photo, imported or opened. */
#include "config.h"

#include <glib/gstdio.h>

#include "gimp/harness.h"
#include "io/files.h"
#include "io/photo/photos.h"
#include "io/raster/profile.h"

/* Its maps' near mark then covers 64 by 32 pixels. */
#define WIDTH 192
#define HEIGHT 128
#define BLOCK 8

/* Blocks of random colours in Display P3, many of which sRGB lacks. */
static char *
write_photo (gboolean has_depth)
{
  static const float p3[] = { 0.68f, 0.32f, 0.265f,  0.69f,
                              0.15f, 0.06f, 0.3127f, 0.329f };
  g_autoptr (GBytes) profile =
      dw_profile_from_chromaticities (p3, DW_TRANSFER_SRGB);
  g_autofree guint8 *codes = g_malloc ((size_t) WIDTH * HEIGHT * 3);
  char              *path = gimp_personal_rc_file ("photo.jpg");

  for (int i = 0; i < WIDTH * HEIGHT * 3; i++)
    {
      const guint32 n =
          ((i / 3 / WIDTH / BLOCK) * WIDTH + i / 3 % WIDTH / BLOCK) * 3 + i % 3;

      codes[i] = (guint8) (n * n * 2654435761u >> 24);
    }
  g_assert_cmpint (g_chdir (gimp_directory ()), ==, 0);
  dw_test_write_jpeg (path, WIDTH, HEIGHT, 3, codes, 0, profile);

  g_autoptr (GBytes) shown = dw_test_file_bytes (path);
  g_autoptr (GBytes) file = has_depth
                                ? dw_test_photo (DW_TEST_APPLE_DISPARITY, shown)
                                : g_bytes_ref (shown);

  g_assert_true (g_file_set_contents (path, g_bytes_get_data (file, NULL),
                                      (gssize) g_bytes_get_size (file), NULL));
  return path;
}

static int
open_photo (gboolean has_depth, int *picture)
{
  g_autofree char *path = write_photo (has_depth);
  const int        image = gimp_file_load (GIMP_RUN_NONINTERACTIVE, path, path);

#if GIMP_MAJOR_VERSION >= 3
  /* Only File ▸ Open tells an image its file here. An XCF beside it serves too.
   */
  g_autoptr (GFile) xcf = gimp_directory_file ("photo.xcf", NULL);

  g_assert_true (gimp_image_set_file (gimp_image_get_by_id (image), xcf));
#endif
  *picture = gimp_image_get_active_layer (image);
  return image;
}

static void
test_import (void)
{
  g_autofree char *path = write_photo (TRUE);
  g_autofree char *start = dw_test_log ();
  int              image;

  dw_test_invoke ("import", (DwTestArguments){ -1, 0, path, "" }, &image);
  dw_test_assert_layers (image, "Photo, Depth, Matte");
  g_assert_cmpint (gimp_image_get_precision (image), ==,
                   GIMP_PRECISION_U8_GAMMA);

  g_autoptr (GObject) profile = G_OBJECT (gimp_image_get_color_profile (image));
  const int           photo = gimp_image_get_layer_by_name (image, "Photo");
  const int           result =
      dw_test_call ("defocus", image, photo, "focus=0.5 radius=2");
  g_autofree guint8 *before = dw_test_pixels (photo, "R'G'B' u8");
  g_autofree guint8 *after = dw_test_pixels (result, "R'G'B' u8");
  g_autofree char   *log = dw_test_log ();

  g_assert_nonnull (profile);
  for (size_t y = 0; y < 16; y++)
    for (size_t i = y * WIDTH * 3; i < (y * WIDTH + 40) * 3; i++)
      g_assert_cmpint (after[i], ==, before[i]);
  g_assert_null (strstr (log + strlen (start), "colour profile"));
}

/* A quarter turn takes the mark to x = 96 to 128 and y = 0 to 64. */
static void
test_turned_and_cropped (void)
{
  int       picture;
  const int image = open_photo (TRUE, &picture);

  gimp_image_rotate (image, GIMP_ROTATE_90);
  gimp_image_crop (image, 100, 120, 21, 13);
  dw_test_call ("fog", image, picture, "");

  g_autofree guint8 *depth =
      dw_test_pixels (gimp_image_get_layer_by_name (image, "Depth"), "Y' u8");

  for (int i = 0; i < 100 * 120; i++)
    g_assert_cmpint (depth[i] > 127, ==,
                     i % 100 >= 96 - 21 && i / 100 < 64 - 13);
}

static void
test_refusals (void)
{
  int picture;
  int image = open_photo (TRUE, &picture);

  dw_test_refuse ("defocus", image, picture, "matte-layer=Lost", "“Lost”");
  g_assert_null (gimp_image_get_parasite (image, "depthwright-frame"));
  dw_test_fill (picture, (GeglRectangle){ 0, 0, WIDTH, HEIGHT }, "Y' float",
                &(float){ 0.5f });
  dw_test_refuse ("fog", image, picture, "", "no longer matches");

  image = open_photo (FALSE, &picture);
  dw_test_refuse ("fog", image, picture, "", "often strips it");
}

void
dw_test_add_photo (void)
{
  g_test_add_func ("/photo/import", test_import);
  g_test_add_func ("/photo/turned-and-cropped", test_turned_and_cropped);
  g_test_add_func ("/photo/refusals", test_refusals);
}
