#include "config.h"

#include "ui/worker.h"

#include "core/error.h"
#include "effects/render.h"

/* A stale render may run on this long. Without that, a slider that keeps
 * moving would cancel every picture before it is shown. */
#define GRACE_MS 100

typedef struct
{
  DwScene    *scene;
  DwSettings *settings;
  DwView      view;
  DwJob       job;
  DwFrame     frame;
  GError     *error;
} Request;

/* What the next request may reuse. Only the rendering thread touches it. */
typedef struct
{
  DwScene  *full, *scaled;
  double    scale;
  DwRender *render;
  char     *settings;
} Cache;

struct DwWorker
{
  const DwEffect *effect;
  DwWorkerFunc    on_done;
  gpointer        data;

  Request *running, *waiting;
  GThread *thread;
  guint    grace_timer;
  Cache    cache;
};

static void
request_free (Request *request)
{
  dw_scene_unref (request->scene);
  dw_settings_free (request->settings);
  g_clear_pointer (&request->frame.surface, cairo_surface_destroy);
  g_clear_error (&request->error);
  g_free (request);
}

static void
cache_clear (Cache *cache)
{
  g_clear_pointer (&cache->render, dw_render_free);
  g_clear_pointer (&cache->settings, g_free);
  g_clear_pointer (&cache->scaled, dw_scene_unref);
  g_clear_pointer (&cache->full, dw_scene_unref);
}

static gboolean
update_scene (Cache *cache, Request *request)
{
  if (cache->scaled && cache->full == request->scene &&
      cache->scale == request->view.scale)
    return TRUE;

  cache_clear (cache);
  cache->full = dw_scene_ref (request->scene);
  cache->scale = request->view.scale;
  cache->scaled = cache->scale < 1.0
                      ? dw_scene_scale (cache->full, cache->scale,
                                        &request->job, &request->error)
                      : dw_scene_ref (cache->full);
  return cache->scaled != NULL;
}

static gboolean
update_render (Cache *cache, const DwEffect *effect, Request *request)
{
  g_autofree char *settings = dw_settings_to_string (request->settings);

  if (cache->render && g_str_equal (cache->settings, settings))
    return TRUE;

  g_clear_pointer (&cache->render, dw_render_free);
  g_free (cache->settings);
  cache->settings = g_steal_pointer (&settings);
  cache->render = dw_render_new (effect, request->settings, cache->scaled,
                                 &request->job, &request->error);
  return cache->render != NULL;
}

static cairo_surface_t *
surface_new (const DwColor *pixels, int width, int height, GError **error)
{
  cairo_surface_t *surface =
      cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, height);
  const cairo_status_t status = cairo_surface_status (surface);

  if (status != CAIRO_STATUS_SUCCESS)
    {
      g_set_error_literal (error, DW_ERROR, DW_ERROR_MEMORY,
                           cairo_status_to_string (status));
      cairo_surface_destroy (surface);
      return NULL;
    }

  babl_process_rows (babl_fish ("RGBA float", "cairo-ARGB32"), pixels,
                     width * (int) sizeof (DwColor),
                     cairo_image_surface_get_data (surface),
                     cairo_image_surface_get_stride (surface), width, height);
  cairo_surface_mark_dirty (surface);
  return surface;
}

static void
render_frame (const Cache *cache, Request *request)
{
  const GeglRectangle area =
      cache->scale < 1.0
          ? (GeglRectangle){ 0, 0, cache->scaled->width, cache->scaled->height }
          : request->view.region;
  g_autofree DwColor *pixels =
      dw_render_region (cache->render, &area, &request->job, &request->error);

  if (!pixels)
    return;

  dw_render_composite (cache->render, &area, pixels);
  request->frame =
      (DwFrame){ surface_new (pixels, area.width, area.height, &request->error),
                 request->view.region };
}

static gboolean on_finished (gpointer data);

static gpointer
run (gpointer data)
{
  DwWorker *worker = data;

  if (update_scene (&worker->cache, worker->running) &&
      update_render (&worker->cache, worker->effect, worker->running))
    render_frame (&worker->cache, worker->running);

  g_idle_add_full (G_PRIORITY_DEFAULT, on_finished, worker, NULL);
  return NULL;
}

static void
start_waiting (DwWorker *worker)
{
  worker->running = g_steal_pointer (&worker->waiting);
  if (worker->running)
    worker->thread = g_thread_new ("preview", run, worker);
}

static gboolean
on_finished (gpointer data)
{
  DwWorker *worker = data;
  Request  *done = worker->running;

  g_clear_pointer (&worker->thread, g_thread_join);
  g_clear_handle_id (&worker->grace_timer, g_source_remove);
  start_waiting (worker);

  /* A stale picture is better than none; a stale error is not. */
  if (dw_job_continues (&done->job, NULL) && !(done->error && worker->running))
    worker->on_done (done->error ? NULL : &done->frame, done->error,
                     worker->data);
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

  *worker = (DwWorker){ .effect = effect, .on_done = on_done, .data = data };
  return worker;
}

void
dw_worker_free (DwWorker *worker)
{
  dw_worker_cancel (worker);
  g_clear_pointer (&worker->thread, g_thread_join);
  g_idle_remove_by_data (worker);
  g_clear_pointer (&worker->running, request_free);
  cache_clear (&worker->cache);
  g_free (worker);
}

void
dw_worker_request (DwWorker *worker, DwScene *scene, const DwSettings *settings,
                   DwView view)
{
  g_clear_pointer (&worker->waiting, request_free);
  worker->waiting = g_new (Request, 1);
  *worker->waiting = (Request){ .scene = dw_scene_ref (scene),
                                .settings = dw_settings_copy (settings),
                                .view = view };

  if (!worker->running)
    start_waiting (worker);
  else if (!worker->grace_timer)
    worker->grace_timer = g_timeout_add (GRACE_MS, on_grace_over, worker);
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
