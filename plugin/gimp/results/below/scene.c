/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "gimp/results/below/scene.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "core/memory.h"
#include "core/scene/laying.h"
#include "gimp/layers/backdrop.h"
#include "gimp/results/below/memo.h"
#include "gimp/layers/passes.h"
#include "gimp/layers/pixels.h"
#include "gimp/layers/record.h"
#include "gimp/layers/view.h"
#include "stack/blend.h"

#define WHOLE 0.999f /* of a pixel; a blur falls short of 1 by its rounding */

static gboolean
is_depth_key (const char *key)
{
  return g_str_has_prefix (key, "depth-") &&
         (dw_reading_param (key) || dw_is_layer_key (key));
}

/* The ink's depth must be in the units of the scene that it joins. */
static void
adopt_depth_keys (DwSettings *settings, const DwSettings *from)
{
  for (guint i = dw_settings_count (settings); i-- > 0;)
    if (is_depth_key (dw_settings_key (settings, i)))
      dw_settings_set (settings, dw_settings_key (settings, i), NULL);
  for (guint i = 0; i < dw_settings_count (from); i++)
    if (is_depth_key (dw_settings_key (from, i)))
      dw_settings_set (settings, dw_settings_key (from, i),
                       dw_settings_value (from, i));
}

/* How much of each pixel the layer covers now: a selection, an eraser or a mask
 * may have taken ink away. A layer that remakes a picture with holes has their
 * alpha, which then says nothing. */
static float *
read_cover (const DwTree *tree, const DwTreeLayer *layer, gboolean by_alpha,
            GError **error)
{
  DwLayerInfo        mask_info = layer->info;
  const float        opacity = (float) dw_gimp_layer_opacity (layer->info.id);
  g_autoptr (DwPass) cover = dw_pixels_read (
      &tree->image, &layer->info, babl_format ("YA float"), 0.0f, error);
  g_autoptr (DwPass) mask = NULL;

  mask_info.id = dw_gimp_layer_mask (layer->info.id);
  if (cover && mask_info.id != DW_NO_ITEM)
    mask = dw_pixels_read (&tree->image, &mask_info, babl_format ("Y float"),
                           0.0f, error);
  if (!cover || (mask_info.id != DW_NO_ITEM && !mask))
    return NULL;

  for (size_t i = 0; i < dw_pass_size (cover); i++)
    cover->pixels[i] = (by_alpha ? cover->pixels[2 * i + 1] : 1.0f) *
                       (mask ? opacity * mask->pixels[i] : opacity);
  return g_steal_pointer (&cover->pixels);
}

/* What the layer's effect loads from that place in the stack. */
static DwScene *
load_again (const DwTree *tree, const DwTreeLayer *layer,
            const DwSettings *settings, DwNeeds needs, GError **error)
{
  const DwCall       call = { .image = tree->image.id,
                              .drawable = layer->info.id,
                              .is_update = TRUE };
  g_autoptr (DwTree) own = dw_tree_new (&call, settings, error);

  if (!own)
    return NULL;
  return (needs.blurs ? dw_view_load : dw_passes_load) (
      own, needs, dw_stack_source (settings, needs), NULL, error);
}

static DwScene *
add_ink (const DwTree *tree, const DwTreeLayer *layer, const DwRender *render,
         DwScene *below, GError **error)
{
  g_autofree float *cover = read_cover (tree, layer, TRUE, error);
  DwResult          ink = { render,
                            { { 0, 0, tree->image.width, tree->image.height } },
                            cover };

  return cover ? dw_stack_apply (below, &ink, DW_ROLE_BIT (DW_ROLE_DEPTH), NULL,
                                 error)
               : NULL;
}

static gboolean
is_whole (const float *cover, size_t size)
{
  for (size_t i = 0; i < size; i++)
    if (cover[i] < WHOLE)
      return FALSE;
  return TRUE;
}

