/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What each renderer calls its passes, and what its headers say. */
#include "config.h"

#include "io/contents.h"
#include "io/reading.h"

#define RGB(name) name ".R " name ".G " name ".B "
#define RGBA(name) RGB (name) name ".A "
#define XYZ(name) name ".X " name ".Y " name ".Z "

static DwContents *
open_with (const char *channels, const char *attributes, const float *samples,
           const char *keys)
{
  static const float     zeros[64];
  g_autofree char       *names = g_strstrip (g_strdup (channels));
  g_autoptr (GPtrArray)  notes = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (DwSettings) settings = dw_test_settings (keys);
  g_autoptr (GError)     error = NULL;

  dw_test_write_exr ("a.exr", &(DwTestExr){ names, samples ? samples : zeros,
                                            .data = { 0, 0, 1, 1 },
                                            .attributes = attributes });

  DwContents *contents = dw_contents_open ("a.exr", settings, notes, &error);

  g_assert_no_error (error);
  return contents;
}

static void
assert_roles (const char *channels, const char *attributes, const char *keys,
              const char *expected)
{
  g_autoptr (DwContents) contents =
      open_with (channels, attributes, NULL, keys);
  g_autoptr (GString) found = g_string_new (NULL);

  for (DwRole role = 0; role < DW_N_ROLES; role++)
    if (contents->roles[role])
      g_string_append_printf (found, "%s%s=%s", found->len ? " " : "",
                              dw_role_name (role), contents->roles[role]->name);
  g_assert_cmpstr (found->str, ==, expected);
}

static void
test_names (void)
{
  assert_roles (RGB ("V.DiffCol")
                    RGB ("V.Shadow") "V.IndexMA.X " RGBA ("V.CryptoObject00"),
                NULL, "",
                "id=V.IndexMA albedo=V.DiffCol shadow=V.Shadow "
                "material=V.IndexMA cryptomatte=V.CryptoObject00");
  assert_roles (RGBA ("crypto_asset00") RGBA ("crypto_object00")
                    RGB ("crypto_object") RGBA ("crypto_material00")
                        RGB ("diffuse"),
                NULL, "id-layer=crypto_object",
                "id=crypto_object00 material=crypto_material00 "
                "cryptomatte=crypto_object00");
  assert_roles (
      "R G B " RGB ("CGeometry_ZDepth") RGB ("CGeometry_NormalsGeometry")
          RGB ("CGeometry_NormalsShading") RGB ("CMasking_ID")
              RGB ("CShading_SourceColor") RGB ("CMasking_Mask"),
      NULL, "",
      "color=RGB depth=CGeometry_ZDepth normal=CGeometry_NormalsShading "
      "id=CMasking_ID albedo=CShading_SourceColor matte=CMasking_Mask");
  assert_roles (RGB ("VRayZDepth1") RGB ("diffuse"), "vrayInfo/os=Linux", "",
                "depth=VRayZDepth1 albedo=diffuse");
  assert_roles (RGBA ("C") "depth.z primid.id " XYZ ("N_camera"), NULL, "",
                "color=C depth=depth normal=N_camera");
  assert_roles (
      RGB ("Canvas1-Beauty") RGB ("Canvas2-Distance") RGB ("Canvas3-Normal"),
      NULL, "",
      "color=Canvas1-Beauty depth=Canvas2-Distance normal=Canvas3-Normal");
}

static void
test_unreal_graph (void)
{
  static const char channels[] = "R G B " RGB ("fg_MovieRenderQueue_WorldDepth")
      RGB ("bg") RGB ("bg_MovieRenderQueue_WorldDepth") RGBA ("Actors00");
  static const char described[] = "cryptomatte/abc/name=Actors";

  assert_roles (
      channels, described, "",
      "color=RGB depth=fg_MovieRenderQueue_WorldDepth cryptomatte=Actors00");
  assert_roles (channels, NULL, "view-layer=bg",
                "color=bg depth=bg_MovieRenderQueue_WorldDepth");
  assert_roles (RGB ("fg") RGB ("fg_movierenderqueue_worlddepth"), NULL, "",
                "color=fg depth=fg_movierenderqueue_worlddepth");
}

