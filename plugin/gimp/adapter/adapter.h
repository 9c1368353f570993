/* SPDX-License-Identifier: GPL-3.0-or-later */
/* All that Depthwright asks of GIMP. This folder implements it; the files
 * with a version's number hold main(), the procedures of procedures.h, and
 * whatever else differs. Images and items are GIMP's ids. Only the main thread
 * may call any of this, or touch a buffer that it returns. */
#pragma once

#include <gegl.h>

#include "effects/effect.h"

#define DW_NO_ITEM (-1)

typedef struct
{
  int        id;
  int        width, height;
  gboolean   is_grey, is_indexed;
  gboolean   has_floating_selection;
  DwStorage  storage;
  DwTransfer transfer; /* the curve that its layers are stored in */
} DwImageInfo;

typedef struct
{
  int           id;
  char         *name;
  GeglRectangle bounds; /* in image coordinates */
  gboolean      is_visible, is_group;
} DwLayerInfo;

/* FALSE if there is no such image. */
gboolean dw_gimp_image_info (int image, DwImageInfo *info);

/* These two make an image that keeps no undo history until it is finished. The
 * new one has no layers, and the profile of `info->id` if that is an image. The
 * copy has the same layers in the same order, and shares their tiles. */
int dw_gimp_image_new (const DwImageInfo *info, GError **error);
int dw_gimp_image_copy (int image, GError **error);

/* Hands such an image to the user, in a window if `show`. */
void dw_gimp_image_finish (int image, gboolean show);
void dw_gimp_image_delete (int image);

/* Whether it has changed since it was saved; and to say that it has not. */
gboolean dw_gimp_image_is_dirty (int image);
void     dw_gimp_image_clean (int image);

/* Gives an image that has no layers yet an ICC profile; FALSE unless it is one
 * for RGB. */
gboolean dw_gimp_image_set_profile (int image, GBytes *icc);

/* `exif` starts at its byte-order mark, and fits into a JPEG. */
void dw_gimp_image_set_exif (int image, GBytes *exif);

/* Scale Image, with cubic interpolation. */
void dw_gimp_image_scale (int image, int width, int height);

/* Pixels to the inch, down the image. Setting it keeps the pixels' shape. */
double dw_gimp_image_resolution (int image);
void   dw_gimp_image_set_resolution (int image, double dpi);

/* Canvas Size: the canvas becomes this area of the old one. */
void dw_gimp_image_resize (int image, const GeglRectangle *area);

/* Gives the image `info->id` this precision, and RGB unless it is to be grey.
 */
void dw_gimp_image_convert (const DwImageInfo *info);

/* Makes a pixel this many times as wide as it is high, by its resolution. */
void dw_gimp_image_set_pixel_aspect (int image, double aspect);

/* A loose layer of all the layers that show in a copy. */
int dw_gimp_image_flatten (int copy);

/* Of a layer or a channel. The caller frees the name. */
DwLayerInfo dw_gimp_layer_info (int layer);

/* The layers in a group, or at the top level for DW_NO_ITEM, from the top. */
int *dw_gimp_list_layers (int image, int group, int *count);

/* Whether its pixels are all that shows of it, with no mask or opacity. */
gboolean dw_gimp_layer_is_plain (int layer);

/* Whether its pixels or position, or those of one of its groups, are locked. */
gboolean dw_gimp_layer_is_locked (int layer);

/* Whether the group's layers blend with what lies below the group. */
gboolean dw_gimp_group_passes_through (int group);

/* From 0 to 1. */
double dw_gimp_layer_opacity (int layer);
void   dw_gimp_layer_set_opacity (int layer, double opacity);

/* Makes it opaque, and switches off any mask. */
void dw_gimp_layer_make_plain (int layer);

/* An item's number in its image, which outlasts renaming and saving. */
guint dw_gimp_item_tattoo (int item);
void  dw_gimp_item_set_tattoo (int item, guint tattoo);

/* DW_NO_ITEM unless it has a mask that is switched on. */
int dw_gimp_layer_mask (int layer);

/* The same, on or off. */
int dw_gimp_layer_any_mask (int layer);

/* A loose copy of the layer's mask, or a white one; and its way into use. */
int  dw_gimp_mask_copy (int layer);
void dw_gimp_mask_replace (int layer, int mask);

/* Likewise for a mask that is meant to be painted, and so gets the brush. It
 * starts black, and stays switched off if the last one was. */
int  dw_gimp_mask_new (int layer);
void dw_gimp_mask_renew (int layer, int mask);

/* "R'G'B'A u8" pixels, or NULL. The size comes in as the most that is wanted.
 */
guint8 *dw_gimp_layer_thumbnail (int layer, int *width, int *height);

/* Whether the item exists, and in some other image. */
gboolean dw_gimp_item_is_foreign (int image, int item);

/* The layer itself, or a mask's layer; DW_NO_ITEM for anything else. */
int dw_gimp_drawable_layer (int drawable);

/* Whether it is one of the Channels dialog: no mask, and not the selection. */
gboolean dw_gimp_is_channel (int image, int drawable);

/* In the drawable's own coordinates. Unreferencing it sends what was written.
 */
GeglBuffer *dw_gimp_drawable_buffer (int drawable);

/* The same to read from, with the layer's non-destructive filters applied. */
GeglBuffer *dw_gimp_drawable_shown (int drawable);

/* The float format that leaves the layer's stored numbers as they are. */
const Babl *dw_gimp_stored_format (int layer);

/* The same for the buffer of a mask, a channel or the selection. */
const Babl *dw_gimp_mask_format (GeglBuffer *mask);

/* The selection's mask and its bounds; NULL and the whole image if nothing is
 * selected. */
