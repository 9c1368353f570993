/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Hatching, measured from its pixels. */
#include "config.h"

#include "effects/common/points.h"
#include "effects/tone/hatch/hatch.h"
#include "support/raycast.h"

#define SIDE 240 /* of the flat pictures */

/* A picture of strokes: its ink is in the alpha. */
typedef struct
{
  DwColor *pixels;
  int      width, height;
} Page;

static void
page_clear (Page *page)
{
  g_free (page->pixels);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Page, page_clear)

static float
ink (const Page *page, int x, int y)
{
  return page->pixels[y * page->width + x].a;
}

static double
mean_ink (const Page *page, GeglRectangle area)
{
  double sum = 0.0;

  for (int y = area.y; y < area.y + area.height; y++)
    for (int x = area.x; x < area.x + area.width; x++)
      sum += ink (page, x, y);
  return sum / (area.width * area.height);
}

/* The degrees between a direction and the strokes round a place, by the
 * structure tensor of Scharr's gradient. */
static double
degrees_off (const Page *page, DwPoint at, int reach, DwPoint way)
{
  double cosines = 0.0, sines = 0.0;

  for (int y = (int) at.y - reach; y <= (int) at.y + reach; y++)
    for (int x = (int) at.x - reach; x <= (int) at.x + reach; x++)
      {
        double dx = 0.0, dy = 0.0;

        for (int n = -1; n <= 1; n++)
          {
            dx += (n ? 3 : 10) *
                  (ink (page, x + 1, y + n) - ink (page, x - 1, y + n));
            dy += (n ? 3 : 10) *
                  (ink (page, x + n, y + 1) - ink (page, x + n, y - 1));
          }
        cosines += dy * dy - dx * dx;
        sines -= 2.0 * dx * dy;
      }
  g_assert_cmpfloat (hypot (cosines, sines), >, 1.0);
  return fabs (remainder (0.5 * atan2 (sines, cosines) - atan2f (way.y, way.x),
                          G_PI)) /
         DW_RADIANS (1.0);
}

/* How many strokes a row meets between two columns. */
static int
count_strokes (const Page *page, int y, int left, int right)
{
  int count = 0;

  for (int x = left; x < right; x++)
    count += ink (page, x, y) < 0.3f && ink (page, x + 1, y) >= 0.3f;
  return count;
}

static DwScene *
sky_scene (void)
{
  const DwTestShape     speck = { DW_TEST_SPHERE,
                                  { -4.9, 4.9, -9 },
                                  .radius = 0.1 };
  g_auto (DwTestPasses) passes = dw_test_raycast (
      (DwTestView){ SIDE, SIDE, .ortho_height = 10 }, &speck, 1);

  return dw_test_load (&passes, "", NULL);
}

static DwToneKeys
keys_of (float period, float angle, float wobble)
{
  return (DwToneKeys){ .levels = 1,
                       .period = period,
                       .angle = angle,
                       .wobble = wobble,
                       .stroke_length = wobble > 0.0f ? 60.0f : 5000.0f };
}

/* The darkest tone lies left of the column `border`, and paper from there. */
static Page
hatch (const DwScene *scene, DwToneKeys keys, const float *coverage, int border)
{
  const size_t           size = dw_scene_size (scene);
  g_autofree DwLevelMix *mixes = g_new0 (DwLevelMix, size);
  DwTones                tones = { .mixes = mixes };
  const Page page = { g_new (DwColor, size), scene->width, scene->height };

  memcpy (tones.coverage + 1, coverage, keys.levels * sizeof *coverage);
  for (size_t i = 0; i < size; i++)
    mixes[i].level = (int) (i % scene->width) < border ? keys.levels : 0;

  DwHatching *hatching = dw_hatching_new (&keys, &tones, scene, NULL, NULL);

  dw_hatching_paint (
      hatching, DW_ALL_STROKES,
      &(DwBand){ { 0, 0, page.width, page.height }, page.pixels });
  dw_hatching_free (hatching);
  return page;
}