static DwScene *
add_blur (const DwTree *tree, const DwTreeLayer *layer, const DwRender *render,
          const DwSettings *settings, DwScene *below, GError **error)
{
  const DwBand picture = { { 0, 0, below->width, below->height },
                           render->scene->color };
  float *cover = read_cover (tree, layer, dw_band_is_opaque (&picture), error);

  if (!cover)
    return NULL;
  if (is_whole (cover, dw_scene_size (below)))
    g_clear_pointer (&cover, g_free);

  DwScene *blurred = dw_scene_derive (below);

  dw_stack_keep_blur (blurred, render, settings, cover);
  return blurred;
}

/* A new scene: `below`, with the depth or the blur of one result. */
static DwScene *
add_result (const DwTree *tree, const DwTreeLayer *layer, DwScene *below,
            gboolean wants_blur, GError **error)
{
  const DwEffect        *effect;
  g_autoptr (DwSettings) settings =
      dw_tree_settings (tree, layer, &effect, error);
  DwNeeds needs;

  if (!settings)
    return NULL;

  adopt_depth_keys (settings, tree->settings);
  if (!dw_effect_check (effect, settings, &needs, error))
    return NULL;

  const gboolean is_blur = wants_blur && needs.blurs;

  if (!is_blur && (!effect->render_depth || !below->depth))
    return dw_scene_ref (below);

  g_autoptr (DwScene) loaded = load_again (tree, layer, settings, needs, error);

  if (!loaded)
    return NULL;

  /* A blur saw the ink and the blurs that `below` has by now. */
  g_autoptr (DwScene)  scene = is_blur && needs.stacked
                                   ? dw_scene_adopt_stack (loaded, below, error)
                                   : dw_scene_ref (loaded);
  g_autoptr (DwRender) render =
      scene ? dw_render_new (effect, settings, scene, NULL, error) : NULL;

  if (!render)
    return NULL;
  return is_blur ? add_blur (tree, layer, render, settings, below, error)
                 : add_ink (tree, layer, render, below, error);
}

/* A depth that a result made holds the ink of all that lies below it. */
static int
count_newer_layers (const DwTree *tree)
{
  const DwTreeLayer *depth = NULL;

  dw_tree_find (tree, DW_ROLE_DEPTH, &depth, NULL);
  return depth && dw_record_is_depth (depth->record)
             ? (int) (depth - tree->layers)
             : tree->count;
}

static gboolean
is_shown_result (const DwTree *tree, int index)
{
  return dw_record_is_result (tree->layers[index].record) &&
         dw_backdrop_holds (tree, index);
}

static gboolean
has_blur (const DwTree *tree, int count)
{
  for (int i = 0; i < count; i++)
    {
      const DwEffect        *effect;
      g_autoptr (DwSettings) settings =
          is_shown_result (tree, i)
              ? dw_record_settings (tree->layers[i].record, "", &effect, NULL)
              : NULL;
      DwNeeds needs;

      if (settings && dw_effect_check (effect, settings, &needs, NULL) &&
          needs.blurs)
        return TRUE;
    }
  return FALSE;
}

/* As memo.h wants it. Each of the tree's layers gets the length that the
 * text has with it, or 0 if it is not laid. */
static char *
write_recipe (const DwTree *tree, gboolean wants_blur, size_t *ends)
{
  g_autoptr (DwSettings) keys = dw_settings_new ();

  adopt_depth_keys (keys, tree->settings);

  g_autofree char *reading = dw_settings_to_string (keys);
  GString         *recipe = g_string_new (NULL);

  g_string_printf (recipe, "%d %s\n", wants_blur, reading);
  for (int i = count_newer_layers (tree) - 1; i >= 0; i--)
    if (is_shown_result (tree, i))
      {
        g_string_append_printf (recipe, "%d\n", tree->layers[i].info.id);
        ends[i] = recipe->len;
      }
  return g_string_free (recipe, FALSE);
}

