/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The preset bar. */
#include "config.h"

#include <glib/gstdio.h>

#include "presets/preset.h"
#include "ui/sample.h"

#define NAME "a/b \"%s\" <b>雾"

static void
browse (void)
{
  g_assert_cmpstr (dw_drive_choice ("preset"), ==, "opening");
  dw_drive_choose ("preset", "built-in:wide");
  g_assert_cmpstr (dw_drive_number ("width"), ==, "9");
  g_assert_cmpstr (dw_drive_number ("gain"), ==, "1");

  dw_drive_enter ("width", "7");
  g_assert_cmpstr (dw_drive_choice ("preset"), ==, "custom");
  dw_drive_choose ("preset", "opening");
  g_assert_cmpstr (dw_drive_number ("gain"), ==, "3");
  dw_drive_choose ("preset", "custom");
  dw_drive_ok ();
}

static void
test_browse (void)
{
  dw_sample_expect ("gain=3 fov=30", browse, "fov=30 width=7 amount=1");
}

static void
save_as (const char *name, const char *button)
{
  dw_drive_click ("save-preset");
  gtk_entry_set_text (dw_drive_find (GTK_TYPE_ENTRY, "preset-name"), name);
  g_assert_cmpstr (
      gtk_button_get_label (dw_drive_find (GTK_TYPE_BUTTON, "confirm-save")),
      ==, button);
  dw_drive_click ("confirm-save");
}

static void
save (void)
{
  save_as (NAME, "Save");
  g_assert_cmpstr (dw_drive_choice ("preset"), ==, "own:" NAME);
  dw_drive_enter ("width", "6");
  save_as (NAME, "Replace");
  dw_drive_cancel ();
}

static void
use_and_delete (void)
{
  dw_drive_choose ("preset", "own:" NAME);
  dw_drive_click ("delete-preset");
  dw_drive_click ("confirm-delete");
  dw_drive_ok ();
}

static void
test_save (void)
{
  dw_sample_expect ("width=4 fov=30", save, NULL);
  dw_sample_expect ("", use_and_delete, "width=6");

  g_auto (GStrv) names = dw_preset_list (&dw_sample_effect);

  g_assert_false (g_strv_contains ((const char *const *) names, NAME));
}

static void
meet_a_damaged_one (void)
{
  dw_drive_choose ("preset", "own:torn");
  dw_assert_contains (dw_drive_label ("message"), "“torn”");
  dw_drive_enter ("width", "6");
  g_assert_cmpstr (dw_drive_label ("message"), ==, "");
  save_as ("torn", "Replace");
  dw_assert_contains (dw_drive_label ("message"), "“torn”");
  dw_drive_ok ();
}

static void
test_damaged (void)
{
  g_autofree char *folder = g_build_filename (
      g_get_user_config_dir (), "depthwright/presets/sample", NULL);
  g_autofree char *path = g_build_filename (folder, "torn.txt", NULL);

  g_mkdir_with_parents (folder, 0700);
  g_assert_true (g_file_set_contents (path, "version=1\nwid", -1, NULL));
  dw_sample_expect ("", meet_a_damaged_one, "width=6");
  g_remove (path);
}

static const DwPreset placing[] = {
  { "wide", "Wide", "width=9" },
  { "all", "All", "distance=100%" },
  { NULL },
};

static void
browse_with_picks (void)
{
  dw_drive_choose ("preset", "built-in:all");
  g_assert_cmpstr (dw_drive_number ("distance"), ==, "100");
  dw_drive_choose ("preset", "built-in:wide");
  g_assert_cmpstr (dw_drive_number ("distance"), ==, "14");
  dw_drive_enter ("distance", "16");
  dw_drive_choose ("preset", "defaults");
  dw_drive_ok ();
}

static void
choose_wide (void)
{
  dw_drive_choose ("preset", "built-in:wide");
  dw_drive_ok ();
}

static void
test_picks_stay (void)
{
  DwEffect effect = dw_sample_effect;

  effect.presets = placing;

  g_autofree char *picked = dw_sample_edit (
      &effect, "distance=14 center=10%,20% radius=3 gap=5% light=0,1,0 gain=2",
      browse_with_picks);
  g_autofree char *of_preset =
      dw_sample_edit (&effect, "distance=100%", choose_wide);

  g_assert_cmpstr (picked, ==, "distance=16 center=10%,20% radius=3");
  g_assert_cmpstr (of_preset, ==, "width=9");
}

static void
reset_to_first_use (void)
{
  g_assert_cmpstr (dw_drive_choice ("preset"), ==, "opening");
  dw_drive_choose ("preset", "defaults");
  g_assert_cmpstr (dw_drive_number ("gain"), ==, "2");
  dw_drive_enter ("distance", "16");
  dw_drive_press (DW_RESPONSE_RESET);
  g_assert_cmpstr (dw_drive_choice ("preset"), ==, "defaults");
  dw_drive_ok ();
}

static void
test_first_use (void)
{
  DwEffect effect = dw_sample_effect;

  effect.first_use = "gain=2";

  g_autofree char *result = dw_sample_edit (&effect, "", reset_to_first_use);

  g_assert_cmpstr (result, ==, "gain=2");
}

int
main (int argc, char **argv)
{
  dw_drive_init (&argc, &argv);
  g_test_add_func ("/presets/browse", test_browse);
  g_test_add_func ("/presets/save", test_save);
  g_test_add_func ("/presets/damaged", test_damaged);
  g_test_add_func ("/presets/picks-stay", test_picks_stay);
  g_test_add_func ("/presets/first-use", test_first_use);
  return dw_test_run ();
}
