#include "config.h"

#include "core/job.h"

#include <gegl.h>
#include <glib/gi18n-lib.h>

#include "core/error.h"

#define PROGRESS_STEP 0.01

typedef struct
{
  DwJob      *job;
  GThread    *caller;
  double      progress_start;
  int         count, grain;
  int         next;
  DwRangeFunc func;
  gpointer    data;
} Loop;

void
dw_job_cancel (DwJob *job)
{
  if (job)
    g_atomic_int_set (&job->cancelled, TRUE);
}

gboolean
dw_job_continues (DwJob *job, GError **error)
{
  if (!job || !g_atomic_int_get (&job->cancelled))
    return TRUE;

  g_set_error_literal (error, DW_ERROR, DW_ERROR_CANCELLED, _ ("Cancelled."));
  return FALSE;
}

void
dw_job_aim (DwJob *job, double fraction)
{
  if (job)
    job->goal = fraction;
}

static void
report (const Loop *loop, int items_done)
{
  DwJob *job = loop->job;

  if (!job || !job->on_progress)
    return;

  const double share = (double) items_done / MAX (loop->count, 1);
  const double fraction =
      (1.0 - share) * loop->progress_start + share * job->goal;

  if (fraction > job->done + (items_done < loop->count ? PROGRESS_STEP : 0.0))
    {
      job->done = fraction;
      job->on_progress (fraction, job->progress_data);
    }
}

/* Threads take runs as they come free, since rows differ greatly in cost. */
static void
take_runs (int thread, int n_threads, gpointer data)
{
  Loop *loop = data;

  while (dw_job_continues (loop->job, NULL))
    {
      const int start = g_atomic_int_add (&loop->next, loop->grain);

      if (start >= loop->count)
        break;
      if (g_thread_self () == loop->caller)
        report (loop, start);
      loop->func (start, MIN (start + loop->grain, loop->count), loop->data);
    }
}

gboolean
dw_parallel_for (DwJob *job, int count, int grain, DwRangeFunc func,
                 gpointer data, GError **error)
{
  Loop loop = { .job = job,
                .caller = g_thread_self (),
                .progress_start = job ? job->done : 0.0,
                .count = count,
                .grain = grain,
                .func = func,
                .data = data };

  gegl_parallel_distribute ((count + grain - 1) / grain, take_runs, &loop);
  if (!dw_job_continues (job, error))
    return FALSE;

  report (&loop, count);
  return TRUE;
}
