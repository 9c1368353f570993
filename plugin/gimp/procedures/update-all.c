/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Update All: every result made anew from its record. */
#include "config.h"

#include "gimp/results/below/memo.h"
#include "gimp/procedures/run.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "gimp/layers/record.h"
#include "gimp/results/bring.h"
#include "gimp/results/build.h"
#include "gimp/results/changes.h"
#include "gimp/results/commit.h"
#include "gimp/results/sketch.h"
#include "gimp/results/stage.h"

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

/* A plug-in cannot undo, so all is tried on a copy before anything changes. */
typedef struct
{
  const DwCall     *call;
  const DwTree     *tree;
  const DwSettings *view; /* the settings of a new view, or NULL */
  DwReloading      *reloading;

  int          copy;
  DwStackMemo *memo; /* of the copy; NULL while lower results may yet change */
  GArray      *updates;
  GPtrArray   *notes, *news;
} Run;

/* The copy may have been scaled, so it is the image that tells. */
static gboolean
is_untouched (const DwTree *tree, int drawable)
{
  const DwTreeLayer *result = dw_tree_layer (tree, drawable);

  for (const DwTreeLayer *layer = tree->layers;
       result && layer < tree->layers + tree->count; layer++)
    {
      g_auto (DwChanges) changes = { FALSE };

      if ((layer == result || layer->group == result - tree->layers) &&
          dw_changes_find (tree, &layer->info, FALSE, &changes))
        return FALSE;
    }
  return TRUE;
}

/* Each scaling of a layer blurs it in its own way, and blurs the line between a
 * result and hand work. So in a scaled image one that came out the same stays.
 */
static gboolean
is_same (const Run *run, const DwTree *in_copy, int drawable,
         const DwDraft *draft)
{
  const DwCanvasChange change =
      dw_canvas_change (&in_copy->frame.now, &run->tree->frame.now);
  const DwTreeLayer *result = dw_tree_layer (run->tree, drawable);
  const DwLay        lay = dw_tree_lay (run->tree);

  return result && dw_change_resamples (&change) &&
         gegl_rectangle_contains (&result->info.bounds, &lay.window) &&
         dw_sketches_agree (result->record, draft->record) &&
         g_strcmp0 (dw_settings_get (result->record, "blend"),
                    dw_settings_get (draft->record, "blend")) == 0;
}

/* Does it in the copy, where the results above it will see it. `twin` is the
 * copy's layer for the call's drawable. */
