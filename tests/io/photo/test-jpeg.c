/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The depth inside phones' JPEG photos. */
#include "config.h"

#include <string.h>

#include "io/photo/opened.h"
#include "io/photo/photos.h"

static GBytes *
make_jpeg (DwTestPhoto kind, int orientation)
{
  g_autoptr (GBytes) shown = dw_test_shown_jpeg (orientation);

  return dw_test_photo (kind, shown);
}

static void
test_jpeg_kinds (void)
{
  static const struct
  {
    const char *encoding;
    double      color;
    gboolean    has_fov;
    float       focus;
  } expected[DW_N_TEST_PHOTOS] = {
    [DW_TEST_APPLE_DISPARITY] = { "inverse", DW_TEST_SHOWN, TRUE },
    [DW_TEST_APPLE_DEPTH] = { "linear", DW_TEST_SHOWN, TRUE },
    [DW_TEST_GDEPTH_INVERSE] = { "inverse", 1.0, FALSE, 0.75f },
    [DW_TEST_GDEPTH_LINEAR] = { "linear", DW_TEST_SHOWN, FALSE },
    [DW_TEST_DYNAMIC_DEPTH] = { "inverse", 1.0, TRUE, 0.75f },
    [DW_TEST_DYNAMIC_DEPTH_MOTION] = { "linear", 1.0, TRUE, 0.75f },
  };

  for (DwTestPhoto kind = 0; kind < DW_N_TEST_PHOTOS; kind++)
    for (int orientation = 1; orientation <= 8; orientation++)
      {
        g_autoptr (GBytes)    file = make_jpeg (kind, orientation);
        g_auto (DwTestOpened) opened = dw_test_open_photo (file);

        g_assert_cmpuint (opened.notes->len, ==, 0);
        g_assert_true (dw_file_holds_depth (DW_TEST_PHOTO_PATH));
        g_assert_cmpfloat (dw_assert_photo_depth (&opened, orientation), ==,
                           expected[kind].focus);
        dw_assert_marked (&opened, DW_ROLE_COLOR, orientation,
                          expected[kind].color, DW_TEST_GROUND);

        /* The focal length is half the longer side: 2 atan (2/3) across the
         * other. */
        dw_assert_fov (&opened, expected[kind].has_fov *
                                    (orientation >= 5 ? 90.0 : 67.38));

        g_autoptr (DwPass) depth =
            dw_test_read_photo (DW_ROLE_DEPTH, TRUE, &opened, NULL);

        g_assert_cmpstr (dw_settings_get (depth->tag, "depth-encoding"), ==,
                         expected[kind].encoding);
        if (kind == DW_TEST_APPLE_DISPARITY)
          dw_assert_marked (&opened, DW_ROLE_MATTE, orientation, 1.0, 0.2);
        else
          g_assert_null (opened.contents->roles[DW_ROLE_MATTE]);

        dw_contents_keep_blur (opened.contents);
        dw_assert_marked (&opened, DW_ROLE_COLOR, orientation, DW_TEST_SHOWN,
                          DW_TEST_GROUND);
      }
}

static void
test_disparity_below_zero (void)
{
  g_autoptr (GBytes) file = dw_test_patch (
      make_jpeg (DW_TEST_APPLE_DISPARITY, 1), ">0.25<", ">-0.5<", 6, 1);
  g_auto (DwTestOpened) opened = dw_test_open_photo (file);
  g_autoptr (DwPass)    depth =
      dw_test_read_photo (DW_ROLE_DEPTH, TRUE, &opened, NULL);

  /* Shifted, to run from 0.0025 to 2.5025. */
  g_assert_cmpstr (dw_settings_get (depth->tag, "depth-near"), ==, "0.3996");
  g_assert_cmpstr (dw_settings_get (depth->tag, "depth-far"), ==, "400");
}

