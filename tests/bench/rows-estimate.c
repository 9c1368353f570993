/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The rows for estimating the depth of a 12-megapixel JPEG. */
#include "config.h"

#include "bench/bench.h"

#include <glib/gstdio.h>

#include "core/error.h"
#include "estimate/estimate.h"
#include "estimate/model/store.h"

#define N_CANCELS 5

/* The limit, from the bare model's time. */
#define MOST_FACTOR 1.5
#define MOST_EXTRA 2.0 /* seconds */

typedef struct
{
  const char *setting;
  const char *width, *height; /* what the model is given of this photo */
  gboolean    has_limit;
} Detail;

static const Detail details[] = {
  { "model-detail=normal", "518", "686", TRUE },
  { "model-detail=fine", "1036", "1386" },
};

typedef struct
{
  const char *model, *kind; /* its file, and what the rows call it */
  const char *photo, *out;
  double      pixels; /* of the photo */
} Trial;

typedef struct
{
  DwJob  job;
  double due; /* when to cancel */
  double last, longest_gap;
} Watch;

static void
print (BenchRow row, const Trial *trial, const Detail *detail)
{
  g_autofree char *work = g_strdup_printf ("%s, 12 Mpx, `%s`, %s", row.work,
                                           detail->setting, trial->kind);

  row.work = work;
  bench_print (row);
}

static double
time_bare_model (const Trial *trial, const Detail *detail)
{
  int n_threads;

  g_object_get (gegl_config (), "threads", &n_threads, NULL);

  g_autofree char *threads = g_strdup_printf ("%d", n_threads);

  return bench_spawn_timer ((const char *[]){ "python3", BENCH_BARE_MODEL,
                                              trial->model, detail->width,
                                              detail->height, threads, NULL });
}

static void
time_command (const Trial *trial, const Detail *detail)
{
  g_autofree char *model = g_strconcat ("model=", trial->model, NULL);
  const double     bare = time_bare_model (trial, detail);
  const BenchCost  cost = bench_best_cost (
       NULL,
       (const char *[]){ BENCH_COMMAND, "estimate", "--color", trial->photo,
                         "-o", trial->out, model, detail->setting, NULL });

  print (
      (BenchRow){ "The estimate command", cost.seconds, "the bare model", bare,
                  BENCH_UNDER,
                  detail->has_limit ? MOST_FACTOR * bare + MOST_EXTRA : 0.0 },
      trial, detail);
  print ((BenchRow){ "Peak memory: the estimate command",
                     cost.peak_bytes / trial->pixels, .is_memory = TRUE },
         trial, detail);
}

/* A dialog handles its events only in these calls. */
static void
on_progress (double fraction, gpointer data)
{
  Watch       *watch = data;
  const double now = bench_now ();

  watch->longest_gap = MAX (watch->longest_gap, now - watch->last);
  watch->last = now;
  if (now >= watch->due)
    dw_job_cancel (&watch->job);
}

static Watch
run_until (DwEstimator *estimator, const DwPass *color, double due)
{
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GError)    error = NULL;
  Watch watch = { { on_progress, &watch, .goal = 1.0 }, due, bench_now () };
  g_autoptr (DwPass) depth =
      dw_estimator_run (estimator, color, notes, &watch.job, &error);

  if (!g_error_matches (error, DW_ERROR, DW_ERROR_CANCELLED))
    g_assert_no_error (error);
  on_progress (1.0, &watch);
  return watch;
}

static void
time_cancel (const Trial *trial, const Detail *detail)
{
  g_autoptr (DwSettings) settings = dw_test_settings (detail->setting);
  g_autoptr (GPtrArray)  notes = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (DwPass)     color = bench_read_pass (trial->photo, DW_ROLE_COLOR);
  g_autoptr (GError)     error = NULL;
  DwEstimateKeys         keys;

  g_assert_true (dw_estimate_keys_read (settings, &keys, NULL));
  keys.model = trial->model;

  g_autoptr (DwEstimator) estimator =
      dw_estimator_new (&keys, notes, NULL, &error);

  g_assert_no_error (error);

  const double start = bench_now ();
  const Watch  whole = run_until (estimator, color, INFINITY);
  double       slowest = 0.0;

  for (int i = 0; i < N_CANCELS; i++)
    {
      const double due =
          bench_now () + (whole.last - start) * (i + 0.5) / N_CANCELS;
      const double delay = run_until (estimator, color, due).last - due;

      slowest = MAX (slowest, delay);
    }
  print ((BenchRow){ "The longest wait for progress", whole.longest_gap },
         trial, detail);
  print ((BenchRow){ "The slowest cancel", slowest }, trial, detail);
}

void
bench_estimate (const BenchScene *source)
{
  g_autofree char *folder = g_dir_make_tmp ("depthwright-XXXXXX", NULL);
  g_autofree char *out = g_build_filename (folder, "depth.exr", NULL);
  g_autofree char *stand_in = g_build_filename (folder, "stand-in.onnx", NULL);
  g_autofree char *cached =
      dw_model_locate (DW_DEFAULT_MODEL, FALSE, NULL, NULL);
  Trial trial = { source->model, "the given model",
                  source->files[DW_ROLE_COLOR], out,
                  (double) source->width * source->height };

  if (!trial.model)
    {
      trial.model = cached ? cached : stand_in;
      trial.kind = cached ? DW_DEFAULT_MODEL : "a stand-in";
    }
  if (trial.model == stand_in)
    bench_spawn (NULL,
                 (const char *[]){ "python3", BENCH_STAND_IN, stand_in, NULL });

  for (size_t i = 0; i < G_N_ELEMENTS (details); i++)
    {
      time_command (&trial, details + i);
      time_cancel (&trial, details + i);
    }
  g_remove (out);
  g_remove (stand_in);
  g_rmdir (folder);
}
