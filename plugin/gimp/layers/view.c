/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "gimp/layers/view.h"

#include "core/error.h"
#include "core/scene/laying.h"
#include "gimp/layers/backdrop.h"
#include "gimp/layers/passes.h"
#include "stack/viewing.h"

static DwSettings *
settings_of (const DwTree *tree, GError **error)
{
  const DwEffect *effect;

  return dw_tree_settings (tree, tree->view, &effect, error);
}

DwSettings *
dw_view_keys_of (const DwTree *tree, GError **error)
{
  g_autoptr (DwSettings) settings =
      tree->view ? settings_of (tree, error) : dw_settings_new ();

  return settings ? dw_params_pick (dw_view_params, settings) : NULL;
}

/* The colour layer as the view read it, and what has been laid on that. */
static DwScene *
adopt_with_light (const DwTree *tree, DwScene *shown, DwViewTransform *view,
                  GError **error)
{
  g_autoptr (DwSettings) settings = settings_of (tree, error);
  g_autoptr (DwPass)     overlay = NULL;
  DwTree                 as_view = *tree;

  as_view.settings = settings;

  g_autoptr (DwScene) render =
      dw_passes_load (&as_view, (DwNeeds){ DW_ROLE_BIT (DW_ROLE_COLOR) },
                      DW_SOURCE_COLOR, NULL, error);

  if (!render || !dw_backdrop_read_overlay (tree, &overlay, error))
    return NULL;
  return dw_viewing_adopt (shown, view, render,
                           overlay ? (const DwColor *) overlay->pixels : NULL,
                           NULL, error);
}

/* Without a view: the colour layer, apart from what has been laid on it. */
static DwScene *
part_from_paint (const DwTree *tree, DwScene *shown, GError **error)
{
  g_autoptr (DwPass) overlay = NULL;

  if (!dw_backdrop_read_overlay (tree, &overlay, error))
    return NULL;
  if (!overlay)
    return dw_scene_ref (shown);

  g_autoptr (DwScene) parted = dw_scene_derive (shown);
  g_autoptr (DwScene) render =
      dw_passes_load (tree, (DwNeeds){ DW_ROLE_BIT (DW_ROLE_COLOR) },
                      DW_SOURCE_COLOR, NULL, error);

  return render && dw_viewing_keep_light (parted, render->color,
                                          (const DwColor *) overlay->pixels,
                                          NULL, error)
             ? g_steal_pointer (&parted)
             : NULL;
}

static DwViewTransform *
open_view (const DwTree *tree, GPtrArray *notes, GError **error)
{
  g_autoptr (DwSettings) settings = dw_view_keys_of (tree, error);
  DwViewKeys             keys = { 0 };
  DwViewTransform       *view = NULL;

  if (!settings)
    return NULL;
  if (dw_params_fill (dw_view_params, NULL, settings, NULL, &keys, error))
    view = dw_view_transform_new (&keys, notes, error);
  if (!view)
    g_prefix_error (error, "%s: ", tree->view->info.name);
  return view;
}

static DwScene *
apply_with_original (DwScene *scene, DwViewTransform *view, GError **error)
{
  if (!scene->original)
    return dw_viewing_apply (scene, view, NULL, error);

  g_autoptr (DwScene) original =
      dw_viewing_apply (scene->original, view, NULL, error);
  g_autoptr (DwScene) both =
      original ? dw_scene_with_original (scene, original) : NULL;

  return both ? dw_viewing_apply (both, view, NULL, error) : NULL;
}

DwScene *
dw_view_load (const DwTree *tree, DwNeeds needs, DwSource source, DwJob *job,
              GError **error)
{
  const gboolean is_viewed = dw_backdrop_holds_view (tree);
  const gboolean wants_light = is_viewed && needs.light != DW_LIGHT_UNUSED;

  if (wants_light)
    needs.optional |= DW_ROLE_BIT (DW_ROLE_COLOR);

  g_autoptr (DwScene) decoded =
      dw_passes_load (tree, needs, source, job, error);

  if (decoded && decoded->color && !is_viewed &&
      needs.light == DW_LIGHT_REPLACED)
    return part_from_paint (tree, decoded, error);

  /* An overlay needs nothing but the picture that shows. */
  if (!decoded || !is_viewed ||
      (!wants_light && !decoded->object &&
       (source == DW_SOURCE_VISIBLE || !decoded->color)))
    return g_steal_pointer (&decoded);

  g_autoptr (DwScene)         scene = dw_scene_derive (decoded);
  g_autoptr (DwViewTransform) view = open_view (tree, scene->notes, error);

  if (!view)
    return NULL;
  if (source == DW_SOURCE_COLOR)
    return apply_with_original (scene, view, error);
  return wants_light ? adopt_with_light (tree, scene, view, error)
                     : dw_viewing_adopt (scene, view, NULL, NULL, NULL, error);
}