/* A new scene: `decoded`, with all the results that show below. */
static DwScene *
add_results (const DwTree *tree, DwScene *decoded, gboolean wants_blur,
             DwJob *job, GError **error)
{
  g_autofree size_t  *ends = g_new0 (size_t, tree->count);
  g_autofree char    *recipe = write_recipe (tree, wants_blur, ends);
  size_t              done;
  g_autoptr (DwScene) scene =
      dw_stack_memo_recall (tree->memo, recipe, decoded, &done, error);

  for (int i = tree->count - 1; scene && i >= 0; i--)
    {
      const DwTreeLayer *layer = &tree->layers[i];
      g_autoptr (GError) cause = NULL;
      DwScene           *next = ends[i] > done
                                    ? add_result (tree, layer, scene, wants_blur, &cause)
                                    : NULL;

      if (next)
        {
          dw_scene_unref (scene);
          scene = next;
        }
      if (cause)
        dw_notes_add (scene->notes,
                      _ ("“%s” is taken to lie at the depth of what it "
                         "covers. %s"),
                      layer->info.name, cause->message);
      if (!dw_job_continues (job, error))
        return NULL;
    }

  if (scene)
    dw_stack_memo_keep (tree->memo, recipe, decoded, scene);
  return g_steal_pointer (&scene);
}

/* Whether the image that a print was made from serves as well as the print. */
static gboolean
needs_only_origin (const DwTree *tree, DwNeeds needs)
{
  const DwTreeLayer *depth = NULL;

  return tree->origin && !tree->edited && needs.traces && !needs.stacked &&
         !needs.follows_blur &&
         dw_tree_find (tree, DW_ROLE_DEPTH, &depth, NULL) && depth &&
         !depth->record;
}

/* Enlarges the scene of a print's origin as the command does, which is far
 * quicker than reading the print back. Only a picture with holes is read, since
 * Scale Image has given those edges of its own, which a result may have to
 * cover. */
static DwScene *
load_from_origin (const DwTree *tree, DwNeeds needs, DwJob *job, GError **error)
{
  const DwRoles      color = DW_ROLE_BIT (DW_ROLE_COLOR);
  g_autoptr (DwTree) origin = dw_tree_new (tree->origin, tree->settings, error);
  g_autoptr (DwScene) small =
      origin ? dw_view_load (origin, needs, DW_SOURCE_COLOR, job, error) : NULL;
  g_autoptr (DwScene) large =
      small ? dw_scene_enlarge_for (small, needs, tree->scale, NULL, error)
            : NULL;

  if (!large)
    return NULL;

  g_autoptr (DwScene) full = dw_scene_as_full_size (large);
  g_autoptr (DwScene) scene = dw_scene_with_dpi (full, dw_passes_dpi (tree));

  if (!(needs.required & color) ||
      dw_band_is_opaque (
          &(DwBand){ { 0, 0, small->width, small->height }, small->color }))
    return g_steal_pointer (&scene);

  g_autoptr (DwScene) picture =
      dw_view_load (tree, (DwNeeds){ color }, DW_SOURCE_COLOR, NULL, error);
  DwColor *colors = picture
                        ? dw_alloc_copy (picture->color, dw_scene_size (scene),
                                         sizeof *colors, error)
                        : NULL;

  if (!colors)
    return NULL;
  dw_scene_take_color (scene, colors);
  return g_steal_pointer (&scene);
}

DwScene *
dw_scene_below_load (const DwTree *tree, DwNeeds needs, DwSource source,
                     DwJob *job, GError **error)
{
  if (needs_only_origin (tree, needs))
    return load_from_origin (tree, needs, job, error);

  const gboolean wants_blur =
      needs.follows_blur && has_blur (tree, count_newer_layers (tree));
  const gboolean is_stacked =
      needs.stacked &&
      dw_stack_source_setting (tree->settings) == DW_SOURCE_VISIBLE;
  g_autoptr (DwScene) decoded = dw_view_load (tree, needs, source, job, error);

  if (!decoded || !(is_stacked || wants_blur))
    return g_steal_pointer (&decoded);

  g_autoptr (DwScene) stacked =
      add_results (tree, decoded, wants_blur, job, error);
  DwScene *scene = stacked ? dw_scene_derive (stacked) : NULL;

  if (scene && !is_stacked)
    dw_scene_use_depth_of (scene, decoded);
  return scene;
}
