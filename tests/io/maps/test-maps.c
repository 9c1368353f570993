/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "io/maps/maps.h"

#include <png.h>

#include "decode/depth/colormap/colormap.h"
#include "io/maps/upright.h"

#define SIDE 96

typedef enum
{
  PHOTO,
  GREY_PHOTO,
  MAP,
  OTHER_MAP,
  JET_MAP,
  COLD_JET_MAP,
} Kind;

static gboolean
is_ball (int x, int y)
{
  return hypot (x - 30, y - 38) < 18;
}

/* A ball over a floor. */
static int
disparity_at (int x, int y)
{
  return is_ball (x, y) ? 240 : 10 + 2 * y;
}

static void
paint (int x, int y, float *pixel, gconstpointer data)
{
  const Kind  kind = GPOINTER_TO_INT (data);
  const float level = (float) (kind == OTHER_MAP ? disparity_at (SIDE - x, y)
                                                 : disparity_at (x, y)) /
                      255;
  const float grain = (float) ((x * 7 + y * 13 + x * y) % 11) / 100;
  const float along = 4 * (kind == COLD_JET_MAP ? 1 - level : level);

  for (int c = 0; c < 3; c++)
    {
      const float hue = kind == PHOTO ? (float) c / 10 : 0.0f;

      if (kind <= GREY_PHOTO)
        pixel[c] = grain + (is_ball (x, y) ? 0.3f - hue : 0.6f + hue);
      else if (kind <= OTHER_MAP)
        pixel[c] = level;
      else
        pixel[c] = dw_sat (1.5f - fabsf (along - (float) (3 - c)));
    }
}

static DwPass *
make (Kind kind)
{
  DwPass *pass =
      dw_test_pass ("p", SIDE, SIDE, 3, paint, GINT_TO_POINTER (kind));

  dw_test_quantise (pass, DW_STORAGE_U8);
  pass->transfer = DW_TRANSFER_SRGB;
  return pass;
}

/* Matplotlib's colours for the codes 64 and 192, counted from the cold end. */
static void
test_curves (void)
{
  static const guint8 colors[][6] = {
    { 87, 16, 110, 249, 142, 9 },   { 81, 18, 124, 252, 137, 97 },
    { 126, 3, 168, 248, 149, 64 },  { 59, 82, 139, 94, 201, 98 },
    { 40, 188, 235, 251, 126, 33 }, { 137, 208, 164, 248, 140, 81 },
    { 0, 128, 255, 255, 148, 0 }
  };

  for (size_t i = 0; i < G_N_ELEMENTS (colors); i++)
    {
      g_autoptr (DwPass) pass = dw_pass_new ("p", 2, 1, 3, NULL);

      for (int c = 0; c < 6; c++)
        pass->pixels[c] = (float) colors[i][c] / 255;

      g_autoptr (DwPass) codes =
          dw_colormap_undo (pass, DW_COLORMAP_INFERNO + i, NULL, NULL);

      dw_assert_samples (codes, 1.1 / 255, 64.0f / 255, 192.0f / 255);
    }
}

static void
test_painted (void)
{
  for (Kind kind = JET_MAP; kind <= COLD_JET_MAP; kind++)
    {
      g_autoptr (GError)    error = NULL;
      g_auto (DwTestPasses) passes = { { [DW_ROLE_DEPTH] = make (kind) } };
      g_autoptr (DwScene)   scene = dw_test_load (
            &passes, "depth-encoding=inverse depth-near=1 depth-far=1e6", NULL);
      g_autofree char *notes = dw_notes_join (scene->notes, " ");

      dw_assert_contains (notes, "opencv-jet");
      for (int i = 0; i < SIDE * SIDE; i++)
        g_assert_cmpfloat_with_epsilon (255 / scene->depth[i],
                                        disparity_at (i % SIDE, i / SIDE), 1.5);
      g_assert_null (dw_test_load (&passes, "depth-colormap=none", &error));
      dw_assert_error (error, DW_ERROR_PASS, "depth-colormap");
    }

  g_autoptr (DwPass) photo = make (PHOTO);

  g_assert_cmpint (dw_colormap_recognise (photo, DW_TRANSFER_SRGB), ==,
                   DW_COLORMAP_NONE);
}

typedef struct
{
  Kind        first, second;
  int         x, y; /* of the second */
  int         caption;
  gboolean    is_split;
  const char *settings;
} Sheet;

