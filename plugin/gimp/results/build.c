/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "gimp/results/build.h"

#include "core/error.h"
#include "gimp/layers/pixels.h"
#include "gimp/layers/recall.h"
#include "gimp/layers/record.h"
#include "gimp/results/parts.h"
#include "gimp/results/placing/group.h"
#include "stack/auto-values.h"
#include "core/scene/laying.h"
#include "gimp/results/builder.h"
#include "gimp/results/below/scene.h"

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
  const DwLay lay = dw_scene_lay (work->render->scene);

  /* A selection that misses the window leaves a clear layer. */
  if (gegl_rectangle_intersect (NULL, &work->area, &lay.window))
    gegl_rectangle_intersect (&work->area, &work->area, &lay.window);
  if (!selection)
    return TRUE;

  work->shares = dw_pixels_read_mask (selection, &work->area, error);
  return work->shares != NULL;
}

static gboolean
make_layers (DwBuilder *work, GError **error)
{
  work->draft->kind = work->render->product.kind;

  if (work->tree->placed)
    return dw_placing_build (work, error);
  if (work->render->product.output == DW_OUTPUT_PATHS)
    return dw_builder_make_path (work, error);
  if (dw_product_is_data (&work->render->product))
    return dw_builder_make_numbers (work, error);
  return dw_builder_make_pictures (work, error) &&
         (!work->render->product.replaces_depth ||
          dw_builder_make_depth (work, error));
}

/* A result that was made on a cropped canvas finds its "auto" in that part. */
static DwScene *
find_in_own_area (const DwBuilder *work, DwScene *scene, GError **error)
{
  const DwSettings   *settings = work->tree->settings;
  const GeglRectangle window = dw_scene_lay (scene).window;
  GeglRectangle       area;

  if (scene->found || !dw_recall_area (work->tree, &area) ||
      !gegl_rectangle_intersect (&area, &area, &window) ||
      gegl_rectangle_equal (&area, &window))
    return dw_scene_ref (scene);

  g_autoptr (DwScene)  part = dw_scene_narrow (scene, area);
  g_autoptr (DwRender) render =
      dw_render_new (work->effect, settings, part, NULL, error);

  if (!render)
    return NULL;

  g_autoptr (DwSettings) values = dw_auto_values (render, settings);
  DwScene               *whole = dw_scene_derive (scene);

  dw_scene_take_found (whole,
                       dw_found_new (work->effect->params, settings, values));
  return whole;
}

static void
write_record (const DwBuilder *work, DwNeeds needs)
{
  const DwTree    *tree = work->tree;
  const DwProduct *product = &work->render->product;
  const DwColor    paper = product->paper;
  DwDraft         *draft = work->draft;

  draft->passes = work->render->scene->passes;
  draft->scenes = dw_recall_learn (tree, needs, work->render->scene);
  draft->record =
      dw_record_new (work->effect, tree->settings,
                     tree->color ? tree->color->info.name : NULL, draft->blend);
  dw_recall_record (tree, work->render, draft->record);
  dw_sketch_write (&work->sketch, draft->record);
  if (product->kind == DW_PRODUCT_MATTE)
    dw_settings_set (draft->record, "matte", "yes");
  if (draft->labels)
    dw_settings_set (draft->record, "split", "yes");
  if (product->fits_pixels)
    dw_settings_set (draft->record, "fits-pixels", "yes");
  if (product->paper_shape)
    dw_settings_set (draft->record, "paper-shape", "yes");
  if (paper.a > 0.0f)
    dw_settings_set_numbers (draft->record, "paper-color",
                             (float[]){ paper.r, paper.g, paper.b, paper.a },
                             4);
}

static gboolean
prepare (DwBuilder *work, DwNeeds *needs, GError **error)
{
  const DwSettings *settings = work->tree->settings;

  if (!dw_effect_check (work->effect, settings, needs, error))
    return FALSE;

  g_autoptr (DwScene) below = dw_scene_below_load (
      work->tree, *needs, dw_stack_source (settings, *needs), work->job, error);
  g_autoptr (DwScene) scene =
      below ? find_in_own_area (work, below, error) : NULL;

  if (scene)
    work->render =
        dw_render_new (work->effect, settings, scene, work->job, error);
  return work->render != NULL;
}

DwDraft *
dw_draft_build (const DwTree *tree, const DwEffect *effect, DwJob *job,
                GError **error)
{
  g_auto (DwBuilder) work = { tree, effect, dw_draft_new (), .job = job };
  DwNeeds            needs;

  if (!dw_parts_check_unlocked (tree, error) || !prepare (&work, &needs, error))
    return NULL;

  work.draft->notes = g_ptr_array_new_with_free_func (g_free);
  dw_notes_copy (work.draft->notes, work.render->scene->notes);
  if (work.render->product.notes)
    dw_notes_copy (work.draft->notes, work.render->product.notes);
  if (!read_selection (&work, error) || !make_layers (&work, error) ||
      !dw_job_continues (job, error))
    return NULL;

  write_record (&work, needs);
  return g_steal_pointer (&work.draft);
}

DwDrawing *
dw_drawing_build (const DwTree *tree, const DwEffect *effect, DwJob *job,
                  GError **error)
{
  g_auto (DwBuilder) work = { tree, effect, .job = job };
  DwNeeds            needs;
  DwDrawing         *drawing = prepare (&work, &needs, error)
                                   ? dw_render_drawing (work.render, job, error)
                                   : NULL;

  if (drawing)
    drawing->dpi = work.render->scene->dpi;
  return drawing;
}
