/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Smooths each stroke between its corners, which are found as Rosenfeld and
 * Johnston do ("Angle Detection on Digital Curves", 1973). What a blur took
 * away is blurred and given back (Tukey's "twicing"), so curves do not shrink.
 */
#include "config.h"

#include "effects/outline/inker/along.h"
#include "effects/outline/inker/grid.h"

#define FULL_RADIUS 0.012f /* of the blur, as a share of the frame's height */
#define BLUR_PASSES 2
#define RADII_PER_LINE 14 /* at least */

#define LEAST_ARM 4 /* points: a corner's sides are longer than a stair */
#define CORNER_ANGLE DW_RADIANS (28.0)

/* An arc turns half as far between arms half as long; a corner, just as far. */
#define SHARPNESS 0.7f

#define FOLLOW_POINTS 8 /* over which an end follows its host */

static float
blur_radius (const DwInking *inking)
{
  return inking->pen->smoothing * FULL_RADIUS *
         dw_scene_frame_height (inking->scene);
}

/* Signed, in radians. */
static float
turn_at (const DwLine *line, int index, int arm)
{
  const DwLinePoint *before = dw_line_point (line, index - arm),
                    *here = dw_line_point (line, index),
                    *after = dw_line_point (line, index + arm);
  const float ax = here->x - before->x, ay = here->y - before->y,
              bx = after->x - here->x, by = after->y - here->y;

  return atan2f (ax * by - ay * bx, ax * bx + ay * by);
}

/* The indices of the points that stay: corners, and an open line's ends. */
static GArray *
find_pins (const DwLine *line, int arm)
{
  const int         count = dw_line_count (line);
  GArray           *pins = g_array_new (FALSE, FALSE, sizeof (int));
  g_autofree float *turns = dw_profile_new (line);

  for (int i = 0; i < count; i++)
    if (line->is_closed || (i >= LEAST_ARM && i < count - LEAST_ARM))
      turns[i] = fabsf (turn_at (line, i, arm));

  g_autofree float *peaks = g_memdup2 (turns, count * sizeof (float));

  dw_profile_dilate (peaks, line, 0.5f * (float) arm);
  for (int i = 0; i < count; i++)
    if ((!line->is_closed && (i == 0 || i == count - 1)) ||
        (turns[i] == peaks[i] && turns[i] > CORNER_ANGLE &&
         fabsf (turn_at (line, i, arm / 2)) > SHARPNESS * turns[i]))
      g_array_append_val (pins, i);
  return pins;
}

/* A box filter. Beyond a pinned end, the values are mirrored through it. */
static void
blur (float *values, int count, gboolean is_ring, int reach)
{
  g_autofree double *sums = g_new0 (double, count + 2 * reach + 1);
  const int          last = count - 1;

  for (int i = -reach; i <= last + reach; i++)
    {
      const int    end = CLAMP (i, 0, last);
      const double value = i == end  ? values[i]
                           : is_ring ? values[i < 0 ? i + count : i - count]
                                     : 2.0 * values[end] - values[2 * end - i];

      sums[i + reach + 1] = sums[i + reach] + value;
    }
  for (int i = 0; i < count; i++)
    values[i] = (float) ((sums[i + 2 * reach + 1] - sums[i]) / (2 * reach + 1));
}

/* Leaves what a blur takes away. */
static void
keep_detail (float *values, int count, gboolean is_ring, int reach)
{
  g_autofree float *blurred = g_memdup2 (values, count * sizeof (float));

  for (int pass = 0; pass < BLUR_PASSES; pass++)
    blur (blurred, count, is_ring, reach);
  for (int i = 0; i < count; i++)
    values[i] -= blurred[i];
}

static void
smooth_stretch (const DwInking *inking, const DwLine *line, int first,
                int count, gboolean is_ring)
{
  /* A small shape, such as a letter, is smoothed at its own scale. */
  const int reach = MIN (MIN ((int) ceilf (blur_radius (inking)), count / 4),
                         dw_line_count (line) / RADII_PER_LINE);
  g_autofree float *xs = g_new0 (float, count), *ys = g_new0 (float, count);

  for (int i = 0; i < count; i++)
    {
      xs[i] = dw_line_point (line, first + i)->x;
      ys[i] = dw_line_point (line, first + i)->y;
    }
  for (int twice = 0; twice < 2; twice++)
    {
      keep_detail (xs, count, is_ring, reach);
      keep_detail (ys, count, is_ring, reach);
    }
  for (int i = !is_ring; i < count - !is_ring; i++)
    dw_inking_move (inking, dw_line_point (line, first + i),
                    (DwPoint){ -xs[i], -ys[i] });
}

static void
smooth_line (const DwInking *inking, int index, gpointer data)
{
  const DwLine      *line = dw_inking_line (inking, index);
  const int          count = dw_line_count (line);
  g_autoptr (GArray) pins = find_pins (
      line, MAX (LEAST_ARM, MIN ((int) blur_radius (inking), count / 8)));

  if (pins->len == 0)
    smooth_stretch (inking, line, 0, count, TRUE);
  for (guint i = 0; i + !line->is_closed < pins->len; i++)
    {
      const int from = g_array_index (pins, int, i);
      const int to = i + 1 < pins->len ? g_array_index (pins, int, i + 1)
                                       : g_array_index (pins, int, 0) + count;

      smooth_stretch (inking, line, from, to - from + 1, FALSE);
    }
}

/* Keeps a junction closed. The grid knows where the host was before. */
static void
follow_host (const DwGrid *grid, int index, int which)
{
  const DwLine *line = dw_inking_line (grid->inking, index);
  const DwSpot *contact = dw_grid_contact (grid, index, which);
  const int     count = MIN (FOLLOW_POINTS, dw_line_count (line) / 2);

  if (!contact)
    return;

  const DwLinePoint host = *dw_grid_point (grid, contact);

  for (int i = 0; i < count; i++)
    {
      const float share = 1.0f - (float) i / (float) count;

      dw_inking_move (grid->inking,
                      &g_array_index (line->points, DwLinePoint,
                                      which ? dw_line_count (line) - 1 - i : i),
                      (DwPoint){ share * (host.x - contact->x),
                                 share * (host.y - contact->y) });
    }
}

gboolean
dw_smooth_strokes (const DwInking *inking, GError **error)
{
  g_auto (DwGrid) grid = { 0 };

  if (inking->pen->smoothing == 0.0f)
    return TRUE;
  if (!dw_grid_init (&grid, inking, error) ||
      !dw_inking_each (inking, smooth_line, NULL, error))
    return FALSE;

  for (int end = 0; end < 2 * (int) inking->lines->len; end++)
    follow_host (&grid, end / 2, end % 2);
  return TRUE;
}
