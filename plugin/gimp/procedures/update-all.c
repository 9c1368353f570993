/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Update All: every result made anew from its record. */
#include "config.h"

#include "gimp/procedures/run.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "gimp/layers/record.h"
#include "gimp/results/build.h"
#include "gimp/results/commit.h"

/* One result's new content, waiting until all have theirs. */
typedef struct
{
  DwCall      call;
  DwSettings *settings;
  DwDraft    *draft;
  int         made;
} Update;

static void
clear_update (gpointer data)
{
  Update *update = data;

  dw_settings_free (update->settings);
  dw_draft_free (update->draft);
}

/* Does it in the copy, where the results above it will see it. `twin` is the
 * copy's layer for the call's drawable. */
static gboolean
dry_run (Update *update, int copy, const DwTreeLayer *twin, GError **error)
{
  DwCall call = update->call;
  DwJob  job = dw_call_start_job (twin->info.name);

  call.image = copy;
  call.drawable = twin->info.id;

  g_autoptr (DwTree)  tree = dw_tree_new (&call, update->settings, error);
  g_autoptr (DwDraft) draft =
      tree ? dw_draft_build (tree, call.effect, &job, error) : NULL;

  if (!draft)
    {
      if (call.is_update)
        g_prefix_error (error, "%s: ", twin->info.name);
      return FALSE;
    }

  update->draft = dw_draft_copy (draft, update->call.image, error);
  if (update->draft)
    dw_commit_draft (tree, call.effect, draft);
  return update->draft != NULL;
}

/* Ink that a new view would leave as it is may have been worked on by hand. */
static gboolean
depends_on_color (const DwTreeLayer *result)
{
  const DwEffect        *effect;
  g_autoptr (DwSettings) settings =
      dw_record_settings (result->record, result->info.name, &effect, NULL);
  DwNeeds needs;

  return !settings || !dw_effect_check (effect, settings, &needs, NULL) ||
         needs.light != DW_LIGHT_UNUSED ||
         (needs.required | needs.optional) & DW_ROLE_BIT (DW_ROLE_COLOR);
}

/* The array takes the update, even after a failure. */
static gboolean
add_update (Update update, int copy, const DwTreeLayer *twin, GArray *updates,
            GError **error)
{
  const gboolean is_well =
      update.settings && dry_run (&update, copy, twin, error);

  g_array_append_val (updates, update);
  return is_well;
}

/* The view comes first, then the results that are passes, for the rest to read,
 * and each kind from the bottom. */
static gboolean
dry_run_all (const DwCall *call, const DwTree *tree, int copy,
             const DwSettings *view, GArray *updates, GError **error)
{
  const DwCall       in_copy = { .image = copy, .drawable = DW_NO_ITEM };
  g_autoptr (DwTree) twins = dw_tree_list (&in_copy, NULL, error);
  const DwTreeLayer *first =
      view ? (tree->edited ? tree->edited : tree->color) : NULL;

  if (!twins ||
      (first &&
       !add_update ((Update){ *call, dw_settings_copy (view) }, copy,
                    &twins->layers[first - tree->layers], updates, error)))
    return FALSE;

  for (int passes = TRUE; passes >= FALSE; passes--)
    for (int i = tree->count - 1; i >= 0; i--)
      {
        const DwTreeLayer *layer = &tree->layers[i];
        Update             update = { *call };

        if (layer == first || !dw_record_is_result (layer->record) ||
            (dw_settings_count (layer->tag) > 0) != passes ||
            (view && !depends_on_color (layer)))
          continue;
        update.settings = dw_call_aim_at (&update.call, layer, error);
        if (!add_update (update, copy, &twins->layers[i], updates, error))
          return FALSE;
      }
  return TRUE;
}

static gboolean
commit (Update *update, GError **error)
{
  g_autoptr (DwTree) tree =
      dw_tree_new (&update->call, update->settings, error);

  if (tree)
    update->made = dw_commit_draft (tree, update->call.effect, update->draft);
  return tree != NULL;
}

/* A plug-in cannot undo, so all is tried on a copy before anything changes. */
static GArray *
update_all (const DwCall *call, const DwTree *tree, const DwSettings *view,
            GError **error)
{
  g_autoptr (GArray) updates = g_array_new (FALSE, FALSE, sizeof (Update));
  const int          copy = dw_gimp_image_copy (call->image, error);

  if (copy == DW_NO_ITEM)
    return NULL;
  g_array_set_clear_func (updates, clear_update);

  gboolean is_well = dry_run_all (call, tree, copy, view, updates, error);

  dw_gimp_image_delete (copy);
  if (is_well && updates->len > 0)
    {
      dw_gimp_change_begin (call->image);
      for (guint i = 0; is_well && i < updates->len; i++)
        is_well = commit (&g_array_index (updates, Update, i), error);
      dw_gimp_change_end (call->image);
    }
  return is_well ? g_steal_pointer (&updates) : NULL;
}

gboolean
dw_run_update_all (const DwCall *call, int *made, GError **error)
{
  g_autoptr (DwTree) tree = dw_tree_list (call, NULL, error);
  g_autoptr (GArray) updates =
      tree ? update_all (call, tree, NULL, error) : NULL;

  if (updates && updates->len == 0)
    dw_call_tell (call, _ ("The image holds no result to update."));
  return updates != NULL;
}

gboolean
dw_update_with_view (const DwCall *call, const DwSettings *settings, int *made,
                     GError **error)
{
  g_autoptr (DwTree) tree = dw_tree_new (call, settings, error);

  if (tree && !tree->color)
    return dw_fail (error, DW_ERROR_MISSING_PASS,
                    _ ("There is no picture to show through a view. Add one "
                       "with Add Pass."));

  g_autoptr (GArray) updates =
      tree ? update_all (call, tree, settings, error) : NULL;

  if (!updates)
    return FALSE;

  const Update *view = &g_array_index (updates, Update, 0);

  for (guint i = 0; call->mode == DW_RUN_BATCH && i < view->draft->notes->len;
       i++)
    dw_call_tell (call, view->draft->notes->pdata[i]);
  *made = view->made;
  return TRUE;
}
