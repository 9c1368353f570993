/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A three-way merge: what differs from the mask's fingerprint is the user's,
 * and the rest follows the scene. */
#include "config.h"

#include "gimp/results/masks.h"

#include "core/memory.h"
#include "gimp/layers/fingerprint.h"
#include "gimp/layers/pixels.h"

/* A fingerprint's code for a pixel that the user has painted, which stays
 * theirs even where the scene comes to agree; and that for white. */
#define BY_HAND 255
#define WHITE 254

/* In codes: what a change of precision does, and what scaling does. */
#define ROUNDED 2.0f
#define RESAMPLED 12.0f

/* In pixels of the mask or of its fingerprint, whichever are larger: how far
 * scaling spreads a border. */
#define SPREAD 2.5
#define MOST_REACH 32

typedef enum
{
  MARK_NONE,
  MARK_PAINT,
  MARK_HARD_PAINT,
} Mark;

typedef struct
{
  const DwFingerprint *print; /* NULL if the mask is all the user's */
  GeglMatrix3          to_print;
  int                  reach; /* in the fingerprint's pixels */
  int margin; /* twice that, in the mask's; 0 unless it was scaled */

  GeglRectangle area; /* of the layer, on the canvas */
  int           width;
  const float  *shares;
  guint8       *marks; /* Mark */
} Comparison;

float *
dw_mask_read (const DwImageInfo *image, int layer, GError **error)
{
  const DwLayerInfo      info = dw_gimp_layer_info (layer);
  g_autoptr (GeglBuffer) mask =
      dw_gimp_drawable_buffer (dw_gimp_layer_any_mask (layer));

  g_free (info.name);
  return dw_pixels_read_mask (mask,
                              GEGL_RECTANGLE (-info.bounds.x, -info.bounds.y,
                                              image->width, image->height),
                              error);
}

void
dw_mask_write (const DwTree *tree, int layer, float *shares, const float *paint)
{
  const GeglRectangle all = { 0, 0, tree->image.width, tree->image.height };
  g_autoptr (DwFingerprint) print = dw_fingerprint_new_mask (&tree->frame.now);
  const int                 mask = dw_gimp_mask_new (layer);
  GeglBuffer               *buffer = dw_gimp_drawable_buffer (mask);
  const DwLayerInfo         info = dw_gimp_layer_info (layer);

  g_free (info.name);

  for (size_t i = 0; i < (size_t) all.width * all.height; i++)
    {
      const gboolean is_painted = paint && !isnan (paint[i]);

      shares[i] = is_painted ? paint[i] : dw_sat (shares[i]);
      if (print)
        print->codes[i] =
            is_painted ? BY_HAND : (guint8) lrintf (WHITE * shares[i]);
    }
  gegl_buffer_set (
      buffer,
      GEGL_RECTANGLE (-info.bounds.x, -info.bounds.y, all.width, all.height), 0,
      dw_gimp_mask_format (buffer), shares, GEGL_AUTO_ROWSTRIDE);
  g_object_unref (buffer);
  dw_fingerprint_write (mask, print);
  dw_gimp_mask_renew (layer, mask);
}

/* Whether the code lies among those round a pixel of the fingerprint. */
static gboolean
is_among (const DwFingerprint *print, int column, int row, int reach,
          float code, float tolerance)
{
  int least = BY_HAND, most = 0;

  for (int y = MAX (row - reach, 0); y <= MIN (row + reach, print->rows - 1);
       y++)
    for (int x = MAX (column - reach, 0);
         x <= MIN (column + reach, print->columns - 1); x++)
      {
        least = MIN (least, print->codes[(size_t) y * print->columns + x]);
        most = MAX (most, print->codes[(size_t) y * print->columns + x]);
      }
  return code >= (float) least - tolerance && code <= (float) most + tolerance;
}

static gboolean
is_painted (const Comparison *work, int x, int y)
{
  const DwFingerprint *print = work->print;
  const double        *across = work->to_print.coeff[0];
  const double        *down = work->to_print.coeff[1];
  const int            column =
      dw_cell_at (across[0] * (x + 0.5) + across[1] * (y + 0.5) + across[2],
                  print->columns);
  const int row = dw_cell_at (
      down[0] * (x + 0.5) + down[1] * (y + 0.5) + down[2], print->rows);
  const int   before = print->codes[(size_t) row * print->columns + column];
  const float now = WHITE * dw_sat (work->shares[(size_t) y * work->width + x]);

  return before == BY_HAND ||
         (fabsf (now - (float) before) > ROUNDED &&
          (work->reach == 0 ||
           !is_among (print, column, row, work->reach, now, RESAMPLED)));
}

static void
compare_rows (int start, int end, gpointer data)
{
  const Comparison   *work = data;
  const GeglRectangle area = work->area;

  for (int y = area.y + start; y < area.y + end; y++)
    for (int x = area.x; x < area.x + area.width; x++)
      work->marks[(size_t) y * work->width + x] =
          !work->print || is_painted (work, x, y) ? MARK_PAINT : MARK_NONE;
}

/* Widens what is marked by `margin` on both sides, in a line of `count` pixels
 * that lie `step` apart. */
