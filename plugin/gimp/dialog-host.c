#include "config.h"

#include "gimp/dialog-host.h"

#include "core/error.h"
#include "gimp/import.h"
#include "gimp/parasites.h"
#include "gimp/pixels.h"
#include "gimp/run.h"
#include "gimp/stacking.h"

static DwScene *
load_scene (DwNeeds needs, const DwSettings *settings, gpointer data,
            GError **error)
{
  DwSitting    *sitting = data;
  const DwCall *call = sitting->call;
  DwNeeds       own;

  if (!dw_effect_check (call->effect, settings, &own, error))
    return NULL;

  g_autoptr (DwStack) stack = dw_stack_new (call, settings, error);

  return stack ? dw_stacking_load (stack, needs,
                                   dw_stacking_picture (settings, own),
                                   &sitting->loading, error)
               : NULL;
}

static GPtrArray *
list_layers (const DwSettings *settings, gpointer data)
{
  const DwCall *call = ((DwSitting *) data)->call;
  GPtrArray    *list =
      g_ptr_array_new_with_free_func ((GDestroyNotify) dw_host_layer_free);
  g_autoptr (DwStack)    stack = dw_stack_list (call, settings, NULL);
  g_autoptr (DwSettings) camera =
      stack ? dw_parasite_read_tag (call->image, DW_NO_ITEM, NULL) : NULL;
  const DwLayer *holders[DW_N_ROLES] = { NULL };

  for (DwRole role = 0; stack && role < DW_N_ROLES; role++)
    dw_stack_find (stack, role, &holders[role], NULL);

  for (int i = 0; stack && i < stack->count; i++)
    {
      const DwLayer *layer = &stack->layers[i];

      if (layer->info.is_group || layer == stack->edited)
        continue;

      DwHostLayer *entry = g_new0 (DwHostLayer, 1);

      entry->id = layer->info.id;
      entry->name = g_strdup (layer->info.name);
      entry->tag = dw_settings_copy (camera);
      entry->file = dw_parasite_read_origin (call->image, layer->info.id).path;
      dw_settings_merge (entry->tag, layer->tag);
      for (DwRole role = 0; role < DW_N_ROLES; role++)
        if (holders[role] == layer)
          entry->roles |= DW_ROLE_BIT (role);
      g_ptr_array_add (list, entry);
    }
  return list;
}

static guint8 *
thumbnail (int layer, int *width, int *height, gpointer data)
{
  return dw_gimp_layer_thumbnail (layer, width, height);
}

static gboolean
add_pass (const char *file, DwRole role, gpointer data, GError **error)
{
  const int image =
      dw_import (((DwSitting *) data)->call, file, NULL, role, error);

  dw_gimp_progress_end ();
  return image != DW_NO_ITEM;
}

static gboolean
tag_layer (int layer, const DwSettings *request, gpointer data, GError **error)
{
  DwCall call = *((DwSitting *) data)->call;

  call.drawable = layer;
  return dw_tag_layer (&call, request, error);
}

static guint8 *
read_selection (gpointer data)
{
  g_autoptr (DwStack) stack =
      dw_stack_list (((DwSitting *) data)->call, NULL, NULL);
  GeglRectangle          area;
  g_autoptr (GeglBuffer) selection =
      stack ? dw_stack_selection (stack, &area) : NULL;

  if (!selection)
    return NULL;

  const size_t      count = gegl_buffer_get_pixel_count (selection);
  g_autofree float *shares =
      dw_pixels_read_mask (selection, gegl_buffer_get_extent (selection), NULL);
  guint8 *codes = shares ? dw_alloc (count, 1, NULL) : NULL;

  for (size_t i = 0; codes && i < count; i++)
    codes[i] = (guint8) lrintf (255.0f * dw_sat (shares[i]));
  return codes;
}

DwHost
dw_dialog_host (DwSitting *sitting)
{
  return (DwHost){ .load_scene = load_scene,
                   .data = sitting,
                   .list_layers = list_layers,
                   .thumbnail = thumbnail,
                   .add_pass = add_pass,
                   .tag_layer = tag_layer,
                   .read_selection = read_selection,
                   .image = sitting->call->image,
                   .drawable = sitting->call->drawable,
                   .loading = &sitting->loading };
}
