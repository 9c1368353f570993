/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gstdio.h>
#include <string.h>

#include "core/error.h"
#include "presets/look.h"
#include "support/support.h"

#define TWO_FOGS                                 \
  "# It's a comment.\r\n"                        \
  "version=1 title='Two fogs' strength=0.75\r\n" \
  "outline width=3 color=#102030\r\n"            \
  "fog preset=night + fog strength=2\r\n"        \
  "  layer-opacity=0.5\r\n"                      \
  "control key=mist label=Mist drives=fog2.strength,fog.strength max=4\r\n"

static DwChain *
chain_with (const DwLook *look, const char *text, GError **error)
{
  g_autoptr (DwSettings) settings = dw_settings_parse (text, NULL);

  return dw_look_chain (look, settings, error);
}

static void
assert_key (const DwChain *chain, int step, const char *key, const char *value)
{
  g_assert_cmpstr (dw_settings_get (chain->steps[step].settings, key), ==,
                   value);
}

static void
test_text (void)
{
  g_autoptr (DwLook) look = dw_look_parse ("two", TWO_FOGS, NULL);

  g_assert_cmpstr (look->title, ==, "Two fogs");
  g_assert_cmpint (look->chain->n_steps, ==, 3);
  g_assert_cmpstr (look->chain->steps[2].name, ==, "fog2");
  g_assert_cmpfloat (look->chain->steps[2].opacity, ==, 0.5f);
  assert_key (look->chain, 0, "color", "#102030");
  assert_key (look->chain, 1, "strength", "5");

  g_assert_cmpstr (look->params[0].initial, ==, "0.75");
  g_assert_cmpstr (look->params[1].key, ==, "mist");
  g_assert_cmpstr (look->params[1].initial, ==, "2");
  g_assert_cmpfloat (look->params[1].slider_max, ==, 4.0);
  g_assert_null (look->params[2].key);
}

static void
test_settings (void)
{
  g_autoptr (DwLook)  look = dw_look_parse ("two", TWO_FOGS, NULL);
  g_autoptr (DwChain) plain = dw_look_chain (look, NULL, NULL);
  g_autoptr (DwChain) chain = chain_with (
      look, "fog.strength=9 mist=3 strength=0.25 depth-far=80", NULL);

  g_assert_cmpfloat (plain->strength, ==, 0.75f);
  assert_key (plain, 1, "strength", "5");

  g_assert_cmpfloat (chain->strength, ==, 0.25f);
  assert_key (chain, 1, "strength", "9");
  assert_key (chain, 2, "strength", "3");
  g_assert_cmpstr (dw_settings_get (chain->reading, "depth-far"), ==, "80");

  static const char *const refused[][2] = {
    { "width=2", "outline, fog, fog2" }, { "fog3.color=red", "fog3.color" },
    { "mist=thick", "mist: " },          { "strength=2", "strength" },
    { "fog.depth-far=9", "depth-far" },  { "depth-far=x", "depth-far" },
  };

  for (size_t i = 0; i < G_N_ELEMENTS (refused); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (chain_with (look, refused[i][0], &error));
      g_assert_nonnull (strstr (error->message, refused[i][1]));
    }
}

static void
test_damaged (void)
{
  static const char *const texts[][2] = {
    { "", "version=1" },
    { "version=2 sparkle", "newer" },
    { "version=1", "no effect" },
    { "version=1 width=2 outline", "“width”" },
    { "version=1 outline width = 2", "no space" },
    { "version=1 outline width=wide", "outline: " },
    { "version=1 fog depth-far=9", "depth-far" },
    { "version=1 view", "view transform" },
    { "version=1 fog control key=a drives=fog.width", "“a”" },
    { "version=1 fog control key=a", "“a”" },
    { "version=1 fog control key=fov drives=fog.start", "“fov”" },
  };

  for (size_t i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (dw_look_parse ("bad", texts[i][0], &error));
      g_assert_nonnull (strstr (error->message, texts[i][1]));
    }
}

static void
test_saved (void)
{
  static const char   name[] = "夜/100% <b>";
  g_autoptr (DwLook)  look = dw_look_parse ("two", TWO_FOGS, NULL);
  g_autoptr (DwChain) chain = chain_with (look, "depth-far=80", NULL);

  g_assert_false (dw_look_save ("Comic", chain, NULL));
  g_assert_false (dw_look_save ("", chain, NULL));
  g_assert_true (dw_look_save (name, chain, NULL));

  g_auto (GStrv)     names = dw_look_list ();
  g_autoptr (DwLook) saved = dw_look_load (name, NULL);

  g_assert_cmpstr (names[g_strv_length (names) - 1], ==, name);
  g_assert_cmpstr (saved->title, ==, name);
  g_assert_false (saved->is_built_in);
  g_assert_cmpfloat (saved->chain->strength, ==, 0.75f);
  g_assert_cmpfloat (saved->chain->steps[2].opacity, ==, 0.5f);
  g_assert_cmpuint (dw_settings_count (saved->chain->reading), ==, 0);
  assert_key (saved->chain, 0, "color", "#102030");

  g_assert_true (dw_look_delete (name, NULL));
  g_assert_null (dw_look_load (name, NULL));
}

