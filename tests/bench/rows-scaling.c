/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The rows that show how the cost follows the size and shape of a picture. */
#include "config.h"

#include "bench/bench.h"

/* Ten tiles of the scene make 83 megapixels. */
#define TILES_ACROSS 2
#define TILES_DOWN 5

#define STRIP_WIDTH 16000
#define STRIP_HEIGHT 8
#define SQUARE_SIDE 358 /* for as many pixels */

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

  bench_run_effect (&(BenchRun){ dw_effect_find (name), settings, scene });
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
      const BenchScene       tiled = { .passes = source->passes, .keys = keys };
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
  const BenchScene *source;
  const DwEffect   *effect;
  int               width, height;
} Shape;

static void
run_shape (gpointer data)
{
  const Shape           *shape = data;
  g_autoptr (DwSettings) settings = dw_settings_new ();
  g_autoptr (DwScene)    scene =
      bench_scene_decode (shape->source, bench_needs (shape->effect->name, ""),
                          shape->width, shape->height, NULL);

  bench_run_effect (&(BenchRun){ shape->effect, settings, scene });
}

void
bench_strip (const BenchScene *source)
{
  for (const DwEffect *const *effect = dw_effects; *effect; effect++)
    {
      g_autofree char *work =
          g_strdup_printf ("%s with decoding, 16000×8", (*effect)->title);
      double seconds[2];

      bench_best_in_turns (
          (BenchWork[]){ { run_shape, &(Shape){ source, *effect, STRIP_WIDTH,
                                                STRIP_HEIGHT } },
                         { run_shape, &(Shape){ source, *effect, SQUARE_SIDE,
                                                SQUARE_SIDE } } },
          seconds);
      bench_print ((BenchRow){ work, seconds[0], "358×358", seconds[1],
                               BENCH_WITHIN, 2 });
    }
}
