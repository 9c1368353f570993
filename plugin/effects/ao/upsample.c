/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Joint bilateral upsampling (Kopf, Cohen, Lischinski and Uyttendaele, 2007),
 * guided by depth and normals. A pixel whose surface the copy has missed, as on
 * a wire, is traced itself. */
#include "config.h"

#include "effects/ao/upsample.h"

#include "core/memory.h"
#include "core/scene/geometry.h"
#include "effects/ao/batches.h"
#include "effects/common/normals.h"

/* The copy's pixel widths off a surface's plane: at which a sample is no part
 * of it, and within which plain interpolation will do. */
#define APART 1.5f
#define ON_PLANE 0.25f

/* Cosines between normals, likewise. */
#define CREASE 0.7f
#define SMOOTH 0.97f

#define LEAST_WEIGHT 0.05f /* of the samples together */
#define OWN_PHASES 8       /* no blur helps a pixel that is traced itself */

/* The two samples round a pixel, along an axis. */
typedef struct
{
  int   at[2];
  float share; /* of the second */
} Taps;

typedef struct
{
  float  openness, nearness;
  DwVec3 normal;
} Sample;

typedef struct
{
  const DwHorizonSearch *search;
  const DwScene         *scene, *copy;
  GeglRectangle          area;
  const Taps            *columns; /* of the area */
  float                 *openness;
} Upsampling;

static Taps
taps_at (int place, int size, int copy_size)
{
  const double spot = (place + 0.5) * copy_size / size - 0.5;
  const int    first = (int) floor (spot);

  return (Taps){ { MAX (first, 0), MIN (first + 1, copy_size - 1) },
                 (float) (spot - first) };
}

GeglRectangle
dw_upsample_source (const DwScene *scene, GeglRectangle area,
                    const DwScene *copy)
{
  const int left = taps_at (area.x, scene->width, copy->width).at[0];
  const int top = taps_at (area.y, scene->height, copy->height).at[0];

  return (GeglRectangle){
    left, top,
    taps_at (area.x + area.width - 1, scene->width, copy->width).at[1] + 1 -
        left,
    taps_at (area.y + area.height - 1, scene->height, copy->height).at[1] + 1 -
        top
  };
}

static inline Sample
sample_at (const Upsampling *work, int x, int y)
{
  const size_t i = dw_scene_index (work->copy, x, y);

  return (Sample){
    work->search->openness[dw_interleave_index (work->search->pattern, x, y)],
    dw_scene_nearness (work->copy, work->copy->depth[i]), work->copy->normal[i]
  };
}

static inline Sample
mix_samples (Sample a, Sample b, float share)
{
  return (Sample){ dw_mix (a.openness, b.openness, share),
                   dw_mix (a.nearness, b.nearness, share),
                   { dw_mix (a.normal.x, b.normal.x, share),
                     dw_mix (a.normal.y, b.normal.y, share),
                     dw_mix (a.normal.z, b.normal.z, share) } };
}

/* NaN if none of the four samples lies on the pixel's surface. */
static float
weigh_samples (const Upsampling *work, int x, int y, DwVec3 normal,
               const Taps *rows)
{
  const DwScene *scene = work->scene, *copy = work->copy;
  const Taps    *columns = &work->columns[x - work->area.x];
  const float    z = scene->depth[dw_scene_index (scene, x, y)];
  const DwVec3   point = dw_pixel_point (scene, x, y, z);
  const float    allowed =
      APART * dw_scene_footprint (copy, z) + dw_scene_depth_step (scene, z);
  float sum = 0.0f, total = 0.0f;

  for (int tap = 0; tap < 4; tap++)
    {
      const int    column = columns->at[tap % 2], row = rows->at[tap / 2];
      const float  depth = copy->depth[dw_scene_index (copy, column, row)];
      const Sample sample = sample_at (work, column, row);

      if (dw_is_sky (depth))
        continue;

      const DwVec3 gap =
          dw_vec3_sub (dw_pixel_point (copy, column, row, depth), point);
      const float weight =
          ((tap % 2 ? columns->share : 1.0f - columns->share) *
               (tap / 2 ? rows->share : 1.0f - rows->share) +
           2.0f * LEAST_WEIGHT) *
          dw_sat (1.0f - fabsf (dw_vec3_dot (
                             gap, dw_vec3_add (normal, sample.normal))) /
                             (2.0f * allowed)) *
          dw_sat ((dw_vec3_dot (normal, sample.normal) - CREASE) /
                  (SMOOTH - CREASE));

      sum += weight * sample.openness;
      total += weight;
    }
  return total > LEAST_WEIGHT ? sum / total : NAN;
}

