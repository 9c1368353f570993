/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The adapter for every GIMP: replacing a layer's pixels or its mask, in ways
 * that can be undone. */
#include "config.h"

#include "gimp/adapter/adapter.h"

#include "gimp/adapter/libgimp.h"

GeglRectangle
dw_gimp_place_in (int target, int source, GeglBuffer *pixels)
{
  GeglRectangle place = *gegl_buffer_get_extent (pixels);
  int           x, y;

  gimp_drawable_offsets (source, &place.x, &place.y);
  gimp_drawable_offsets (target, &x, &y);
  place.x -= x;
  place.y -= y;
  return place;
}

/* Where the two overlap on the canvas. */
static void
copy_pixels (int target, int source)
{
  g_autoptr (GeglBuffer) from = gimp_drawable_get_buffer (source);
  GeglBuffer            *to = gimp_drawable_get_buffer (target);
  const GeglRectangle    place = dw_gimp_place_in (target, source, from);

  gegl_buffer_copy (from, NULL, GEGL_ABYSS_NONE, to, &place);
  g_object_unref (to);
  gimp_drawable_update (target, place.x, place.y, place.width, place.height);
}

/* Resizing leaves the old pixels in the undo history. Merging a shadow buffer
 * would too, but it obeys the selection and the alpha lock. */
void
dw_gimp_layer_overwrite (int layer, int source)
{
  const int width = gimp_drawable_width (source);

  gimp_layer_add_alpha (layer);
  gimp_layer_resize (layer, MAX (gimp_drawable_width (layer), width) + 1,
                     gimp_drawable_height (layer), 0, 0);
  gimp_layer_resize_to_image_size (layer);
  copy_pixels (layer, source);
}

void
dw_gimp_layer_refill (int layer, int source)
{
  const int width = gimp_drawable_width (layer);
  const int height = gimp_drawable_height (layer);

  if (gimp_drawable_has_alpha (source))
    gimp_layer_add_alpha (layer);
  gimp_layer_resize (layer, width + 1, height, 0, 0);
  gimp_layer_resize (layer, width, height, 0, 0);
  copy_pixels (layer, source);
}

void
dw_gimp_layer_set_bounds (int layer, const GeglRectangle *bounds)
{
  int x, y;

  gimp_drawable_offsets (layer, &x, &y);
  gimp_layer_resize (layer, bounds->width, bounds->height, x - bounds->x,
                     y - bounds->y);
}

void
dw_gimp_layer_stretch (int layer, const GeglRectangle *bounds)
{
  gimp_item_set_lock_content (layer, FALSE);
  gimp_item_set_lock_position (layer, FALSE);
  gimp_context_push ();
  gimp_context_set_interpolation (GIMP_INTERPOLATION_NONE);
  gimp_layer_scale (layer, bounds->width, bounds->height, FALSE);
  gimp_context_pop ();
  gimp_layer_set_offsets (layer, bounds->x, bounds->y);
}

int
dw_gimp_mask_copy (int layer)
{
  const int old = gimp_layer_get_mask (layer);
  const int mask = gimp_layer_create_mask (layer, GIMP_ADD_MASK_WHITE);

  if (old != DW_NO_ITEM)
    {
      g_autoptr (GeglBuffer) from = gimp_drawable_get_buffer (old);
      g_autoptr (GeglBuffer) to = gimp_drawable_get_buffer (mask);

      gegl_buffer_copy (from, NULL, GEGL_ABYSS_NONE, to, NULL);
    }
  return mask;
}

/* A brush would go on to paint on a new mask, and not on the layer. */
void
dw_gimp_mask_replace (int layer, int mask)
{
  if (gimp_layer_get_mask (layer) != DW_NO_ITEM)
    gimp_layer_remove_mask (layer, GIMP_MASK_DISCARD);
  gimp_layer_add_mask (layer, mask);
  gimp_layer_set_edit_mask (layer, FALSE);
}

int
dw_gimp_mask_new (int layer)
{
  return gimp_layer_create_mask (layer, GIMP_ADD_MASK_BLACK);
}

void
dw_gimp_mask_renew (int layer, int mask)
{
  const gboolean was_idle =
      dw_gimp_layer_mask (layer) != gimp_layer_get_mask (layer);

  dw_gimp_mask_replace (layer, mask);
  gimp_layer_set_edit_mask (layer, TRUE);
  if (was_idle)
    gimp_layer_set_apply_mask (layer, FALSE);
}

void
dw_gimp_layer_succeed (int image, int layer, int old)
{
  g_autofree char *name = gimp_item_get_name (old);
  const int        old_mask = gimp_layer_get_mask (old);

  gimp_layer_set_opacity (layer, gimp_layer_get_opacity (old));
  gimp_item_set_visible (layer, gimp_item_get_visible (old));
  if (old_mask != DW_NO_ITEM)
    {
      const int mask = gimp_layer_create_mask (layer, GIMP_ADD_MASK_BLACK);

      gimp_layer_add_mask (layer, mask);
      copy_pixels (mask, old_mask);
      gimp_layer_set_apply_mask (layer, gimp_layer_get_apply_mask (old));
    }
  gimp_image_remove_layer (image, old);
  gimp_item_set_name (layer, name);
}
