/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "gimp/results/build.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "gimp/layers/pixels.h"
#include "gimp/layers/record.h"
#include "gimp/results/builder.h"
#include "gimp/results/scene-below.h"

static void
work_clear (DwBuilder *work)
{
  dw_draft_free (work->draft);
  dw_render_free (work->render);
  dw_pass_free (work->backdrop);
  g_free (work->shares);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DwBuilder, work_clear)

static gboolean
read_selection (DwBuilder *work, GError **error)
{
  g_autoptr (GeglBuffer) selection =
      dw_tree_selection (work->tree, &work->area);

  if (!selection)
    return TRUE;

  work->shares = dw_pixels_read_mask (selection, &work->area, error);
  return work->shares != NULL;
}

static gboolean
make_layers (DwBuilder *work, GError **error)
{
  work->draft->kind = work->render->product.kind;

  if (dw_product_is_data (&work->render->product))
    return dw_builder_make_numbers (work, error);
  return dw_builder_make_pictures (work, error) &&
         (!work->render->product.replaces_depth ||
          dw_builder_make_depth (work, error));
}

DwDraft *
dw_draft_build (const DwTree *tree, const DwEffect *effect, DwJob *job,
                GError **error)
{
  g_auto (DwBuilder) work = { tree, effect, dw_draft_new (), .job = job };
  DwNeeds            needs;

  if (tree->edited && dw_gimp_layer_is_locked (tree->edited->info.id))
    return dw_fail_null (
        error, DW_ERROR_SETTING,
        _ ("“%s” is locked. Unlock its pixels and its position in the "
           "Layers dialog."),
        tree->edited->info.name);
  if (!dw_effect_check (effect, tree->settings, &needs, error))
    return NULL;

  g_autoptr (DwScene) scene = dw_scene_below_load (
      tree, needs, dw_stack_source (tree->settings, needs), job, error);

  if (!scene)
    return NULL;

  work.render = dw_render_new (effect, tree->settings, scene, job, error);
  if (!work.render)
    return NULL;

  work.draft->notes = g_ptr_array_new_with_free_func (g_free);
  dw_notes_copy (work.draft->notes, scene->notes);
  if (work.render->product.notes)
    dw_notes_copy (work.draft->notes, work.render->product.notes);
  if (!read_selection (&work, error) || !make_layers (&work, error) ||
      !dw_job_continues (job, error))
    return NULL;

  work.draft->record = dw_record_new (
      effect, tree->settings, tree->color ? tree->color->info.name : NULL,
      work.draft->blend);
  if (work.render->product.kind == DW_PRODUCT_MATTE)
    dw_settings_set (work.draft->record, "matte", "yes");
  return g_steal_pointer (&work.draft);
}
