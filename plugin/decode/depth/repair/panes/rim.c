/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Where a pane ends. Its samples stop short of its rim, so it is taken to be
 * their convex hull, less any void that chance does not explain. Where
 * something stands in front of it or round it, it goes on up to that. */
#include "config.h"

#include "decode/depth/repair/panes/panes.h"

#include "core/memory.h"

/* A void is a disc that would hold this many samples. */
#define VOID_SAMPLES 18.0f
#define LEAST_VOID 3.0f /* pixels of radius */

/* A pocket goes no more than this many such radii past the hull. */
#define POCKET_VOIDS 2

/* The 3–4 chamfer distance (Borgefors, 1986). */
#define STRAIGHT 3
#define DIAGONAL 4

/* Static has at least this many samples on and off the pane, and covers at
 * least this share of it. */
#define LEAST_SAMPLES 24
#define LEAST_OPACITY 0.05f

/* In static, a pixel says nothing of its neighbours: they correlate by no more
 * than this, unlike those of bars and wires. But where an ordered dither comes
 * near a chequer, what is missing along the axes shows on the diagonals. */
#define MOST_CORRELATION 0.15f
#define CHEQUERED (-0.4f)

/* A pixel's byte holds its DwPaneSide, and these. */
#define SIDE 3u
#define INSIDE 4u
#define OPEN 8u /* it shows past the rim */

typedef struct
{
  DwPanes      *panes;
  GeglRectangle box;
  guint8       *flags, *distances;
  guint32      *stack;
} Rim;

static size_t
rim_size (const Rim *rim)
{
  return (size_t) rim->box.width * rim->box.height;
}

static size_t
rim_index (const Rim *rim, int x, int y)
{
  return (size_t) CLAMP (y, 0, rim->box.height - 1) * rim->box.width +
         CLAMP (x, 0, rim->box.width - 1);
}

static gboolean
is_sample (const Rim *rim, int x, int y)
{
  return rim->flags[rim_index (rim, x, y)] == DW_PANE_ON &&
         dw_pane_is_sample (rim->panes, rim->box.x + x, rim->box.y + y);
}

/* One side of the hull, by Andrew's monotone chain. `reach` holds how far each
 * row's samples go, or −1, and gets how far the hull does. */
static void
wrap (int *reach, int n_rows, guint32 *chain)
{
  int length = 0;

  for (int y = 0; y < n_rows; y++)
    if (reach[y] >= 0)
      {
        for (; length >= 2; length--)
          {
            const int a = (int) chain[length - 2], b = (int) chain[length - 1];

            if ((gint64) (reach[b] - reach[a]) * (y - a) >
                (gint64) (reach[y] - reach[a]) * (b - a))
              break;
          }
        chain[length++] = y;
      }
  for (int i = 0; i + 1 < length; i++)
    {
      const int a = (int) chain[i], b = (int) chain[i + 1];

      for (int y = a + 1; y < b; y++)
        reach[y] =
            (int) (((gint64) reach[a] * (b - y) + (gint64) reach[b] * (y - a)) /
                   (b - a));
    }
}

static void
mark_hull (Rim *rim)
{
  const int       width = rim->box.width, height = rim->box.height;
  g_autofree int *right = g_new (int, height), *left = g_new (int, height);

  for (int y = 0; y < height; y++)
    {
      right[y] = left[y] = width - 1;
      while (right[y] >= 0 && !is_sample (rim, right[y], y))
        right[y]--;
      while (left[y] >= 0 && !is_sample (rim, width - 1 - left[y], y))
        left[y]--;
    }
  wrap (right, height, rim->stack);
  wrap (left, height, rim->stack);
  for (int y = 0; y < height; y++)
    for (int x = width - 1 - left[y]; x <= right[y]; x++)
      rim->flags[rim_index (rim, x, y)] |= INSIDE;
}