/* As a lossless rotation leaves it: the pixels are turned, and the maps not. */
static void
test_edited_picture (void)
{
  for (int orientation = 2; orientation <= 8; orientation++)
    {
      g_autoptr (GBytes)    tagged = dw_test_shown_jpeg (orientation);
      g_auto (DwTestOpened) plain = dw_test_open_photo (tagged);
      g_autoptr (DwPass)    turned =
          dw_test_read_photo (DW_ROLE_COLOR, TRUE, &plain, NULL);
      g_autofree guint8 *codes = g_malloc (dw_pass_size (turned));

      for (size_t i = 0; i < dw_pass_size (turned); i++)
        codes[i] = (guint8) (*dw_pass_pixel (turned, i) * 255);
      dw_test_write_jpeg ("turned", turned->width, turned->height, 1, codes, 1,
                          NULL);

      g_autoptr (GBytes) shown = dw_test_file_bytes ("turned");
      g_autoptr (GBytes) file = dw_test_photo (DW_TEST_APPLE_DISPARITY, shown);
      g_auto (DwTestOpened) opened = dw_test_open_photo (file);

      dw_assert_contains ((char *) opened.notes->pdata[0], "turned or flipped");
      dw_assert_photo_depth (&opened, orientation);
      dw_assert_marked (&opened, DW_ROLE_MATTE, orientation, 1.0, 0.2);
    }

  /* Cropped; and turned, with no edge to tell which way. */
  for (int width = 64; width <= 96; width += 32)
    {
      g_autoptr (GBytes) shown =
          dw_test_marked_jpeg (width, 96, 3, 64, width == 64 ? 64 : 192, 1);
      g_autoptr (GBytes) file = dw_test_photo (DW_TEST_GDEPTH_INVERSE, shown);
      g_auto (DwTestOpened) opened = dw_test_open_photo (file);

      dw_assert_no_depth (&opened, "does not fit");
      g_assert_cmpuint (opened.contents->passes->len, ==, 1);
    }
}

static void
test_inconsistent (void)
{
  static const struct
  {
    DwTestPhoto kind;
    const char *old, *new;
  } cases[] = {
    { DW_TEST_GDEPTH_INVERSE, "RangeInverse", "RangeUnknown" },
    { DW_TEST_GDEPTH_INVERSE, "Far='4'", "Far='0'" },
    { DW_TEST_GDEPTH_INVERSE, "Near='0.5'", "Near='nan'" },
    { DW_TEST_GDEPTH_INVERSE, "xmp/extension", "xmp/forgotten" },
    { DW_TEST_GDEPTH_LINEAR, "</GDepth:Data>", "</GDepth:Date>" },
    { DW_TEST_DYNAMIC_DEPTH, "URI='android/depthmap'",
      "URI='android/unlisted'" },
  };

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GBytes) file =
          dw_test_patch (make_jpeg (cases[i].kind, 1), cases[i].old,
                         cases[i].new, strlen (cases[i].new), 1);
      g_auto (DwTestOpened) opened = dw_test_open_photo (file);

      dw_assert_no_depth (&opened, "damaged");
      dw_assert_contains ((char *) opened.notes->pdata[0], "damaged");
    }
}

static void
test_no_depth (void)
{
  g_autoptr (GBytes)    file = dw_test_shown_jpeg (1);
  g_auto (DwTestOpened) opened = dw_test_open_photo (file);

  g_assert_false (dw_file_holds_depth (DW_TEST_PHOTO_PATH));
  g_assert_false (dw_file_holds_depth ("missing"));
  g_assert_false (opened.contents->is_photo);
  dw_assert_no_depth (&opened, "sharing");
}

static void
test_cut_jpeg (void)
{
  for (DwTestPhoto kind = 0; kind < DW_N_TEST_PHOTOS; kind++)
    {
      g_autoptr (GBytes) file = make_jpeg (kind, 1);

      dw_assert_survives_cuts (file);
    }

  g_autoptr (GBytes)    file = make_jpeg (DW_TEST_APPLE_DISPARITY, 1);
  g_auto (DwTestOpened) opened =
      dw_test_try_photo (file, g_bytes_get_size (file) - 20, NULL);

  dw_assert_no_depth (&opened, "cut off");
}

static void
test_without_gexiv2 (void)
{
  for (DwTestPhoto kind = 0; kind < DW_N_TEST_PHOTOS; kind++)
    {
      g_autoptr (GBytes)    file = make_jpeg (kind, 1);
      g_auto (DwTestOpened) opened = dw_test_open_photo (file);

      dw_assert_no_depth (&opened, "without gexiv2");
    }
}

int
main (int argc, char **argv)
{
  dw_test_init (&argc, &argv);
  g_test_add_func ("/jpeg/no-depth", test_no_depth);
  if (DW_HAS_GEXIV2)
    {
      g_test_add_func ("/jpeg/kinds", test_jpeg_kinds);
      g_test_add_func ("/jpeg/disparity-below-zero", test_disparity_below_zero);
      g_test_add_func ("/jpeg/edited-picture", test_edited_picture);
      g_test_add_func ("/jpeg/inconsistent", test_inconsistent);
      g_test_add_func ("/jpeg/cut", test_cut_jpeg);
    }
  else
    g_test_add_func ("/jpeg/without-gexiv2", test_without_gexiv2);
  return dw_test_run_in_folder ();
}
