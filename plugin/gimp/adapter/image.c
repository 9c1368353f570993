/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The adapter for every GIMP: images, selections and parasites. */
#include "config.h"

#include "gimp/adapter/adapter.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/error.h"
#include "gimp/adapter/libgimp.h"

static const GimpPrecision linear_precisions[] = {
  [DW_STORAGE_U8] = GIMP_PRECISION_U8_LINEAR,
  [DW_STORAGE_U16] = GIMP_PRECISION_U16_LINEAR,
  [DW_STORAGE_U32] = GIMP_PRECISION_U32_LINEAR,
  [DW_STORAGE_HALF] = GIMP_PRECISION_HALF_LINEAR,
  [DW_STORAGE_FLOAT] = GIMP_PRECISION_FLOAT_LINEAR,
};

/* Doubles count as floats. */
static DwStorage
storage_of (GimpPrecision precision)
{
  for (DwStorage storage = 0; storage < DW_STORAGE_FLOAT; storage++)
    if (linear_precisions[storage] + dw_precision_curve (precision) ==
        precision)
      return storage;
  return DW_STORAGE_FLOAT;
}

static DwToneCurve
curve_of (int image)
{
  return dw_precision_curve (gimp_image_get_precision (image));
}

gboolean
dw_gimp_image_info (int image, DwImageInfo *info)
{
  if (!gimp_image_is_valid (image))
    return FALSE;

  *info = (DwImageInfo){
    .id = image,
    .width = gimp_image_width (image),
    .height = gimp_image_height (image),
    .is_grey = gimp_image_base_type (image) == GIMP_GRAY,
    .is_indexed = gimp_image_base_type (image) == GIMP_INDEXED,
    .has_floating_selection = gimp_image_get_floating_sel (image) != DW_NO_ITEM,
    .storage = storage_of (gimp_image_get_precision (image)),
    .transfer = curve_of (image) == DW_CURVE_LINEAR ? DW_TRANSFER_LINEAR
                                                    : DW_TRANSFER_SRGB,
  };
  return TRUE;
}

static GimpPrecision
precision_of (const DwImageInfo *info)
{
  const DwToneCurve curve =
      info->transfer == DW_TRANSFER_LINEAR ? DW_CURVE_LINEAR : DW_CURVE_PROFILE;

  return linear_precisions[info->storage] +
         (info->id == DW_NO_ITEM ? curve : curve_of (info->id));
}

static int
without_undo (int image, GError **error)
{
  if (image == DW_NO_ITEM)
    dw_fail (error, DW_ERROR_MEMORY, _ ("GIMP could not make an image: %s"),
             gimp_get_pdb_error ());
  else
    gimp_image_undo_disable (image);
  return image;
}

int
dw_gimp_image_new (const DwImageInfo *info, GError **error)
{
  const int image = without_undo (
      gimp_image_new_with_precision (info->width, info->height,
                                     info->is_grey ? GIMP_GRAY : GIMP_RGB,
                                     precision_of (info)),
      error);

  if (image != DW_NO_ITEM && info->id != DW_NO_ITEM)
    {
      g_autoptr (GObject) profile =
          G_OBJECT (gimp_image_get_color_profile (info->id));

      gimp_image_set_color_profile (image, (GimpColorProfile *) profile);
    }
  return image;
}

int
dw_gimp_image_copy (int image, GError **error)
{
  return without_undo (gimp_image_duplicate (image), error);
}

void
dw_gimp_image_delete (int image)
{
  gimp_image_delete (image);
}

void
dw_gimp_image_finish (int image, gboolean show)
{
  gimp_image_undo_enable (image);
  gimp_image_clean_all (image);
  if (show)
    gimp_display_new (image);
}

gboolean
dw_gimp_image_is_dirty (int image)
{
  return gimp_image_is_dirty (image);
}

void
dw_gimp_image_clean (int image)
{
  gimp_image_clean_all (image);
}

