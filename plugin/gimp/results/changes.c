/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The layer is averaged over each cell of its fingerprint. Scaling an image
 * blurs and rings, so then both are low-pass filtered before they are compared.
 */
#include "config.h"

#include "gimp/results/changes.h"

#include "core/memory.h"
#include "gimp/layers/likeness.h"

/* Differences of a fingerprint's codes, over 255, that are no hand work: after
 * a change of precision, and after one that loses more. Scaling also aliases,
 * which adds a share of the contrast round a cell. */
#define ROUNDED 0.016f
#define RESAMPLED 0.05f
#define ALIASED 0.35f

/* In pixels. The mask reaches so far round an erased line, lest a wider one
 * show on both sides. */
#define ERASED_MARGIN 3

typedef enum
{
  CELL_SAME,
  CELL_NEAR_ERASED,
  CELL_ERASED,
  CELL_PAINTED,
} Cell;

typedef struct
{
  DwLikeness           layer;
  const DwFingerprint *print;
  GeglMatrix3          to_print;
  gboolean             is_clipped; /* the image holds no light above 1 */
  float                tolerance;

  /* For each cell. Only the contrast's alpha counts. */
  DwColor *before, *now, *contrast;
  guint8  *cells; /* Cell */
} Comparison;

static void
comparison_clear (Comparison *work)
{
  dw_likeness_clear (&work->layer);
  g_free (work->before);
  g_free (work->now);
  g_free (work->contrast);
  g_free (work->cells);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Comparison, comparison_clear)

static size_t
count_cells (const DwFingerprint *print)
{
  return (size_t) print->columns * print->rows;
}

/* A cell that the layer no longer holds whole counts as unchanged. */
static void
measure_rows (int start, int end, gpointer data)
{
  const Comparison *work = data;
  const size_t      columns = work->print->columns;

  for (size_t i = start * columns; i < end * columns; i++)
    {
      DwColor before = dw_fingerprint_cell (work->print, i);

      if (work->is_clipped)
        before =
            (DwColor){ dw_min (before.r, before.a), dw_min (before.g, before.a),
                       dw_min (before.b, before.a), before.a };
      work->before[i] = work->now[i] = before;
      dw_likeness_mean (&work->layer, dw_likeness_box (&work->layer, i),
                        &work->now[i]);
    }
}

/* A tent filter along one line of `count` cells that lie `step` apart. */
static void
blur_line (DwColor *line, int count, size_t step, int radius)
{
  g_autofree DwColor *old = g_new (DwColor, count);

  for (int i = 0; i < count; i++)
    old[i] = line[i * step];
  for (int i = 0; i < count; i++)
    {
      line[i * step] = (DwColor){ 0 };
      for (int d = 1 - radius; d < radius; d++)
        line[i * step] = dw_add_share (
            line[i * step], old[CLAMP (i + d, 0, count - 1)],
            (float) (radius - ABS (d)) / (float) (radius * radius));
    }
}

static void
blur (DwColor *cells, const DwFingerprint *print, int radius)
{
  for (int row = 0; row < print->rows; row++)
    blur_line (cells + (size_t) row * print->columns, print->columns, 1,
               radius);
  for (int column = 0; column < print->columns; column++)
    blur_line (cells + column, print->rows, print->columns, radius);
}

static gboolean
has_color_of (DwColor now, DwColor before, float share, float tolerance)
{
  return dw_likeness_color_gap (
             now, dw_add_share ((DwColor){ 0 }, before, share)) < tolerance;
}

/* Alpha is rounded too, and faint colours change much with it. */
static Cell
judge (DwColor before, DwColor now, float tolerance)
{
  const float share = before.a > 0.0f ? now.a / before.a : 1.0f;

  if (now.a > before.a + tolerance)
    return CELL_PAINTED;
  if (now.a < before.a - tolerance)
    return has_color_of (now, before, share, dw_max (tolerance, RESAMPLED))
               ? CELL_ERASED
               : CELL_PAINTED;
  return now.a < tolerance || has_color_of (now, before, 1.0f, tolerance) ||
                 has_color_of (now, before, share, tolerance)
             ? CELL_SAME
             : CELL_PAINTED;
}

static void
mark_margin (const Comparison *work, int column, int row)
{
  const DwFingerprint *print = work->print;
  const int            reach = (ERASED_MARGIN + print->cell - 1) / print->cell;

  for (int y = MAX (row - reach, 0); y <= MIN (row + reach, print->rows - 1);
       y++)
    for (int x = MAX (column - reach, 0);
         x <= MIN (column + reach, print->columns - 1); x++)
      if (work->cells[(size_t) y * print->columns + x] == CELL_SAME)
        work->cells[(size_t) y * print->columns + x] = CELL_NEAR_ERASED;
}

/* Whether it was rewritten. */
static gboolean
judge_cells (const Comparison *work)
{
  const DwFingerprint *print = work->print;
  size_t               covered = 0, changed = 0, painted = 0;

  for (size_t i = 0; i < count_cells (print); i++)
    {
      const gboolean is_covered = work->before[i].a > work->tolerance;

      work->cells[i] =
          judge (work->before[i], work->now[i],
                 work->tolerance +
                     (work->contrast ? ALIASED * work->contrast[i].a : 0.0f));
      covered += is_covered;
      changed += is_covered && work->cells[i] != CELL_SAME;
      painted += work->cells[i] == CELL_PAINTED;
    }
  for (size_t i = 0; i < count_cells (print); i++)
    if (work->cells[i] == CELL_ERASED)
      mark_margin (work, (int) (i % print->columns),
                   (int) (i / print->columns));
  return 2 * changed > covered && 2 * painted > covered;
}

