/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "gimp/import/view-dialog.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "decode/load.h"
#include "gimp/procedures/last-values.h"
#include "io/contents.h"
#include "ui/ui.h"

static DwPass *
read_picture (DwRole role, gboolean required, gpointer contents, GError **error)
{
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);

  return role == DW_ROLE_COLOR ? dw_contents_read (contents, role, notes, error)
                               : NULL;
}

static char *
advise (const char *usual)
{
  const DwParam *param = dw_params_find (dw_view_params, "view");

  return g_strdup_printf (
      _ ("The file does not name its view. Its renderer's usual one is %s."),
      _ (param->choices[dw_param_index (param, usual)].label));
}

static DwScene *
load_picture (DwNeeds needs, const DwSettings *settings, gpointer data,
              GError **error)
{
  const DwContents *contents = data;
  DwScene          *scene =
      dw_scene_load (needs, settings, read_picture, data, NULL, error);

  if (scene)
    g_ptr_array_add (scene->notes, advise (contents->usual_view));
  return scene;
}

gboolean
dw_view_dialog_ask (const char *file, DwSettings *settings,
                    gboolean *wants_looks, GError **error)
{
  g_autoptr (GPtrArray)  notes = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (DwContents) contents =
      dw_contents_open (file, settings, notes, error);

  if (!contents || !contents->usual_view || !contents->roles[DW_ROLE_COLOR])
    return contents != NULL;

  /* A choice for one kind of renderer says nothing of another's. */
  g_autofree char *memory = g_strconcat ("open-", contents->usual_view, NULL);
  g_autoptr (DwSettings) chosen =
      dw_last_values_recall (memory, &dw_view_effect);
  const DwHost host = { load_picture, contents, .wants_looks = wants_looks };

  if (!chosen)
    {
      chosen = dw_settings_new ();
      dw_settings_set (chosen, "view", contents->usual_view);
    }
  if (!dw_effect_dialog_run (&dw_view_effect, chosen, &host))
    return dw_call_cancel (error);

  dw_last_values_keep (memory, &dw_view_effect, chosen);
  dw_settings_merge (settings, chosen);
  return TRUE;
}
