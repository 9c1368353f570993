/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Open Render Passes and Add Pass. */
#include "config.h"

#include "gimp/procedures/run.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "gimp/import/dialog.h"
#include "gimp/import/folder.h"
#include "gimp/import/import.h"
#include "gimp/import/view-dialog.h"
#include "io/contents.h"

static gboolean
ask_for_views (const char *title, const char *file, DwSettings *settings,
               GError **error)
{
  g_autoptr (GPtrArray)  notes = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (DwContents) contents = dw_contents_open (file, NULL, notes, error);

  if (!contents)
    return FALSE;
  return (dw_import_dialog_choose (title, _ ("Which view layer?"),
                                   contents->view_layers, contents->view_layer,
                                   DW_KEY_VIEW_LAYER, settings) &&
          dw_import_dialog_choose (title, _ ("Which stereo view?"),
                                   contents->views, contents->view,
                                   DW_KEY_STEREO_VIEW, settings)) ||
         dw_call_cancel (error);
}

static char *
ask (const DwCall *call, DwSettings *settings, gboolean *wants_looks,
     GError **error)
{
  const gboolean adds = call->image != DW_NO_ITEM;
  const char    *title = adds ? _ ("Add Pass") : _ ("Open Render Passes");

  if (!dw_call_start_ui (error))
    return NULL;

  g_autofree char *folder = dw_import_folder (call);
  g_autofree char *file =
      dw_import_dialog_choose_file (title, folder, adds, settings);

  if (!file)
    {
      dw_call_cancel (error);
      return NULL;
    }

  dw_import_folder_remember (file);
  return ask_for_views (title, file, settings, error) &&
                 (adds ||
                  dw_view_dialog_ask (file, settings, wants_looks, error))
             ? g_steal_pointer (&file)
             : NULL;
}

/* Repeat has no file to go by, so it asks too. */
static char *
find_file (const DwCall *call, DwSettings *settings, gboolean *wants_looks,
           GError **error)
{
  if (call->file && *call->file)
    return g_filename_from_utf8 (call->file, -1, NULL, NULL, error);
  if (call->mode != DW_RUN_BATCH)
    return ask (call, settings, wants_looks, error);

  return dw_fail_null (error, DW_ERROR_SETTING, _ ("Name the file to import."));
}

/* A new image is handed over only once it has its view, which may be NULL. */
static int
import (const DwCall *call, const char *file, const DwSettings *settings,
        const DwSettings *view, GError **error)
{
  const DwCall viewing = {
    call->procedure, .mode = call->mode, .drawable = DW_NO_ITEM,
    .image = dw_import (call, file, settings, DW_NO_ROLE, error)
  };

  if (viewing.image == DW_NO_ITEM)
    return DW_NO_ITEM;

  const gboolean is_well = !view || dw_change_view (&viewing, view, error);

  if (call->image == DW_NO_ITEM && is_well)
    dw_gimp_image_finish (viewing.image, call->mode != DW_RUN_BATCH);
  else if (call->image == DW_NO_ITEM)
    dw_gimp_image_delete (viewing.image);
  return is_well ? viewing.image : DW_NO_ITEM;
}

/* The image stays open whatever becomes of that. */
static void
go_on_to_looks (int image)
{
  const DwCall       call = { .mode = DW_RUN_DIALOG,
                              .image = image,
                              .drawable = DW_NO_ITEM };
  g_autoptr (GError) error = NULL;
  int                group;

  dw_gimp_progress_end ();
  if (!dw_run_look (&call, &group, &error) &&
      !g_error_matches (error, DW_ERROR, DW_ERROR_CANCELLED))
    dw_call_tell (&call, error->message);
}

gboolean
dw_run_import (const DwCall *call, int *made, GError **error)
{
  g_autoptr (DwSettings) settings = dw_settings_parse (call->settings, error);
  g_autoptr (DwSettings) view = NULL;
  gboolean               wants_looks = FALSE;
  g_autofree char       *file =
      settings ? find_file (call, settings, &wants_looks, error) : NULL;

  if (!file || !dw_plan_view (call, settings, &view, error))
    return FALSE;

  const gboolean has_two_steps = view && call->image != DW_NO_ITEM;

  if (has_two_steps)
    dw_gimp_change_begin (call->image);
  *made = import (call, file, settings, view, error);
  if (has_two_steps)
    dw_gimp_change_end (call->image);
  if (*made != DW_NO_ITEM && wants_looks)
    go_on_to_looks (*made);
  return *made != DW_NO_ITEM;
}
