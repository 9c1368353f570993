/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The adapter for GIMP 3: paths. */
#include "config.h"

#include "gimp/adapter/adapter.h"

#include "gimp/adapter/libgimp.h"

int *
dw_gimp_list_paths (int image, int *count)
{
  return dw_ids_of (gimp_image_get_paths (DW_IMAGE (image)), count);
}

int
dw_gimp_path_new (int image, const char *name, const double *numbers, int count)
{
  GimpPath *path = gimp_path_new (DW_IMAGE (image), name);

  gimp_path_stroke_new_from_points (path, GIMP_PATH_STROKE_TYPE_BEZIER, count,
                                    numbers, FALSE);
  return DW_ID (path);
}

void
dw_gimp_path_insert (int image, int path)
{
  g_autofree GimpPath **selected =
      gimp_image_get_selected_paths (DW_IMAGE (image));
  int             count = 0;
  g_autofree int *others = dw_gimp_list_paths (image, &count);

  gimp_item_set_lock_content (DW_ITEM (path), TRUE);
  gimp_item_set_lock_position (DW_ITEM (path), TRUE);
  gimp_image_insert_path (DW_IMAGE (image), DW_ITEM (path), NULL, count);
  gimp_image_set_selected_paths (DW_IMAGE (image),
                                 (const GimpPath **) selected);
}

void
dw_gimp_path_remove (int image, int path)
{
  gimp_image_remove_path (DW_IMAGE (image), DW_ITEM (path));
}

double *
dw_gimp_path_numbers (int path, int *count)
{
  gsize           n_strokes = 0, n_numbers = 0;
  g_autofree int *strokes = gimp_path_get_strokes (DW_ITEM (path), &n_strokes);
  double         *numbers = NULL;
  gboolean        is_closed;

  if (n_strokes == 1)
    gimp_path_stroke_get_points (DW_ITEM (path), strokes[0], &n_numbers,
                                 &numbers, &is_closed);
  *count = (int) n_numbers;
  return numbers;
}
