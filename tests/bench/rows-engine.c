/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The rows that run in this process. */
#include "config.h"

#include "bench/bench.h"

#include "core/memory.h"
#include "ui/preview/renderer.h"

#define DEPTH DW_ROLE_BIT (DW_ROLE_DEPTH)
#define NORMAL DW_ROLE_BIT (DW_ROLE_NORMAL)

#define DECODING_RUNS 3

/* Ten tiles of the scene make 83 megapixels. */
#define TILES_ACROSS 2
#define TILES_DOWN 5

#define PREVIEW_WIDTH 1280
#define PREVIEW_HEIGHT 720

typedef struct
{
  const DwEffect *effect;
  DwSettings     *settings;
  DwScene        *scene;
  DwColor        *frame; /* NULL takes fresh memory for each run */
} Run;

static void
run_effect (gpointer data)
{
  const Run           *run = data;
  g_autoptr (GError)   error = NULL;
  g_autoptr (DwRender) render =
      dw_render_new (run->effect, run->settings, run->scene, NULL, &error);
  const DwBand band = { { 0, 0, run->scene->width, run->scene->height },
                        run->frame };

  g_assert_no_error (error);
  if (run->frame)
    dw_render_band (render, &band, NULL, &error);
  else
    g_free (dw_render_picture (render, 0, NULL, NULL, &error));
  g_assert_no_error (error);
}

static double
time_effect (DwScene *scene, const char *name, const char *text, DwColor *frame)
{
  g_autoptr (DwSettings) settings = dw_test_settings (text);

  return bench_best (run_effect,
                     &(Run){ dw_effect_find (name), settings, scene, frame });
}

void
bench_outline (const BenchScene *source)
{
  g_autoptr (DwScene) scene = bench_scene_for (source, "outline", "");
  const double        thin = time_effect (scene, "outline", "width=2", NULL);

  bench_print ((BenchRow){ "Outline, width 2", thin, "`gegl:edge-sobel`",
                           bench_sobel (scene->color), BENCH_FASTER, 2.5, 5 });
  bench_print ((BenchRow){ "Outline, width 32",
                           time_effect (scene, "outline", "width=32", NULL),
                           "our width 2", thin, BENCH_WITHIN, 2, 1.1 });
}

void
bench_simple (const BenchScene *source)
{
  static const char *const names[][2] = { { "scan", "Scan" },
                                          { "fog", "Fog" },
                                          { "mask", "Mask" } };
  g_autofree DwColor *frame = dw_alloc (BENCH_PIXELS, sizeof (DwColor), NULL);

  for (size_t i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autoptr (DwScene) scene = bench_scene_for (source, names[i][0], "");

      bench_print ((BenchRow){
          names[i][1], time_effect (scene, names[i][0], "", frame), "`memcpy`",
          bench_memcpy (scene->color), BENCH_WITHIN, 4, 2 });
    }
}

void
bench_defocus (const BenchScene *source)
{
  static const struct
  {
    int    radius;
    double must, aim;
  } cases[] = { { 8, 1, 2 }, { 32, 2, 4 }, { 100, 5, 10 } };
  g_autoptr (DwScene) scene = bench_scene_for (source, "defocus", "");
  g_autofree float   *mask = bench_lens_mask (scene);

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      const int        radius = cases[i].radius;
      g_autofree char *settings = bench_lens_settings (scene, radius);
      g_autofree char *work = g_strdup_printf ("Defocus, radius %d", radius);

      bench_print ((BenchRow){
          work, time_effect (scene, "defocus", settings, NULL),
          "`gegl:lens-blur`", bench_lens_blur (scene->color, mask, radius),
          BENCH_FASTER, cases[i].must, cases[i].aim });
    }
}

void
bench_others (const BenchScene *source)
{
  static const struct
  {
    const char *name;
    double      must; /* seconds */
  } cases[] = { { "ao", 3 }, { "relight" }, { "edges" }, { "intersect" },
                { "water" }, { "merge" },   { "decode" } };

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      const char         *name = cases[i].name;
      g_autoptr (DwScene) scene = bench_scene_for (source, name, "");

      bench_print ((BenchRow){ dw_effect_find (name)->title,
                               time_effect (scene, name, "", NULL),
                               .rule = BENCH_UNDER, .must = cases[i].must });
    }
}

static void
print_decoding (const char *work, const BenchScene *source, DwNeeds needs)
{
  double best = INFINITY, seconds;

  for (int run = 0; run < DECODING_RUNS; run++)
    {
      dw_scene_unref (bench_scene_decode (source, needs, BENCH_WIDTH,
                                          BENCH_HEIGHT, &seconds));
      best = MIN (best, seconds);
    }
  bench_print ((BenchRow){ work, best });
}

/* The depth as an estimator writes it: disparity, in 8 bits. */
static DwPass *
coarse_depth (const BenchScene *source)
{
  g_autoptr (DwScene) scene = bench_scene_decode (
      source, (DwNeeds){ DEPTH }, BENCH_WIDTH, BENCH_HEIGHT, NULL);
  DwPass *pass = dw_pass_new ("depth", BENCH_WIDTH, BENCH_HEIGHT, 1, NULL);

  for (size_t i = 0; i < BENCH_PIXELS; i++)
    pass->pixels[i] = scene->nearest / scene->depth[i];
  pass->is_file = TRUE;
  dw_test_quantise (pass, DW_STORAGE_U8);
  return pass;
}