static void
test_unity_recorder (void)
{
  const float     samples[] = { 0.5f, 0.5f, 0.5f, 1 };
  const DwTestExr parts[] = {
    { "R G B A", samples, { 0, 0, 1, 1 }, .half = TRUE, .part = "rgba" },
    { "R G B A", samples, { 0, 0, 1, 1 }, .half = TRUE, .part = "Depth" },
    { "R G B A", samples, { 0, 0, 1, 1 }, .half = TRUE, .part = "Normal" },
    { "R G B A", samples, { 0, 0, 1, 1 }, .half = TRUE, .part = "Albedo" }
  };
  const DwRole roles[] = { DW_ROLE_COLOR, DW_ROLE_DEPTH, DW_ROLE_NORMAL,
                           DW_ROLE_ALBEDO };

  dw_test_write_exr_parts ("a.exr", parts, G_N_ELEMENTS (parts));
  for (size_t i = 0; i < G_N_ELEMENTS (parts); i++)
    {
      g_autoptr (DwPass) pass = dw_test_read_file ("a.exr", roles[i]);

      dw_assert_contains (pass->name, parts[i].part);
    }
}

static DwPass *
read_role (DwRole role, gboolean required, gpointer notes, GError **error)
{
  g_autoptr (DwContents) contents =
      dw_contents_open ("a.exr", NULL, notes, error);

  return contents->roles[role] ? dw_contents_read (contents, role, notes, error)
                               : NULL;
}

/* The file's notes join the scene's. */
static DwScene *
load (DwRole role, const char *keys)
{
  g_autoptr (GPtrArray)  notes = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (DwSettings) settings = dw_test_settings (keys);
  g_autoptr (GError)     error = NULL;
  DwScene *scene = dw_scene_load ((DwNeeds){ DW_ROLE_BIT (role) }, settings,
                                  read_role, notes, NULL, &error);

  g_assert_no_error (error);
  dw_notes_copy (scene->notes, notes);
  return scene;
}

/* The first columns of the published matrices to sRGB. */
static void
test_color_spaces (void)
{
  static const struct
  {
    const char *attributes, *keys;
    DwVec3      red;
    const char *view, *note;
  } cases[] = {
    { "colorInteropID=lin_ap1_scene",
      "",
      { 1.7051f, -0.1303f, -0.0240f },
      "aces" },
    { "colorInteropID=lin_ap1_scene BlenderMultiChannel=B",
      "color-space=srgb",
      { 1, 0, 0 },
      "agx" },
    { "colorInteropID=lin_rec2020_scene",
      "",
      { 1.6605f, -0.1246f, -0.0182f },
      "standard" },
    { "colorInteropID=lin_p3d65_scene",
      "",
      { 1.2249f, -0.0421f, -0.0196f },
      "standard" },
    { "arnold/color_space=ACES2065-1",
      "",
      { 2.5217f, -0.2765f, -0.0154f },
      "aces" },
    { "unreal/camera/x=y",
      "color-space=ACEScg",
      { 1.7051f, -0.1303f, -0.0240f },
      "aces" },
    { "rs/version=v", "", { 1, 0, 0 }, "aces", "color-space=acescg" },
    { "colorInteropID=g24_odd", "", { 1, 0, 0 }, "standard", "g24_odd" },
  };

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (DwContents) contents =
          open_with ("R G B", cases[i].attributes, (float[]){ 1, 0, 0 }, "");
      g_autoptr (DwScene) scene = load (DW_ROLE_COLOR, cases[i].keys);
      const DwVec3 red = { scene->color->r, scene->color->g, scene->color->b };

      g_test_message ("%s", cases[i].attributes);
      g_assert_cmpfloat (dw_vec3_length (dw_vec3_sub (red, cases[i].red)), <,
                         5e-4);
      g_assert_cmpstr (contents->usual_view, ==, cases[i].view);
      g_assert_cmpuint (scene->notes->len, ==, cases[i].note != NULL);
      if (cases[i].note)
        dw_assert_contains ((char *) scene->notes->pdata[0], cases[i].note);
    }
}

