#include "io/spread.h"

#include <gegl.h>

typedef struct
{
  int         count, grain;
  DwRangeFunc func;
  gpointer    data;
  int         next;
} Loop;

static gpointer
take_runs (gpointer data)
{
  Loop *loop = data;

  for (int start;
       (start = g_atomic_int_add (&loop->next, loop->grain)) < loop->count;)
    loop->func (start, MIN (start + loop->grain, loop->count), loop->data);
  return NULL;
}

void
dw_spread (int count, int grain, DwRangeFunc func, gpointer data)
{
  Loop    loop = { count, grain, func, data };
  GSList *threads = NULL;
  int     n_threads = 1;

  g_object_get (gegl_config (), "threads", &n_threads, NULL);
  for (int i = 1; i < n_threads && i * grain < count; i++)
    {
      /* When memory is short, fewer threads do the work. */
      GThread *thread = g_thread_try_new ("file", take_runs, &loop, NULL);

      if (thread)
        threads = g_slist_prepend (threads, thread);
    }

  take_runs (&loop);
  for (const GSList *link = threads; link; link = link->next)
    g_thread_join (link->data);
  g_slist_free (threads);
}
