/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Deinterleaves the pixels into batches that search in the same directions. */
#include "config.h"

#include "effects/ao/batches.h"

/* Whole numbers of these parts add up exactly, and so in any order. */
#define EXACT_PARTS 65536.0f

struct DwBatcher
{
  const DwHorizonSearch *search;
  float                  longest; /* pixels that a search may go */
  DwPixelBatch           batches[DW_N_PHASES];
};

DwBatcher *
dw_batcher_new (const DwHorizonSearch *search)
{
  DwBatcher *batcher = g_new0 (DwBatcher, 1);

  batcher->search = search;
  batcher->longest = dw_scene_longer_side (search->pattern->scene);
  for (int phase = 0; phase < DW_N_PHASES; phase++)
    batcher->batches[phase].phase = phase;
  return batcher;
}

static void
trace_batch (const DwHorizonSearch *search, DwPixelBatch *batch)
{
  dw_visibility_trace (search, batch);
  for (int i = 0; i < batch->count; i++)
    *batch->openness[i] -=
        (int) (batch->share[i] * batch->closed[i] * EXACT_PARTS) / EXACT_PARTS;
  batch->count = 0;
}

void
dw_batcher_add (DwBatcher *batcher, const DwScene *scene, int x, int y,
                DwVec3 normal, int n_phases, float *openness)
{
  const DwScene *traced = batcher->search->pattern->scene;
  const float    radius = batcher->search->radius;
  const float    z = scene->depth[dw_scene_index (scene, x, y)];
  const DwVec3   view = dw_scene_to_camera (scene, x + 0.5f, y + 0.5f);
  const DwVec3   point =
      dw_vec3_scale (dw_pixel_point (scene, x, y, z), 1.0f / radius);
  const float reach = dw_min (
      radius / (dw_scene_footprint (traced, z) * view.z), batcher->longest);
  const float lift = dw_scene_depth_step (scene, z) *
                     fabsf (dw_vec3_dot (normal, view)) / radius;

  *openness = 1.0f;
  for (int n = 0; n < n_phases; n++)
    {
      DwPixelBatch *batch =
          &batcher
               ->batches[(dw_phase (x, y, 0) + n * (DW_N_PHASES / n_phases)) %
                         DW_N_PHASES];
      const int i = batch->count++;

      batch->column[i] = scene == traced
                             ? x
                             : (int) ((x + 0.5) * traced->width / scene->width);
      batch->row[i] = scene == traced
                          ? y
                          : (int) ((y + 0.5) * traced->height / scene->height);
      batch->share[i] = 1.0f / (float) n_phases;
      batch->openness[i] = openness;
      batch->reach[i] = reach;
      batch->lift[i] = lift;
      dw_soa_put (&batch->point, i, point);
      dw_soa_put (&batch->normal, i, normal);
      dw_soa_put (&batch->view, i, view);
      if (batch->count == DW_BATCH)
        trace_batch (batcher->search, batch);
    }
}

void
dw_batcher_finish (DwBatcher *batcher)
{
  for (int phase = 0; phase < DW_N_PHASES; phase++)
    if (batcher->batches[phase].count > 0)
      trace_batch (batcher->search, &batcher->batches[phase]);
  g_free (batcher);
}

static void
trace_rows (int start, int end, gpointer data)
{
  const DwHorizonSearch *search = data;
  const DwInterleave    *pattern = search->pattern;
  const DwScene         *scene = pattern->scene;
  const GeglRectangle    area = pattern->area;
  DwBatcher             *batcher = dw_batcher_new (search);

  /* Down each column first: a batch's pixels then share most of their samples'
   * cache lines. */
  for (int x = area.x; x < area.x + area.width; x++)
    for (int y = area.y + start; y < area.y + end; y++)
      {
        float *openness =
            &search->openness[dw_interleave_index (pattern, x, y)];
        DwVec3 normal;

        *openness = 1.0f;
        if (dw_is_sky (scene->depth[dw_scene_index (scene, x, y)]))
          continue;

        const int count = dw_interleave_count (pattern, x, y, &normal);

        dw_batcher_add (batcher, scene, x, y, normal, count, openness);
      }
  dw_batcher_finish (batcher);
}

gboolean
dw_trace_in_batches (DwHorizonSearch *search, DwJob *job, GError **error)
{
  return dw_parallel_for (job, search->pattern->area.height, DW_BAND_ROWS,
                          trace_rows, search, error);
}
