/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Effects that work in 3D take the camera that a normal pass reveals. */
#include "config.h"

#include "decode/load.h"
#include "support/raycast.h"

#define WIDTH 240
#define HEIGHT 160
#define FOV 60

/* The camera is rolled about its axis by this much. */
#define ROLL (G_PI / 6)

static DwTestPasses
without_camera (DwTestPasses passes)
{
  DwPass *depth = passes.role[DW_ROLE_DEPTH];

  dw_settings_free (depth->tag);
  depth->tag = dw_settings_new ();
  return passes;
}

static DwColor *
draw (const char *effect, const DwTestPasses *passes, const char *settings,
      const char *more)
{
  g_autofree char *all = g_strjoin (" ", settings, more, NULL);

  return dw_test_layer (effect, passes, all);
}

static double
difference (const DwColor *a, const DwColor *b)
{
  double sum = 0;

  for (int i = 0; i < WIDTH * HEIGHT; i++)
    sum += fabsf (a[i].a - b[i].a) + fabsf (a[i].r * a[i].a - b[i].r * b[i].a);
  return sum;
}

static void
test_field_of_view (void)
{
  static const char *const cases[][2] = {
    { "scan", "shape=sphere radius=3" },
    { "fog", "height-fog=yes height=1" },
    { "intersect", "radius=2" },
    { "water", "up=0,1,0.2" },
    { "ao", "radius=1" },
    { "relight", "light1=point" },
  };
  g_auto (DwTestPasses) passes =
      without_camera (dw_test_courtyard ((DwTestView){ WIDTH, HEIGHT, FOV }));

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      const char         *effect = cases[i][0], *keys = cases[i][1];
      g_autofree DwColor *fitted = draw (effect, &passes, keys, "");
      g_autofree DwColor *wrong = draw (effect, &passes, keys, "fov=40");
      g_autofree DwColor *right =
          draw (effect, &passes, keys, "fov=" G_STRINGIFY (FOV));

      g_test_message ("%s %s", effect, keys);
      g_assert_cmpfloat (difference (fitted, right), <,
                         0.1 * difference (wrong, right));
    }
}

/* Balls in the air show no ground, so only their normals tell what is up. */
static void
test_up_from_world_normals (void)
{
  static const DwTestShape balls[] = {
    { DW_TEST_SPHERE, { -1.5, 0.5, -5 }, .radius = 1.2 },
    { DW_TEST_SPHERE, { 1.5, -0.5, -6 }, .radius = 1.5 },
  };
  static const char *const cases[][2] = {
    { "fog", "height-fog=yes world-up=y" },
    { "water", "world-up=y" },
  };
  g_auto (DwTestPasses) passes = without_camera (
      dw_test_raycast ((DwTestView){ WIDTH, HEIGHT, FOV }, balls, 2));
  float *n = passes.role[DW_ROLE_NORMAL]->pixels;

  for (int i = 0; i < WIDTH * HEIGHT; i++, n += 3)
    {
      const double x = n[0], y = n[1];

      n[0] = (float) (x * cos (ROLL) - y * sin (ROLL));
      n[1] = (float) (x * sin (ROLL) + y * cos (ROLL));
    }

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      const DwEffect        *effect = dw_effect_find (cases[i][0]);
      g_autoptr (DwSettings) settings = dw_test_settings (cases[i][1]);
      DwNeeds                needs;

      g_assert_true (dw_effect_check (effect, settings, &needs, NULL));

      g_autoptr (DwScene) scene = dw_scene_load (
          needs, settings, dw_test_read_pass, &passes, NULL, NULL);
      g_autoptr (DwRender) render =
          dw_render_new (effect, settings, scene, NULL, NULL);

      g_assert_nonnull (render);

      const DwVec3 *up = G_STRUCT_MEMBER_P (
          render->state, dw_params_find (effect->params, "up")->offset);

      g_assert_cmpfloat_with_epsilon (up->x, sin (ROLL), 0.02);
      g_assert_cmpfloat_with_epsilon (up->y, cos (ROLL), 0.02);
    }
}

/* A window of 180×100 pixels at (60, 50) in the whole view, with one column for
 * each three. Its centre is 62.5% of the way across the whole, and down. */
#define PART_WIDTH 60
#define PART_HEIGHT 100

static double
difference_from_whole (const DwColor *part, const DwColor *whole)
{
  double sum = 0;

  for (int y = 0; y < PART_HEIGHT; y++)
    for (int x = 0; x < PART_WIDTH; x++)
      {
        const DwColor a = part[y * PART_WIDTH + x];
        const DwColor b = whole[(50 + y) * WIDTH + 60 + 3 * x + 1];

        sum += fabsf (a.a - b.a) + fabsf (a.r * a.a - b.r * b.a);
      }
  return sum;
}

