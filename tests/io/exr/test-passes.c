/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Which channels each role gets. A channel's value is its place, from 1. */
#include "io/contents.h"
#include "io/reading.h"

#define N_CHANNELS 1000

#define BLENDER                                                               \
  "L.Combined.R L.Combined.G L.Combined.B L.Combined.A L.Depth.Z L.Normal.X " \
  "L.Normal.Y L.Normal.Z L.Mist.Z L.IndexMA.X L.IndexOB.X L.AO.R L.AO.G "     \
  "L.AO.B"

static float places[N_CHANNELS];

static void
write_pixel (const char *channels, const char *attributes)
{
  dw_test_write_exr ("file.exr",
                     &(DwTestExr){ channels, places, .data = { 0, 0, 1, 1 },
                                   .attributes = attributes });
}

static DwPass *
read_with (DwRole role, const char *settings)
{
  g_autoptr (GError) error = NULL;
  DwPass *pass = dw_test_try_file ("file.exr", role, settings, &error);

  g_assert_no_error (error);
  return pass;
}

static float
first_of (DwRole role, const char *settings)
{
  g_autoptr (DwPass) pass = read_with (role, settings);

  return pass->pixels[0];
}

static DwContents *
open_file (const char *path)
{
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  DwContents           *contents = dw_contents_open (path, NULL, notes, NULL);

  g_assert_nonnull (contents);
  return contents;
}

static void
test_blender (void)
{
  write_pixel (BLENDER, "BlenderMultiChannel=Blender");

  g_autoptr (DwContents) contents = open_file ("file.exr");
  g_autoptr (DwPass)     color = read_with (DW_ROLE_COLOR, "");
  g_autoptr (DwPass)     depth = read_with (DW_ROLE_OBJECT_DEPTH, "");
  g_autoptr (DwPass)     normal = read_with (DW_ROLE_NORMAL, "");

  /* An alpha of 4 is data, so it neither divides nor covers. */
  dw_assert_samples (color, 0, 1, 2, 3, 1);
  dw_assert_samples (depth, 0, 5);
  dw_assert_samples (normal, 0, 6, 7, 8);
  g_assert_cmpfloat (first_of (DW_ROLE_MIST, ""), ==, 9);
  g_assert_cmpfloat (first_of (DW_ROLE_ID, ""), ==, 11);
  g_assert_cmpfloat (first_of (DW_ROLE_ID, "id-layer=indexma"), ==, 10);
  g_assert_cmpfloat (first_of (DW_ROLE_COLOR, "color-layer=L.AO"), ==, 12);

  g_assert_cmpstr (dw_settings_get (normal->tag, "normal-space"), ==, "world");
  g_assert_cmpstr (dw_settings_get (depth->tag, "object-depth-encoding"), ==,
                   "distance");
  g_assert_cmpuint (contents->passes->len, ==, 7);
  g_assert_cmpstr (contents->roles[DW_ROLE_DEPTH]->name, ==, "L.Depth");
  g_assert_cmpstrv (contents->roles[DW_ROLE_COLOR]->channels,
                    ((const char *[]){ "R", "G", "B", "A", NULL }));
  g_assert_null (contents->roles[DW_ROLE_OBJECT_DEPTH]);
  g_assert_false (dw_contents_uses (contents, contents->passes->pdata[0]));
}

static void
test_unreal_depth_is_red (void)
{
  write_pixel ("R G B FinalImageWorldDepth.R FinalImageWorldDepth.G "
               "FinalImageWorldDepth.B FinalImageWorldDepth.A",
               NULL);

  g_autoptr (DwPass) depth = read_with (DW_ROLE_DEPTH, "");

  dw_assert_samples (depth, 0, 4);
}

static void
test_view_layers (void)
{
  g_autoptr (GError) layer_error = NULL;
  g_autoptr (GError) pass_error = NULL;

  write_pixel ("Composite.Combined.R Composite.Combined.G Composite.Combined.B "
               "Far.Depth.Z Near.Depth.Z Near.Mist.Z",
               NULL);
  g_assert_cmpfloat (first_of (DW_ROLE_DEPTH, ""), ==, 4);
  g_assert_cmpfloat (first_of (DW_ROLE_DEPTH, "view-layer=near"), ==, 5);
  g_assert_cmpfloat (first_of (DW_ROLE_DEPTH, "depth-layer=Near.Depth"), ==, 5);

  /* Another view layer's pass would not line up. */
  dw_assert_refused ("file.exr", DW_ROLE_MIST, "Near.Mist");

  dw_test_try_file ("file.exr", DW_ROLE_DEPTH, "view-layer=Mid", &layer_error);
  dw_assert_error (layer_error, DW_ERROR_SETTING, "Far, Near, Composite");
  dw_test_try_file ("file.exr", DW_ROLE_DEPTH, "depth-layer=Mid", &pass_error);
  dw_assert_error (pass_error, DW_ERROR_FILE, "no pass “Mid”");
}

