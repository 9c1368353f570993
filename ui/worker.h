/* Renders previews off the main thread. Only the newest request waits its
 * turn, and a slow render is cancelled once it is stale. */
#pragma once

#include "effects/effect.h"
#include "ui/view.h"

typedef struct DwWorker DwWorker;

/* Called on the main thread with a frame or an error, which stay the worker's.
 */
typedef void (*DwWorkerFunc) (const DwFrame *frame, const GError *error,
                              gpointer data);

DwWorker *dw_worker_new (const DwEffect *effect, DwWorkerFunc on_done,
                         gpointer data);

/* Cancels the render in hand and waits for it to stop. */
void dw_worker_free (DwWorker *worker);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DwWorker, dw_worker_free)

/* `scene` is at full size. */
void dw_worker_request (DwWorker *worker, DwScene *scene,
                        const DwSettings *settings, DwView view);

/* Nothing requested so far will be reported. */
void dw_worker_cancel (DwWorker *worker);

/* Whether a report is still to come. */
gboolean dw_worker_is_busy (const DwWorker *worker);
