/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "gimp/results/scene-below.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "gimp/layers/backdrop.h"
#include "gimp/layers/pixels.h"
#include "gimp/layers/record.h"
#include "gimp/layers/view.h"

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
 * may have taken ink away. */
static float *
read_cover (const DwTree *tree, const DwTreeLayer *layer, GError **error)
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
    cover->pixels[i] =
        cover->pixels[2 * i + 1] * (mask ? opacity * mask->pixels[i] : opacity);
  return g_steal_pointer (&cover->pixels);
}

static DwRender *
render_again (const DwTree *tree, const DwTreeLayer *layer,
              const DwEffect *effect, const DwSettings *settings,
              GError **error)
{
  const DwCall call = { .image = tree->image.id,
                        .drawable = layer->info.id,
                        .is_update = TRUE };
  DwNeeds      needs;

  if (!dw_effect_check (effect, settings, &needs, error))
    return NULL;

  g_autoptr (DwTree)  own = dw_tree_new (&call, settings, error);
  g_autoptr (DwScene) scene =
      own ? dw_passes_load (own, needs, dw_stack_source (settings, needs), NULL,
                            error)
          : NULL;

  return scene ? dw_render_new (effect, settings, scene, NULL, error) : NULL;
}

static gboolean
add_ink (const DwTree *tree, const DwTreeLayer *layer, DwScene **scene,
         GError **error)
{
  const DwEffect        *effect;
  g_autoptr (DwSettings) settings =
      dw_record_settings (layer->record, layer->info.name, &effect, error);

  if (!settings || !effect->render_depth)
    return settings != NULL;

  adopt_depth_keys (settings, tree->settings);

  g_autoptr (DwRender) render =
      render_again (tree, layer, effect, settings, error);
  g_autofree float *cover = render ? read_cover (tree, layer, error) : NULL;
  DwResult          ink = { render,
                            { { 0, 0, tree->image.width, tree->image.height } },
                            cover };
  DwScene          *inked =
      cover ? dw_stack_apply (*scene, &ink, DW_ROLE_BIT (DW_ROLE_DEPTH), NULL,
                                       error)
                     : NULL;

  if (!inked)
    return FALSE;

  dw_scene_unref (*scene);
  *scene = inked;
  return TRUE;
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

DwScene *
dw_scene_below_load (const DwTree *tree, DwNeeds needs, DwSource source,
                     DwJob *job, GError **error)
{
  const gboolean is_stacked =
      needs.stacked &&
      dw_stack_source_setting (tree->settings) == DW_SOURCE_VISIBLE;
  g_autoptr (DwScene) decoded = dw_view_load (tree, needs, source, job, error);

  if (!decoded || !is_stacked || !decoded->depth)
    return g_steal_pointer (&decoded);

  g_autoptr (DwScene) scene = dw_scene_derive (decoded);

  for (int i = count_newer_layers (tree) - 1; i >= 0; i--)
    {
      const DwTreeLayer *layer = &tree->layers[i];
      g_autoptr (GError) cause = NULL;

      if (dw_record_is_result (layer->record) && dw_backdrop_holds (tree, i) &&
          !add_ink (tree, layer, &scene, &cause))
        dw_notes_add (scene->notes,
                      _ ("“%s” is taken to lie at the depth of what it "
                         "covers. %s"),
                      layer->info.name, cause->message);
      if (!dw_job_continues (job, error))
        return NULL;
    }
  return g_steal_pointer (&scene);
}
