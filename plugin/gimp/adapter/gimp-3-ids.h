/* SPDX-License-Identifier: GPL-3.0-or-later */
/* GIMP 3 passes objects where 2.10 passes ids. These give its calls 2.10's
 * names and arguments, so that what is alike in both is written once. */
#pragma once

#include <libgimp/gimp.h>

/* libgimp owns the objects. An id that is not valid gives NULL. */
#define DW_IMAGE(id) gimp_image_get_by_id (id)
#define DW_ITEM(id) ((void *) gimp_item_get_by_id (id))
#define DW_ID(item) gimp_item_get_id ((GimpItem *) (item))

#define DW_ON_IMAGE(call, id, ...) \
  call (DW_IMAGE (id) __VA_OPT__ (, ) __VA_ARGS__)
#define DW_ON_ITEM(call, id, ...) \
  call (DW_ITEM (id) __VA_OPT__ (, ) __VA_ARGS__)

/* Takes an array of items that NULL ends. */
static inline int *
dw_ids_of (void *array, int *count)
{
  g_autofree GimpItem **items = array;

  *count = items ? (int) g_strv_length (array) : 0;

  int *ids = g_new (int, *count);

  for (int i = 0; i < *count; i++)
    ids[i] = gimp_item_get_id (items[i]);
  return ids;
}

/* GIMP 3's buffer has the space of the image's profile, and would convert data
 * as if it were colour. This one claims sRGB, as 2.10's does. */
static inline GeglBuffer *
dw_buffer_of (GimpDrawable *drawable)
{
  GeglBuffer *buffer = gimp_drawable_get_buffer (drawable);

  if (buffer && !babl_format_is_palette (gegl_buffer_get_format (buffer)))
    gegl_buffer_set_format (buffer, babl_format (babl_format_get_encoding (
                                        gegl_buffer_get_format (buffer))));
  return buffer;
}

/* One a line is easier to scan. */
/* clang-format off */
#define gimp_image_attach_parasite(...) DW_ON_IMAGE (gimp_image_attach_parasite, __VA_ARGS__)
#define gimp_image_base_type(...) DW_ON_IMAGE (gimp_image_get_base_type, __VA_ARGS__)
#define gimp_image_clean_all(...) DW_ON_IMAGE (gimp_image_clean_all, __VA_ARGS__)
#define gimp_image_convert_precision(...) DW_ON_IMAGE (gimp_image_convert_precision, __VA_ARGS__)
#define gimp_image_convert_rgb(...) DW_ON_IMAGE (gimp_image_convert_rgb, __VA_ARGS__)
#define gimp_image_delete(...) DW_ON_IMAGE (gimp_image_delete, __VA_ARGS__)
#define gimp_image_detach_parasite(...) DW_ON_IMAGE (gimp_image_detach_parasite, __VA_ARGS__)
#define gimp_image_get_color_profile(...) DW_ON_IMAGE (gimp_image_get_color_profile, __VA_ARGS__)
#define gimp_image_get_parasite(...) DW_ON_IMAGE (gimp_image_get_parasite, __VA_ARGS__)
#define gimp_image_get_precision(...) DW_ON_IMAGE (gimp_image_get_precision, __VA_ARGS__)
#define gimp_image_get_resolution(...) DW_ON_IMAGE (gimp_image_get_resolution, __VA_ARGS__)
#define gimp_image_set_resolution(...) DW_ON_IMAGE (gimp_image_set_resolution, __VA_ARGS__)
#define gimp_image_height(...) DW_ON_IMAGE (gimp_image_get_height, __VA_ARGS__)
#define gimp_image_set_color_profile(...) DW_ON_IMAGE (gimp_image_set_color_profile, __VA_ARGS__)
#define gimp_image_is_dirty(...) DW_ON_IMAGE (gimp_image_is_dirty, __VA_ARGS__)
#define gimp_image_set_metadata(...) DW_ON_IMAGE (gimp_image_set_metadata, __VA_ARGS__)
#define gimp_image_undo_disable(...) DW_ON_IMAGE (gimp_image_undo_disable, __VA_ARGS__)
#define gimp_image_undo_enable(...) DW_ON_IMAGE (gimp_image_undo_enable, __VA_ARGS__)
#define gimp_image_undo_group_end(...) DW_ON_IMAGE (gimp_image_undo_group_end, __VA_ARGS__)
#define gimp_image_undo_group_start(...) DW_ON_IMAGE (gimp_image_undo_group_start, __VA_ARGS__)
#define gimp_image_unset_active_channel(...) DW_ON_IMAGE (gimp_image_unset_active_channel, __VA_ARGS__)
#define gimp_image_width(...) DW_ON_IMAGE (gimp_image_get_width, __VA_ARGS__)
#define gimp_image_resize(...) DW_ON_IMAGE (gimp_image_resize, __VA_ARGS__)
#define gimp_image_scale(...) DW_ON_IMAGE (gimp_image_scale, __VA_ARGS__)
#define gimp_image_undo_freeze(...) DW_ON_IMAGE (gimp_image_undo_freeze, __VA_ARGS__)
#define gimp_image_undo_thaw(...) DW_ON_IMAGE (gimp_image_undo_thaw, __VA_ARGS__)
#define gimp_selection_bounds(...) DW_ON_IMAGE (gimp_selection_bounds, __VA_ARGS__)
#define gimp_selection_is_empty(...) DW_ON_IMAGE (gimp_selection_is_empty, __VA_ARGS__)
#define gimp_image_get_floating_sel(...) DW_ID (DW_ON_IMAGE (gimp_image_get_floating_sel, __VA_ARGS__))
#define gimp_image_get_selection(...) DW_ID (DW_ON_IMAGE (gimp_image_get_selection, __VA_ARGS__))
#define gimp_layer_new(...) DW_ID (DW_ON_IMAGE (gimp_layer_new, __VA_ARGS__))
#define gimp_selection_save(...) DW_ID (DW_ON_IMAGE (gimp_selection_save, __VA_ARGS__))
#define gimp_image_duplicate(...) gimp_image_get_id (DW_ON_IMAGE (gimp_image_duplicate, __VA_ARGS__))
#define gimp_display_new(...) gimp_display_get_id (DW_ON_IMAGE (gimp_display_new, __VA_ARGS__))

