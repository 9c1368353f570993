/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Runs the outline's stages over the whole picture, and bins the segments by
 * the rows that they touch. */
#include "config.h"

#include "effects/outline/strokes.h"

#include "core/memory.h"
#include "effects/outline/criteria.h"
#include "effects/outline/detect.h"
#include "effects/outline/wires.h"

#define CURVES_PER_BATCH 32 /* joined in order, whatever thread made them */

/* In cracks: lines too short to draw, with both ends loose and with one. */
#define MAX_SPECK 3
#define MAX_SPUR 1

typedef struct
{
  const DwStrokes *strokes;
  GArray          *curves;
  GArray         **batches; /* the segments of each CURVES_PER_BATCH curves */
} Building;

static void
place_points (const DwCracks *cracks, const DwCurve *curve)
{
  /* A reduced scene was sampled twice, and its borders carry both errors. */
  const float resampling =
      cracks->scene->scale < 1.0 ? 0.5f * (float) cracks->scene->scale : 0.0f;

  for (int i = 0; i < curve->count; i++)
    {
      DwCurvePoint *point = &curve->points[i];
      const DwCrack crack = point->crack;
      DwCrossing    crossing = { 0.5f, 0.5f };

      if (!(dw_crack_bits (cracks, crack) & DW_CRACK_STEP))
        crossing = dw_locate_crease (cracks, crack);
      else if (cracks->blur > 0)
        crossing = dw_locate_soft_step (cracks, crack);

      point->x = (float) crack.x + 0.5f + (crack.axis ? 0.0f : crossing.at);
      point->y = (float) crack.y + 0.5f + (crack.axis ? crossing.at : 0.0f);
      point->tolerance = crossing.tolerance + resampling;
    }
}

/* A wide pen would make a blot of every stray crack. */
static gboolean
is_speck (const DwCracks *cracks, const DwCurve *curve)
{
  const DwArm first = curve->points[0].arm;
  const DwArm last = dw_arm_reverse (curve->points[curve->count - 1].arm);
  const int   longest[] = { 0, MAX_SPUR, MAX_SPECK * (1 + cracks->blur) };

  return !curve->is_closed &&
         curve->count <= longest[dw_corner_is_loose_end (cracks, first) +
                                 dw_corner_is_loose_end (cracks, last)];
}

/* A face seen edge-on is a sliver that comes and goes between pixel centres.
 * Its crease would only put beads on the silhouette beside it. */
static gboolean
hugs_silhouette (const DwCracks *cracks, const DwCurve *curve)
{
  for (int i = 0; i < curve->count; i++)
    {
      const DwCrack at = curve->points[i].crack;

      if (dw_crack_kind (cracks, at) != DW_LINE_CREASE ||
          (dw_crack_kind (cracks, dw_crack_along (at, -1)) !=
               DW_LINE_SILHOUETTE &&
           dw_crack_kind (cracks, dw_crack_along (at, 1)) !=
               DW_LINE_SILHOUETTE))
        return FALSE;
    }
  return TRUE;
}

static void
build_batch (int start, int end, gpointer data)
{
  const Building *building = data;
  const DwCracks *cracks = &building->strokes->cracks;
  GArray         *segments = g_array_new (FALSE, FALSE, sizeof (DwSegment));

  for (int i = start; i < end; i++)
    {
      const DwCurve *curve = &g_array_index (building->curves, DwCurve, i);

      if (is_speck (cracks, curve) || hugs_silhouette (cracks, curve))
        continue;

      place_points (cracks, curve);
      dw_curve_smooth (curve);
      dw_curve_stylise (curve, cracks, &building->strokes->pen, segments);
    }
  building->batches[start / CURVES_PER_BATCH] = segments;
}

static gboolean
build_segments (DwStrokes *strokes, DwJob *job, GError **error)
{
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (DwCurvePoint));
  g_autoptr (GArray) curves = g_array_new (FALSE, FALSE, sizeof (DwCurve));

  if (!dw_cracks_link (&strokes->cracks, curves, points, job, error))
    return FALSE;

  g_autofree GArray **batches =
      g_new0 (GArray *, curves->len / CURVES_PER_BATCH + 1);

  dw_job_aim (job, 0.7);

  const gboolean finished =
      dw_parallel_for (job, (int) curves->len, CURVES_PER_BATCH, build_batch,
                       &(Building){ strokes, curves, batches }, error);

  strokes->segments = g_array_new (FALSE, FALSE, sizeof (DwSegment));
  for (guint i = 0; i <= curves->len / CURVES_PER_BATCH; i++)
    if (batches[i])
      {
        g_array_append_vals (strokes->segments, batches[i]->data,
                             batches[i]->len);
        g_array_unref (batches[i]);
      }
  if (finished && strokes->pen.antialias)
    dw_wires_join (&strokes->cracks, &strokes->pen, strokes->segments);
  return finished;
}

/* Counts each band's segments into `cursors`, and lists them if there is a
 * list. */
static void
visit_bands (const DwStrokes *strokes, size_t *cursors)
{
  for (guint i = 0; i < strokes->segments->len; i++)
    {
      const GeglRectangle bounds =
          dw_segment_bounds (&g_array_index (strokes->segments, DwSegment, i));
      const int bottom =
          MIN (bounds.y + bounds.height, strokes->cracks.scene->height);

      for (int band = MAX (bounds.y, 0) / DW_BAND_ROWS;
           band * DW_BAND_ROWS < bottom; band++)
        {
          if (strokes->band_segments)
            strokes->band_segments[cursors[band]] = i;
          cursors[band]++;
        }
    }
}

static gboolean
bin_by_band (DwStrokes *strokes, GError **error)
{
  const int n_bands = strokes->cracks.scene->height / DW_BAND_ROWS + 1;

  strokes->band_starts = g_new0 (size_t, n_bands + 1);
  visit_bands (strokes, strokes->band_starts + 1);
  for (int band = 0; band < n_bands; band++)
    strokes->band_starts[band + 1] += strokes->band_starts[band];

  g_autofree size_t *cursors =
      g_memdup2 (strokes->band_starts, n_bands * sizeof (size_t));

  strokes->band_segments =
      dw_alloc (strokes->band_starts[n_bands], sizeof (guint), error);
  if (strokes->band_segments)
    visit_bands (strokes, cursors);
  return strokes->band_segments != NULL;
}

gboolean
dw_strokes_build (DwStrokes *strokes, DwJob *job, GError **error)
{
  return dw_cracks_detect (&strokes->cracks, job, error) &&
         build_segments (strokes, job, error) && bin_by_band (strokes, error);
}

void
dw_strokes_clear (DwStrokes *strokes)
{
  g_clear_pointer (&strokes->cracks.map, g_free);
  g_clear_pointer (&strokes->segments, g_array_unref);
  g_clear_pointer (&strokes->band_starts, g_free);
  g_clear_pointer (&strokes->band_segments, g_free);
}