static void
write_sheet (const Sheet *sheet)
{
  const int width = sheet->x + SIDE, height = sheet->caption + sheet->y + SIDE;
  const size_t       size = (size_t) width * height * 3;
  g_autofree guint8 *rows = memset (g_malloc (size), 255, size);

  for (int half = 0; half < 2; half++)
    {
      g_autoptr (DwPass) pass = make (half ? sheet->second : sheet->first);
      const int          corner =
          (sheet->caption + half * sheet->y) * width + half * sheet->x;

      for (int i = 0; i < SIDE * SIDE * 3; i++)
        rows[(corner + i / (3 * SIDE) * width) * 3 + i % (3 * SIDE)] =
            (guint8) lroundf (255 * pass->pixels[i]);
    }
  if (sheet->caption)
    memset (rows + (size_t) (5 * width + 20) * 3, 0, 90);
  dw_test_write_png ("sheet.png",
                     (DwTestPng){ width, height, 8, PNG_COLOR_TYPE_RGB, rows });
}

static void
test_halves (void)
{
  static const Sheet sheets[] = {
    { PHOTO, MAP, SIDE, 0, 0, TRUE, "" },
    { MAP, GREY_PHOTO, 0, SIDE, 0, TRUE, "" },
    { PHOTO, JET_MAP, SIDE + 50, 0, 20, TRUE, "" },
    { PHOTO, OTHER_MAP, SIDE, 0, 0, TRUE, "layout=depth-right" },
    { PHOTO, OTHER_MAP, SIDE, 0, 0, FALSE, "" },
    { PHOTO, GREY_PHOTO, SIDE, 0, 0, FALSE, "" },
    { PHOTO, MAP, SIDE, 0, 0, FALSE, "layout=single" },
  };

  for (const Sheet *sheet = sheets; sheet < sheets + G_N_ELEMENTS (sheets);
       sheet++)
    {
      write_sheet (sheet);

      g_autoptr (DwPass) depth =
          dw_test_try_file ("sheet.png", DW_ROLE_DEPTH, sheet->settings, NULL);
      g_autoptr (DwPass) map = make (MAX (sheet->first, sheet->second));

      if (sheet->is_split)
        dw_assert_sample_array (depth, map->pixels, 3 * dw_pass_size (map),
                                1e-6);
      else
        g_assert_cmpint (depth->width, ==, sheet->x + SIDE);
    }
}

/* Where EXIF says that a stored pixel is shown. */
static void
paint_stored (int x, int y, float *pixel, gconstpointer orientation)
{
  const int  u = SIDE - 1 - x, v = SIDE - 1 - y;
  const int  shown[][2] = { { x, y }, { u, y }, { u, v }, { x, v },
                            { y, x }, { v, x }, { v, u }, { y, u } };
  const int *at = shown[GPOINTER_TO_INT (orientation) - 1];

  paint (at[0], at[1], pixel, GINT_TO_POINTER (MAP));
}

static void
test_orientation (void)
{
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (DwPass)    picture = make (PHOTO);
  g_autoptr (DwPass)    upright = make (MAP);

  for (int code = 2; code <= 8; code++)
    {
      g_autoptr (DwTurnedPhoto) photo = dw_turned_photo_new (picture, code);
      g_autoptr (DwPass)        stored = dw_test_pass (
                 "m", SIDE, SIDE, 3, paint_stored, GINT_TO_POINTER (code));

      g_assert_cmpint (dw_turned_photo_match (photo, upright, notes), ==, 1);
      g_assert_cmpint (dw_turned_photo_match (photo, stored, notes), ==, code);
      g_assert_true (dw_map_turn (stored, DW_ROLE_DEPTH, code, NULL));
      dw_assert_sample_array (stored, upright->pixels,
                              3 * dw_pass_size (upright), 1e-6);
    }

  /* After a turn to the right, what pointed right points down. */
  g_autoptr (DwPass) normal = dw_pass_new ("n", 1, 1, 3, NULL);

  memcpy (normal->pixels, (float[]){ 0.8f, 0.5f, 0.9f }, 3 * sizeof (float));
  g_assert_true (dw_map_turn (normal, DW_ROLE_NORMAL, 6, NULL));
  dw_assert_samples (normal, 1e-6, 0.5f, 0.2f, 0.9f);
}

int
main (int argc, char **argv)
{
  dw_test_init (&argc, &argv);
  dw_test_add_numpy ();
  g_test_add_func ("/maps/curves", test_curves);
  g_test_add_func ("/maps/painted", test_painted);
  g_test_add_func ("/maps/halves", test_halves);
  g_test_add_func ("/maps/orientation", test_orientation);
  return dw_test_run_in_folder ();
}