static gboolean
rehearse (Run *run, Update *update, const DwTreeLayer *twin, GError **error)
{
  DwCall call = update->call;
  DwJob  job = dw_call_start_job (twin->info.name);

  call.image = run->copy;
  call.drawable = twin->info.id;
  call.memo = run->memo;

  g_autoptr (DwTree)  tree = dw_tree_new (&call, update->settings, error);
  g_autoptr (DwDraft) draft =
      tree ? dw_draft_build (tree, call.effect, &job, error) : NULL;

  if (!draft)
    {
      if (call.is_update)
        g_prefix_error (error, "%s: ", twin->info.name);
      return FALSE;
    }

  update->draft = dw_draft_bring (draft, tree, run->tree, error);
  if (!update->draft)
    return FALSE;

  draft->is_untouched = update->draft->is_untouched =
      is_untouched (run->tree, update->call.drawable);
  update->draft->is_same = is_same (run, tree, update->call.drawable, draft);
  dw_commit_draft (tree, call.effect, draft);
  dw_notes_copy (run->notes, draft->notes);
  return TRUE;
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

/* The run takes the update, even after a failure. */
static gboolean
add_update (Run *run, Update update, const DwTreeLayer *twin, GError **error)
{
  const gboolean is_well =
      update.settings && rehearse (run, &update, twin, error);

  g_array_append_val (run->updates, update);
  return is_well;
}

/* The view comes first, then the results that are passes, for the rest to read,
 * and each kind from the bottom. */
static gboolean
rehearse_results (Run *run, const DwTree *twins, GError **error)
{
  const DwTree      *tree = run->tree;
  const DwTreeLayer *first =
      run->view ? (tree->edited ? tree->edited : tree->color) : NULL;

  if (first &&
      !add_update (run, (Update){ *run->call, dw_settings_copy (run->view) },
                   &twins->layers[first - tree->layers], error))
    return FALSE;

  g_autoptr (DwStackMemo) memo = dw_stack_memo_new ();

  for (int passes = TRUE; passes >= FALSE; passes--)
    for (int i = tree->count - 1; i >= 0; i--)
      {
        const DwTreeLayer *layer = &tree->layers[i];
        Update             update = { *run->call };

        if (layer == first || !dw_record_is_result (layer->record) ||
            (dw_settings_count (layer->tag) > 0) != passes ||
            (run->view && !depends_on_color (layer)))
          continue;

        /* Its settings are for the copy's canvas. */
        run->memo = passes ? NULL : memo;
        update.settings =
            dw_call_aim_at (&update.call, twins, &twins->layers[i], error);
        update.call.drawable = layer->info.id;
        if (!add_update (run, update, &twins->layers[i], error))
          return FALSE;
      }
  return TRUE;
}

static gboolean
rehearse_all (Run *run, GError **error)
{
  dw_stage_set (run->tree, run->copy, run->reloading);

  g_autoptr (DwTree) twins = dw_tree_list_twins (run->tree, run->copy, error);

  if (!twins)
    return FALSE;

  dw_frame_warn (&run->tree->frame, run->notes);
  return dw_reloading_rehearse (run->reloading, twins, run->notes, error) &&
         rehearse_results (run, twins, error);
}

static gboolean
commit (Run *run, Update *update, GError **error)
{
  g_autoptr (DwTree) tree =
      dw_tree_new (&update->call, update->settings, error);

  if (!tree)
    return FALSE;

  update->made = dw_commit_draft (tree, update->call.effect, update->draft);
  dw_notes_copy (run->news, update->draft->news);
  dw_commit_note_cover (tree, run->notes);
  return TRUE;
}

static gboolean
commit_all (Run *run, GError **error)
{
  gboolean is_well = TRUE;

  if (run->updates->len == 0 && !dw_reloading_is_real (run->reloading))
    {
      dw_notes_add (run->news, _ ("The image holds no result to update."));
      return TRUE;
    }

  dw_gimp_change_begin (run->call->image);
  if (dw_reloading_is_real (run->reloading))
    dw_reloading_perform (run->reloading, run->news);
  for (guint i = 0; is_well && i < run->updates->len; i++)
    is_well = commit (run, &g_array_index (run->updates, Update, i), error);
  dw_gimp_change_end (run->call->image);
  return is_well;
}

/* Sets `made`, which may be NULL, to the first result. */
static gboolean
update_all (Run run, int *made, GError **error)
{
  g_autoptr (GArray) updates = run.updates =
      g_array_new (FALSE, FALSE, sizeof (Update));
  g_autoptr (GPtrArray) notes = run.notes =
      g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) news = run.news =
      g_ptr_array_new_with_free_func (g_free);
  g_autoptr (DwReloading) originals =
      run.reloading ? NULL : dw_reloading_new_originals (run.tree);

  run.reloading = originals ? originals : run.reloading;
  g_array_set_clear_func (updates, clear_update);
  run.copy = dw_gimp_image_copy (run.call->image, error);
  if (run.copy == DW_NO_ITEM)
    return FALSE;

  const gboolean is_well =
      rehearse_all (&run, error) && commit_all (&run, error);

  dw_gimp_image_delete (run.copy);
  if (!is_well)
    return FALSE;

  /* The view's dialog has shown its notes, and those of the rest are old. */
  if (!run.view || run.call->mode == DW_RUN_BATCH)
    dw_notes_copy (news, notes);
  dw_call_tell_notes (run.call, news);
  if (made)
    *made = g_array_index (updates, Update, 0).made;
  return TRUE;
}

gboolean
dw_run_update_all (const DwCall *call, int *made, GError **error)
{
  g_autoptr (DwTree) tree = dw_tree_list (call, NULL, error);

  return tree && update_all ((Run){ call, tree }, NULL, error);
}

gboolean
dw_update_with_passes (const DwCall *call, const DwTree *tree,
                       DwReloading *reloading, GError **error)
{
  return update_all ((Run){ call, tree, .reloading = reloading }, NULL, error);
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
  return tree && update_all ((Run){ call, tree, settings }, made, error);
}
