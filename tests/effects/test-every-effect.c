/* What holds for every effect in the list, whatever it draws. */
#include "config.h"

#include "support/raycast.h"
#include "variants.h"

#define WIDTH 96
#define HEIGHT 54

typedef void (*Check) (const DwEffect *effect, const DwTestPasses *passes,
                       const char *settings);

static void
mist_pixel (int x, int y, float *pixel, gconstpointer data)
{
  const DwPass *depth = data;

  *pixel = dw_sat (depth->pixels[(size_t) y * depth->width + x] / 100);
}

/* A pass for every role, so that any effect finds what it needs. */
static DwTestPasses
all_passes (DwTestView view)
{
  const DwTestShape     ball = { DW_TEST_SPHERE, { 0, -1, -9 }, .radius = 2 };
  DwTestPasses          passes = dw_test_courtyard (view);
  g_auto (DwTestPasses) object = dw_test_raycast (view, &ball, 1);
  DwPass              **role = passes.role;

  role[DW_ROLE_MIST] = dw_test_pass ("mist", view.width, view.height, 1,
                                     mist_pixel, role[DW_ROLE_DEPTH]);
  role[DW_ROLE_OBJECT_COLOR] = g_steal_pointer (&object.role[DW_ROLE_COLOR]);
  role[DW_ROLE_OBJECT_DEPTH] = g_steal_pointer (&object.role[DW_ROLE_DEPTH]);
  role[DW_ROLE_OBJECT_NORMAL] = g_steal_pointer (&object.role[DW_ROLE_NORMAL]);
  for (DwRole i = 0; i < DW_N_ROLES; i++)
    g_assert_nonnull (role[i]);
  return passes;
}

static DwTestPasses
usual_passes (void)
{
  return all_passes ((DwTestView){ WIDTH, HEIGHT, .samples = 2 });
}

typedef struct
{
  DwColor *pixels; /* NULL if the effect refused */
  int      width, height;
} Picture;

static void
picture_clear (Picture *picture)
{
  g_free (picture->pixels);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Picture, picture_clear)

typedef struct
{
  double scale;   /* 0 is full size */
  int    tile;    /* the side of the regions; 0 renders all at once */
  int    threads; /* 0 is 1 */
  DwJob *job;
} Way;

static gboolean
render_tile (const DwRender *render, GeglRectangle tile, DwJob *job,
             const Picture *picture, GError **error)
{
  gegl_rectangle_intersect (
      &tile, &tile, GEGL_RECTANGLE (0, 0, picture->width, picture->height));

  g_autofree DwColor *pixels = dw_render_region (render, &tile, job, error);

  for (int row = 0; pixels && row < tile.height; row++)
    memcpy (picture->pixels + (size_t) (tile.y + row) * picture->width + tile.x,
            pixels + (size_t) row * tile.width, tile.width * sizeof *pixels);
  return pixels != NULL;
}

static DwScene *
load (const DwEffect *effect, const DwTestPasses *passes,
      const DwSettings *settings, Way way, GError **error)
{
  g_autoptr (GError) refusal = NULL;
  DwNeeds            needs;

  dw_effect_check (effect, settings, &needs, &refusal);
  g_assert_no_error (refusal);

  g_autoptr (DwScene) scene = dw_scene_load (needs, settings, dw_test_read_pass,
                                             (gpointer) passes, way.job, error);

  if (scene && way.scale > 0)
    return dw_scene_scale (scene, way.scale, way.job, error);
  return g_steal_pointer (&scene);
}

static Picture
try_to_draw (const DwEffect *effect, const DwTestPasses *passes,
             const char *text, Way way, GError **error)
{
  g_object_set (gegl_config (), "threads", MAX (way.threads, 1), NULL);

  g_autoptr (DwSettings) settings = dw_test_settings (text);
  g_autoptr (DwScene)    scene = load (effect, passes, settings, way, error);
  g_autoptr (DwRender)   render =
      scene ? dw_render_new (effect, settings, scene, way.job, error) : NULL;

  if (!render)
    return (Picture){ 0 };

  const int side = way.tile ? way.tile : DW_MAX_SIDE;
  Picture   picture = { g_new0 (DwColor, dw_scene_size (scene)), scene->width,
                        scene->height };

  for (int y = 0; y < scene->height; y += side)
    for (int x = 0; x < scene->width; x += side)
      if (!render_tile (render, (GeglRectangle){ x, y, side, side }, way.job,
                        &picture, error))
        {
          picture_clear (&picture);
          return (Picture){ 0 };
        }
  return picture;
}

/* Asserts sound pixels. An effect may refuse a setting, but not its defaults.
 */
