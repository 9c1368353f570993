/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/preview/worker.h"

/* A stale render may run on this long. Without that, a slider that keeps
 * moving would cancel every image before it is shown. */
#define GRACE_MS 100
#define COARSE_GRACE_MS 500

typedef enum
{
  STAGE_ONLY,
  STAGE_COARSE,
  STAGE_REFINING,
} Stage;

typedef struct
{
  DwPreviewOrder  order;
  Stage           stage;
  DwJob           job;
  DwPreviewImage *image;
  GError         *error;
} Request;

struct DwWorker
{
  DwWorkerFunc on_done;
  gpointer     data;

  DwPreviewRenderer *renderer; /* the thread's, while there is one */
  Request           *running, *waiting;
  GThread           *thread;
  guint              grace_timer;
};

static Request *
request_new (const DwPreviewOrder *order)
{
  Request *request = g_new0 (Request, 1);

  request->order =
      (DwPreviewOrder){ dw_scene_ref (order->scene),
                        dw_settings_copy (order->settings),
                        order->selection ? g_bytes_ref (order->selection)
                                         : NULL,
                        order->view,
                        order->chain ? dw_chain_copy (order->chain) : NULL,
                        order->skips_coarse,
                        order->page };
  return request;
}

static void
request_free (Request *request)
{
  dw_scene_unref (request->order.scene);
  dw_settings_free (request->order.settings);
  g_bytes_unref (request->order.selection);
  dw_chain_free (request->order.chain);
  g_clear_pointer (&request->image, dw_preview_image_unref);
  g_clear_error (&request->error);
  g_free (request);
}

static gboolean on_finished (gpointer data);

static gpointer
run (gpointer data)
{
  DwWorker *worker = data;
  Request  *request = worker->running;

  request->image = (request->stage == STAGE_COARSE ? dw_preview_render_coarse
                                                   : dw_preview_render) (
      worker->renderer, &request->order, &request->job, &request->error);
  g_idle_add_full (G_PRIORITY_DEFAULT, on_finished, worker, NULL);
  return NULL;
}

static void
start_waiting (DwWorker *worker)
{
  Request *request = worker->running = g_steal_pointer (&worker->waiting);

  if (!request)
    return;

  if (request->stage == STAGE_ONLY &&
      dw_preview_needs_coarse (worker->renderer, &request->order))
    request->stage = STAGE_COARSE;
  worker->thread = g_thread_new ("preview", run, worker);
}

static gboolean
on_finished (gpointer data)
{
  DwWorker      *worker = data;
  Request       *done = worker->running;
  const gboolean is_wanted = dw_job_continues (&done->job, NULL);

  g_clear_pointer (&worker->thread, g_thread_join);
  g_clear_handle_id (&worker->grace_timer, g_source_remove);
  if (is_wanted && done->stage == STAGE_COARSE && !worker->waiting)
    {
      const gboolean is_rough = done->image && done->image->is_rough;

      worker->waiting = request_new (&done->order);
      worker->waiting->stage = is_rough ? STAGE_COARSE : STAGE_REFINING;
      worker->waiting->order.skips_rough = is_rough;
    }
  start_waiting (worker);

  /* A stale image is better than none; a stale error is not. */
  if (is_wanted && !(done->error && worker->running))
    worker->on_done (done->image, done->error, worker->data);
  request_free (done);
  return G_SOURCE_REMOVE;
}

static gboolean
on_grace_over (gpointer data)
{
  DwWorker *worker = data;

  worker->grace_timer = 0;
  dw_job_cancel (&worker->running->job);
  return G_SOURCE_REMOVE;
}

DwWorker *
dw_worker_new (const DwEffect *effect, DwWorkerFunc on_done, gpointer data)
{
  DwWorker *worker = g_new (DwWorker, 1);

  *worker = (DwWorker){ on_done, data, dw_preview_renderer_new (effect) };
  return worker;
}

void
dw_worker_free (DwWorker *worker)
{
  dw_worker_cancel (worker);
  g_clear_pointer (&worker->thread, g_thread_join);
  g_idle_remove_by_data (worker);
  g_clear_pointer (&worker->running, request_free);
  dw_preview_renderer_free (worker->renderer);
  g_free (worker);
}

void
dw_worker_request (DwWorker *worker, const DwPreviewOrder *order)
{
  g_clear_pointer (&worker->waiting, request_free);
  worker->waiting = request_new (order);

  if (!worker->running)
    start_waiting (worker);
  else if (worker->running->stage == STAGE_REFINING ||
           worker->running->order.skips_rough)
    dw_job_cancel (&worker->running->job);
  else if (!worker->grace_timer)
    worker->grace_timer = g_timeout_add (
        worker->running->stage == STAGE_COARSE ? COARSE_GRACE_MS : GRACE_MS,
        on_grace_over, worker);
}

void
dw_worker_cancel (DwWorker *worker)
{
  g_clear_pointer (&worker->waiting, request_free);
  g_clear_handle_id (&worker->grace_timer, g_source_remove);
  if (worker->running)
    dw_job_cancel (&worker->running->job);
}

gboolean
dw_worker_is_busy (const DwWorker *worker)
{
  return worker->waiting ||
         (worker->running && dw_job_continues (&worker->running->job, NULL));
}
