/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "gimp/frame/ruler.h"

#include <glib/gi18n-lib.h>

#define RULER_PARASITE "depthwright-ruler"
#define MARK "version=1"

#define N_CORNERS 3
#define PER_CORNER 6 /* x and y of a handle, the anchor and another handle */

/* In pixels: what a quarter turn's cosine leaves of 0. */
#define PARALLEL 0.01

static const DwPoint corners[N_CORNERS] = { { 1, 0 }, { 0, 0 }, { 0, 1 } };

/* The lowest, since a duplicate lies above its original. */
static int
find_path (int image)
{
  int             count = 0;
  g_autofree int *paths = dw_gimp_list_paths (image, &count);

  for (int i = count - 1; i >= 0; i--)
    {
      g_autofree char *mark =
          dw_gimp_get_parasite (image, paths[i], RULER_PARASITE);

      if (g_strcmp0 (mark, MARK) == 0)
        return paths[i];
    }
  return DW_NO_ITEM;
}

static double
side (double end, double origin)
{
  return fabs (end - origin) < PARALLEL ? 0.0 : end - origin;
}

DwRulerState
dw_ruler_read (int image, DwCanvas *canvas)
{
  const int path = find_path (image);
  DwCanvas  read = *canvas;
  int       count;

  if (path == DW_NO_ITEM)
    return DW_RULER_MISSING;

  g_autofree double *numbers = dw_gimp_path_numbers (path, &count);

  if (count != N_CORNERS * PER_CORNER)
    return DW_RULER_ASKEW;

  for (int axis = 0; axis < 2; axis++)
    {
      const double origin = numbers[PER_CORNER + axis];
      double      *row = read.ruler.coeff[axis];

      row[0] = side (numbers[axis], origin);
      row[1] = side (numbers[2 * PER_CORNER + axis], origin);
      row[2] = origin;
    }
  if (!dw_canvas_is_valid (&read))
    return DW_RULER_ASKEW;

  *canvas = read;
  return DW_RULER_READ;
}

void
dw_ruler_lay (int image, const DwCanvas *canvas)
{
  const int old = find_path (image);
  double    numbers[N_CORNERS * PER_CORNER];

  for (int i = 0; i < N_CORNERS * PER_CORNER; i += 2)
    {
      numbers[i] = corners[i / PER_CORNER].x;
      numbers[i + 1] = corners[i / PER_CORNER].y;
      gegl_matrix3_transform_point (&canvas->ruler, &numbers[i],
                                    &numbers[i + 1]);
    }
  if (old != DW_NO_ITEM)
    dw_gimp_path_remove (image, old);

  const int path = dw_gimp_path_new (image, _ ("Depthwright frame"), numbers,
                                     G_N_ELEMENTS (numbers));

  dw_gimp_set_parasite (image, path, RULER_PARASITE, MARK);
  dw_gimp_path_insert (image, path);
}