/* Turns zeros and G_MAXUINT8s into the distance to the nearest zero. */
static void
measure_distances (Rim *rim)
{
  const int width = rim->box.width, height = rim->box.height;
  guint8   *distances = rim->distances;

  for (int way = 1; way >= -1; way -= 2)
    for (int y = way > 0 ? 0 : height - 1; y >= 0 && y < height; y += way)
      for (int x = way > 0 ? 0 : width - 1; x >= 0 && x < width; x += way)
        {
          guint8   *own = &distances[rim_index (rim, x, y)];
          const int straight = MIN (distances[rim_index (rim, x - way, y)],
                                    distances[rim_index (rim, x, y - way)]);
          const int diagonal = MIN (distances[rim_index (rim, x - 1, y - way)],
                                    distances[rim_index (rim, x + 1, y - way)]);

          *own = MIN (*own, MIN (straight + STRAIGHT, diagonal + DIAGONAL));
        }
}

/* The radius of a void, as a chamfer distance. */
static int
void_reach (float opacity)
{
  return (int) (STRAIGHT *
                dw_max (sqrtf (VOID_SAMPLES / ((float) G_PI * opacity)),
                        LEAST_VOID));
}

/* A morphological opening of what is behind, by discs centred in the hull. */
static void
cut_voids (Rim *rim, int reach)
{
  for (size_t i = 0; i < rim_size (rim); i++)
    rim->distances[i] = (rim->flags[i] & SIDE) >= DW_PANE_ON ? 0 : G_MAXUINT8;
  measure_distances (rim);
  for (size_t i = 0; i < rim_size (rim); i++)
    rim->distances[i] =
        rim->flags[i] == (INSIDE | DW_PANE_BEHIND) && rim->distances[i] > reach
            ? 0
            : G_MAXUINT8;
  measure_distances (rim);
  for (size_t i = 0; i < rim_size (rim); i++)
    if (rim->distances[i] <= reach ||
        rim->flags[i] == (INSIDE | DW_PANE_UNKNOWN))
      rim->flags[i] &= ~INSIDE;
}

/* Of the pixels inside that are not hidden, the share that is on the pane; 0 if
 * they are too few to tell. */
static float
measure_opacity (const Rim *rim)
{
  size_t on = 0, behind = 0;

  for (size_t i = 0; i < rim_size (rim); i++)
    {
      on += rim->flags[i] == (INSIDE | DW_PANE_ON);
      behind += rim->flags[i] == (INSIDE | DW_PANE_BEHIND);
    }
  return MIN (on, behind) < LEAST_SAMPLES ? 0.0f
                                          : (float) on / (float) (on + behind);
}

/* The phi coefficient of pixels that are (dx, dy) apart. */
static float
correlation (const Rim *rim, int dx, int dy)
{
  double pairs[2][2] = { { 0 } };

  for (int y = 0; y < rim->box.height - dy; y++)
    for (int x = 1; x < rim->box.width - 1; x++)
      {
        const guint a =
            rim->flags[rim_index (rim, x, y)] - (INSIDE | DW_PANE_BEHIND);
        const guint b = rim->flags[rim_index (rim, x + dx, y + dy)] -
                        (INSIDE | DW_PANE_BEHIND);

        if (a < 2 && b < 2)
          pairs[a][b]++;
      }
  return (float) ((pairs[0][0] * pairs[1][1] - pairs[0][1] * pairs[1][0]) /
                  sqrt (1.0 + (pairs[0][0] + pairs[0][1]) *
                                  (pairs[1][0] + pairs[1][1]) *
                                  (pairs[0][0] + pairs[1][0]) *
                                  (pairs[0][1] + pairs[1][1])));
}

static gboolean
is_static (const Rim *rim)
{
  const float axial = dw_max (correlation (rim, 1, 0), correlation (rim, 0, 1));
  const float diagonal =
      dw_max (correlation (rim, 1, 1), correlation (rim, -1, 1));

  return axial < CHEQUERED || dw_max (axial, diagonal) < MOST_CORRELATION;
}

/* Whether the pane might be here, though it is not known to be. */
static gboolean
is_free (guint flags)
{
  return flags == DW_PANE_BEHIND || flags == DW_PANE_ON;
}

