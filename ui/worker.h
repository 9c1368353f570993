/* Makes frames off the main thread. Only the newest order waits its turn, and a
 * slow render is cancelled once it is stale. */
#pragma once

#include "ui/frame.h"

typedef struct DwWorker DwWorker;

/* Called on the main thread with a frame or an error, which stay the worker's.
 * Where a frame is slow, a coarse one comes first. */
typedef void (*DwWorkerFunc) (DwFrame *frame, const GError *error,
                              gpointer data);

DwWorker *dw_worker_new (const DwEffect *effect, DwWorkerFunc on_done,
                         gpointer data);

/* Cancels the render in hand and waits for it to stop. */
void dw_worker_free (DwWorker *worker);

/* Takes its own references and copies. */
void dw_worker_request (DwWorker *worker, DwScene *scene,
                        const DwSettings *settings, GBytes *selection,
                        DwView view);

/* Nothing requested so far will be reported. */
void dw_worker_cancel (DwWorker *worker);

/* Whether a report is still to come. */
gboolean dw_worker_is_busy (const DwWorker *worker);
