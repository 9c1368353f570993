/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The adapter for GIMP 2.10: paths. */
#include "config.h"

#include "gimp/adapter/adapter.h"

#include "gimp/adapter/libgimp.h"

int *
dw_gimp_list_paths (int image, int *count)
{
  return gimp_image_get_vectors (image, count);
}

int
dw_gimp_path_new (int image, const char *name)
{
  return gimp_vectors_new (image, name);
}

void
dw_gimp_path_add_stroke (int path, const double *numbers, int count,
                         gboolean is_closed)
{
  gimp_vectors_stroke_new_from_points (path, GIMP_VECTORS_STROKE_TYPE_BEZIER,
                                       count, numbers, is_closed);
}

void
dw_gimp_path_insert_hidden (int image, int path)
{
  const int       active = gimp_image_get_active_vectors (image);
  int             count = 0;
  g_autofree int *others = dw_gimp_list_paths (image, &count);

  gimp_item_set_lock_content (path, TRUE);
  gimp_item_set_lock_position (path, TRUE);
  gimp_image_insert_vectors (image, path, DW_NO_ITEM, count);
  if (active != DW_NO_ITEM)
    gimp_image_set_active_vectors (image, active);
}

void
dw_gimp_path_insert_active (int image, int path)
{
  gimp_item_set_visible (path, TRUE);
  gimp_image_insert_vectors (image, path, DW_NO_ITEM, 0);
  gimp_image_set_active_vectors (image, path);
}

void
dw_gimp_path_remove (int image, int path)
{
  gimp_image_remove_vectors (image, path);
}

double *
dw_gimp_path_numbers (int path, int stroke, int n_strokes, int *count)
{
  int             found = 0;
  g_autofree int *strokes = gimp_vectors_get_strokes (path, &found);
  double         *numbers = NULL;
  gboolean        is_closed;

  *count = 0;
  if (found == n_strokes)
    gimp_vectors_stroke_get_points (path, strokes[stroke], count, &numbers,
                                    &is_closed);
  return numbers;
}