static DwTestPasses
on_slope (DwTestView view)
{
  static const DwTestShape shapes[] = {
    { DW_TEST_PLANE, { 0, -2, -9 }, .normal = { 0.25, 1, 0.2 } },
    { DW_TEST_SPHERE, { -1, -1, -9 }, .radius = 1 },
    { DW_TEST_SPHERE, { 4, -1.8, -10 }, .radius = 1.2 },
    { DW_TEST_BOX,
      { 1.5, -1.5, -11 },
      .size = { 1.5, 2, 1.5 },
      .rotation = { 0, 30, 0 } },
  };

  return dw_test_raycast (view, shapes, G_N_ELEMENTS (shapes));
}

/* A shifted lens with wide pixels sees a part of what a plain one sees. */
static void
test_shift_and_aspect (void)
{
  static const char *const cases[][3] = {
    { "fog", "height-fog=yes height=1 start=0 end=30 " },
    { "water", "level=0.4 ripples=0 foam=0 clarity=1 "
               "brightness=1" },
    { "ao", "radius=2 strength=1 thickness=1 quality=best" },
    { "scan", "shape=sphere radius=3 width=1 center-depth=9", "center" },
    { "intersect", "radius=2 distance=9 width=0.5", "center" },
    { "relight", "light1=point light1-depth=7 light1-reach=6", "light1-point" },
  };
  static const char *const mistakes[] = { "shift-x=0 shift-y=0",
                                          "pixel-aspect=1" };
  const double             half_height =
      tan (DW_RADIANS (FOV / 2.0)) * PART_HEIGHT / HEIGHT;
  g_auto (DwTestPasses) all = on_slope ((DwTestView){ WIDTH, HEIGHT, FOV });
  g_auto (DwTestPasses) window = on_slope ((DwTestView){
      PART_WIDTH, PART_HEIGHT, 2 * atan (half_height) / DW_RADIANS (1.0),
      .shift_x = 30 / 180.0, .shift_y = -20 / 180.0, .pixel_aspect = 3 });

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      const char      *effect = cases[i][0], *point = cases[i][2];
      g_autofree char *in_all =
          point ? g_strconcat (point, "=62.5%,62.5%", NULL) : g_strdup ("");
      g_autofree char *keys =
          point ? g_strconcat (cases[i][1], " ", point, "=50%,50%", NULL)
                : g_strdup (cases[i][1]);
      g_autofree DwColor *whole = draw (effect, &all, cases[i][1], in_all);
      g_autofree DwColor *part = draw (effect, &window, keys, "");

      for (size_t m = 0; m < G_N_ELEMENTS (mistakes); m++)
        {
          g_autofree DwColor *wrong = draw (effect, &window, keys, mistakes[m]);

          g_test_message ("%s %s", effect, mistakes[m]);
          g_assert_cmpfloat (difference_from_whole (part, whole), <,
                             0.75 * difference_from_whole (wrong, whole));
        }
    }
}

static guint
count_notes (const DwTestPasses *passes, DwRoles optional)
{
  g_autoptr (DwSettings) settings = dw_settings_new ();
  g_autoptr (DwScene)    scene = dw_scene_load (
         (DwNeeds){ DW_ROLE_BIT (DW_ROLE_DEPTH), optional }, settings,
         dw_test_read_pass, (gpointer) passes, NULL, NULL);
  guint count = 0;

  for (guint i = 0; i < scene->notes->len; i++)
    count += strstr (scene->notes->pdata[i], "field of view") != NULL;
  return count;
}

static void
test_assumption_is_told_where_it_counts (void)
{
  g_auto (DwTestPasses) passes =
      without_camera (dw_test_courtyard ((DwTestView){ WIDTH, HEIGHT, FOV }));

  dw_test_passes_drop (&passes, DW_ROLE_NORMAL);
  g_assert_cmpuint (count_notes (&passes, DW_CAMERA_ROLES), ==, 1);
  g_assert_cmpuint (count_notes (&passes, 0), ==, 0);
}

int
main (int argc, char **argv)
{
  dw_test_init (&argc, &argv);
  g_test_add_func ("/camera/field-of-view", test_field_of_view);
  g_test_add_func ("/camera/shift-and-aspect", test_shift_and_aspect);
  g_test_add_func ("/camera/up-from-world-normals", test_up_from_world_normals);
  g_test_add_func ("/camera/assumption-is-told",
                   test_assumption_is_told_where_it_counts);
  return dw_test_run ();
}
