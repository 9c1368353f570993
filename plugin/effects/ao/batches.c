/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Deinterleaves the pixels into batches that search in the same directions. */
#include "config.h"

#include "effects/ao/batches.h"

/* Whole numbers of these parts add up exactly, and so in any order. */
#define EXACT_PARTS 65536.0f

static void
trace_batch (const DwHorizonSearch *search, DwPixelBatch *batch)
{
  dw_visibility_trace (search, batch);
  for (int i = 0; i < batch->count; i++)
    search->openness[dw_interleave_index (search->pattern, batch->column[i],
                                          batch->row[i])] -=
        (int) (batch->share[i] * batch->closed[i] * EXACT_PARTS) / EXACT_PARTS;
  batch->count = 0;
}

static void
add_pixel (const DwHorizonSearch *search, DwPixelBatch *batch, int x, int y,
           DwVec3 normal, float share)
{
  const DwScene *scene = search->pattern->scene;
  const float    radius = search->radius;
  const float    z = scene->depth[dw_scene_index (scene, x, y)];
  const DwVec3   view = dw_scene_to_camera (scene, x + 0.5f, y + 0.5f);
  const int      i = batch->count++;

  batch->column[i] = x;
  batch->row[i] = y;
  batch->share[i] = share;
  dw_soa_put (&batch->point, i,
              dw_vec3_scale (dw_pixel_point (scene, x, y, z), 1.0f / radius));
  dw_soa_put (&batch->normal, i, normal);
  dw_soa_put (&batch->view, i, view);
  batch->reach[i] = dw_min (radius / (dw_scene_footprint (scene, z) * view.z),
                            dw_scene_longer_side (scene));
  batch->lift[i] = dw_scene_depth_step (scene, z) *
                   fabsf (dw_vec3_dot (normal, view)) / radius;
  if (batch->count == DW_BATCH)
    trace_batch (search, batch);
}

static void
trace_pixel (const DwHorizonSearch *search, DwPixelBatch *batches, int x, int y)
{
  const DwScene *scene = search->pattern->scene;
  DwVec3         normal;

  search->openness[dw_interleave_index (search->pattern, x, y)] = 1.0f;
  if (dw_is_sky (scene->depth[dw_scene_index (scene, x, y)]))
    return;

  const int count = dw_interleave_count (search->pattern, x, y, &normal);

  for (int n = 0; n < count; n++)
    add_pixel (search, &batches[dw_phase (x, y, n)], x, y, normal,
               1.0f / count);
}

static void
trace_rows (int start, int end, gpointer data)
{
  const DwHorizonSearch   *search = data;
  const GeglRectangle      area = search->pattern->area;
  g_autofree DwPixelBatch *batches = g_new0 (DwPixelBatch, DW_N_PHASES);

  for (int phase = 0; phase < DW_N_PHASES; phase++)
    batches[phase].phase = phase;

  /* Down each column first: a batch's pixels then share most of their samples'
   * cache lines. */
  for (int x = area.x; x < area.x + area.width; x++)
    for (int y = area.y + start; y < area.y + end; y++)
      trace_pixel (search, batches, x, y);

  for (int phase = 0; phase < DW_N_PHASES; phase++)
    if (batches[phase].count > 0)
      trace_batch (search, &batches[phase]);
}

gboolean
dw_trace_in_batches (DwHorizonSearch *search, DwJob *job, GError **error)
{
  return dw_parallel_for (job, search->pattern->area.height, DW_BAND_ROWS,
                          trace_rows, search, error);
}
