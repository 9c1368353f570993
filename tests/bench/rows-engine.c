/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The rows that time effects and decoding in this process. */
#include "config.h"

#include "bench/bench.h"

#include "core/memory.h"

#define DEPTH DW_ROLE_BIT (DW_ROLE_DEPTH)
#define NORMAL DW_ROLE_BIT (DW_ROLE_NORMAL)

#define DECODING_RUNS 3

static double
time_on (const BenchScene *source, const char *name, const char *text)
{
  g_autoptr (DwScene) scene = bench_scene_for (source, name, text);

  return bench_time_effect (scene, name, text);
}

void
bench_outline (const BenchScene *source)
{
  g_autoptr (DwScene) scene = bench_scene_for (source, "outline", "");
  const double        thin = bench_time_effect (scene, "outline", "width=2");
  const double        sobel = bench_filter (scene, "gegl:edge-sobel");

  bench_print ((BenchRow){ "Outline, width 2", thin, "`gegl:edge-sobel`", sobel,
                           BENCH_FASTER, bench_on (source, ~BENCH_FOLIAGE, 2.5),
                           bench_on (source, ~BENCH_FOLIAGE, 6) });
  bench_print ((BenchRow){
      "Outline, width 32", bench_time_effect (scene, "outline", "width=32"),
      "our width 2", thin, BENCH_WITHIN, bench_on (source, BENCH_COURTYARD, 2),
      bench_on (source, BENCH_COURTYARD, 1.1) });
  bench_print ((BenchRow){
      "Outline, width 100", bench_time_effect (scene, "outline", "width=100"),
      "our width 2", thin, BENCH_WITHIN, bench_on (source, BENCH_FOLIAGE, 3),
      bench_on (source, BENCH_FOLIAGE, 1.5) });
  bench_print ((BenchRow){
      "Outline, `preset=ink`", time_on (source, "outline", "preset=ink"),
      "`gegl:edge-sobel`", sobel, BENCH_WITHIN,
      bench_on (source, BENCH_STREET, 3), bench_on (source, BENCH_STREET, 1) });
}

void
bench_tone (const BenchScene *source)
{
  g_autoptr (DwScene) scene = bench_scene_for (source, "tone", "");

  bench_print ((BenchRow){
      "Tone", bench_time_effect (scene, "tone", ""), "`gegl:newsprint`",
      bench_filter (scene, "gegl:newsprint"), BENCH_FASTER,
      bench_on (source, ~BENCH_FOLIAGE, 2),
      bench_on (source, ~BENCH_FOLIAGE, 5) });
}

void
bench_simple (const BenchScene *source)
{
  static const struct
  {
    const char *name, *title;
    double      must;
  } cases[] = { { "scan", "Scan", 4 }, { "fog", "Fog", 3 }, { "mask", "Mask", 4 } };
  g_autoptr (DwSettings) settings = dw_settings_new ();
  g_autofree DwColor    *frame =
      dw_alloc ((size_t) source->width * source->height, sizeof *frame, NULL);

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (DwScene) scene = bench_scene_for (source, cases[i].name, "");
      BenchRun run = { dw_effect_find (cases[i].name), settings, scene, frame };
      double   seconds[2];

      bench_memcpy (scene, (BenchWork){ bench_run_effect, &run }, seconds);
      bench_print ((BenchRow){ cases[i].title, seconds[0], "`memcpy`",
                               seconds[1], BENCH_WITHIN,
                               bench_on (source, BENCH_COURTYARD, cases[i].must),
                               bench_on (source, BENCH_COURTYARD, 2) });
    }
}

void
bench_defocus (const BenchScene *source)
{
  static const struct
  {
    int    radius;
    double must, aim;
  } cases[] = { { 8, 2, 3 }, { 32, 4, 6 }, { 100, 10, 15 } };
  const BenchKind     judged = BENCH_COURTYARD | BENCH_STREET;
  g_autoptr (DwScene) scene = bench_scene_for (source, "defocus", "");
  g_autofree float   *mask = bench_lens_mask (scene);
  double              ours[G_N_ELEMENTS (cases)];

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      const int        radius = cases[i].radius;
      g_autofree char *settings = bench_lens_settings (scene, radius);
      g_autofree char *work = g_strdup_printf ("Defocus, radius %d", radius);

      ours[i] = bench_time_effect (scene, "defocus", settings);
      bench_print ((BenchRow){ work, ours[i], "`gegl:lens-blur`",
                               bench_lens_blur (scene, mask, radius),
                               BENCH_FASTER,
                               bench_on (source, judged, cases[i].must),
                               bench_on (source, judged, cases[i].aim) });
    }
  if (source->kind & BENCH_RENDERS)
    bench_print ((BenchRow){ "Ambient Occlusion", time_on (source, "ao", ""),
                             "our defocus, radius 32", ours[1], BENCH_WITHIN,
                             bench_on (source, judged, 2),
                             bench_on (source, judged, 1) });
}

void
bench_others (const BenchScene *source)
{
  static const char *const names[] = { "relight", "edges", "intersect",
                                       "water",   "merge", "decode" };

  for (size_t i = 0; i < G_N_ELEMENTS (names); i++)
    bench_print ((BenchRow){ dw_effect_find (names[i])->title,
                             time_on (source, names[i], "") });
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

  for (size_t i = 0; i < dw_scene_size (scene); i++)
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