static void
widen_line (guint8 *marks, int count, ptrdiff_t step, int margin)
{
  for (int way = 0; way < 2; way++, marks += (count - 1) * step, step = -step)
    for (int i = 0, left = 0; i < count; i++)
      if (marks[i * step])
        left = margin;
      else if (left > 0)
        {
          marks[i * step] = MARK_PAINT;
          left--;
        }
}

/* Along a border that scaling has blurred, any grey may be the scene's. Paint
 * reaches over that strip, lest the border show through it. */
static void
cover_borders (const Comparison *work)
{
  const int           margin = work->margin;
  const GeglRectangle area = work->area;
  guint8 *first = work->marks + (size_t) area.y * work->width + area.x;

  for (int y = 0; y < area.height; y++)
    widen_line (first + (size_t) y * work->width, area.width, 1, margin);
  for (int x = 0; x < area.width; x++)
    widen_line (first + x, area.height, work->width, margin);
}

static gboolean
has_two_levels (const DwFingerprint *print)
{
  for (size_t i = 0; i < (size_t) print->columns * print->rows; i++)
    if (print->codes[i] > 0 && print->codes[i] < WHITE)
      return FALSE;
  return TRUE;
}

/* Whether black and white both lie near the pixel, as they do on a hard edge
 * that was blurred, and not in a soft brush's stroke. */
static gboolean
is_on_edge (const Comparison *work, int x, int y)
{
  const GeglRectangle area = work->area;
  const int           reach = MIN (work->margin / 2, MOST_REACH);
  float               least = 1.0f, most = 0.0f;

  for (int row = MAX (y - reach, area.y);
       row < MIN (y + reach + 1, area.y + area.height); row++)
    for (int column = MAX (x - reach, area.x);
         column < MIN (x + reach + 1, area.x + area.width); column++)
      {
        const float share = work->shares[(size_t) row * work->width + column];

        least = dw_min (least, share);
        most = dw_max (most, share);
      }
  return WHITE * (most - least) > WHITE - 2.0f * RESAMPLED;
}

/* In a mask of two levels, scaled paint gets its hard edges back. */
static void
harden_rows (int start, int end, gpointer data)
{
  const Comparison   *work = data;
  const GeglRectangle area = work->area;

  for (int y = area.y + start; y < area.y + end; y++)
    for (int x = area.x; x < area.x + area.width; x++)
      {
        const size_t i = (size_t) y * work->width + x;
        const float  share = work->shares[i];

        if (work->marks[i] && share > 0.0f && share < 1.0f &&
            (WHITE * dw_min (share, 1.0f - share) < RESAMPLED ||
             is_on_edge (work, x, y)))
          work->marks[i] = MARK_HARD_PAINT;
      }
}

static void
compare (Comparison *work, const DwCanvas *now)
{

  if (work->print)
    {
      const DwCanvasChange change =
          dw_canvas_change (&work->print->canvas, now);
      const double zoom = dw_matrix_zoom (&change.matrix);

      work->to_print = dw_matrix_inverse (change.matrix);
      if (dw_change_resamples (&change))
        work->reach = (int) ceil (MIN (SPREAD / MIN (zoom, 1.0), MOST_REACH));
      work->margin = (int) ceil (MIN (2 * work->reach * zoom, DW_MAX_SIDE));
    }
  dw_parallel_for (NULL, work->area.height, DW_BAND_ROWS, compare_rows, work,
                   NULL);
  if (work->margin == 0)
    return;

  cover_borders (work);
  if (has_two_levels (work->print))
    dw_parallel_for (NULL, work->area.height, DW_BAND_ROWS, harden_rows, work,
                     NULL);
}

gboolean
dw_mask_find_paint (const DwTree *tree, const DwLayerInfo *layer, float **paint)
{
  const DwImageInfo *image = &tree->image;
  const size_t       size = (size_t) image->width * image->height;
  const int          mask = dw_gimp_layer_any_mask (layer->id);
  Comparison         work = { .area = { 0, 0, image->width, image->height },
                              .width = image->width };

  *paint = NULL;
  if (mask == DW_NO_ITEM ||
      !gegl_rectangle_intersect (&work.area, &work.area, &layer->bounds))
    return FALSE;

  g_autoptr (DwFingerprint) print = dw_fingerprint_read_mask (mask);
  g_autofree float         *shares = dw_mask_read (image, layer->id, NULL);
  g_autofree guint8        *marks = work.marks = g_try_malloc0 (size);
  gboolean                  has_paint = FALSE;

  if (!shares || !marks)
    return TRUE;

  work.print = print;
  work.shares = shares;
  compare (&work, &tree->frame.now);
  for (size_t i = 0; i < size; i++)
    {
      const float share = marks[i] == MARK_HARD_PAINT
                              ? (float) (shares[i] >= 0.5f)
                              : dw_sat (shares[i]);

      has_paint |= marks[i] != MARK_NONE;
      shares[i] = marks[i] != MARK_NONE ? share : NAN;
    }
  if (has_paint)
    *paint = g_steal_pointer (&shares);
  return has_paint;
}
