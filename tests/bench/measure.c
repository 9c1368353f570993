/* Clocks and memory gauges. */
#include "config.h"

#include "bench/bench.h"

#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>

#define MAX_RUNS 9
#define MIN_RUNS 2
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

double
bench_best (void (*work) (gpointer data), gpointer data)
{
  double best = INFINITY, spent = 0.0;

  for (int run = 0; run < MIN_RUNS || (run < MAX_RUNS && spent < PATIENCE);
       run++)
    {
      const double start = bench_now ();

      work (data);

      const double seconds = bench_now () - start;

      best = MIN (best, seconds);
      spent += seconds;
    }
  return best;
}

static double
seconds_of (struct timeval time)
{
  return (double) time.tv_sec + 1e-6 * (double) time.tv_usec;
}

BenchCost
bench_spawn (const char *folder, const char *const *argv)
{
  g_autoptr (GError) error = NULL;
  struct rusage      usage;
  GPid               child;
  int                status;

  /* A child's peak starts from its parent's. */
  bench_reset_peak ();

  const double start = bench_now ();

  g_spawn_async (folder, (char **) argv, NULL,
                 G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
                     G_SPAWN_STDOUT_TO_DEV_NULL,
                 NULL, NULL, &child, &error);
  g_assert_no_error (error);
  if (wait4 (child, &status, 0, &usage) != child || status != 0)
    g_error ("%s failed", argv[0]);

  return (BenchCost){ timer == CLOCK_MONOTONIC
                          ? bench_now () - start
                          : seconds_of (usage.ru_utime) +
                                seconds_of (usage.ru_stime),
                      1024.0 * (double) usage.ru_maxrss };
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
  FILE *file = fopen ("/proc/self/clear_refs", "w");

  if (!file || fputs ("5", file) < 0 || fclose (file) != 0)
    g_error ("The peak of memory cannot be reset");
  return bench_peak ();
}
