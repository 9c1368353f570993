/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The adapter for every GIMP: layers. */
#include "config.h"

#include "gimp/adapter/adapter.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "gimp/adapter/libgimp.h"

DwLayerInfo
dw_gimp_layer_info (int layer)
{
  DwLayerInfo info = { .id = layer,
                       .name = gimp_item_get_name (layer),
                       .bounds.width = gimp_drawable_width (layer),
                       .bounds.height = gimp_drawable_height (layer),
                       .is_visible = gimp_item_get_visible (layer),
                       .is_group = gimp_item_is_group (layer) };

  gimp_drawable_offsets (layer, &info.bounds.x, &info.bounds.y);
  return info;
}

int *
dw_gimp_list_layers (int image, int group, int *count)
{
  return group == DW_NO_ITEM ? gimp_image_get_layers (image, count)
                             : gimp_item_get_children (group, count);
}

gboolean
dw_gimp_item_is_foreign (int image, int item)
{
  return gimp_item_is_valid (item) && gimp_item_get_image (item) != image;
}

int
dw_gimp_drawable_layer (int drawable)
{
  if (!gimp_item_is_valid (drawable))
    return DW_NO_ITEM;
  if (gimp_item_is_layer_mask (drawable))
    return gimp_layer_from_mask (drawable);
  return gimp_item_is_layer (drawable) ? drawable : DW_NO_ITEM;
}

GeglBuffer *
dw_gimp_drawable_buffer (int drawable)
{
  return gimp_drawable_get_buffer (drawable);
}

gboolean
dw_gimp_layer_is_plain (int layer)
{
  return gimp_layer_get_opacity (layer) == 100.0 &&
         gimp_layer_get_mask (layer) == DW_NO_ITEM &&
         gimp_layer_get_mode (layer) != GIMP_LAYER_MODE_DISSOLVE;
}

gboolean
dw_gimp_layer_is_locked (int layer)
{
  for (int item = layer; item != DW_NO_ITEM; item = gimp_item_get_parent (item))
    if (gimp_item_get_lock_content (item) || gimp_item_get_lock_position (item))
      return TRUE;
  return FALSE;
}

gboolean
dw_gimp_group_passes_through (int group)
{
  return gimp_layer_get_mode (group) == GIMP_LAYER_MODE_PASS_THROUGH;
}

double
dw_gimp_layer_opacity (int layer)
{
  return gimp_layer_get_opacity (layer) / 100.0;
}

void
dw_gimp_layer_set_opacity (int layer, double opacity)
{
  gimp_layer_set_opacity (layer, 100.0 * opacity);
}

void
dw_gimp_layer_make_plain (int layer)
{
  gimp_layer_set_opacity (layer, 100.0);
  if (dw_gimp_layer_mask (layer) != DW_NO_ITEM)
    gimp_layer_set_apply_mask (layer, FALSE);
}

guint
dw_gimp_item_tattoo (int item)
{
  return gimp_item_get_tattoo (item);
}

void
dw_gimp_item_set_tattoo (int item, guint tattoo)
{
  gimp_item_set_tattoo (item, tattoo);
}

int
dw_gimp_layer_any_mask (int layer)
{
  return gimp_layer_get_mask (layer);
}

int
dw_gimp_layer_mask (int layer)
{
  const int mask = gimp_layer_get_mask (layer);

  return mask != DW_NO_ITEM && gimp_layer_get_apply_mask (layer) ? mask
                                                                 : DW_NO_ITEM;
}

guint8 *
dw_gimp_layer_thumbnail (int layer, int *width, int *height)
{
  /* GIMP keeps a linear layer's thumbnail linear. */
  static const char *const formats[][4] = {
    { "Y' u8", "Y'A u8", "R'G'B' u8", "R'G'B'A u8" },
    { "Y u8", "YA u8", "RGB u8", "RGBA u8" },
  };
  const gboolean is_linear =
      (babl_get_model_flags (dw_gimp_stored_format (layer)) &
       BABL_MODEL_FLAG_LINEAR) != 0;
  int channels = 0;

  /* GIMP heeds only the width of a layer that is wider than high. */
  const gint64 widest = (gint64) *height * gimp_drawable_width (layer) /
                        gimp_drawable_height (layer);

  *width = (int) CLAMP (widest, 1, *width);

  g_autofree guint8 *stored =
      dw_gimp_thumbnail_codes (layer, width, height, &channels);

  if (!stored || channels < 1 || channels > 4)
    return NULL;

  const long count = (long) *width * *height;
  guint8    *pixels = g_malloc_n (count, 4);

  babl_process (babl_fish (formats[is_linear][channels - 1], formats[0][3]),
                stored, pixels, count);
  return pixels;
}

static int
checked (int layer, GError **error)
{
  if (layer == DW_NO_ITEM)
    dw_fail (error, DW_ERROR_FILE, _ ("GIMP could not add the new layer: %s"),
             gimp_get_pdb_error ());
  return layer;
}

