/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The tests speak 2.10's libgimp. For GIMP 3, these are the calls that the
 * plug-in itself does not need. */
#pragma once

#include "gimp/adapter/libgimp.h"

#if GIMP_MAJOR_VERSION >= 3

/* Takes an array of items. */
static inline int
dw_test_first_id (void *array)
{
  int             count;
  g_autofree int *ids = dw_ids_of (array, &count);

  return count > 0 ? ids[0] : -1;
}

/* Only the count is of use. */
static inline void *
dw_test_list_images (int *count)
{
  GimpImage **images = gimp_get_images ();

  *count = (int) g_strv_length ((char **) images);
  return images;
}

static inline int
dw_test_open (const char *path, int image)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);

  return image == -1 ? gimp_image_get_id (
                           gimp_file_load (GIMP_RUN_NONINTERACTIVE, file))
                     : DW_ID (gimp_file_load_layer (GIMP_RUN_NONINTERACTIVE,
                                                    DW_IMAGE (image), file));
}

static inline gboolean
dw_test_save (int image, const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);

  return gimp_file_save (GIMP_RUN_NONINTERACTIVE, DW_IMAGE (image), file, NULL);
}

static inline void
dw_test_query (const char *name, const char *help, int *count, char ***found)
{
  *found = gimp_pdb_query_procedures (gimp_get_pdb (), name, "", help, "", "",
                                      "", "", "");
  *count = (int) g_strv_length (*found);
}

/* clang-format off */
#define GIMP_PRECISION_U8_GAMMA GIMP_PRECISION_U8_NON_LINEAR
#define GIMP_PRECISION_U16_GAMMA GIMP_PRECISION_U16_NON_LINEAR
#define GIMP_PRECISION_U32_GAMMA GIMP_PRECISION_U32_NON_LINEAR
#define GIMP_PRECISION_HALF_GAMMA GIMP_PRECISION_HALF_NON_LINEAR
#define GIMP_PRECISION_FLOAT_GAMMA GIMP_PRECISION_FLOAT_NON_LINEAR
#define GIMP_ROTATE_90 GIMP_ROTATE_DEGREES90

#define gimp_image_crop(...) DW_ON_IMAGE (gimp_image_crop, __VA_ARGS__)
#define gimp_image_rotate(...) DW_ON_IMAGE (gimp_image_rotate, __VA_ARGS__)
#define gimp_image_convert_indexed(...) DW_ON_IMAGE (gimp_image_convert_indexed, __VA_ARGS__)
#define gimp_image_select_ellipse(...) DW_ON_IMAGE (gimp_image_select_ellipse, __VA_ARGS__)
#define gimp_image_select_rectangle(...) DW_ON_IMAGE (gimp_image_select_rectangle, __VA_ARGS__)
#define gimp_image_undo_is_enabled(...) DW_ON_IMAGE (gimp_image_undo_is_enabled, __VA_ARGS__)
#define gimp_selection_feather(...) DW_ON_IMAGE (gimp_selection_feather, __VA_ARGS__)
#define gimp_selection_none(...) DW_ON_IMAGE (gimp_selection_none, __VA_ARGS__)
#define gimp_selection_value(...) DW_ON_IMAGE (gimp_selection_value, __VA_ARGS__)
#define gimp_image_get_layer_by_name(...) DW_ID (DW_ON_IMAGE (gimp_image_get_layer_by_name, __VA_ARGS__))
#define gimp_item_set_lock_content(...) DW_ON_ITEM (gimp_item_set_lock_content, __VA_ARGS__)
#define gimp_layer_scale(...) DW_ON_ITEM (gimp_layer_scale, __VA_ARGS__)
#define gimp_layer_set_lock_alpha(...) DW_ON_ITEM (gimp_layer_set_lock_alpha, __VA_ARGS__)
#define gimp_layer_set_offsets(...) DW_ON_ITEM (gimp_layer_set_offsets, __VA_ARGS__)

#define gimp_display_delete(display) gimp_display_delete (gimp_display_get_by_id (display))
#define gimp_edit_copy(drawable) gimp_edit_copy ((const GimpDrawable *[]){ DW_ITEM (drawable), NULL })
#define gimp_edit_paste(drawable, into) dw_test_first_id (gimp_edit_paste (DW_ITEM (drawable), into))
#define gimp_file_load(mode, path, name) dw_test_open (path, -1)
#define gimp_file_load_layer(mode, image, path) dw_test_open (path, image)
#define gimp_file_save(mode, image, drawable, path, name) dw_test_save (image, path)
#define gimp_image_get_active_drawable(image) dw_test_first_id (gimp_image_get_selected_drawables (DW_IMAGE (image)))
#define gimp_image_get_active_layer(image) dw_test_first_id (gimp_image_get_selected_layers (DW_IMAGE (image)))
#define gimp_image_list(count) dw_test_list_images (count)
#define gimp_image_new(...) gimp_image_get_id (gimp_image_new (__VA_ARGS__))
#define gimp_personal_rc_file(name) g_build_filename (gimp_directory (), name, NULL)
#define gimp_procedural_db_query(name, blurb, help, author, copyright, date, type, count, found) dw_test_query (name, help, count, found)
/* clang-format on */

#endif