/* GIMP takes it as a JPEG's segment has it. */
void
dw_gimp_image_set_exif (int image, GBytes *exif)
{
  static const guint8    header[] = { 'E', 'x', 'i', 'f', 0, 0 };
  g_autoptr (GByteArray) segment = g_byte_array_new ();
  g_autoptr (GObject)    metadata = (GObject *) gimp_metadata_new ();

  g_byte_array_append (segment, header, sizeof header);
  g_byte_array_append (segment, g_bytes_get_data (exif, NULL),
                       (guint) g_bytes_get_size (exif));
  if (metadata &&
      gimp_metadata_set_from_exif ((GimpMetadata *) metadata, segment->data,
                                   (int) segment->len, NULL))
    gimp_image_set_metadata (image, (GimpMetadata *) metadata);
}

void
dw_gimp_image_scale (int image, int width, int height)
{
  gimp_context_push ();
  gimp_context_set_interpolation (GIMP_INTERPOLATION_CUBIC);
  gimp_image_scale (image, width, height);
  gimp_context_pop ();
}

double
dw_gimp_image_resolution (int image)
{
  double across, down;

  gimp_image_get_resolution (image, &across, &down);
  return dw_resolution_round (down);
}

void
dw_gimp_image_set_resolution (int image, double dpi)
{
  double across, down;

  gimp_image_get_resolution (image, &across, &down);
  gimp_image_set_resolution (image, dpi * (across / down), dpi);
}

void
dw_gimp_image_resize (int image, const GeglRectangle *area)
{
  gimp_image_resize (image, area->width, area->height, -area->x, -area->y);
}

void
dw_gimp_image_convert (const DwImageInfo *info)
{
  if (storage_of (gimp_image_get_precision (info->id)) != info->storage)
    gimp_image_convert_precision (info->id, precision_of (info));
  if (!info->is_grey && gimp_image_base_type (info->id) != GIMP_RGB)
    gimp_image_convert_rgb (info->id);
}

void
dw_gimp_image_set_pixel_aspect (int image, double aspect)
{
  double across, down;

  gimp_image_get_resolution (image, &across, &down);
  gimp_image_set_resolution (image, down / aspect, down);
}

int
dw_gimp_image_flatten (int copy)
{
  int             count = 0;
  g_autofree int *channels = dw_gimp_list_channels (copy, &count);

  /* GIMP would tint the picture with them. */
  for (int i = 0; i < count; i++)
    gimp_item_set_visible (channels[i], FALSE);
  return gimp_layer_new_from_visible (copy, copy, "");
}

GeglBuffer *
dw_gimp_selection (int image, GeglRectangle *bounds)
{
  gboolean exists;
  int      left, top, right, bottom;

  gimp_selection_bounds (image, &exists, &left, &top, &right, &bottom);
  *bounds = (GeglRectangle){ left, top, right - left, bottom - top };
  return exists ? gimp_drawable_get_buffer (gimp_image_get_selection (image))
                : NULL;
}

int
dw_gimp_selection_channel (int image)
{
  return gimp_selection_is_empty (image) ? DW_NO_ITEM
                                         : gimp_image_get_selection (image);
}

int
dw_gimp_selection_keep (int image, const char *name)
{
  const int channel = gimp_selection_save (image);

  gimp_item_set_name (channel, name);
  gimp_image_unset_active_channel (image);
  return channel;
}

int
dw_gimp_matte_new (int image, DwOutput output, int layer, const char *name)
{
  if (output != DW_OUTPUT_LAYER_MASK)
    return dw_gimp_channel_new (image, name);
  return gimp_layer_get_mask (layer) == DW_NO_ITEM
             ? gimp_layer_create_mask (layer, GIMP_ADD_MASK_WHITE)
             : DW_NO_ITEM;
}