static Picture
draw (const DwEffect *effect, const DwTestPasses *passes, const char *settings,
      Way way)
{
  g_autoptr (GError) error = NULL;
  const Picture picture = try_to_draw (effect, passes, settings, way, &error);

  if (!*settings || !g_error_matches (error, DW_ERROR, DW_ERROR_SETTING))
    g_assert_no_error (error);

  for (int i = 0; i < picture.width * picture.height; i++)
    {
      const DwColor c = picture.pixels[i];

      if (!(isfinite (c.r + c.g + c.b) && c.a >= 0 && c.a <= 1))
        g_error ("'%s' gives %g, %g, %g, %g at %d, %d", settings, c.r, c.g, c.b,
                 c.a, i % picture.width, i / picture.width);
    }
  return picture;
}

static void
assert_same (Picture a, Picture b, const char *settings)
{
  g_assert_cmpint (a.width, ==, b.width);
  g_assert_cmpint (a.height, ==, b.height);
  for (int i = 0; i < a.width * a.height; i++)
    {
      const DwColor p = a.pixels[i], q = b.pixels[i];

      if (p.r != q.r || p.g != q.g || p.b != q.b || p.a != q.a)
        g_error ("'%s' differs at %d, %d", settings, i % a.width, i / a.width);
    }
}

static void
for_each_variant (const DwEffect *effect, const DwTestPasses *passes,
                  Check check)
{
  g_auto (GStrv) variants = dw_test_variants (effect->params);

  for (char **settings = variants; *settings; settings++)
    check (effect, passes, *settings);
}

static void
check_sound (const DwEffect *effect, const DwTestPasses *passes,
             const char *settings)
{
  Picture picture = draw (effect, passes, settings, (Way){ 0 });

  picture_clear (&picture);
}

static void
check_regions (const DwEffect *effect, const DwTestPasses *passes,
               const char *settings)
{
  g_auto (Picture) whole = draw (effect, passes, settings, (Way){ 0 });
  g_auto (Picture) tiled =
      draw (effect, passes, settings, (Way){ .tile = *settings ? 23 : 1 });

  assert_same (whole, tiled, settings);
}

static void
check_threads (const DwEffect *effect, const DwTestPasses *passes,
               const char *settings)
{
  g_auto (Picture) one = draw (effect, passes, settings, (Way){ 0 });
  g_auto (Picture) many =
      draw (effect, passes, settings, (Way){ .threads = 5 });

  assert_same (one, many, settings);
}

static void
check_scales (const DwEffect *effect, const DwTestPasses *passes,
              const char *settings)
{
  g_auto (Picture) full = draw (effect, passes, settings, (Way){ 0 });
  g_auto (Picture) copy = draw (effect, passes, settings, (Way){ .scale = 1 });
  g_auto (Picture) small =
      draw (effect, passes, settings, (Way){ .scale = 0.37 });
  g_auto (Picture) tiled =
      draw (effect, passes, settings,
            (Way){ .scale = 0.37, .tile = 7, .threads = 3 });
  g_auto (Picture) dot =
      draw (effect, passes, settings, (Way){ .scale = 1e-4 });

  assert_same (full, copy, settings);
  assert_same (small, tiled, settings);
  g_assert_cmpint (dot.width * dot.height, ==, dot.pixels != NULL);
}

static void
check_locale (const DwEffect *effect, const DwTestPasses *passes,
              const char *settings)
{
  g_auto (Picture) point = draw (effect, passes, settings, (Way){ 0 });

  dw_test_use_decimal_comma (TRUE);

  g_auto (Picture) comma = draw (effect, passes, settings, (Way){ 0 });

  dw_test_use_decimal_comma (FALSE);
  assert_same (point, comma, settings);
}

static void
on_usual_scene (const DwEffect *effect, Check check)
{
  g_auto (DwTestPasses) passes = usual_passes ();

  for_each_variant (effect, &passes, check);
}

/* Without this, an effect that drew nothing would pass all the rest. */
static void
test_draws_something (gconstpointer effect)
{
  g_auto (DwTestPasses) passes = usual_passes ();

  for (int halvings = 0; halvings < 2; halvings++)
    {
      g_auto (Picture) picture =
          draw (effect, &passes, "", (Way){ .scale = ldexp (1, -halvings) });
      const DwColor *pixels = picture.pixels;
      int            changes = 0;

      g_assert_cmpint (picture.width, ==, WIDTH >> halvings);
      for (int i = 1; i < picture.width * picture.height; i++)
        changes +=
            pixels[i].a != pixels[i - 1].a || pixels[i].r != pixels[i - 1].r;
      g_assert_cmpint (changes, >, 10);
    }
}

static void
test_any_region_split (gconstpointer effect)
{
  on_usual_scene (effect, check_regions);
}

static void
test_any_thread_count (gconstpointer effect)
{
  on_usual_scene (effect, check_threads);
}

static void
test_scaled_scenes (gconstpointer effect)
{
  on_usual_scene (effect, check_scales);
}

static void
test_decimal_comma (gconstpointer effect)
{
  on_usual_scene (effect, check_locale);
}