void
bench_decoding (const BenchScene *source)
{
  g_autoptr (DwPass) coarse = coarse_depth (source);
  BenchScene         other = *source;

  print_decoding ("Decoding depth and colour", source, bench_needs ("fog", ""));
  print_decoding ("Decoding depth and normals, with calibration", source,
                  (DwNeeds){ DEPTH, NORMAL });
  other.passes.role[DW_ROLE_NORMAL] = NULL;
  print_decoding ("Decoding depth, and making normals from it", &other,
                  (DwNeeds){ DEPTH, NORMAL });
  other.passes.role[DW_ROLE_DEPTH] = coarse;
  print_decoding ("Decoding 8-bit depth, and smoothing its terraces", &other,
                  (DwNeeds){ DEPTH, .smooth_depth = TRUE });
}

/* One run from the passes to the result: its cost for each frame's worth of
 * pixels, and its peak for each pixel. */
static BenchCost
cost_of_run (const BenchScene *source, const char *name, const char *text,
             int across, int down)
{
  g_autoptr (DwSettings) settings = dw_test_settings (text);
  const double           before = bench_reset_peak ();
  double                 decoding;
  g_autoptr (DwScene)    scene =
      bench_scene_decode (source, bench_needs (name, text),
                          across * BENCH_WIDTH, down * BENCH_HEIGHT, &decoding);
  const double start = bench_now ();

  run_effect (&(Run){ dw_effect_find (name), settings, scene });
  return (BenchCost){ (decoding + bench_now () - start) / (across * down),
                      (bench_peak () - before) /
                          (double) dw_scene_size (scene) };
}

/* A virtual machine is slow to hand out memory for the first time. */
static BenchCost
cost_of_tiles (const BenchScene *source, const char *name, const char *text,
               int across, int down)
{
  const BenchCost first = cost_of_run (source, name, text, across, down);
  const BenchCost second = cost_of_run (source, name, text, across, down);

  return (BenchCost){ MIN (first.seconds, second.seconds), first.peak_bytes };
}

void
bench_scaling (const BenchScene *source)
{
  /* The last column loads the tiles. In perspective, the upper tiles' floors
   * would lie above the horizon, and their normals be tried as back faces. */
  static const char *const cases[][3] = {
    { "outline", "width=2", "projection=orthographic" },
    { "fog", "", "" },
    { "defocus", "radius=32", "" },
  };

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      const char      *name = cases[i][0], *text = cases[i][1];
      const char      *title = dw_effect_find (name)->title;
      g_autofree char *time =
          g_strdup_printf ("%s with decoding at 83 Mpx, for each 8.3", title);
      g_autofree char *memory =
          g_strdup_printf ("%s, peak memory at 83 Mpx", title);
      g_autoptr (DwSettings) keys = dw_test_settings (cases[i][2]);
      const BenchScene       tiled = { source->folder, source->passes, keys };
      const BenchCost        small = cost_of_tiles (source, name, text, 1, 1);
      const BenchCost        large =
          cost_of_tiles (&tiled, name, text, TILES_ACROSS, TILES_DOWN);

      bench_print ((BenchRow){ time, large.seconds, "8.3 Mpx", small.seconds,
                               BENCH_WITHIN, 1.5, 1.1 });
      bench_print ((BenchRow){ memory, large.peak_bytes, "8.3 Mpx",
                               small.peak_bytes, BENCH_WITHIN, 1.5, 1.1,
                               .is_memory = TRUE });
    }
}

typedef struct
{
  DwPreviewRenderer *maker;
  DwPreviewOrder     order;
  int                moves;
  gboolean is_first; /* the first picture, which may be a coarse one */
} Dragging;

/* The maker keeps the prepared effect until the settings differ. This key is
 * for loading, so it changes nothing else. */
static void
move_slider (gpointer data)
{
  Dragging          *dragging = data;
  g_autoptr (GError) error = NULL;

  dw_settings_set (dragging->order.settings, "fov",
                   dragging->moves++ % 2 ? "40" : "41");

  const gboolean is_coarse =
      dragging->is_first &&
      dw_preview_needs_coarse (dragging->maker, &dragging->order);
  g_autoptr (DwPreviewImage) frame =
      (is_coarse ? dw_preview_render_coarse : dw_preview_render) (
          dragging->maker, &dragging->order, NULL, &error);

  g_assert_no_error (error);
}

void
bench_preview (const BenchScene *source)
{
  static const char *const heavy[] = { "defocus", "ao", NULL };
  const DwView             view = { (double) PREVIEW_WIDTH / BENCH_WIDTH,
                                    { 0, 0, PREVIEW_WIDTH, PREVIEW_HEIGHT } };

  for (const DwEffect *const *effect = dw_effects; *effect; effect++)
    {
      g_autoptr (DwScene) scene = bench_scene_for (source, (*effect)->name, "");
      g_autoptr (DwPreviewRenderer) maker = dw_preview_renderer_new (*effect);
      g_autoptr (DwSettings)        settings = dw_settings_new ();
      g_autofree char              *work =
          g_strdup_printf ("Preview at 1280×720: %s", (*effect)->title);
      Dragging       dragging = { maker, { scene, settings, NULL, view } };
      const double   fine = bench_best (move_slider, &dragging);
      const gboolean is_heavy = g_strv_contains (heavy, (*effect)->name);

      dragging.is_first = TRUE;
      bench_print ((BenchRow){ work, bench_best (move_slider, &dragging),
                               "the fine picture", fine, BENCH_UNDER,
                               is_heavy ? 0.15 : 0.05, 0.016 });
    }
}