static void
test_stereo_channels (void)
{
  write_pixel ("Z a.Z", "multiView=b,a");
  g_assert_cmpfloat (first_of (DW_ROLE_DEPTH, ""), ==, 1);
  g_assert_cmpfloat (first_of (DW_ROLE_DEPTH, "stereo-view=a"), ==, 2);
}

static void
test_parts (void)
{
#define FRAME .display = { 0, 0, 2, 1 }
  const DwTestExr parts[] = {
    { "red green blue Z",
      places,
      { 0, 0, 1, 1 },
      FRAME,
      .part = "hero",
      .view = "left" },
    { "R G B",
      places + 10,
      { 0, 0, 1, 1 },
      FRAME,
      .part = "rgba.left",
      .view = "left" },
    { "Z",
      places + 20,
      { 1, 0, 1, 1 },
      FRAME,
      .part = "depth_left",
      .view = "left",
      .tiled = TRUE },
    { "Z",
      places + 30,
      { 0, 0, 2, 1 },
      FRAME,
      .part = "depth_right",
      .view = "right" },
    { "R G B", places + 40, { 0, 0, 1, 1 }, FRAME, .part = "N" },
  };

  dw_test_write_exr_parts ("file.exr", parts, G_N_ELEMENTS (parts));

  g_autoptr (DwPass) left = read_with (DW_ROLE_DEPTH, "");
  g_autoptr (DwPass) right = read_with (DW_ROLE_DEPTH, "stereo-view=right");

  dw_assert_samples (left, 0, NAN, 21);
  dw_assert_samples (right, 0, 31, 32);
  g_assert_cmpfloat (first_of (DW_ROLE_COLOR, ""), ==, 11);
  g_assert_cmpfloat (first_of (DW_ROLE_NORMAL, ""), ==, 41);
}

/* A damaged part harms only the pass that is in it. */
static void
test_only_needed_parts_are_read (void)
{
  const DwTestExr parts[] = {
    { "Z", places, { 0, 0, 1, 1 }, .part = "depth" },
    { "R G B", places, { 0, 0, 1, 1 }, .part = "rgba" },
  };

  dw_test_write_exr_parts ("file.exr", parts, G_N_ELEMENTS (parts));

  g_autoptr (GBytes) whole = dw_test_file_bytes ("file.exr");

  g_assert_true (g_file_set_contents ("file.exr",
                                      g_bytes_get_data (whole, NULL),
                                      g_bytes_get_size (whole) - 1, NULL));
  g_assert_cmpfloat (first_of (DW_ROLE_DEPTH, ""), ==, 1);
  dw_assert_refused ("file.exr", DW_ROLE_COLOR, "cut off");
}

static void
test_many_channels (void)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (int i = 1; i < N_CHANNELS; i++)
    g_string_append_printf (names, "light%d.Z ", i);
  g_string_append (names, "Z");
  write_pixel (names->str, NULL);
  g_assert_cmpfloat (first_of (DW_ROLE_DEPTH, ""), ==, N_CHANNELS);
}

static void
test_plain_picture_roles (void)
{
  static const struct
  {
    const char *path, *channels;
    DwRole      role;
  } cases[] = {
    { "shot.exr", "R G B", DW_ROLE_COLOR },
    { "shot.exr", "Y", DW_ROLE_DEPTH },
    { "shot_depth.exr", "R G B", DW_ROLE_DEPTH },
    { "shot_normals.exr", "R G B", DW_ROLE_NORMAL },
    { "shot_depth.exr", "X Y Z", DW_ROLE_NORMAL },
  };

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      dw_test_write_exr (cases[i].path, &(DwTestExr){ cases[i].channels, places,
                                                      .data = { 0, 0, 1, 1 } });

      g_autoptr (DwContents) contents = open_file (cases[i].path);

      for (DwRole role = 0; role < DW_N_ROLES; role++)
        g_assert_cmpint (contents->roles[role] != NULL, ==,
                         role == cases[i].role);
    }
}

static void
test_damaged_tag (void)
{
  write_pixel ("Z", "depthwright/tag=version=99");
  dw_assert_refused ("file.exr", DW_ROLE_DEPTH, "newer version");
}

int
main (int argc, char **argv)
{
  for (int i = 0; i < N_CHANNELS; i++)
    places[i] = i + 1;

  dw_test_init (&argc, &argv);
  g_test_add_func ("/exr-passes/blender", test_blender);
  g_test_add_func ("/exr-passes/unreal-depth-is-red", test_unreal_depth_is_red);
  g_test_add_func ("/exr-passes/view-layers", test_view_layers);
  g_test_add_func ("/exr-passes/stereo-channels", test_stereo_channels);
  g_test_add_func ("/exr-passes/parts", test_parts);
  g_test_add_func ("/exr-passes/only-needed-parts-are-read",
                   test_only_needed_parts_are_read);
  g_test_add_func ("/exr-passes/many-channels", test_many_channels);
  g_test_add_func ("/exr-passes/plain-picture-roles", test_plain_picture_roles);
  g_test_add_func ("/exr-passes/damaged-tag", test_damaged_tag);
  return dw_test_run_in_folder ();
}
