/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "gimp/frame/ruler.h"

#include <glib/gi18n-lib.h>

#define RULER_PARASITE "depthwright-ruler"
#define MARK "version=1"

/* A stroke along each axis, from the origin. With one stroke alone, GIMP 2.10
 * would save the path in an old form that has no parasites. */
#define N_AXES 2
#define PER_ANCHOR 6 /* x and y of a handle, the anchor and another handle */
#define PER_STROKE (2 * PER_ANCHOR)

/* In pixels: what a quarter turn's cosine leaves of 0. */
#define PARALLEL 0.01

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

  for (int axis = 0; axis < N_AXES; axis++)
    {
      g_autofree double *numbers =
          dw_gimp_path_numbers (path, axis, N_AXES, &count);

      if (count != PER_STROKE)
        return DW_RULER_ASKEW;
      for (int row = 0; row < 2; row++)
        {
          read.ruler.coeff[row][axis] =
              side (numbers[PER_ANCHOR + row], numbers[row]);
          read.ruler.coeff[row][2] = numbers[row];
        }
    }
  if (!dw_canvas_is_valid (&read))
    return DW_RULER_ASKEW;

  *canvas = read;
  return DW_RULER_READ;
}

void
dw_ruler_remove (int image)
{
  const int path = find_path (image);

  if (path != DW_NO_ITEM)
    dw_gimp_path_remove (image, path);
}

void
dw_ruler_lay (int image, const DwCanvas *canvas)
{
  dw_ruler_remove (image);

  const int path = dw_gimp_path_new (image, _ ("Depthwright frame"));

  for (int axis = 0; axis < N_AXES; axis++)
    {
      double numbers[PER_STROKE];

      for (int i = 0; i < PER_STROKE; i++)
        numbers[i] = canvas->ruler.coeff[i % 2][2] +
                     (i < PER_ANCHOR ? 0.0 : canvas->ruler.coeff[i % 2][axis]);
      dw_gimp_path_add_stroke (path, numbers, PER_STROKE, FALSE);
    }
  dw_gimp_set_parasite (image, path, RULER_PARASITE, MARK);
  dw_gimp_path_insert_hidden (image, path);
}