static void
test_coverage (void)
{
  static const struct
  {
    float angle, wobble;
    int   levels;
    float coverage[DW_MOST_LEVELS];
  } cases[] = {
    { 45, 0.0f, 1, { 0.05f } },
    { 0, 0.0f, 1, { 0.15f } },
    { 20, 0.3f, 1, { 0.1f } },
    { 45, 0.6f, 1, { 0.3f } },
    { 90, 0.3f, 1, { 0.6f } },
    { 45, 0.0f, 2, { 0.1f, 0.3f } },
    { 30, 0.6f, 3, { 0.1f, 0.3f, 0.5f } },
    { 45, 0.3f, 4, { 0.1f, 0.2f, 0.4f, 0.6f } },
    { 45, 0.3f, 2, { 0.5f, 0.2f } },
  };
  g_autoptr (DwScene) scene = sky_scene ();

  for (guint n = 0; n < 2 * G_N_ELEMENTS (cases); n++)
    {
      DwToneKeys keys = keys_of (8.0f, cases[n / 2].angle, cases[n / 2].wobble);

      keys.levels = cases[n / 2].levels;
      keys.bilevel = n % 2;

      g_auto (Page) page = hatch (scene, keys, cases[n / 2].coverage, SIDE);
      const double mean = mean_ink (&page, (GeglRectangle){ 0, 0, SIDE, SIDE });

      g_assert_cmpfloat_with_epsilon (
          mean, cases[n / 2].coverage[keys.levels - 1], 0.01);
      for (int i = 0; keys.bilevel && i < SIDE * SIDE; i++)
        g_assert_true (page.pixels[i].a == 0.0f || page.pixels[i].a == 1.0f);
    }
}

/* 5% at a period of 10 would be half a pixel. A printer at 600 dpi wants 1.7.
 */
static void
test_printable (void)
{
  g_autoptr (DwScene) scene = sky_scene ();
  DwToneKeys          keys = keys_of (10.0f, 70.0f, 0.0f);

  keys.bilevel = TRUE;
  scene->dpi = 600.0;

  g_auto (Page) page = hatch (scene, keys, &(float){ 0.05f }, SIDE);

  g_assert_cmpfloat_with_epsilon (
      mean_ink (&page, (GeglRectangle){ 0, 0, SIDE, SIDE }), 0.05, 0.01);
  for (int y = 20; y < SIDE - 20; y++)
    for (int x = 20; x < SIDE - 20; x++)
      if (ink (&page, x, y) > 0.0f)
        {
          g_assert_cmpfloat (ink (&page, x - 1, y) + ink (&page, x + 1, y), >,
                             0);
          g_assert_cmpfloat (ink (&page, x, y - 1) + ink (&page, x + 1, y - 1),
                             >, 0);
        }
}

static void
test_ends (void)
{
  g_autoptr (DwScene) scene = sky_scene ();
  g_auto (Page) page = hatch (scene, keys_of (10, 0, 0), &(float){ 0.3f }, 200);

  g_assert_cmpfloat (
      degrees_off (&page, (DwPoint){ 99, 99 }, 20, (DwPoint){ 1, 0 }), <, 0.5);
  g_assert_cmpfloat (mean_ink (&page, (GeglRectangle){ 200, 0, 40, SIDE }), ==,
                     0.0);

  const double tips = mean_ink (&page, (GeglRectangle){ 197, 0, 3, SIDE });

  g_assert_cmpfloat (tips, >, 0.01);
  g_assert_cmpfloat (tips, <, 0.12);
}

static void
test_seed (void)
{
  g_autoptr (DwScene) scene = sky_scene ();
  DwToneKeys          keys = keys_of (10, 45, 0.3f);
  g_auto (Page)       first = hatch (scene, keys, &(float){ 0.2f }, SIDE);
  g_auto (Page)       again = hatch (scene, keys, &(float){ 0.2f }, SIDE);

  keys.seed = 1;

  g_auto (Page) other = hatch (scene, keys, &(float){ 0.2f }, SIDE);
  int           changed = 0;

  for (int i = 0; i < SIDE * SIDE; i++)
    {
      g_assert_cmpfloat (first.pixels[i].a, ==, again.pixels[i].a);
      changed += first.pixels[i].a != other.pixels[i].a;
    }
  g_assert_cmpint (changed, >, SIDE * SIDE / 10);
}