static void
test_blender_before_agx (void)
{
  g_autoptr (DwContents) contents = open_with (
      RGB ("V.Combined") RGB ("V.Shadow"), "cycles.V.samples=x", NULL, "");

  g_assert_cmpstr (contents->usual_view, ==, "filmic");
}

static void
test_shadows_are_white_where_lit (void)
{
  const char *const channels[] = { RGB ("V.Shadow") "Z",
                                   RGB ("shadow_matte") "Z",
                                   RGB ("VRayShadow") "Z" };

  for (size_t i = 0; i < G_N_ELEMENTS (channels); i++)
    {
      g_autoptr (DwContents) contents = open_with (
          channels[i], NULL, (float[]){ 0.25f, 0.25f, 0.25f, 3 }, "");
      g_autoptr (DwScene) scene = load (DW_ROLE_SHADOW, "");

      g_assert_cmpfloat (*scene->shadow, ==, i == 0 ? 0.25 : 0.75);
    }
}

/* 1e20 and −2 are the hashes 60ad78ec and c0000000. */
static void
test_cryptomatte (void)
{
  const float samples[] = { 1e20f, 0.5f, -2, 0.375f, 1e-20f, 0.125f, 0, 0 };
  const float shares[] = { 0.5f, 0.375f, 0.125f };
  const char *names[] = { "a/b", "圆", "#1e3ce508" };

  g_assert_true (
      g_file_set_contents ("names.json",
                           "{\"a\\/b\": \"60ad78ec\", \"\\u5706\": "
                           "\"c0000000\", \"gone\": \"3f800000\", \"odd\": 3}",
                           -1, NULL));

  g_autoptr (DwContents) contents = open_with (
      RGBA ("Crypto00") RGBA ("Crypto01"),
      "cryptomatte/k/name=Crypto cryptomatte/k/manif_file=names.json", samples,
      "");
  g_autoptr (DwScene) scene = load (DW_ROLE_CRYPTOMATTE, "");
  const DwIdMap      *map = scene->id_maps[DW_ROLE_CRYPTOMATTE];

  for (int rank = 0; rank < DW_N_RANKS; rank++)
    {
      g_assert_cmpstr (dw_id_name (map, dw_rank_id (map->ranks[rank])), ==,
                       names[rank]);
      g_assert_cmpfloat (dw_rank_share (map->ranks[rank]), ==, shares[rank]);
    }
  g_assert_cmpuint (g_hash_table_size (map->names), ==, 4);
}

/* Returns the name of hash 60ad78ec, which ends a manifest that begins with
 * `piece` many times over. */
static char *
name_after_many (const char *piece)
{
  g_autoptr (GString) json = g_string_new ("{");

  for (int i = 0; i < 50000; i++)
    g_string_append (json, piece);
  g_string_append (json, "\"Van\": \"60ad78ec\"}");
  g_assert_true (g_file_set_contents ("names.json", json->str, -1, NULL));

  g_autoptr (DwContents) contents = open_with (
      RGBA ("Crypto00"),
      "cryptomatte/k/name=Crypto cryptomatte/k/manif_file=names.json",
      (float[]){ 1e20f, 1, 0, 0 }, "");
  g_autoptr (DwScene) scene = load (DW_ROLE_CRYPTOMATTE, "");
  const DwIdMap      *map = scene->id_maps[DW_ROLE_CRYPTOMATTE];

  return g_strdup (dw_id_name (map, *map->ids));
}