static void
test_wide_file (void)
{
  gsize            size;
  g_autofree char *wide =
      g_convert (TWO_FOGS, -1, "UTF-16", "UTF-8", NULL, &size, NULL);
  g_autofree char *path =
      g_build_filename (g_get_user_config_dir (), "a.look", NULL);

  g_assert_true (g_file_set_contents (path, wide, (gssize) size, NULL));

  g_autoptr (DwLook) look = dw_look_load (path, NULL);

  g_remove (path);
  g_assert_cmpint (look->chain->n_steps, ==, 3);
}

static void
test_built_in (void)
{
  const DwRoles usual =
      DW_ROLE_BIT (DW_ROLE_COLOR) | DW_ROLE_BIT (DW_ROLE_DEPTH);
  g_auto (GStrv) names = dw_look_list ();

  g_assert_true (g_strv_contains ((const char *const *) names, "comic"));
  for (char **name = names; *name; name++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (DwLook) look = dw_look_load (*name, &error);
      DwNeeds            needs;

      g_assert_no_error (error);
      g_assert_true (look->is_built_in);
      g_assert_cmpstr (look->description, !=, "");
      g_assert_nonnull (look->params[1].key);
      g_assert_true (dw_chain_check (look->chain, &needs, NULL));
      g_assert_cmphex (needs.required & ~usual, ==, 0);
    }
}

/* With a spot, since a blur changes nothing that is even. */
static void
grey (int x, int y, float *pixel, gconstpointer data)
{
  pixel[0] = pixel[1] = pixel[2] = x == 50 && y == 8 ? 0.4f : 0.2f;
  pixel[3] = 1.0f;
}

/* A card before a wall that recedes, or with `is_flat` one distance. */
static void
depth (int x, int y, float *pixel, gconstpointer is_flat)
{
  const gboolean is_card = x > 20 && x < 40 && y > 12 && y < 36;

  *pixel = is_flat || is_card ? 5.0f : 1000.0f / (float) (50 + y);
}

/* Every look changes a picture that has only colour and depth, and none refuses
 * one without a shape. */
static void
test_on_few_passes (gconstpointer is_flat)
{
  g_auto (GStrv)        names = dw_look_list ();
  g_auto (DwTestPasses) passes = { {
      [DW_ROLE_DEPTH] = dw_test_pass ("depth", 64, 48, 1, depth, is_flat),
      [DW_ROLE_COLOR] = dw_test_pass ("color", 64, 48, 4, grey, NULL),
  } };
  g_autoptr (DwScene)   scene = dw_test_load (&passes, "", NULL);

  for (char **name = names; *name; name++)
    {
      g_autoptr (GError)  error = NULL;
      g_autoptr (DwLook)  look = dw_look_load (*name, NULL);
      g_autoptr (DwScene) finished =
          dw_chain_run (look->chain, scene, NULL, &error);
      float most = 0.0f;

      g_assert_no_error (error);
      for (size_t i = 0; i < dw_scene_size (scene); i++)
        most = MAX (most, fabsf (finished->color[i].r - scene->color[i].r));
      g_assert_true (is_flat || most > 0.02f);
    }
}

int
main (int argc, char **argv)
{
  g_autofree char *config = g_dir_make_tmp (NULL, NULL);
  g_autofree char *ours = g_build_filename (config, "depthwright", NULL);
  g_autofree char *looks = g_build_filename (ours, "looks", NULL);

  g_setenv ("XDG_CONFIG_HOME", config, TRUE);
  dw_test_init (&argc, &argv);
  g_test_add_func ("/look/text", test_text);
  g_test_add_func ("/look/settings", test_settings);
  g_test_add_func ("/look/damaged", test_damaged);
  g_test_add_func ("/look/saved", test_saved);
  g_test_add_func ("/look/wide-file", test_wide_file);
  g_test_add_func ("/look/built-in", test_built_in);
  g_test_add_data_func ("/look/few-passes/card", NULL, test_on_few_passes);
  g_test_add_data_func ("/look/few-passes/flat", "flat", test_on_few_passes);

  const int status = dw_test_run ();

  g_rmdir (looks);
  g_rmdir (ours);
  g_rmdir (config);
  return status;
}