static void
test_preview (void)
{
  g_autoptr (DwScene) full = sky_scene ();
  g_autoptr (DwScene) scene = dw_scene_scale (full, 0.37, NULL, NULL);
  DwToneKeys          keys = keys_of (6.0f * 0.37f, 45.0f, 0.0f);

  keys.bilevel = TRUE;

  g_auto (Page) page = hatch (scene, keys, &(float){ 0.3f }, SIDE);

  for (int i = 0; i < page.width * page.height; i++)
    g_assert_cmpfloat_with_epsilon (page.pixels[i].a, 0.3, 0.01);

  /* Strokes that still show do not beat with the pixels. */
  keys.period = 10.0f * 0.37f;

  g_auto (Page) wider = hatch (scene, keys, &(float){ 0.3f }, SIDE);

  g_assert_cmpint (count_strokes (&wider, 40, 0, 84), ==, 16);
  for (int n = 0; n < 16; n++)
    g_assert_cmpfloat_with_epsilon (
        mean_ink (&wider,
                  (GeglRectangle){ 8 + n % 4 * 16, 8 + n / 4 * 16, 16, 16 }),
        0.3, 0.01);
}

/* A tilted cylinder over a floor that runs to the horizon. */
#define WIDTH 480
#define HEIGHT 360
#define FOCAL (0.5f * HEIGHT / tanf ((float) DW_RADIANS (20.0)))
#define FLOOR (-2.0f)
#define RADIUS 0.6f
#define HALF_LENGTH 2.0f

static const DwVec3 centre = { 0.0f, 0.5f, -8.0f },
                    axis = { 0.8f, 0.48f, -0.36f };

static DwPoint
on_page (DwVec3 point)
{
  return (DwPoint){ 0.5f * WIDTH - FOCAL * point.x / point.z,
                    0.5f * HEIGHT + FOCAL * point.y / point.z };
}

static DwVec3
off_axis (DwVec3 v)
{
  return dw_vec3_sub (v, dw_vec3_scale (axis, dw_vec3_dot (v, axis)));
}

/* FALSE where the pixel misses the cylinder. */
static gboolean
hit_cylinder (DwPoint at, DwVec3 *point, DwVec3 *normal)
{
  const DwVec3 ray = { (at.x - 0.5f * WIDTH) / FOCAL,
                       (0.5f * HEIGHT - at.y) / FOCAL, -1.0f };
  const DwVec3 d = off_axis (ray), c = off_axis (centre);
  const float  a = dw_vec3_dot (d, d), b = dw_vec3_dot (d, c);
  const float  root = b * b - a * (dw_vec3_dot (c, c) - RADIUS * RADIUS);

  if (root < 0.0f)
    return FALSE;
  *point = dw_vec3_scale (ray, (b - sqrtf (root)) / a);
  *normal = dw_vec3_normalize (off_axis (dw_vec3_sub (*point, centre)));
  return fabsf (dw_vec3_dot (dw_vec3_sub (*point, centre), axis)) < HALF_LENGTH;
}

static void
set_pixel (DwPass *pass, size_t index, gconstpointer values, int count)
{
  memcpy (pass->pixels + index * pass->channels, values,
          count * sizeof (float));
}

static DwTestPasses
cylinder_on_floor (void)
{
  const DwTestShape  floor = { DW_TEST_PLANE,
                               { 0, FLOOR, 0 },
                               { 0, 1, 0 },
                               .color = { 0.3f, 0.3f, 0.3f, 1 } };
  const DwTestPasses passes =
      dw_test_raycast ((DwTestView){ WIDTH, HEIGHT }, &floor, 1);

  for (int y = 0, i = 0; y < HEIGHT; y++)
    for (int x = 0; x < WIDTH; x++, i++)
      {
        DwVec3 point, normal;

        if (!hit_cylinder ((DwPoint){ x + 0.5f, y + 0.5f }, &point, &normal))
          continue;
        set_pixel (passes.role[DW_ROLE_DEPTH], i, &(float){ -point.z }, 1);
        set_pixel (passes.role[DW_ROLE_NORMAL], i, &normal, 3);
        set_pixel (passes.role[DW_ROLE_COLOR], i, &floor.color, 3);
      }
  return passes;
}

