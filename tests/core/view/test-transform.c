/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The built-in views against what OpenColorIO makes of Blender's configs and of
 * its own ACES transform; and configs, written here. */
#include "config.h"

#include <glib/gstdio.h>

#include "support/support.h"

#define CONFIG                                                   \
  "roles: {default: lin_rec709, scene_linear: lin_rec709}\n"     \
  "displays:\n"                                                  \
  "  Cinema: [!<View> {name: Dim, colorspace: lin_rec709}]\n"    \
  "  sRGB: [!<View> {name: Dim, colorspace: Half},"              \
  " !<View> {name: Filmic, colorspace: Half}]\n"                 \
  "looks:\n"                                                     \
  "  - !<Look> {name: Dim - Squared, process_space: lin_rec709," \
  " transform: !<ExponentTransform> {value: [2, 2, 2, 1]}}\n"    \
  "colorspaces:\n"                                               \
  "  - !<ColorSpace> {name: lin_rec709}\n"                       \
  "  - !<ColorSpace> {name: Half, from_scene_reference:"         \
  " !<CDLTransform> {slope: [0.5, 0.5, 0.5]}}\n"

typedef struct
{
  DwVec3 codes; /* sRGB, from 0 to 255 */
  char  *notes;
} Shown;

static char *folder;

static void
shown_clear (Shown *shown)
{
  g_free (shown->notes);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Shown, shown_clear)

static Shown
try_view (const char *text, DwVec3 light, GError **error)
{
  g_autoptr (DwSettings) settings = dw_test_settings (text);
  g_autoptr (GPtrArray)  notes = g_ptr_array_new_with_free_func (g_free);
  DwViewKeys             keys = { 0 };
  DwColor                color = { light.x, light.y, light.z, 0.3f };

  g_assert_true (
      dw_params_fill (dw_view_params, NULL, settings, NULL, &keys, NULL));

  g_autoptr (DwViewTransform) view =
      dw_view_transform_new (&keys, notes, error);

  if (view)
    dw_view_transform_apply (view, &color, &color, 1);
  g_assert_cmpfloat (color.a, ==, 0.3f);
  return (Shown){ { 255 * dw_srgb_encode (color.r),
                    255 * dw_srgb_encode (color.g),
                    255 * dw_srgb_encode (color.b) },
                  dw_notes_join (notes, " ") };
}

/* `note` is "" if there must be none. */
static void
assert_grey (const char *text, float light, double code, const char *note)
{
  g_autoptr (GError) error = NULL;
  g_auto (Shown)     shown =
      try_view (text, (DwVec3){ light, light, light }, &error);

  g_assert_no_error (error);
  g_assert_cmpfloat_with_epsilon (shown.codes.y, code, 0.8);
  g_assert_cmpint (!*shown.notes, ==, !*note);
  dw_assert_contains (shown.notes, note);
}

static void
assert_refused (const char *text, DwError code, const char *words)
{
  g_autoptr (GError) error = NULL;
  g_auto (Shown)     shown = try_view (text, (DwVec3){ 0 }, &error);

  dw_assert_error (error, (int) code, words);
}

static void
test_built_in (void)
{
  static const struct
  {
    const char *view;
    DwVec3      light, codes;
    double      tolerance;
  } cases[] = {
    { "filmic", { 0.01f, 0.18f, 4 }, { 25.8f, 127.6f, 242.1f }, 1 },
    { "filmic", { 0.6f, 0.05f, 0.02f }, { 185.3f, 69.6f, 40.6f }, 1 },
    { "filmic", { 200, 2, 2 }, { 255, 248.7f, 248.7f }, 1 },
    { "agx", { 0.18f, 0.18f, 0.18f }, { 117.6f, 117.6f, 117.6f }, 1 },
    { "agx", { 4, 4, 4 }, { 233, 233, 233 }, 1 },
    { "agx", { 0.6f, 0.05f, 0.02f }, { 190.1f, 67.5f, 35.9f }, 2 },
    { "agx", { 0.05f, 0.3f, 0.8f }, { 92.1f, 148.5f, 194.3f }, 2 },
    { "agx", { 3, 1.2f, 0.2f }, { 234.5f, 197.8f, 165.4f }, 2 },
    { "aces", { 0.18f, 0.18f, 0.18f }, { 90.8f, 90.8f, 90.8f }, 0.3 },
    { "aces", { 0.6f, 0.05f, 0.02f }, { 163.7f, 34.8f, 19.2f }, 0.3 },
    { "aces", { 3, 1.2f, 0.2f }, { 244.3f, 217.1f, 142.3f }, 0.3 },
    { "aces", { 0.02f, 0.06f, 0.01f }, { 9.1f, 38.5f, 4.5f }, 0.3 },
  };

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text =
          g_strconcat ("ocio=none view=", cases[i].view, NULL);
      g_auto (Shown) shown = try_view (text, cases[i].light, NULL);

      g_test_message ("case %zu", i);
      g_assert_cmpfloat_with_epsilon (shown.codes.x, cases[i].codes.x,
                                      cases[i].tolerance);
      g_assert_cmpfloat_with_epsilon (shown.codes.y, cases[i].codes.y,
                                      cases[i].tolerance);
      g_assert_cmpfloat_with_epsilon (shown.codes.z, cases[i].codes.z,
                                      cases[i].tolerance);
    }
}