/* Outside the fingerprint the layer was clear. */
static Cell
cell_at (const Comparison *work, int x, int y, float *before)
{
  const DwFingerprint *print = work->print;
  double               across = x + 0.5, down = y + 0.5;

  gegl_matrix3_transform_point (&work->to_print, &across, &down);
  *before = 0.0f;
  if (across < -1.0 || down < -1.0 || across > print->canvas.width + 1.0 ||
      down > print->canvas.height + 1.0)
    return work->layer.pixels[(size_t) y * work->layer.change.width + x].a >
                   work->tolerance
               ? CELL_PAINTED
               : CELL_SAME;

  const size_t i =
      (size_t) CLAMP ((int) down / print->cell, 0, print->rows - 1) *
          print->columns +
      CLAMP ((int) across / print->cell, 0, print->columns - 1);

  *before = dw_fingerprint_cell (print, i).a;
  return work->cells[i];
}

static float
share_left (Cell cell, float before, float now, gboolean paint_hides)
{
  if (cell == CELL_PAINTED)
    return before == 0.0f || (paint_hides && now > 1.0f - ROUNDED);
  if (cell == CELL_ERASED)
    return now < ROUNDED ? 0.0f : dw_sat (now / dw_max (before, now));
  return cell == CELL_SAME || now > 0.0f || before > 0.0f;
}

static void
judge_pixels (const Comparison *work, gboolean paint_hides, DwChanges *changes)
{
  for (int y = 0; y < work->layer.change.height; y++)
    for (int x = 0; x < work->layer.change.width; x++)
      {
        const size_t i = (size_t) y * work->layer.change.width + x;
        float        before;
        const Cell   cell = cell_at (work, x, y, &before);

        changes->left[i] =
            share_left (cell, before, work->layer.pixels[i].a, paint_hides);
        changes->painted[i] =
            cell == CELL_PAINTED && work->layer.pixels[i].a > 0.0f;
        changes->has_erasures |= changes->left[i] < 1.0f;
        changes->has_paint |= changes->painted[i];
      }
}

static gboolean
allocate (Comparison *work, DwChanges *changes)
{
  const size_t size =
      (size_t) work->layer.change.width * work->layer.change.height;
  const size_t count = count_cells (work->print);

  work->before = dw_alloc (count, sizeof (DwColor), NULL);
  work->now = dw_alloc (count, sizeof (DwColor), NULL);
  work->cells = dw_alloc (count, 1, NULL);
  changes->left = dw_alloc (size, sizeof (float), NULL);
  changes->painted = dw_alloc (size, 1, NULL);
  return work->layer.pixels && work->before && work->now && work->cells &&
         changes->left && changes->painted;
}

static gboolean
low_pass (Comparison *work)
{
  const DwFingerprint *print = work->print;

  /* In cells: some pixels of the layer or of the print, whichever are larger.
   */
  const double pixel = MAX (1.0, dw_matrix_zoom (&work->to_print));
  const int    radius = 1 + (int) ceil (MIN (3.0 * pixel / print->cell, 64.0));

  work->contrast =
      dw_alloc_copy (work->before, count_cells (print), sizeof (DwColor), NULL);
  if (!work->contrast)
    return FALSE;

  blur (work->before, print, radius);
  blur (work->now, print, radius);
  for (size_t i = 0; i < count_cells (print); i++)
    work->contrast[i].a = dw_likeness_gap (work->contrast[i], work->before[i]);
  blur (work->contrast, print, radius);
  return TRUE;
}

static gboolean
measure (Comparison *work, DwChanges *changes)
{
  return allocate (work, changes) &&
         dw_parallel_for (NULL, work->print->rows, DW_BAND_ROWS, measure_rows,
                          work, NULL) &&
         (!dw_change_resamples (&work->layer.change) || low_pass (work));
}

/* Without the memory to tell, it is safest to take all for hand work. */
gboolean
dw_changes_find (const DwTree *tree, const DwLayerInfo *layer,
                 gboolean paint_hides, DwChanges *changes)
{
  g_auto (Comparison) work = { .is_clipped = dw_storage_top_code (
                                                 tree->image.storage) > 0.0 };
  const gboolean      is_coarse = tree->image.storage == DW_STORAGE_U8 &&
                             tree->image.transfer == DW_TRANSFER_LINEAR;

  if (!dw_likeness_read (&work.layer, &tree->frame.now, layer))
    return FALSE;

  work.print = work.layer.print;
  work.to_print = dw_matrix_inverse (work.layer.change.matrix);
  work.tolerance = is_coarse || dw_change_resamples (&work.layer.change)
                       ? RESAMPLED
                       : ROUNDED;
  changes->is_rewritten = !measure (&work, changes) || judge_cells (&work);
  if (changes->is_rewritten)
    dw_changes_clear (changes);
  else
    judge_pixels (&work, paint_hides, changes);
  return changes->is_rewritten || changes->has_erasures || changes->has_paint;
}

void
dw_changes_clear (DwChanges *changes)
{
  g_clear_pointer (&changes->left, g_free);
  g_clear_pointer (&changes->painted, g_free);
}
