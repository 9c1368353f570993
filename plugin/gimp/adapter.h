/* All that Depthwright asks of GIMP. One adapter-N.c per libgimp implements
 * it, holds main(), and offers the procedures of procedures.h. Images and
 * items are GIMP's ids. Only the main thread may call any of this, or touch a
 * buffer that it returns. */
#pragma once

#include <gegl.h>

#include "core/color.h"
#include "core/pass.h"

#define DW_NO_ITEM (-1)

typedef struct
{
  int        id;
  int        width, height;
  gboolean   is_indexed;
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

/* The caller frees the name. */
DwLayerInfo dw_gimp_layer_info (int layer);

/* The layers in a group, or at the top level for DW_NO_ITEM, from the top. */
int *dw_gimp_list_layers (int image, int group, int *count);

/* Whether the item exists, and in some other image. */
gboolean dw_gimp_item_is_foreign (int image, int item);

/* The layer itself, or a mask's layer; DW_NO_ITEM for anything else. */
int dw_gimp_drawable_layer (int drawable);

/* In the drawable's own coordinates. Unreferencing it sends what was written.
 */
GeglBuffer *dw_gimp_drawable_buffer (int drawable);

/* The float format that leaves the layer's stored numbers as they are. */
const Babl *dw_gimp_stored_format (int layer);

/* The selection's mask and its bounds; NULL and the whole image if nothing is
 * selected. */
GeglBuffer *dw_gimp_selection (int image, GeglRectangle *bounds);

/* The name of the image's colour profile; NULL if its colours are sRGB's. */
char *dw_gimp_profile_name (int image);

/* In an image with such a profile, these turn what a buffer gives as
 * "RGBA float" into true DwColors, and back. */
void dw_gimp_colors_from_profile (int image, DwColor *pixels, size_t count);
void dw_gimp_colors_to_profile (int image, DwColor *pixels, size_t count);

/* The parasite of a layer, or of the image for DW_NO_ITEM, up to its first
 * NUL; NULL if there is none. It is saved in the XCF, and setting it can be
 * undone. NULL text removes it. */
char *dw_gimp_get_parasite (int image, int layer, const char *name);
void  dw_gimp_set_parasite (int image, int layer, const char *name,
                            const char *text);

/* A clear layer of the image's size that is not yet in the image. It is laid
 * over what is below it in linear light. */
int dw_gimp_layer_new (int image, const char *name, GError **error);

/* Deletes the layer if that fails. */
gboolean dw_gimp_layer_insert (int image, int layer, int group, int position,
                               GError **error);

/* What lies between these is one undo step. The end redraws the image. */
void dw_gimp_change_begin (int image);
void dw_gimp_change_end (int image);

/* Text that GIMP keeps until it quits; NULL if none was set. */
char *dw_gimp_get_last_values (const char *procedure);
void  dw_gimp_set_last_values (const char *procedure, const char *text);

void dw_gimp_progress_begin (const char *text);
void dw_gimp_progress_update (double fraction);

/* Shows in the status bar if it fits, else in a dialog. */
void dw_gimp_message (const char *text);

/* Where the dialogs belong. */
const char *dw_gimp_display_name (void);
guint32     dw_gimp_window_handle (void);