int
dw_gimp_matte_insert (int image, DwOutput output, int layer, int matte)
{
  if (output == DW_OUTPUT_LAYER_MASK)
    {
      gimp_layer_add_mask (layer, matte);
      return matte;
    }

  gimp_item_set_visible (matte, FALSE);
  gimp_image_insert_channel (image, matte, DW_NO_ITEM, 0);
  if (output == DW_OUTPUT_CHANNEL)
    return matte;

  gimp_context_push ();
  gimp_context_set_feather (FALSE);
  gimp_image_select_item (image, GIMP_CHANNEL_OP_REPLACE, matte);
  gimp_context_pop ();
  gimp_image_remove_channel (image, matte);
  return DW_NO_ITEM;
}

int *
dw_gimp_list_channels (int image, int *count)
{
  return gimp_image_get_channels (image, count);
}

gboolean
dw_gimp_is_channel (int image, int drawable)
{
  int             count = 0;
  g_autofree int *channels = dw_gimp_list_channels (image, &count);

  for (int i = 0; i < count; i++)
    if (channels[i] == drawable)
      return TRUE;
  return FALSE;
}

/* Frees the parasite. */
static char *
take_text (GimpParasite *parasite)
{
  if (!parasite)
    return NULL;

  char *text = parasite->size ? g_strndup (parasite->data, parasite->size)
                              : g_strdup ("");

  gimp_parasite_free (parasite);
  return text;
}

char *
dw_gimp_get_parasite (int image, int layer, const char *name)
{
  return take_text (layer == DW_NO_ITEM ? gimp_image_get_parasite (image, name)
                                        : gimp_item_get_parasite (layer, name));
}

static void
attach (int image, int item, const char *name, const char *text, guint32 flags)
{
  GimpParasite *parasite = gimp_parasite_new (
      name, GIMP_PARASITE_PERSISTENT | flags, strlen (text) + 1, text);

  if (item == DW_NO_ITEM)
    gimp_image_attach_parasite (image, parasite);
  else
    gimp_item_attach_parasite (item, parasite);
  gimp_parasite_free (parasite);
}

/* GIMP logs a harmless critical warning whenever undoing gives an item back a
 * parasite that has the undoable flag, so one that would not change is left
 * alone. */
void
dw_gimp_set_parasite (int image, int layer, const char *name, const char *text)
{
  g_autofree char *old = dw_gimp_get_parasite (image, layer, name);

  if (g_strcmp0 (old, text) == 0)
    return;

  if (text)
    attach (image, layer, name, text, GIMP_PARASITE_UNDOABLE);
  else if (layer == DW_NO_ITEM)
    gimp_image_detach_parasite (image, name);
  else
    gimp_item_detach_parasite (layer, name);
}

/* The old one enters the history without that flag, and the rest is done
 * outside the history. */
void
dw_gimp_retire_parasite (int image, int layer, const char *name,
                         const char *text)
{
  g_autofree char *old = dw_gimp_get_parasite (image, layer, name);

  if (!old)
    return;

  gimp_image_undo_freeze (image);
  attach (image, layer, name, old, 0);
  gimp_image_undo_thaw (image);
  attach (image, layer, name, old, GIMP_PARASITE_UNDOABLE);
  gimp_image_undo_freeze (image);
  dw_gimp_set_parasite (image, layer, name, text);
  gimp_image_undo_thaw (image);
}

char *
dw_gimp_get_last_values (const char *procedure)
{
  return take_text (gimp_get_parasite (procedure));
}

void
dw_gimp_set_last_values (const char *procedure, const char *text)
{
  GimpParasite *parasite =
      gimp_parasite_new (procedure, 0, strlen (text) + 1, text);

  gimp_attach_parasite (parasite);
  gimp_parasite_free (parasite);
}

void
dw_gimp_change_begin (int image)
{
  gimp_image_undo_group_start (image);
}

void
dw_gimp_change_end (int image)
{
  gimp_image_undo_group_end (image);
  gimp_displays_flush ();
}