GeglBuffer *dw_gimp_selection (int image, GeglRectangle *bounds);

/* The channel that is the selection; DW_NO_ITEM if nothing is selected. */
int dw_gimp_selection_channel (int image);

/* Saves the selection as a hidden channel, and returns that. */
int  dw_gimp_selection_keep (int image, const char *name);
int *dw_gimp_list_channels (int image, int *count);

/* A path of strokes, each of `count` numbers: six for an anchor, with its
 * handles on both sides. A new path is loose and empty. One with another number
 * of strokes has no numbers. */
int    *dw_gimp_list_paths (int image, int *count);
int     dw_gimp_path_new (int image, const char *name);
void    dw_gimp_path_add_stroke (int path, const double *numbers, int count,
                                 gboolean is_closed);
void    dw_gimp_path_remove (int image, int path);
double *dw_gimp_path_numbers (int path, int stroke, int n_strokes, int *count);

/* A path goes in hidden, locked and lowest; or visible, topmost and active. */
void dw_gimp_path_insert_hidden (int image, int path);
void dw_gimp_path_insert_active (int image, int path);

/* The name of the image's colour profile; NULL if its colours are sRGB's. */
char *dw_gimp_profile_name (int image);

/* In an image with such a profile, turns what a buffer gives as "RGBA float"
 * into true DwColors, or with `to_profile` back. */
void dw_gimp_convert_colors (int image, DwColor *pixels, size_t count,
                             gboolean to_profile);

/* The parasite of an item, or of the image for DW_NO_ITEM, up to its first
 * NUL; NULL if there is none. It is saved in the XCF, and setting it can be
 * undone. NULL text removes it. */
char *dw_gimp_get_parasite (int image, int layer, const char *name);
void  dw_gimp_set_parasite (int image, int layer, const char *name,
                            const char *text);

/* The same for one that a layer has. Undoing it logs no warning, but leaves the
 * image marked as changed. */
void dw_gimp_retire_parasite (int image, int layer, const char *name,
                              const char *text);

/* These four make a loose layer: one that is not yet in the image, so that
 * changing it leaves no trace. The first is clear, and of the image's size. */
int dw_gimp_layer_new (int image, const char *name, gboolean has_alpha,
                       GError **error);
int dw_gimp_layer_new_at (int image, const char *name,
                          const GeglRectangle *bounds, gboolean has_alpha,
                          GError **error);
int dw_gimp_group_new (int image, const char *name);
int dw_gimp_layer_copy (int layer, int image, GError **error);

/* A loose, white mask for `layer`, or a loose channel for the other outputs.
 * DW_NO_ITEM if the layer has a mask already. */
int dw_gimp_matte_new (int image, DwOutput output, int layer, const char *name);

/* Puts that to its use. Returns it, or DW_NO_ITEM if it became the selection.
 */
int dw_gimp_matte_insert (int image, DwOutput output, int layer, int matte);

typedef enum
{
  DW_SIDE_ABOVE,
  DW_SIDE_BELOW,
} DwSide;

/* A loose layer ends in one of these. */
void dw_gimp_layer_insert_beside (int image, int layer, int sibling,
                                  DwSide side);
void dw_gimp_layer_insert (int image, int layer, int group, int position);
void dw_gimp_layer_discard (int layer);

void dw_gimp_layer_remove (int image, int layer);
void dw_gimp_layer_move (int image, int layer, int group, int position);
void dw_gimp_layer_shift (int layer, int right, int down);
void dw_gimp_layer_set_name (int layer, const char *name);
void dw_gimp_layer_activate (int image, int layer);
void dw_gimp_layer_set_visible (int layer, gboolean visible);

/* It is laid over what is below it as dw_band_composite does. */
void dw_gimp_layer_set_blend (int layer, DwBlend blend);

/* Makes the group's layers blend with what lies below it, at full opacity. Less
 * then fades all that they do, in linear light. */
void dw_gimp_group_pass_through (int group);

/* Gives the layer the canvas's size and the pixels of `source`, which fills the
 * canvas, whatever is selected. */
void dw_gimp_layer_overwrite (int layer, int source);

/* The same where the two overlap, for a layer that keeps its bounds. */
void dw_gimp_layer_refill (int layer, int source);

/* Unlocks a layer that is in its image, and scales it by repeating pixels. */
void dw_gimp_layer_stretch (int layer, const GeglRectangle *bounds);

/* Cuts or pads it. */
void dw_gimp_layer_set_bounds (int layer, const GeglRectangle *bounds);

/* Removes `old`, and gives its name, mask, opacity and visibility to `layer`.
 */
void dw_gimp_layer_succeed (int image, int layer, int old);

/* What lies between these is one undo step. The end redraws the image. */
void dw_gimp_change_begin (int image);
void dw_gimp_change_end (int image);

/* Text that GIMP keeps until it quits; NULL if none was set. */
char *dw_gimp_get_last_values (const char *procedure);
void  dw_gimp_set_last_values (const char *procedure, const char *text);

/* The path of a file among the user's GIMP settings. */
char *dw_gimp_user_file (const char *name);

/* The local file that the image was opened from or saved to; else NULL. */
char *dw_gimp_image_path (int image);

/* The name of GIMP's theme; may be NULL. */
char *dw_gimp_theme (void);

void dw_gimp_progress_begin (const char *text);
void dw_gimp_progress_update (double fraction);
void dw_gimp_progress_end (void);

/* Shows in the status bar if it fits, else in a dialog. */
void dw_gimp_message (const char *text);

/* Where the dialogs belong. The handle is as dw_ui_init takes it, or NULL. */
const char *dw_gimp_display_name (void);
GBytes     *dw_gimp_window_handle (void);
