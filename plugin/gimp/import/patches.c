/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "gimp/import/patches.h"

#include <string.h>

#include "core/color.h"
#include "core/memory.h"

/* A variance far below one 8-bit code's. It makes two flat patches alike. */
#define FLAT 1e-8

/* The correlation of gradients from which edges count as the same. Those of a
 * photo and its graded or retouched copy are well above it. */
#define SAME_EDGES 0.5

/* Each of TILES² parts is tried at shifts of up to REACH cells. It is displaced
 * if one of them correlates better by BETTER. One part may be so by chance. */
#define TILES 4
#define REACH 3
#define BETTER 0.1
#define MOST_DISPLACED 1

typedef struct
{
  double ab, aa, bb, count;
} Products;

gboolean
dw_sums_init (DwSums *sums, const DwPass *color, GError **error)
{
  const size_t stride = (size_t) color->width + 1;

  *sums = (DwSums){ color->width, color->height,
                    dw_alloc (stride * (color->height + 1), sizeof (double),
                              error) };
  if (!sums->sums)
    return FALSE;

  memset (sums->sums, 0, stride * sizeof (double));
  for (int y = 0; y < color->height; y++)
    {
      const DwColor *pixels =
          (const DwColor *) color->pixels + (size_t) y * color->width;
      const double *above = sums->sums + y * stride;
      double       *row = sums->sums + (y + 1) * stride, sum = 0.0;

      row[0] = 0.0;
      for (int x = 0; x < color->width; x++)
        {
          sum += sqrtf (dw_sat (dw_color_luminance (pixels[x])));
          row[x + 1] = above[x + 1] + sum;
        }
    }
  return TRUE;
}

void
dw_sums_clear (DwSums *sums)
{
  g_clear_pointer (&sums->sums, g_free);
}

static inline double
sum_to (const DwSums *sums, double x, double y)
{
  const int     left = CLAMP ((int) x, 0, sums->width - 1);
  const int     top = CLAMP ((int) y, 0, sums->height - 1);
  const double *a = sums->sums + (size_t) top * (sums->width + 1) + left;
  const double *b = a + sums->width + 1;
  const double  above = a[0] + (x - left) * (a[1] - a[0]);

  return above + (y - top) * (b[0] + (x - left) * (b[1] - b[0]) - above);
}

static DwPatch *
new_patch (int columns, int rows)
{
  DwPatch *patch = g_malloc0 (sizeof *patch + sizeof (float) * columns * rows);

  patch->columns = columns;
  patch->rows = rows;
  return patch;
}

DwPatch *
dw_patch_new (const DwSums *sums, DwBox box, int columns, int rows)
{
  DwPatch           *patch = new_patch (columns, rows);
  const double       width = box.width / columns, height = box.height / rows;
  g_autofree double *above = g_new0 (double, columns);

  for (int row = 0; row <= rows; row++)
    {
      const double y = box.y + row * height;
      double       left = sum_to (sums, box.x, y);

      for (int column = 0; column < columns; column++)
        {
          const double right = sum_to (sums, box.x + (column + 1) * width, y);

          if (row > 0)
            patch->means[(row - 1) * columns + column] =
                (float) ((right - left - above[column]) / (width * height));
          above[column] = right - left;
          left = right;
        }
    }
  return patch;
}

DwPatch *
dw_patch_unturn (const DwPatch *patch, DwTurn turn)
{
  const DwLay lay = {
    turn, { 0, 0, patch->columns, patch->rows }, patch->columns, patch->rows
  };
  const GeglRectangle size = dw_lay_upright (&lay);
  DwPatch            *upright = new_patch (size.width, size.height);

  dw_lay_lift (&lay, patch->means, upright->means, sizeof (float));
  return upright;
}

static inline void
add_product (Products *sum, double a, double b)
{
  *sum = (Products){ sum->ab + a * b, sum->aa + a * a, sum->bb + b * b,
                     sum->count + 1.0 };
}

static double
correlation_of (Products sum)
{
  const double flat = FLAT * (sum.count + 1.0);

  return (sum.ab + flat) / sqrt ((sum.aa + flat) * (sum.bb + flat));
}

double
dw_patch_correlation (const DwPatch *a, const DwPatch *b)
{
  const int count = a->columns * a->rows;
  double    mean_a = 0.0, mean_b = 0.0;
  Products  sum = { 0 };

  for (int i = 0; i < count; i++)
    {
      mean_a += a->means[i];
      mean_b += b->means[i];
    }
  mean_a /= count;
  mean_b /= count;
  for (int i = 0; i < count; i++)
    add_product (&sum, a->means[i] - mean_a, b->means[i] - mean_b);
  return correlation_of (sum);
}

/* Of the gradients of `a` in an area, with those of `b` so far from there. */
static double
correlate_edges (const DwPatch *a, const DwPatch *b, GeglRectangle area,
                 int right, int down)
{
  const int stride = a->columns;
  Products  sum = { 0 };

  for (int y = area.y; y < area.y + area.height; y++)
    for (int x = area.x; x < area.x + area.width; x++)
      {
        const float *p = &a->means[y * stride + x];
        const float *q = &b->means[(y + down) * stride + x + right];

        add_product (&sum, p[1] - p[-1], q[1] - q[-1]);
        add_product (&sum, p[stride] - p[-stride], q[stride] - q[-stride]);
      }
  return correlation_of (sum);
}

static gboolean
is_displaced (const DwPatch *a, const DwPatch *b, GeglRectangle tile)
{
  const double in_place = correlate_edges (a, b, tile, 0, 0);
  const double enough = MAX (in_place + BETTER, SAME_EDGES);

  for (int down = -REACH; down <= REACH && enough < 1.0; down++)
    for (int right = -REACH; right <= REACH; right++)
      if (correlate_edges (a, b, tile, right, down) > enough)
        return TRUE;
  return FALSE;
}

gboolean
dw_patches_coincide (const DwPatch *a, const DwPatch *b)
{
  const int margin = REACH + 1;
  const int width = (a->columns - 2 * margin) / TILES;
  const int height = (a->rows - 2 * margin) / TILES;
  int       n_displaced = 0;

  if (correlate_edges (a, b,
                       (GeglRectangle){ 1, 1, a->columns - 2, a->rows - 2 }, 0,
                       0) < SAME_EDGES)
    return FALSE;
  for (int i = 0; i < TILES * TILES; i++)
    n_displaced += is_displaced (a, b,
                                 (GeglRectangle){ margin + i % TILES * width,
                                                  margin + i / TILES * height,
                                                  width, height });
  return n_displaced <= MOST_DISPLACED;
}
