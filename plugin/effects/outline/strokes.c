/* Runs the outline's stages over the whole picture, and files the segments by
 * the rows that they touch. */
#include "config.h"

#include "effects/outline/strokes.h"

#include "core/error.h"

#define CURVES_PER_BATCH 32

/* In cracks: lines too short to draw, with both ends loose and with one. */
#define MAX_SPECK 3
#define MAX_SPUR 1

typedef struct
{
  const DwCracks *cracks;
  const DwPen    *pen;
  DwCurves        curves;
  GArray        **batches; /* the segments of each CURVES_PER_BATCH curves */
} Building;

static void
place_points (const DwCracks *cracks, DwCurvePoint *points, guint count)
{
  /* A reduced scene was sampled twice, and its borders carry both errors. */
  const float resampling =
      cracks->scene->scale < 1.0 ? 0.5f * (float) cracks->scene->scale : 0.0f;

  for (DwCurvePoint *point = points; point < points + count; point++)
    {
      const DwCrack    crack = point->crack;
      const DwCrossing crossing = dw_cracks_locate (cracks, crack);

      point->x =
          (float) crack.x + 0.5f + (crack.axis == 0 ? crossing.at : 0.0f);
      point->y =
          (float) crack.y + 0.5f + (crack.axis == 1 ? crossing.at : 0.0f);
      point->doubt = crossing.doubt + resampling;
    }
}

/* A wide pen would make a blot of every stray crack. */
static gboolean
is_speck (const DwCracks *cracks, const DwCurvePoint *points,
          const DwCurve *curve)
{
  if (curve->is_closed)
    return FALSE;

  const int loose_ends =
      dw_corner_is_loose_end (cracks, points->arm) +
      dw_corner_is_loose_end (cracks,
                              dw_arm_reverse (points[curve->count - 1].arm));

  return (int) curve->count <= (loose_ends == 2 ? MAX_SPECK * (1 + cracks->blur)
                                : loose_ends == 1 ? MAX_SPUR
                                                  : 0);
}

/* A face seen edge-on is a sliver that comes and goes between pixel centres.
 * Its crease would only put beads on the silhouette beside it. */
static gboolean
hugs_silhouette (const DwCracks *cracks, const DwCurvePoint *points,
                 guint count)
{
  for (const DwCurvePoint *point = points; point < points + count; point++)
    if ((dw_crack_bits (cracks, point->crack) & DW_CRACK_KIND) !=
            DW_LINE_CREASE ||
        ((dw_crack_bits (cracks, dw_crack_along (point->crack, -1)) &
          DW_CRACK_KIND) != DW_LINE_SILHOUETTE &&
         (dw_crack_bits (cracks, dw_crack_along (point->crack, 1)) &
          DW_CRACK_KIND) != DW_LINE_SILHOUETTE))
      return FALSE;
  return TRUE;
}

static void
build_batch (int start, int end, gpointer data)
{
  const Building *building = data;
  GArray         *segments = g_array_new (FALSE, FALSE, sizeof (DwSegment));

  for (int i = start; i < end; i++)
    {
      const DwCurve *curve =
          &g_array_index (building->curves.curves, DwCurve, i);
      DwCurvePoint *points =
          &g_array_index (building->curves.points, DwCurvePoint, curve->start);

      if (is_speck (building->cracks, points, curve) ||
          hugs_silhouette (building->cracks, points, curve->count))
        continue;

      place_points (building->cracks, points, curve->count);
      dw_curve_smooth (points, (int) curve->count, curve->is_closed);
      dw_strokes_dress (building->cracks, building->pen, points,
                        (int) curve->count, curve->is_closed, segments);
    }
  building->batches[start / CURVES_PER_BATCH] = segments;
}

static gboolean
build_segments (DwStrokes *strokes, const DwPen *pen, DwJob *job,
                GError **error)
{
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (DwCurvePoint));
  g_autoptr (GArray) curves = g_array_new (FALSE, FALSE, sizeof (DwCurve));
  Building building = { &strokes->cracks, pen, { points, curves }, NULL };

  if (!dw_cracks_close_gaps (&strokes->cracks, job, error) ||
      !dw_curves_trace (&building.curves, &strokes->cracks, job, error))
    return FALSE;

  g_autofree GArray **batches =
      g_new0 (GArray *, curves->len / CURVES_PER_BATCH + 1);

  building.batches = batches;
  dw_job_aim (job, 0.7);

  const gboolean finished = dw_parallel_for (
      job, (int) curves->len, CURVES_PER_BATCH, build_batch, &building, error);

  for (guint i = 0; i <= curves->len / CURVES_PER_BATCH; i++)
    if (batches[i])
      {
        g_array_append_vals (strokes->segments, batches[i]->data,
                             batches[i]->len);
        g_array_unref (batches[i]);
      }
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
file_by_band (DwStrokes *strokes, GError **error)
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
dw_strokes_build (DwStrokes *strokes, const DwScene *scene,
                  const DwLineRules *rules, const DwPen *pen, DwJob *job,
                  GError **error)
{
  *strokes =
      (DwStrokes){ .cracks = { .scene = scene, .rules = *rules },
                   .segments = g_array_new (FALSE, FALSE, sizeof (DwSegment)) };

  return dw_cracks_detect (&strokes->cracks, job, error) &&
         build_segments (strokes, pen, job, error) &&
         file_by_band (strokes, error);
}

void
dw_strokes_clear (DwStrokes *strokes)
{
  g_clear_pointer (&strokes->cracks.map, g_free);
  g_clear_pointer (&strokes->segments, g_array_unref);
  g_clear_pointer (&strokes->band_starts, g_free);
  g_clear_pointer (&strokes->band_segments, g_free);
}
