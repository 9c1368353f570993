/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "gimp/call.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "ui/ui.h"

gboolean
dw_call_image (const DwCall *call, DwImageInfo *image, GError **error)
{
  const char *problem = NULL;

  if (!dw_gimp_image_info (call->image, image))
    problem = _ ("The image is not open.");
  else if (dw_gimp_item_is_foreign (call->image, call->drawable))
    problem = _ ("The drawable belongs to another image. Give one of this "
                 "image's layers.");
  return !problem || dw_fail (error, DW_ERROR_SETTING, "%s", problem);
}

static void
show_progress (double fraction, gpointer data)
{
  dw_gimp_progress_update (fraction);
}

DwJob
dw_call_start_job (const char *title)
{
  dw_gimp_progress_begin (title);
  return (DwJob){ .on_progress = show_progress };
}

/* GIMP's message would open a window for each call of a script. */
void
dw_call_tell (const DwCall *call, const char *text)
{
  if (call->mode == DW_RUN_BATCH)
    g_printerr ("Depthwright: %s\n", text);
  else
    dw_gimp_message (text);
}

void
dw_call_tell_notes (const DwCall *call, const GPtrArray *notes)
{
  g_autoptr (GPtrArray) distinct = g_ptr_array_new ();

  for (guint i = 0; i < notes->len; i++)
    if (!g_ptr_array_find_with_equal_func (distinct, notes->pdata[i],
                                           g_str_equal, NULL))
      g_ptr_array_add (distinct, notes->pdata[i]);

  g_autofree char *text = dw_notes_join (
      distinct, call->mode == DW_RUN_BATCH ? "\nDepthwright: " : "\n");

  if (*text)
    dw_call_tell (call, text);
}

gboolean
dw_call_start_ui (GError **error)
{
  g_autoptr (GBytes) window = dw_gimp_window_handle ();

  if (!dw_ui_init (dw_gimp_display_name (), window, error))
    return FALSE;

  g_autofree char *theme = dw_gimp_theme ();

  /* GIMP's "Gray" has light text. Any other theme is the desktop's affair. */
  if (theme && g_regex_match_simple ("dark|gray", theme, G_REGEX_CASELESS, 0))
    dw_ui_set_dark (TRUE);
  else if (theme && g_regex_match_simple ("light", theme, G_REGEX_CASELESS, 0))
    dw_ui_set_dark (FALSE);
  return TRUE;
}

gboolean
dw_call_cancel (GError **error)
{
  return dw_fail (error, DW_ERROR_CANCELLED, _ ("Cancelled."));
}