#define gimp_drawable_has_alpha(...) DW_ON_ITEM (gimp_drawable_has_alpha, __VA_ARGS__)
#define gimp_drawable_height(...) DW_ON_ITEM (gimp_drawable_get_height, __VA_ARGS__)
#define gimp_drawable_offsets(...) DW_ON_ITEM (gimp_drawable_get_offsets, __VA_ARGS__)
#define gimp_drawable_update(...) DW_ON_ITEM (gimp_drawable_update, __VA_ARGS__)
#define gimp_drawable_width(...) DW_ON_ITEM (gimp_drawable_get_width, __VA_ARGS__)
#define gimp_item_attach_parasite(...) DW_ON_ITEM (gimp_item_attach_parasite, __VA_ARGS__)
#define gimp_item_delete(...) DW_ON_ITEM (gimp_item_delete, __VA_ARGS__)
#define gimp_item_detach_parasite(...) DW_ON_ITEM (gimp_item_detach_parasite, __VA_ARGS__)
#define gimp_item_get_lock_content(...) DW_ON_ITEM (gimp_item_get_lock_content, __VA_ARGS__)
#define gimp_item_get_lock_position(...) DW_ON_ITEM (gimp_item_get_lock_position, __VA_ARGS__)
#define gimp_item_get_name(...) DW_ON_ITEM (gimp_item_get_name, __VA_ARGS__)
#define gimp_item_get_parasite(...) DW_ON_ITEM (gimp_item_get_parasite, __VA_ARGS__)
#define gimp_item_get_visible(...) DW_ON_ITEM (gimp_item_get_visible, __VA_ARGS__)
#define gimp_item_is_group(...) DW_ON_ITEM (gimp_item_is_group, __VA_ARGS__)
#define gimp_item_is_layer(...) DW_ON_ITEM (gimp_item_is_layer, __VA_ARGS__)
#define gimp_item_is_layer_mask(...) DW_ON_ITEM (gimp_item_is_layer_mask, __VA_ARGS__)
#define gimp_item_set_lock_content(...) DW_ON_ITEM (gimp_item_set_lock_content, __VA_ARGS__)
#define gimp_item_set_lock_position(...) DW_ON_ITEM (gimp_item_set_lock_position, __VA_ARGS__)
#define gimp_item_set_name(...) DW_ON_ITEM (gimp_item_set_name, __VA_ARGS__)
#define gimp_item_set_visible(...) DW_ON_ITEM (gimp_item_set_visible, __VA_ARGS__)
#define gimp_layer_add_alpha(...) DW_ON_ITEM (gimp_layer_add_alpha, __VA_ARGS__)
#define gimp_layer_get_apply_mask(...) DW_ON_ITEM (gimp_layer_get_apply_mask, __VA_ARGS__)
#define gimp_layer_get_mode(...) DW_ON_ITEM (gimp_layer_get_mode, __VA_ARGS__)
#define gimp_layer_get_opacity(...) DW_ON_ITEM (gimp_layer_get_opacity, __VA_ARGS__)
#define gimp_layer_resize(...) DW_ON_ITEM (gimp_layer_resize, __VA_ARGS__)
#define gimp_layer_resize_to_image_size(...) DW_ON_ITEM (gimp_layer_resize_to_image_size, __VA_ARGS__)
#define gimp_layer_scale(...) DW_ON_ITEM (gimp_layer_scale, __VA_ARGS__)
#define gimp_layer_set_apply_mask(...) DW_ON_ITEM (gimp_layer_set_apply_mask, __VA_ARGS__)
#define gimp_layer_set_blend_space(...) DW_ON_ITEM (gimp_layer_set_blend_space, __VA_ARGS__)
#define gimp_layer_set_composite_mode(...) DW_ON_ITEM (gimp_layer_set_composite_mode, __VA_ARGS__)
#define gimp_layer_set_composite_space(...) DW_ON_ITEM (gimp_layer_set_composite_space, __VA_ARGS__)
#define gimp_layer_set_mode(...) DW_ON_ITEM (gimp_layer_set_mode, __VA_ARGS__)
#define gimp_item_get_tattoo(...) DW_ON_ITEM (gimp_item_get_tattoo, __VA_ARGS__)
#define gimp_item_set_tattoo(...) DW_ON_ITEM (gimp_item_set_tattoo, __VA_ARGS__)
#define gimp_layer_remove_mask(...) DW_ON_ITEM (gimp_layer_remove_mask, __VA_ARGS__)
#define gimp_layer_set_edit_mask(...) DW_ON_ITEM (gimp_layer_set_edit_mask, __VA_ARGS__)
#define gimp_layer_set_offsets(...) DW_ON_ITEM (gimp_layer_set_offsets, __VA_ARGS__)
#define gimp_layer_set_opacity(...) DW_ON_ITEM (gimp_layer_set_opacity, __VA_ARGS__)
#define gimp_item_get_parent(...) DW_ID (DW_ON_ITEM (gimp_item_get_parent, __VA_ARGS__))
#define gimp_layer_create_mask(...) DW_ID (DW_ON_ITEM (gimp_layer_create_mask, __VA_ARGS__))
#define gimp_layer_from_mask(...) DW_ID (DW_ON_ITEM (gimp_layer_from_mask, __VA_ARGS__))
#define gimp_layer_get_mask(...) DW_ID (DW_ON_ITEM (gimp_layer_get_mask, __VA_ARGS__))
#define gimp_item_get_image(...) gimp_image_get_id (DW_ON_ITEM (gimp_item_get_image, __VA_ARGS__))

