#include "config.h"

#include "gimp/call.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "ui/dialogs.h"

gboolean
dw_call_image (const DwCall *call, DwImageInfo *image, GError **error)
{
  const char *problem = NULL;

  if (!dw_gimp_image_info (call->image, image))
    problem = _ ("The image is not open.");
  else if (dw_gimp_item_is_foreign (call->image, call->drawable))
    problem = _ ("The drawable belongs to another image. Give one of this "
                 "image's layers.");

  if (problem)
    g_set_error_literal (error, DW_ERROR, DW_ERROR_SETTING, problem);
  return !problem;
}

DwSettings *
dw_call_settings (const DwCall *call, GError **error)
{
  g_autofree char       *last = call->mode == DW_RUN_BATCH
                                    ? NULL
                                    : dw_gimp_get_last_values (call->procedure);
  g_autoptr (DwSettings) given = dw_settings_parse (call->settings, error);
  DwSettings *settings = given ? dw_settings_parse (last, error) : NULL;

  if (settings)
    dw_settings_merge (settings, given);
  return settings;
}

void
dw_call_remember (const DwCall *call, const DwSettings *settings)
{
  g_autofree char *text = dw_settings_to_string (settings);

  dw_gimp_set_last_values (call->procedure, text);
}

gboolean
dw_call_start_ui (GError **error)
{
  return dw_ui_init (dw_gimp_display_name (), dw_gimp_window_handle (), error);
}

gboolean
dw_call_cancel (GError **error)
{
  g_set_error_literal (error, DW_ERROR, DW_ERROR_CANCELLED, _ ("Cancelled."));
  return FALSE;
}
