/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "gimp/layers/recall.h"

#include <string.h>

#include "core/scene/laying.h"
#include "gimp/layers/maps.h"
#include "gimp/layers/parasites.h"
#include "stack/auto-values.h"

#define N_RANGE (2 + DW_N_QUANTILES)
#define KEY_DIGITS 12 /* of a checksum */

static void
add_text (GChecksum *sum, const char *text)
{
  g_checksum_update (sum, (const guchar *) (text ? text : ""), -1);
  g_checksum_update (sum, (const guchar *) "\n", 1);
}

static void
add_settings (GChecksum *sum, const DwSettings *settings)
{
  g_autofree char *text = settings ? dw_settings_to_string (settings) : NULL;

  add_text (sum, text);
}

/* Tagging and importing renew the frame, so only a layer that was found by its
 * name needs telling from another. */
static void
add_layer (GChecksum *sum, const DwTree *tree, DwRole role)
{
  const DwTreeLayer *layer = NULL;

  if (!dw_tree_find (tree, role, &layer, NULL) || !layer ||
      (layer->record && role != DW_ROLE_DEPTH))
    return;
  add_settings (sum, layer->tag);
  add_text (sum, dw_settings_count (layer->tag) > 0 ? NULL : layer->info.name);
}

/* A checksum of all that decides how the scene is read. */
static char *
identify (const DwTree *tree)
{
  g_autoptr (GChecksum)  sum = g_checksum_new (G_CHECKSUM_SHA1);
  g_autoptr (DwSettings) keys =
      dw_parasite_read_tag (tree->image.id, DW_NO_ITEM, NULL);

  add_text (sum, dw_settings_get (tree->frame.stored, "passes"));
  add_settings (sum, keys);
  add_layer (sum, tree, DW_ROLE_DEPTH);
  add_layer (sum, tree, DW_ROLE_NORMAL);
  for (guint i = 0; i < dw_settings_count (tree->settings); i++)
    if (dw_reading_param (dw_settings_key (tree->settings, i)) &&
        !g_str_equal (dw_settings_key (tree->settings, i), DW_KEY_DPI))
      {
        add_text (sum, dw_settings_key (tree->settings, i));
        add_text (sum, dw_settings_value (tree->settings, i));
      }
  return g_strndup (g_checksum_get_string (sum), KEY_DIGITS);
}

/* Normals reveal the camera, so scenes with and without them differ. Without
 * `needs`, this is the key of what all have in common: the depth. */
static char *
scene_key (const char *identity, const DwNeeds *needs)
{
  if (!needs)
    return g_strconcat ("scene-", identity, NULL);
  return g_strdup_printf (
      "scene-%s-%d%d", identity,
      ((needs->required | needs->optional) & DW_ROLE_BIT (DW_ROLE_NORMAL)) != 0,
      needs->smooth_depth != FALSE);
}

static gboolean
is_whole (const DwTree *tree)
{
  const DwLay lay = dw_tree_lay (tree);

  return dw_frame_is_whole (&tree->frame, &lay.window);
}

DwSettings *
dw_recall_scene (const DwTree *tree, DwNeeds needs)
{
  if (is_whole (tree))
    return dw_settings_new ();

  g_autofree char *identity = identify (tree);
  g_autofree char *own = scene_key (identity, &needs);
  g_autofree char *common = scene_key (identity, NULL);
  DwSettings      *known = dw_settings_get_nested (tree->frame.stored, own);

  if (!known)
    known = dw_settings_get_nested (tree->frame.stored, common);
  return known ? known : dw_settings_new ();
}

gboolean
dw_recall_was_loose (const DwSettings *known)
{
  return dw_settings_get (known, "loose") != NULL;
}

static gboolean
read_range (const DwSettings *known, DwAutoRange *range)
{
  double numbers[N_RANGE];

  if (!dw_settings_get_numbers (known, "range", numbers, N_RANGE) ||
      numbers[0] < 0.0 || numbers[1] < numbers[0])
    return FALSE;

  *range = (DwAutoRange){ (float) numbers[0], (float) numbers[1] };
  for (int i = 0; i < DW_N_QUANTILES; i++)
    range->quantiles[i] = (float) CLAMP (numbers[2 + i], 0.0, numbers[1]);
  return TRUE;
}

static DwFound *
read_found (const DwTree *tree)
{
  const DwSettings *record = tree->edited ? tree->edited->record : NULL;
  const char       *text = dw_settings_get (record, "found");

  if (!text || (is_whole (tree) && !dw_settings_get (record, "found-within")))
    return NULL;

  const DwEffect        *effect;
  g_autofree char       *identity = identify (tree);
  g_autoptr (DwSettings) values = dw_settings_parse (text, NULL);
  g_autoptr (DwSettings) settings =
      dw_tree_settings (tree, tree->edited, &effect, NULL);
  const DwCanvasChange change =
      dw_frame_change_since (&tree->frame, record, "canvas");

  if (!values || !settings ||
      g_strcmp0 (dw_settings_get (record, "found-in"), identity) != 0)
    return NULL;

  dw_settings_follow (values, effect->params, &change);
  return dw_found_new (effect->params, settings, values);
}