static void
check_rings (const Page *page)
{
  const DwVec3 front =
      dw_vec3_normalize (off_axis (dw_vec3_scale (centre, -1)));
  const DwVec3 side = dw_vec3_cross (axis, front);

  for (int along = -3; along <= 3; along++)
    for (int round = -2; round <= 2; round++)
      {
        const float  angle = (float) DW_RADIANS (22.0 * round);
        const DwVec3 normal = dw_vec3_add (dw_vec3_scale (front, cosf (angle)),
                                           dw_vec3_scale (side, sinf (angle)));
        const DwVec3 point = dw_vec3_add (
            dw_vec3_add (centre, dw_vec3_scale (axis, 0.5f * along)),
            dw_vec3_scale (normal, RADIUS));
        const DwVec3 next = dw_vec3_add (
            point, dw_vec3_scale (dw_vec3_cross (axis, normal), 0.01f));

        g_assert_cmpfloat (
            degrees_off (page, on_page (point), 5,
                         dw_way (on_page (point), on_page (next))),
            <, 10.0);
      }
}

/* Strokes run to the vanishing point, and are 6 pixels apart near and far. */
static void
check_floor (const Page *page)
{
  for (int y = 265; y < HEIGHT - 10; y += 20)
    for (int left = 130; left < 320; left += 60)
      {
        const DwPoint at = { left + 50.0f, y };
        const DwPoint way =
            dw_heading ((DwPoint){ WIDTH / 2.0f, HEIGHT / 2.0f }, at);

        g_assert_cmpfloat (degrees_off (page, at, 6, way), <, 10.0);
        g_assert_cmpfloat_with_epsilon (
            100.0 * way.y / count_strokes (page, y, left, left + 100), 6.0,
            1.5);
      }
}

static void
test_cylinder (gconstpointer has_normals)
{
  g_auto (DwTestPasses) passes = cylinder_on_floor ();

  dw_test_passes_drop (&passes, DW_ROLE_ID);
  if (!has_normals)
    dw_test_passes_drop (&passes, DW_ROLE_NORMAL);

  g_auto (Page) page = { dw_test_layer (
                             "tone", &passes,
                             "pattern=hatch period=6 levels=1 tone1=30 white=0 "
                             "black=1 shadows=0 lettering=0 paper=none"),
                         WIDTH, HEIGHT };

  check_rings (&page);
  check_floor (&page);
}

/* A wall seen from the side, whose bumps tilt its normals by 20°. */
static void
test_bumpy_wall (void)
{
  const DwTestShape shapes[] = {
    { DW_TEST_PLANE, { 0, FLOOR, 0 }, { 0, 1, 0 } },
    { DW_TEST_PLANE, { -2, 0, 0 }, { 1, 0, 0 } },
  };
  g_auto (DwTestPasses) passes =
      dw_test_raycast ((DwTestView){ WIDTH, HEIGHT }, shapes, 2);

  for (int y = 0; y < HEIGHT / 2; y++)
    for (int x = 0; x < WIDTH / 2 - 20; x++)
      {
        const DwVec3 normal = dw_vec3_normalize (
            (DwVec3){ 1.0f, 0.36f * sinf (1.3f * y + 0.4f * x),
                      0.36f * sinf (1.4f * x - 0.5f * y) });

        set_pixel (passes.role[DW_ROLE_NORMAL], y * WIDTH + x, &normal, 3);
      }

  g_autoptr (DwScene) scene = dw_test_load (&passes, "", NULL);
  g_auto (Page)       page =
      hatch (scene, keys_of (6, 45, 0), &(float){ 0.3f }, WIDTH);

  for (int y = 40; y < HEIGHT / 2; y += 30)
    for (int x = 20; x < 150; x += 30)
      {
        const DwPoint at = { x, y };

        g_assert_cmpfloat (
            degrees_off (&page, at, 6,
                         dw_way (at, (DwPoint){ WIDTH / 2.0f, HEIGHT / 2.0f })),
            <, 4.0);
      }
}

int
main (int argc, char **argv)
{
  dw_test_init (&argc, &argv);
  g_test_add_func ("/hatch/coverage", test_coverage);
  g_test_add_func ("/hatch/printable", test_printable);
  g_test_add_func ("/hatch/ends", test_ends);
  g_test_add_func ("/hatch/seed", test_seed);
  g_test_add_func ("/hatch/preview", test_preview);
  g_test_add_data_func ("/hatch/cylinder", "normals", test_cylinder);
  g_test_add_data_func ("/hatch/cylinder-from-depth", NULL, test_cylinder);
  g_test_add_func ("/hatch/bumpy-wall", test_bumpy_wall);
  return dw_test_run ();
}