static void
test_ends_and_exposure (void)
{
  assert_grey ("ocio=none view=AgX exposure=2", 0.045f, 117.6, "");
  assert_grey ("exposure=-1", 2, 255, "");
  assert_grey ("ocio=none view=agx", 1e9f, 255, "");
  assert_grey ("ocio=none view=agx", -1, 0, "");
  assert_grey ("ocio=none view=filmic", 0, 0, "");
  assert_grey ("ocio=none view=aces", 0, 0, "");
}

static void
test_refusals (void)
{
  assert_refused ("ocio=none view=sepia", DW_ERROR_SETTING,
                  "standard, filmic, agx, aces");
  assert_refused ("ocio=none view=agx look=Punchy", DW_ERROR_SETTING,
                  "look=Punchy");
  assert_refused ("ocio=absent.ocio view=agx", DW_ERROR_FILE, "absent.ocio");
}

static void
write_config (const char *path, const char *version)
{
  g_autofree char *text =
      g_strconcat ("ocio_profile_version: ", version, "\n" CONFIG, NULL);

  g_assert_true (g_file_set_contents (path, text, -1, NULL));
}

static void
test_unusable_config (void)
{
  write_config ("new.ocio", "9.5");
  assert_grey ("ocio=new.ocio view=filmic", 0.18f, 127.6,
               DW_HAS_OCIO ? "9.5" : "without OpenColorIO");
  assert_grey ("ocio=new.ocio view=filmic look=Any", 0.18f, 127.6,
               "without the look");
  assert_refused ("ocio=new.ocio view=Dim", DW_ERROR_SETTING, "too new");
  g_unlink ("new.ocio");
}

static void
test_named_config (void)
{
  write_config ("own.ocio", "2");
  assert_grey ("ocio=own.ocio view=dim", 0.8f, 0.4 * 255, "");
  assert_grey ("ocio=own.ocio view=dim look=squared", 0.8f, 0.32 * 255, "");
  assert_grey ("ocio=own.ocio view=filmic exposure=1", 0.3f, 0.3 * 255, "");
  assert_grey ("ocio=own.ocio view=agx", 0.18f, 117.6, "has no view");
  assert_refused ("ocio=own.ocio view=dim look=cubed", DW_ERROR_SETTING,
                  "none, Squared");

  g_setenv ("OCIO", "own.ocio", TRUE);
  assert_grey ("view=Dim", 0.8f, 0.4 * 255, "");
  g_unsetenv ("OCIO");
  g_unlink ("own.ocio");
}

static void
test_installed_blender (void)
{
  g_autofree char *path =
      g_strdup ("blender/4.2/datafiles/colormanagement/config.ocio");

  g_mkdir_with_parents ("blender/4.2/datafiles/colormanagement", 0700);
  write_config (path, "2");
  assert_grey ("view=Dim", 0.8f, 0.4 * 255, "");
  assert_refused ("ocio=none view=Dim", DW_ERROR_SETTING, "view=Dim");

  for (char *end = path + strlen (path); end; end = strrchr (path, '/'))
    {
      *end = '\0';
      g_assert_cmpint (g_remove (path), ==, 0);
    }
}

int
main (int argc, char **argv)
{
  folder = g_dir_make_tmp (NULL, NULL);
  g_setenv ("XDG_DATA_DIRS", folder, TRUE);
  g_unsetenv ("OCIO");
  dw_test_init (&argc, &argv);
  g_assert_cmpint (g_chdir (folder), ==, 0);

  g_test_add_func ("/view-transform/built-in", test_built_in);
  g_test_add_func ("/view-transform/ends-and-exposure", test_ends_and_exposure);
  g_test_add_func ("/view-transform/refusals", test_refusals);
  g_test_add_func ("/view-transform/unusable-config", test_unusable_config);
  if (DW_HAS_OCIO)
    {
      g_test_add_func ("/view-transform/named-config", test_named_config);
      g_test_add_func ("/view-transform/installed-blender",
                       test_installed_blender);
    }

  const int status = dw_test_run ();

  g_rmdir (folder);
  return status;
}
