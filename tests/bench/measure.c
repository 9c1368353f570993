/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Clocks and memory gauges. */
#include "config.h"

#include "bench/bench.h"

#include <malloc.h>
#include <stdio.h>
#include <time.h>

#define MAX_TURNS_ALONE 5
#define MAX_TURNS 12
#define N_SPAWNS 2
#define PATIENCE 2.0 /* seconds */

static clockid_t timer = CLOCK_MONOTONIC;

void
bench_use_cpu_time (void)
{
  timer = CLOCK_PROCESS_CPUTIME_ID;
}

double
bench_now (void)
{
  struct timespec time;

  clock_gettime (timer, &time);
  return (double) time.tv_sec + 1e-9 * (double) time.tv_nsec;
}

/* Each runs twice in its turn. A virtual machine takes back memory that lay
 * free during the other's, and is slow to hand it out again. */
static void
take_turns (const BenchWork *works, int count, int most_turns, double *best)
{
  double spent = 0.0;

  for (int i = 0; i < count; i++)
    best[i] = G_MAXDOUBLE;
  for (int turn = 0;
       turn < count || (turn < most_turns && spent < PATIENCE * count); turn++)
    for (int run = 0; run < 2 * count; run++)
      {
        const double start = bench_now ();

        works[run / 2].run (works[run / 2].data);

        const double seconds = bench_now () - start;

        best[run / 2] = MIN (best[run / 2], seconds);
        spent += seconds;
      }
}

double
bench_best (void (*run) (gpointer data), gpointer data)
{
  double best;

  take_turns (&(BenchWork){ run, data }, 1, MAX_TURNS_ALONE, &best);
  return best;
}

void
bench_best_in_turns (const BenchWork works[2], double seconds[2])
{
  take_turns (works, 2, MAX_TURNS, seconds);
}

/* A child's peak starts from its parent's size, so GNU time stands between. */
BenchCost
bench_spawn (const char *folder, const char *const *argv)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autoptr (GError)       error = NULL;
  g_autofree char         *log = NULL;
  int                      status;

  g_strv_builder_add_many (builder, "time", "-f", "cost: %e %U %S %M", NULL);
  g_strv_builder_addv (builder, (const char **) argv);

  g_auto (GStrv) command = g_strv_builder_end (builder);

  g_spawn_sync (folder, command, NULL,
                G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL,
                NULL, &log, &status, &error);
  g_assert_no_error (error);
  if (status != 0)
    g_error ("%s failed: %s", argv[0], log);

  char        *rest = g_strrstr (log, "cost:") + strlen ("cost:");
  const double wall = g_ascii_strtod (rest, &rest);
  const double user = g_ascii_strtod (rest, &rest);
  const double kernel = g_ascii_strtod (rest, &rest);

  return (BenchCost){ timer == CLOCK_MONOTONIC ? wall : user + kernel,
                      1024.0 * g_ascii_strtod (rest, NULL) };
}

BenchCost
bench_best_cost (const char *folder, const char *const *argv)
{
  BenchCost best = { INFINITY };

  for (int run = 0; run < N_SPAWNS; run++)
    {
      const BenchCost cost = bench_spawn (folder, argv);

      if (cost.seconds < best.seconds)
        best = cost;
    }
  return best;
}

double
bench_spawn_timer (const char *const *argv)
{
  g_autoptr (GError) error = NULL;
  g_autofree char   *output = NULL;
  char              *rest;
  int                status;

  if (g_spawn_sync (NULL, (char **) argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL,
                    &output, NULL, &status, &error))
    g_spawn_check_wait_status (status, &error);
  g_assert_no_error (error);

  const double wall = g_ascii_strtod (output, &rest);

  return timer == CLOCK_MONOTONIC ? wall : g_ascii_strtod (rest, NULL);
}

double
bench_peak (void)
{
  g_autofree char *status = NULL;

  g_assert_true (
      g_file_get_contents ("/proc/self/status", &status, NULL, NULL));
  return 1024.0 *
         g_ascii_strtod (strstr (status, "VmHWM:") + strlen ("VmHWM:"), NULL);
}

double
bench_reset_peak (void)
{
  /* Freed memory that stayed resident would be used again unseen. */
  malloc_trim (0);

  FILE *file = fopen ("/proc/self/clear_refs", "w");

  if (!file || fputs ("5", file) < 0 || fclose (file) != 0)
    g_error ("The peak of memory cannot be reset");
  return bench_peak ();
}