/* `line` holds the copy's columns, from the first that is needed, mixed for
 * this row. */
static void
fill_row (const Upsampling *work, int y, const Taps *rows, const Sample *line,
          DwBatcher *batcher)
{
  const DwScene      *scene = work->scene;
  const GeglRectangle area = work->area;
  float *openness = work->openness + (size_t) (y - area.y) * area.width;

  for (int i = 0, first = work->columns->at[0]; i < area.width; i++)
    {
      const int    x = area.x + i;
      const size_t pixel = dw_scene_index (scene, x, y);
      const float  z = scene->depth[pixel];
      const Taps  *taps = &work->columns[i];
      const Sample mean = mix_samples (line[taps->at[0] - first],
                                       line[taps->at[1] - first], taps->share);
      const float  nearness = dw_scene_nearness (scene, z);

      openness[i] = dw_is_sky (z) ? 1.0f : mean.openness;
      if (dw_is_sky (z) ||
          (dw_vec3_dot (scene->normal[pixel], mean.normal) > SMOOTH &&
           fabsf (mean.nearness - nearness) <
               ON_PLANE * dw_scene_footprint (work->copy, z) *
                   dw_scene_nearness_per_unit (scene, nearness)))
        continue;

      const DwVec3 normal = dw_unmixed_normal (scene, x, y);

      openness[i] = weigh_samples (work, x, y, normal, rows);
      if (isnan (openness[i]))
        dw_batcher_add (batcher, scene, x, y, normal, OWN_PHASES, &openness[i]);
    }
}

static void
fill_rows (int start, int end, gpointer data)
{
  const Upsampling   *work = data;
  const GeglRectangle source =
      dw_upsample_source (work->scene, work->area, work->copy);
  g_autofree Sample *line = g_new0 (Sample, source.width);
  DwBatcher         *batcher = dw_batcher_new (work->search);

  for (int y = work->area.y + start; y < work->area.y + end; y++)
    {
      const Taps rows = taps_at (y, work->scene->height, work->copy->height);

      for (int i = 0; i < source.width; i++)
        line[i] = mix_samples (sample_at (work, source.x + i, rows.at[0]),
                               sample_at (work, source.x + i, rows.at[1]),
                               rows.share);
      fill_row (work, y, &rows, line, batcher);
    }
  dw_batcher_finish (batcher);
}

float *
dw_upsample_openness (const DwHorizonSearch *search, const DwScene *scene,
                      GeglRectangle area, DwJob *job, GError **error)
{
  const DwScene    *copy = search->pattern->scene;
  g_autofree Taps  *columns = g_new0 (Taps, area.width);
  g_autofree float *openness =
      dw_alloc (area.height, area.width * sizeof *openness, error);

  for (int i = 0; i < area.width; i++)
    columns[i] = taps_at (area.x + i, scene->width, copy->width);
  return openness &&
                 dw_parallel_for (job, area.height, 2 * DW_BAND_ROWS, fill_rows,
                                  &(Upsampling){ search, scene, copy, area,
                                                 columns, openness },
                                  error)
             ? g_steal_pointer (&openness)
             : NULL;
}