int
dw_gimp_layer_new_at (int image, const char *name, const GeglRectangle *bounds,
                      gboolean has_alpha, GError **error)
{
  static const GimpImageType types[2][2] = {
    { GIMP_RGB_IMAGE, GIMP_RGBA_IMAGE },
    { GIMP_GRAY_IMAGE, GIMP_GRAYA_IMAGE },
  };
  const gboolean is_grey = gimp_image_base_type (image) == GIMP_GRAY;
  const int      layer = checked (
           gimp_layer_new (image, name, bounds->width, bounds->height,
                           types[is_grey][has_alpha], 100.0, GIMP_LAYER_MODE_NORMAL),
           error);

  if (layer != DW_NO_ITEM)
    dw_gimp_layer_shift (layer, bounds->x, bounds->y);
  return layer;
}

int
dw_gimp_layer_new (int image, const char *name, gboolean has_alpha,
                   GError **error)
{
  return dw_gimp_layer_new_at (image, name,
                               GEGL_RECTANGLE (0, 0, gimp_image_width (image),
                                               gimp_image_height (image)),
                               has_alpha, error);
}

int
dw_gimp_group_new (int image, const char *name)
{
  const int group = gimp_layer_group_new (image);

  gimp_item_set_name (group, name);
  return group;
}

int
dw_gimp_layer_copy (int layer, int image, GError **error)
{
  g_autofree char *name = gimp_item_get_name (layer);
  const int copy = checked (gimp_layer_new_from_drawable (layer, image), error);

  if (copy != DW_NO_ITEM)
    gimp_item_set_name (copy, name);
  return copy;
}

void
dw_gimp_layer_insert (int image, int layer, int group, int position)
{
  gimp_image_insert_layer (image, layer, group, position);
}

void
dw_gimp_layer_insert_beside (int image, int layer, int sibling, DwSide side)
{
  gimp_image_insert_layer (image, layer, gimp_item_get_parent (sibling),
                           gimp_image_get_item_position (image, sibling) +
                               (side == DW_SIDE_BELOW));
}

void
dw_gimp_layer_shift (int layer, int right, int down)
{
  int x, y;

  if (right == 0 && down == 0)
    return;
  gimp_drawable_offsets (layer, &x, &y);
  gimp_layer_set_offsets (layer, x + right, y + down);
}

void
dw_gimp_layer_remove (int image, int layer)
{
  gimp_image_remove_layer (image, layer);
}

void
dw_gimp_layer_discard (int layer)
{
  gimp_item_delete (layer);
}

void
dw_gimp_layer_move (int image, int layer, int group, int position)
{
  gimp_image_reorder_item (image, layer, group, position);
}

void
dw_gimp_layer_set_name (int layer, const char *name)
{
  gimp_item_set_name (layer, name);
}

void
dw_gimp_layer_activate (int image, int layer)
{
  gimp_image_set_active_layer (image, layer);
}

void
dw_gimp_layer_set_visible (int layer, gboolean visible)
{
  gimp_item_set_visible (layer, visible);
}

/* Setting the mode resets the other three. */
void
dw_gimp_layer_set_blend (int layer, DwBlend blend)
{
  static const struct
  {
    GimpLayerMode          mode;
    GimpLayerCompositeMode composite;
  } ways[] = {
    [DW_BLEND_NORMAL] = { GIMP_LAYER_MODE_NORMAL, GIMP_LAYER_COMPOSITE_UNION },
    [DW_BLEND_ADDITION] = { GIMP_LAYER_MODE_ADDITION,
                            GIMP_LAYER_COMPOSITE_CLIP_TO_BACKDROP },
    [DW_BLEND_MULTIPLY] = { GIMP_LAYER_MODE_MULTIPLY,
                            GIMP_LAYER_COMPOSITE_CLIP_TO_BACKDROP },
    [DW_BLEND_REPLACE] = { GIMP_LAYER_MODE_NORMAL,
                           GIMP_LAYER_COMPOSITE_CLIP_TO_LAYER },
  };

  gimp_layer_set_mode (layer, ways[blend].mode);
  gimp_layer_set_blend_space (layer, GIMP_LAYER_COLOR_SPACE_RGB_LINEAR);
  gimp_layer_set_composite_space (layer, GIMP_LAYER_COLOR_SPACE_RGB_LINEAR);
  gimp_layer_set_composite_mode (layer, ways[blend].composite);
}

void
dw_gimp_group_pass_through (int group)
{
  gimp_layer_set_mode (group, GIMP_LAYER_MODE_PASS_THROUGH);
  gimp_layer_set_composite_space (group, GIMP_LAYER_COLOR_SPACE_RGB_LINEAR);
  gimp_layer_set_opacity (group, 100.0);
}