static void
with_and_without_normals (const DwEffect *effect, DwTestPasses *passes)
{
  for_each_variant (effect, passes, check_sound);
  dw_test_passes_drop (passes, DW_ROLE_NORMAL);
  for_each_variant (effect, passes, check_sound);
}

static void
test_range_ends (gconstpointer effect)
{
  g_auto (DwTestPasses) perspective = usual_passes ();
  g_auto (DwTestPasses) orthographic =
      all_passes ((DwTestView){ WIDTH, HEIGHT, .ortho_height = 8 });

  with_and_without_normals (effect, &perspective);
  with_and_without_normals (effect, &orthographic);
}

static void
test_thin_images (gconstpointer effect)
{
  const int sizes[][2] = { { 1, 1 }, { 1, 37 }, { 37, 1 }, { 2, 2 } };

  for (size_t i = 0; i < G_N_ELEMENTS (sizes); i++)
    {
      g_auto (DwTestPasses) passes =
          all_passes ((DwTestView){ sizes[i][0], sizes[i][1], .fov = 30 });

      with_and_without_normals (effect, &passes);
    }
}

static const float odd_numbers[] = {
  NAN, INFINITY, -INFINITY, 1e10f, 5, 0, -3, 0.5f, 1e-42f, FLT_MAX
};

static void
test_constant_or_empty_depth (gconstpointer effect)
{
  for (size_t n = 0; n < G_N_ELEMENTS (odd_numbers); n++)
    {
      g_auto (DwTestPasses) passes =
          all_passes ((DwTestView){ 20, 18, .fov = 30 });
      DwPass *depth = passes.role[DW_ROLE_DEPTH];

      g_test_message ("depth %g", odd_numbers[n]);
      for (size_t i = 0; i < dw_pass_size (depth); i++)
        depth->pixels[i] = odd_numbers[n];
      with_and_without_normals (effect, &passes);
    }
}

static void
test_odd_numbers_in_every_pass (gconstpointer effect)
{
  g_auto (DwTestPasses) passes = usual_passes ();
  g_autoptr (GRand)     dice = g_rand_new_with_seed (1);

  for (DwRole role = 0; role < DW_N_ROLES; role++)
    for (size_t n = 0; n < 20 * G_N_ELEMENTS (odd_numbers); n++)
      {
        DwPass   *pass = passes.role[role];
        const int at =
            g_rand_int_range (dice, 0, WIDTH * HEIGHT * pass->channels);

        pass->pixels[at] = odd_numbers[n % G_N_ELEMENTS (odd_numbers)];
      }
  with_and_without_normals (effect, &passes);
}

typedef struct
{
  DwJob  job;
  double last;
  int    reports, cancel_at;
} Watch;

static void
watch_progress (double fraction, gpointer data)
{
  Watch *watch = data;

  g_assert_cmpfloat (fraction, >, watch->last);
  watch->last = fraction;
  if (++watch->reports == watch->cancel_at)
    dw_job_cancel (&watch->job);
}

static void
test_progress_and_cancel (gconstpointer effect)
{
  g_auto (DwTestPasses) passes = usual_passes ();
  Watch whole = { .job = { watch_progress, .progress_data = &whole } };
  g_auto (Picture) done =
      draw (effect, &passes, "", (Way){ .job = &whole.job });

  g_assert_cmpfloat (whole.last, ==, 1);
  g_assert_cmpint (whole.reports, >, 3);

  for (int report = 1; report < whole.reports; report++)
    {
      Watch watch = { .job = { watch_progress, .progress_data = &watch },
                      .cancel_at = report };
      g_autoptr (GError) error = NULL;
      g_auto (Picture)   picture =
          try_to_draw (effect, &passes, "", (Way){ .job = &watch.job }, &error);

      g_assert_null (picture.pixels);
      g_assert_error (error, DW_ERROR, DW_ERROR_CANCELLED);
    }
}

static void
add (const char *name, GTestDataFunc test)
{
  for (const DwEffect *const *effect = dw_effects; *effect; effect++)
    {
      g_autofree char *path =
          g_strdup_printf ("/every-effect/%s/%s", (*effect)->name, name);

      g_test_add_data_func (path, *effect, test);
    }
}

int
main (int argc, char **argv)
{
  dw_test_init (&argc, &argv);
  add ("draws-something", test_draws_something);
  add ("any-region-split", test_any_region_split);
  add ("any-thread-count", test_any_thread_count);
  add ("scaled-scenes", test_scaled_scenes);
  add ("decimal-comma", test_decimal_comma);
  add ("range-ends", test_range_ends);
  add ("thin-images", test_thin_images);
  add ("constant-or-empty-depth", test_constant_or_empty_depth);
  add ("odd-numbers-in-every-pass", test_odd_numbers_in_every_pass);
  add ("progress-and-cancel", test_progress_and_cancel);
  return dw_test_run ();
}
