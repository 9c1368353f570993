/* Sorts pixels into batches that search in the same directions. */
#include "config.h"

#include "effects/lighting/horizon.h"

#include "effects/lighting/normals.h"
#include "effects/lighting/slices.h"

/* Pixels at a surface's border trace this many phases, not one. */
#define BORDER_PHASES 4

/* Whole numbers of these parts add up exactly, and so in any order. */
#define EXACT_PARTS 65536.0f

static void
trace_batch (const DwTracing *tracing, DwBatch *batch)
{
  dw_slices_trace (tracing, batch);
  for (int i = 0; i < batch->count; i++)
    tracing->openness[dw_patch_index (tracing->patch, batch->column[i],
                                      batch->row[i])] -=
        (int) (batch->share[i] * batch->closed[i] * EXACT_PARTS) / EXACT_PARTS;
  batch->count = 0;
}

static void
add_pixel (const DwTracing *tracing, DwBatch *batch, int x, int y,
           DwVec3 normal, float share)
{
  const DwScene *scene = tracing->patch->scene;
  const float    radius = tracing->search->radius;
  const float    z = scene->depth[dw_scene_index (scene, x, y)];
  const DwVec3   view = dw_scene_to_camera (scene, x + 0.5f, y + 0.5f);
  const int      i = batch->count++;

  batch->column[i] = x;
  batch->row[i] = y;
  batch->share[i] = share;
  dw_vectors_put (&batch->point, i,
                  dw_vec3_scale (dw_scene_point (scene, x + 0.5f, y + 0.5f, z),
                                 1.0f / radius));
  dw_vectors_put (&batch->normal, i, normal);
  dw_vectors_put (&batch->view, i, view);
  batch->reach[i] = dw_min (radius / (dw_scene_footprint (scene, z) * view.z),
                            MAX (scene->width, scene->height));
  batch->lift[i] = dw_scene_depth_step (scene, z) *
                   fabsf (dw_vec3_dot (normal, view)) / radius;
  if (batch->count == DW_BATCH)
    trace_batch (tracing, batch);
}

static void
trace_pixel (const DwTracing *tracing, DwBatch *batches, int x, int y)
{
  const DwScene *scene = tracing->patch->scene;
  const size_t   index = dw_scene_index (scene, x, y);
  const int      phase = dw_phase (x, y);

  tracing->openness[dw_patch_index (tracing->patch, x, y)] = 1.0f;
  if (dw_is_sky (scene->depth[index]))
    return;

  if (!dw_patch_is_border (tracing->patch, x, y))
    {
      add_pixel (tracing, &batches[phase], x, y, scene->normal[index], 1.0f);
      return;
    }

  const DwVec3 normal = dw_unmixed_normal (scene, x, y);

  for (int n = 0; n < DW_N_PHASES; n += DW_N_PHASES / BORDER_PHASES)
    add_pixel (tracing, &batches[(phase + n) % DW_N_PHASES], x, y, normal,
               1.0f / BORDER_PHASES);
}

static void
trace_rows (int start, int end, gpointer data)
{
  const DwTracing    *tracing = data;
  const GeglRectangle area = tracing->patch->area;
  g_autofree DwBatch *batches = g_new0 (DwBatch, DW_N_PHASES);

  for (int phase = 0; phase < DW_N_PHASES; phase++)
    batches[phase].phase = phase;

  /* Down each column first: a batch's pixels then share most of their samples'
   * cache lines. */
  for (int x = area.x; x < area.x + area.width; x++)
    for (int y = area.y + start; y < area.y + end; y++)
      trace_pixel (tracing, batches, x, y);

  for (int phase = 0; phase < DW_N_PHASES; phase++)
    if (batches[phase].count > 0)
      trace_batch (tracing, &batches[phase]);
}

gboolean
dw_horizon_trace (const DwHorizonSearch *search, const DwSlabs *slabs,
                  const DwPatch *patch, float *openness, DwJob *job,
                  GError **error)
{
  return dw_parallel_for (job, patch->area.height, DW_BAND_ROWS, trace_rows,
                          &(DwTracing){ search, slabs, patch, openness },
                          error);
}
