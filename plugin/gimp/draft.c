#include "config.h"

#include "gimp/draft.h"

#include "gimp/drafting.h"
#include "gimp/pixels.h"
#include "gimp/record.h"
#include "gimp/stacking.h"

static void
work_clear (DwDrafting *work)
{
  dw_draft_free (work->draft);
  dw_render_free (work->render);
  g_clear_pointer (&work->scene, dw_scene_unref);
  dw_pass_free (work->backdrop);
  g_free (work->shares);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DwDrafting, work_clear)

static gboolean
read_selection (DwDrafting *work, GError **error)
{
  g_autoptr (GeglBuffer) selection =
      dw_stack_selection (work->stack, &work->area);

  if (!selection)
    return TRUE;

  work->shares = dw_pixels_read_mask (selection, &work->area, error);
  return work->shares != NULL;
}

int
dw_drafting_add_layer (DwDrafting *work, const char *name, GError **error)
{
  const int layer =
      dw_gimp_layer_new (work->stack->image.id, name, TRUE, error);

  if (layer != DW_NO_ITEM)
    g_array_append_val (work->draft->layers, layer);
  return layer;
}

static gboolean
make_layers (DwDrafting *work, GError **error)
{
  work->product = dw_render_product (work->render);

  if (work->product->tag_request || work->product->is_matte)
    return dw_drafting_make_numbers (work, error);
  return dw_drafting_make_pictures (work, error) &&
         (!work->product->replaces_depth ||
          dw_drafting_make_depth (work, error));
}

static DwDraft *
new_empty (void)
{
  DwDraft *draft = g_new0 (DwDraft, 1);

  draft->layers = g_array_new (FALSE, FALSE, sizeof (int));
  draft->tag = dw_settings_new ();
  draft->depth = DW_NO_ITEM;
  draft->depth_tag = dw_settings_new ();
  return draft;
}

DwDraft *
dw_draft_new (const DwStack *stack, const DwEffect *effect, DwJob *job,
              GError **error)
{
  g_auto (DwDrafting) work = { stack, effect, new_empty (), .job = job };
  DwNeeds             needs;

  if (!dw_effect_check (effect, stack->settings, &needs, error))
    return NULL;

  work.scene = dw_stacking_load (
      stack, needs, dw_stacking_picture (stack->settings, needs), job, error);
  if (!work.scene)
    return NULL;

  work.render = dw_render_new (effect, stack->settings, work.scene, job, error);
  if (!work.render || !read_selection (&work, error) ||
      !make_layers (&work, error) || !dw_job_continues (job, error))
    return NULL;

  work.draft->notes = g_ptr_array_ref (work.scene->notes);
  work.draft->record = dw_record_new (
      effect, stack->settings, stack->color ? stack->color->info.name : NULL,
      work.draft->blend);
  if (work.product->is_matte)
    dw_settings_set (work.draft->record, "matte", "yes");
  return g_steal_pointer (&work.draft);
}

DwDraft *
dw_draft_copy (const DwDraft *draft, int image, GError **error)
{
  g_autoptr (DwDraft) copy = new_empty ();

  copy->shape = draft->shape;
  copy->blend = draft->blend;
  copy->record = dw_settings_copy (draft->record);
  copy->notes = g_ptr_array_ref (draft->notes);
  dw_settings_merge (copy->tag, draft->tag);
  dw_settings_merge (copy->depth_tag, draft->depth_tag);

  if (draft->depth != DW_NO_ITEM)
    {
      copy->depth = dw_gimp_layer_copy (draft->depth, image, error);
      if (copy->depth == DW_NO_ITEM)
        return NULL;
    }

  for (guint i = 0; i < draft->layers->len; i++)
    {
      const int layer = dw_gimp_layer_copy (
          g_array_index (draft->layers, int, i), image, error);

      if (layer == DW_NO_ITEM)
        return NULL;
      g_array_append_val (copy->layers, layer);
    }
  return g_steal_pointer (&copy);
}

void
dw_draft_free (DwDraft *draft)
{
  if (!draft)
    return;

  for (guint i = 0; i < draft->layers->len; i++)
    dw_gimp_layer_discard (g_array_index (draft->layers, int, i));
  if (draft->depth != DW_NO_ITEM)
    dw_gimp_layer_discard (draft->depth);
  g_array_unref (draft->layers);
  dw_settings_free (draft->depth_tag);
  g_clear_pointer (&draft->notes, g_ptr_array_unref);
  dw_settings_free (draft->record);
  dw_settings_free (draft->tag);
  g_free (draft);
}