/* Spreads a flag from the pixels that have it to free ones that touch them. */
static void
flood (Rim *rim, guint flag)
{
  const int width = rim->box.width;
  size_t    length = 0;

  for (size_t i = 0; i < rim_size (rim); i++)
    if (rim->flags[i] & flag && (rim->flags[i] & SIDE) != DW_PANE_BEFORE)
      rim->stack[length++] = (guint32) i;
  while (length > 0)
    {
      const guint32 index = rim->stack[--length];

      for (int n = 1; n < 9; n += 2)
        {
          const size_t next = rim_index (rim, (int) (index % width) + n % 3 - 1,
                                         (int) (index / width) + n / 3 - 1);

          if (is_free (rim->flags[next]))
            {
              rim->flags[next] |= flag;
              rim->stack[length++] = (guint32) next;
            }
        }
    }
}

/* Takes in the pockets between the hull and the frame. */
static void
reach_frame (Rim *rim, int reach)
{
  for (size_t i = 0; i < rim_size (rim); i++)
    rim->distances[i] = rim->flags[i] & INSIDE ? 0 : G_MAXUINT8;
  measure_distances (rim);
  for (size_t i = 0; i < rim_size (rim); i++)
    if (rim->flags[i] == DW_PANE_UNKNOWN ||
        (is_free (rim->flags[i]) && rim->distances[i] > POCKET_VOIDS * reach))
      rim->flags[i] |= OPEN;
  flood (rim, OPEN);
  flood (rim, INSIDE);
}

static void
write_pane (const Rim *rim)
{
  DwPanes *panes = rim->panes;

  for (int y = 0; y < rim->box.height; y++)
    for (int x = 0; x < rim->box.width; x++)
      {
        const guint  flags = rim->flags[rim_index (rim, x, y)];
        const size_t index =
            dw_scene_index (panes->scene, rim->box.x + x, rim->box.y + y);
        float level;

        if (flags & INSIDE && (flags & SIDE) != DW_PANE_BEFORE &&
            dw_pane_side (panes, rim->box.x + x, rim->box.y + y, &level))
          {
            panes->scene->depth[index] = 1.0f / level;
            panes->mask[index] =
                dw_panes_patch_at (panes, rim->box.x + x, rim->box.y + y)
                        ->is_curved
                    ? DW_PANE_CURVED
                    : DW_PANE_FLAT;
          }
      }
}

gboolean
dw_pane_fill (DwPanes *panes, gboolean *is_filled, GError **error)
{
  const GeglRectangle cells = panes->cells;
  Rim                 rim = { panes };
  g_autofree guint8  *bytes = NULL;
  g_autofree guint32 *stack = NULL;

  /* With a border that is unknown, except at the picture's own. */
  gegl_rectangle_intersect (
      &rim.box,
      GEGL_RECTANGLE (cells.x * DW_PANE_CELL - 1, cells.y * DW_PANE_CELL - 1,
                      cells.width * DW_PANE_CELL + 2,
                      cells.height * DW_PANE_CELL + 2),
      GEGL_RECTANGLE (0, 0, panes->scene->width, panes->scene->height));
  if (!(bytes = dw_alloc (rim_size (&rim), 2, error)) ||
      !(stack = dw_alloc (rim_size (&rim), sizeof *stack, error)))
    return FALSE;

  rim.flags = bytes;
  rim.distances = bytes + rim_size (&rim);
  rim.stack = stack;
  for (int y = 0; y < rim.box.height; y++)
    for (int x = 0; x < rim.box.width; x++)
      rim.flags[rim_index (&rim, x, y)] =
          dw_pane_side (panes, rim.box.x + x, rim.box.y + y, &(float){ 0 });
  mark_hull (&rim);

  const float opacity = measure_opacity (&rim);

  if (opacity < LEAST_OPACITY)
    return TRUE;
  cut_voids (&rim, void_reach (opacity));
  if (measure_opacity (&rim) < LEAST_OPACITY || !is_static (&rim))
    return TRUE;

  reach_frame (&rim, void_reach (opacity));
  write_pane (&rim);
  *is_filled = TRUE;
  return TRUE;
}
