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
dw_gimp_path_new (int image, const char *name)
{
  return DW_ID (gimp_path_new (DW_IMAGE (image), name));
}

void
dw_gimp_path_add_stroke (int path, const double *numbers, int count,
                         gboolean is_closed)
{
  gimp_path_stroke_new_from_points (
      DW_ITEM (path), GIMP_PATH_STROKE_TYPE_BEZIER, count, numbers, is_closed);
}

void
dw_gimp_path_insert_hidden (int image, int path)
{
  g_autofree GimpPath **selected =
      gimp_image_get_selected_paths (DW_IMAGE (image));
  int             count = 0;
  g_autofree int *others = dw_gimp_list_paths (image, &count);

  gimp_item_set_lock_content (path, TRUE);
  gimp_item_set_lock_position (path, TRUE);
  gimp_image_insert_path (DW_IMAGE (image), DW_ITEM (path), NULL, count);
  gimp_image_set_selected_paths (DW_IMAGE (image),
                                 (const GimpPath **) selected);
}

void
dw_gimp_path_insert_active (int image, int path)
{
  gimp_item_set_visible (path, TRUE);
  gimp_image_insert_path (DW_IMAGE (image), DW_ITEM (path), NULL, 0);
  gimp_image_set_selected_paths (DW_IMAGE (image),
                                 (const GimpPath *[]){ DW_ITEM (path), NULL });
}

void
dw_gimp_path_remove (int image, int path)
{
  gimp_image_remove_path (DW_IMAGE (image), DW_ITEM (path));
}

double *
dw_gimp_path_numbers (int path, int stroke, int n_strokes, int *count)
{
  gsize           found = 0, n_numbers = 0;
  g_autofree int *strokes = gimp_path_get_strokes (DW_ITEM (path), &found);
  double         *numbers = NULL;
  gboolean        is_closed;

  if (found == (gsize) n_strokes)
    gimp_path_stroke_get_points (DW_ITEM (path), strokes[stroke], &n_numbers,
                                 &numbers, &is_closed);
  *count = (int) n_numbers;
  return numbers;
}