static void
test_nested_manifest (void)
{
  g_autofree char *flat = name_after_many ("\"Leaf[1]\": \"3f800000\", ");
  g_autofree char *nested = name_after_many ("\"a\": [ {");

  g_assert_cmpstr (flat, ==, "Van");
  g_assert_cmpstr (nested, ==, "#60ad78ec");
}

static void
test_cryptomatte_in_24_bits (void)
{
  const int pxr24 = 5;

  dw_test_write_exr (
      "a.exr",
      &(DwTestExr){ RGB ("C00") "C00.A", (float[]){ 1e20f, 1, 0, 0 },
                    .data = { 0, 0, 1, 1 }, .compression = pxr24,
                    .attributes =
                        "cryptomatte/k/name=C "
                        "cryptomatte/k/manifest={\"Van\":\"60ad78ec\"}" });

  g_autoptr (DwScene) scene = load (DW_ROLE_CRYPTOMATTE, "");
  const DwIdMap      *map = scene->id_maps[DW_ROLE_CRYPTOMATTE];

  g_assert_cmpstr (dw_id_name (map, *map->ids), ==, "Van");
}

/* As a compositor's File Output node writes it: no name, and no manifest. */
static void
test_bare_cryptomatte (void)
{
  g_autoptr (DwContents) contents =
      open_with ("R G B A", NULL, (float[]){ 1e20f, 1, 0, 0 }, "");
  g_auto (DwTestPasses) passes = { { [DW_ROLE_ID] = dw_test_read_file (
                                         "a.exr", DW_ROLE_ID) } };
  g_autoptr (DwScene)   scene = dw_test_load (&passes, "", NULL);
  const DwIdMap        *map = scene->id_maps[DW_ROLE_ID];

  g_assert_cmpstr (dw_id_name (map, *map->ids), ==, "#60ad78ec");
}

/* Such a picture is not premultiplied by its depth. */
static void
test_depth_in_alpha (void)
{
  g_autoptr (DwContents) near =
      open_with ("R G B A", NULL, (float[]){ 0.2f, 0.4f, 0.6f, 0.5f },
                 "depth-channel=alpha");
  g_autoptr (DwPass) said =
      dw_test_try_file ("a.exr", DW_ROLE_COLOR, "depth-channel=alpha", NULL);

  g_assert_nonnull (near->roles[DW_ROLE_DEPTH]);
  dw_assert_samples (said, 0, 0.2f, 0.4f, 0.6f, 1);

  g_autoptr (DwContents) far =
      open_with ("R G B A", NULL, (float[]){ 0.2f, 0.4f, 0.6f, 12 }, "");
  g_autoptr (DwPass) seen = dw_test_read_file ("a.exr", DW_ROLE_COLOR);

  dw_assert_samples (seen, 0, 0.2f, 0.4f, 0.6f, 1);
}

int
main (int argc, char **argv)
{
  dw_test_init (&argc, &argv);
  g_test_add_func ("/producers/names", test_names);
  g_test_add_func ("/producers/unreal-graph", test_unreal_graph);
  g_test_add_func ("/producers/unity-recorder", test_unity_recorder);
  g_test_add_func ("/producers/color-spaces", test_color_spaces);
  g_test_add_func ("/producers/blender-before-agx", test_blender_before_agx);
  g_test_add_func ("/producers/shadows-are-white-where-lit",
                   test_shadows_are_white_where_lit);
  g_test_add_func ("/producers/cryptomatte", test_cryptomatte);
  g_test_add_func ("/producers/nested-manifest", test_nested_manifest);
  g_test_add_func ("/producers/cryptomatte-in-24-bits",
                   test_cryptomatte_in_24_bits);
  g_test_add_func ("/producers/bare-cryptomatte", test_bare_cryptomatte);
  g_test_add_func ("/producers/depth-in-alpha", test_depth_in_alpha);
  return dw_test_run_in_folder ();
}