DwScene *
dw_recall_apply (const DwTree *tree, const DwSettings *known, DwScene *scene)
{
  DwAutoRange range;
  double      up[3];
  DwScene    *derived = read_range (known, &range)
                            ? dw_auto_range_apply (scene, &range)
                            : dw_scene_derive (scene);

  if (dw_settings_get_numbers (known, "up", up, 3))
    derived->up = (DwVec3){ (float) up[0], (float) up[1], (float) up[2] };
  dw_scene_take_found (derived, read_found (tree));
  return derived;
}

/* The keys for the range's ends would also even out its quantiles. */
static void
add_depth (DwSettings *known, const DwScene *scene, gboolean is_loose)
{
  float range[N_RANGE] = { scene->nearest, scene->farthest };

  memcpy (range + 2, scene->quantiles, sizeof scene->quantiles);
  dw_settings_set_numbers (known, "range", range, N_RANGE);
  dw_settings_set (known, "depth-nearest", NULL);
  dw_settings_set (known, "depth-farthest", NULL);
  dw_settings_set (known, "loose", is_loose ? "yes" : NULL);
}

static void
add_up (DwSettings *known, const DwScene *scene)
{
  const DwLay       lay = dw_scene_lay (scene);
  const GeglMatrix3 lifting = dw_matrix_inverse (dw_lay_matrix (&lay));
  const DwVec3      up = dw_turn_direction (dw_turn_of (&lifting), scene->up);

  if (!isnan (up.x))
    dw_settings_set_numbers (known, "up", (float[]){ up.x, up.y, up.z }, 3);
}

/* The matte is no part of the identity, and another may be chosen next. */
static void
forget_matte (DwSettings *known)
{
  for (guint i = dw_settings_count (known); i-- > 0;)
    if (g_str_has_prefix (dw_settings_key (known, i), "matte-"))
      dw_settings_set (known, dw_settings_key (known, i), NULL);
}

DwSettings *
dw_recall_learn (const DwTree *tree, DwNeeds needs, const DwScene *scene)
{
  DwSettings        *scenes = dw_settings_new ();
  const DwTreeLayer *depth = NULL;
  DwInsets           frame;

  if (!scene->depth || !dw_tree_find (tree, DW_ROLE_DEPTH, &depth, NULL) ||
      !depth)
    return scenes;

  g_autofree char       *identity = identify (tree);
  g_autofree char       *own = scene_key (identity, &needs);
  g_autofree char       *common = scene_key (identity, NULL);
  g_autoptr (DwSettings) known = dw_recall_scene (tree, needs);

  dw_settings_merge (known, scene->resolved);
  forget_matte (known);
  add_depth (known, scene,
             dw_map_is_loose (tree, depth, &frame) ||
                 dw_recall_was_loose (known));
  add_up (known, scene);
  dw_settings_set_nested (scenes, own, known);

  for (guint i = dw_settings_count (known); i-- > 0;)
    if (dw_reading_param (dw_settings_key (known, i)) &&
        !g_str_has_prefix (dw_settings_key (known, i), "depth-"))
      dw_settings_set (known, dw_settings_key (known, i), NULL);
  dw_settings_set_nested (scenes, common, known);
  return scenes;
}

gboolean
dw_recall_area (const DwTree *tree, GeglRectangle *area)
{
  DwCanvas within;

  if (!tree->edited ||
      !dw_canvas_read (tree->edited->record, "found-within", &within))
    return FALSE;

  const DwCanvasChange change = dw_canvas_change (&within, &tree->frame.now);

  *area = dw_box_round (dw_change_box (&change));
  return TRUE;
}

void
dw_recall_record (const DwTree *tree, const DwRender *render,
                  DwSettings *record)
{
  g_autoptr (DwSettings) values = dw_auto_values (render, tree->settings);
  const DwLay            lay = dw_tree_lay (tree);
  const DwCanvas         window = dw_canvas_part (&tree->frame.now, lay.window);
  const GeglRectangle    frame =
      dw_box_round (dw_change_box (&tree->frame.change));

  dw_canvas_write (record, "canvas", &tree->frame.now);
  if (dw_settings_count (values) == 0)
    return;

  g_autofree char *identity = identify (tree);

  dw_settings_set_nested (record, "found", values);
  dw_settings_set (record, "found-in", identity);
  if (tree->edited)
    dw_settings_set (record, "found-within",
                     dw_settings_get (tree->edited->record, "found-within"));
  else if (!gegl_rectangle_contains (&lay.window, &frame))
    dw_canvas_write (record, "found-within", &window);
}
