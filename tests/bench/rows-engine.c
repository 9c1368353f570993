/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The rows that time effects and decoding in this process. */
#include "config.h"

#include "bench/bench.h"

#include "core/memory.h"

#define DEPTH DW_ROLE_BIT (DW_ROLE_DEPTH)
#define NORMAL DW_ROLE_BIT (DW_ROLE_NORMAL)

#define DECODING_RUNS 3

/* An effect with its settings and a scene of its own. */
typedef BenchRun Trial;

static Trial
trial_new (const BenchScene *source, const char *name, const char *text)
{
  return (Trial){ dw_effect_find (name), bench_settings (name, text),
                  bench_scene_for (source, name, text) };
}

static void
trial_clear (Trial *trial)
{
  dw_settings_free (trial->settings);
  dw_scene_unref (trial->scene);
  g_free (trial->frame);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Trial, trial_clear)

/* The row's target holds only on the `judged` scenes. */
static void
print_on (const BenchScene *source, BenchKind judged, BenchRow row)
{
  if (!(source->kind & judged))
    row.must = row.aim = 0.0;
  bench_print (row);
}

static BenchRow
beside_peer (Trial *trial, BenchPeer peer, BenchRow row)
{
  bench_beside (&row, trial, peer);
  return row;
}

static BenchRow
beside_own (Trial *trial, Trial *other, BenchRow row)
{
  double seconds[2];

  bench_best_in_turns (
      (BenchWork[]){ { bench_run_effect, trial }, { bench_run_effect, other } },
      seconds);
  row.ours = seconds[0];
  row.theirs = seconds[1];
  return row;
}

void
bench_outline (const BenchScene *source)
{
  const BenchPeer sobel = { "gegl:edge-sobel" };
  const gboolean  is_dense = source->kind == BENCH_FOLIAGE;
  g_auto (Trial)  thin = trial_new (source, "outline", "width=2");
  g_auto (Trial)  wide =
      trial_new (source, "outline", is_dense ? "width=100" : "width=32");
  g_auto (Trial) ink = trial_new (source, "outline", "preset=ink");

  print_on (source, BENCH_COURTYARD | BENCH_STREET,
            beside_peer (&thin, sobel,
                         (BenchRow){ "Outline, width 2", .rule = BENCH_FASTER,
                                     2.5, 6 }));
  print_on (
      source, BENCH_COURTYARD | BENCH_FOLIAGE,
      beside_own (
          &wide, &thin,
          (BenchRow){ is_dense ? "Outline, width 100" : "Outline, width 32",
                      .beside = "our width 2", .rule = BENCH_WITHIN,
                      is_dense ? 3 : 2, is_dense ? 1.5 : 1.1 }));
  print_on (source, BENCH_STREET,
            beside_peer (&ink, sobel,
                         (BenchRow){ "Outline, `preset=ink`",
                                     .rule = BENCH_WITHIN, 3, 1 }));
}

void
bench_tone (const BenchScene *source)
{
  g_auto (Trial) tone = trial_new (source, "tone", "");

  print_on (source, BENCH_COURTYARD | BENCH_STREET,
            beside_peer (&tone, (BenchPeer){ "gegl:newsprint" },
                         (BenchRow){ "Tone", .rule = BENCH_FASTER, 2, 5 }));
}

void
bench_simple (const BenchScene *source)
{
  static const struct
  {
    const char *name;
    double      must;
  } cases[] = { { "scan", 4 }, { "fog", 3 }, { "mask", 4 } };

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (Trial) trial = trial_new (source, cases[i].name, "");

      trial.frame =
          dw_alloc (dw_scene_size (trial.scene), sizeof (DwColor), NULL);
      print_on (
          source, BENCH_COURTYARD,
          beside_peer (&trial, (BenchPeer){ NULL },
                       (BenchRow){ trial.effect->title, .rule = BENCH_WITHIN,
                                   cases[i].must, 2 }));
    }
}

static void
set_radius (Trial *defocus, int radius)
{
  g_autofree char *text = bench_lens_settings (defocus->scene, radius);

  dw_settings_free (defocus->settings);
  defocus->settings = dw_test_settings (text);
}

void
bench_defocus (const BenchScene *source)
{
  static const struct
  {
    int    radius;
    double must, aim;
  } cases[] = { { 8, 2, 3 }, { 32, 4, 6 }, { 100, 10, 15 } };
  g_auto (Trial)    trial = trial_new (source, "defocus", "");
  g_autofree float *mask = bench_lens_mask (trial.scene);

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      const int        radius = cases[i].radius;
      g_autofree char *work = g_strdup_printf ("Defocus, radius %d", radius);

      set_radius (&trial, radius);
      print_on (source, BENCH_COURTYARD,
                beside_peer (&trial,
                             (BenchPeer){ "gegl:lens-blur", mask, radius },
                             (BenchRow){ work, .rule = BENCH_FASTER,
                                         cases[i].must, cases[i].aim }));
    }
}

void
bench_ao (const BenchScene *source)
{
  g_auto (Trial) ao = trial_new (source, "ao", "");
  g_auto (Trial) defocus = trial_new (source, "defocus", "");

  set_radius (&defocus, 32);
  print_on (source, BENCH_COURTYARD,
            beside_own (&ao, &defocus,
                        (BenchRow){ ao.effect->title,
                                    .beside = "our defocus, radius 32",
                                    .rule = BENCH_WITHIN, 2, 1 }));
}

void
bench_others (const BenchScene *source)
{
  static const char *const names[] = { "relight", "edges", "intersect",
                                       "water",   "merge", "decode" };

  for (size_t i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_auto (Trial) trial = trial_new (source, names[i], "");

      bench_print ((BenchRow){ trial.effect->title,
                               bench_best (bench_run_effect, &trial) });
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