#define gimp_drawable_get_buffer(drawable) dw_buffer_of (DW_ITEM (drawable))
#define gimp_get_pdb_error() gimp_pdb_get_last_error (gimp_get_pdb ())
#define gimp_image_get_channels(image, count) dw_ids_of (gimp_image_get_channels (DW_IMAGE (image)), count)
#define gimp_image_get_item_position(image, item) gimp_image_get_item_position (DW_IMAGE (image), DW_ITEM (item))
#define gimp_image_get_layers(image, count) dw_ids_of (gimp_image_get_layers (DW_IMAGE (image)), count)
#define gimp_image_insert_channel(image, channel, group, position) gimp_image_insert_channel (DW_IMAGE (image), DW_ITEM (channel), DW_ITEM (group), position)
#define gimp_image_insert_layer(image, layer, group, position) gimp_image_insert_layer (DW_IMAGE (image), DW_ITEM (layer), DW_ITEM (group), position)
#define gimp_image_is_valid(image) gimp_image_id_is_valid (image)
#define gimp_image_new_with_precision(...) gimp_image_get_id (gimp_image_new_with_precision (__VA_ARGS__))
#define gimp_image_remove_channel(image, channel) gimp_image_remove_channel (DW_IMAGE (image), DW_ITEM (channel))
#define gimp_image_remove_layer(image, layer) gimp_image_remove_layer (DW_IMAGE (image), DW_ITEM (layer))
#define gimp_image_reorder_item(image, item, group, position) gimp_image_reorder_item (DW_IMAGE (image), DW_ITEM (item), DW_ITEM (group), position)
#define gimp_image_select_item(image, operation, item) gimp_image_select_item (DW_IMAGE (image), operation, DW_ITEM (item))
#define gimp_image_set_active_layer(image, layer) gimp_image_set_selected_layers (DW_IMAGE (image), (const GimpLayer *[]){ DW_ITEM (layer), NULL })
#define gimp_item_get_children(group, count) dw_ids_of (gimp_item_get_children (DW_ITEM (group)), count)
#define gimp_item_is_valid(item) gimp_item_id_is_valid (item)
#define gimp_layer_add_mask(layer, mask) gimp_layer_add_mask (DW_ITEM (layer), DW_ITEM (mask))
#define gimp_layer_group_new(image) DW_ID (gimp_group_layer_new (DW_IMAGE (image), NULL))
#define gimp_layer_new_from_drawable(layer, image) DW_ID (gimp_layer_new_from_drawable (DW_ITEM (layer), DW_IMAGE (image)))
#define gimp_layer_new_from_visible(from, to, name) DW_ID (gimp_layer_new_from_visible (DW_IMAGE (from), DW_IMAGE (to), name))
/* clang-format on */
