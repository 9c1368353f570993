/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Reload Passes. */
#include "config.h"

#include "gimp/procedures/run.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "gimp/import/dialog.h"

static char *
ask_for_file (const char *path, gpointer data, GError **error)
{
  const DwCall *call = data;

  if (call->mode == DW_RUN_BATCH)
    return dw_fail_null (error, DW_ERROR_FILE,
                         _ ("“%s” is no longer there. Put it back, or choose "
                            "Reload Passes in the menu to say where it is."),
                         path);
  if (!dw_call_start_ui (error))
    return NULL;

  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *title = g_strdup_printf (_ ("Where is “%s” now?"), name);
  char            *file = dw_import_dialog_choose_file (
                 title, g_file_test (folder, G_FILE_TEST_IS_DIR) ? folder : NULL, FALSE,
                 NULL);

  if (!file)
    dw_call_cancel (error);
  return file;
}

gboolean
dw_run_reload (const DwCall *call, int *made, GError **error)
{
  g_autoptr (DwTree)      tree = dw_tree_list (call, NULL, error);
  g_autoptr (DwReloading) reloading =
      tree && dw_tree_check_image (tree, error)
          ? dw_reloading_new (tree, ask_for_file, (gpointer) call, error)
          : NULL;

  return reloading && dw_update_with_passes (call, tree, reloading, error);
}
