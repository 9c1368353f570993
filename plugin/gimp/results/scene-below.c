/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "gimp/results/scene-below.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "core/memory.h"
#include "core/scene/laying.h"
#include "gimp/layers/backdrop.h"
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

/* A blur saw the ink and the blurs that `below` has by now. */
static DwScene *
stack_up (DwScene *loaded, const DwScene *below, GError **error)
{
  g_autoptr (DwScene) sharp = dw_scene_derive (loaded);
  const DwBlurring   *earlier = below->blurring;
  const size_t        size = dw_scene_size (below);
  float              *shares = NULL;

  if (below->depth)
    {
      float *depth = dw_alloc_copy (below->depth, size, sizeof *depth, error);

      if (!depth)
        return NULL;
      dw_scene_take_depth (sharp, depth);
    }
  if (earlier && earlier->shares &&
      !(shares = dw_alloc_copy (earlier->shares, size, sizeof *shares, error)))
    return NULL;
  if (earlier)
    dw_scene_set_blurring (sharp, earlier->sharp, earlier->effect,
                           earlier->settings, shares);
  return g_steal_pointer (&sharp);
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

  g_autoptr (DwScene)  scene = is_blur && needs.stacked
                                   ? stack_up (loaded, below, error)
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

  const int      count = count_newer_layers (tree);
  const gboolean wants_blur = needs.follows_blur && has_blur (tree, count);
  const gboolean is_stacked =
      needs.stacked &&
      dw_stack_source_setting (tree->settings) == DW_SOURCE_VISIBLE;
  g_autoptr (DwScene) decoded = dw_view_load (tree, needs, source, job, error);

  if (!decoded || !(is_stacked || wants_blur))
    return g_steal_pointer (&decoded);

  g_autoptr (DwScene) scene = dw_scene_derive (decoded);

  for (int i = count - 1; i >= 0; i--)
    {
      const DwTreeLayer *layer = &tree->layers[i];
      g_autoptr (GError) cause = NULL;
      DwScene           *next = is_shown_result (tree, i)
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

  if (!is_stacked)
    dw_scene_use_depth_of (scene, decoded);
  return g_steal_pointer (&scene);
}
