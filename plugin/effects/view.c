/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Shows a render's light as its renderer did, through a view transform. */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "effects/effect.h"

typedef struct
{
  DwViewKeys       keys; /* first, since the table is the keys' own */
  DwViewTransform *transform;
  GPtrArray       *notes;
} View;

static const DwPreset presets[] = {
  { "agx", N_ ("Blender 4 and later"), "view=agx" },
  { "filmic", N_ ("Blender 2.8 to 3.6"), "view=filmic" },
  { "aces", N_ ("Redshift, Arnold, Unreal"), "view=aces" },
  { NULL, NULL, NULL },
};

static DwNeeds
needs (const void *state)
{
  return (DwNeeds){ .required = DW_ROLE_BIT (DW_ROLE_COLOR) };
}

static gboolean
prepare (void *state, const DwScene *scene, DwJob *job, GError **error)
{
  View *view = state;

  view->notes = g_ptr_array_new_with_free_func (g_free);
  view->transform = dw_view_transform_new (&view->keys, view->notes, error);
  return view->transform != NULL;
}

static DwProduct
describe (const void *state, const DwScene *scene)
{
  return (DwProduct){ .blend = DW_BLEND_REPLACE,
                      .notes = ((const View *) state)->notes };
}

static void
shade_span (const void *state, const DwScene *scene, int x, int y, int count,
            DwColor *pixels)
{
  dw_view_transform_apply (((const View *) state)->transform,
                           scene->color + dw_scene_index (scene, x, y), pixels,
                           count);
}

static void
render (const void *state, const DwScene *scene, const DwBand *band)
{
  dw_band_fill (band, scene, shade_span, state);
}

static void
clear (void *state)
{
  View *view = state;

  g_clear_pointer (&view->transform, dw_view_transform_unref);
  g_clear_pointer (&view->notes, g_ptr_array_unref);
}

const DwEffect dw_view_effect = {
  .name = "view",
  .title = N_ ("View Transform"),
  .menu_label = N_ ("View Transform…"),
  .blurb = N_ ("Show the render as its renderer did, and set its exposure"),
  .menu_group = DW_MENU_PASSES,
  .params = dw_view_params,
  .state_size = sizeof (View),
  .needs = needs,
  .prepare = prepare,
  .describe = describe,
  .render = render,
  .presets = presets,
  .clear = clear,
};
