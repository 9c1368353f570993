/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/preview/pick.h"

#include <glib/gi18n-lib.h>

#include "core/settings/strokes.h"
#include "ui/values.h"

static gboolean
is_inside (const DwScene *scene, DwPoint point)
{
  return point.x >= 0.0f && point.x < (float) scene->width && point.y >= 0.0f &&
         point.y < (float) scene->height;
}

float
dw_pick_depth (const DwScene *scene, DwPoint point)
{
  return scene->depth && is_inside (scene, point)
             ? scene
                   ->depth[dw_scene_index (scene, (int) point.x, (int) point.y)]
             : NAN;
}

/* The sky counts as the far end of the scene. */
static float
solid_depth (const DwScene *scene, DwPoint point)
{
  const float depth = dw_pick_depth (scene, point);

  return dw_is_sky (depth) ? scene->farthest : depth;
}

float
dw_pick_depth_of (DwModel *model, const DwScene *scene, const DwParam *point)
{
  for (const DwParam *param = model->table; param->key; param++)
    if (param->type == DW_PARAM_POSITION &&
        dw_value_anchor (model, param, DW_PARAM_POINT) == point &&
        dw_model_is_shown (model, param) &&
        dw_value_number (model, param) > 0.0)
      return (float) dw_value_number (model, param);
  return solid_depth (scene, dw_value_point (model, point));
}

gboolean
dw_pick_measures (DwModel *model, const DwParam *param)
{
  return param && param->type == DW_PARAM_SPAN &&
         !dw_value_anchor (model, param, DW_PARAM_POINT) &&
         !dw_value_anchor (model, param, DW_PARAM_POSITION);
}

static DwVec3
surface_point (const DwScene *scene, DwPoint point)
{
  return dw_scene_point (scene, point.x, point.y, solid_depth (scene, point));
}

/* To the neighbour on one side or the other, whichever is the nearer. */
static DwVec3
tangent (const DwScene *scene, DwPoint point, float dx, float dy)
{
  const DwVec3 here = surface_point (scene, point);
  const DwVec3 ahead = dw_vec3_sub (
      surface_point (scene, (DwPoint){ point.x + dx, point.y + dy }), here);
  const DwVec3 behind = dw_vec3_sub (
      here, surface_point (scene, (DwPoint){ point.x - dx, point.y - dy }));

  return isnan (behind.z) || fabsf (ahead.z) < fabsf (behind.z) ? ahead
                                                                : behind;
}

static DwVec3
normal_at (const DwScene *scene, DwPoint point)
{
  /* Pixels: wide enough to step over the terraces of a coarse map. */
  const float step = 3.0f;

  if (scene->normal)
    return scene->normal[dw_scene_index (scene, (int) point.x, (int) point.y)];
  return dw_vec3_normalize (dw_vec3_cross (
      tangent (scene, point, step, 0.0f), tangent (scene, point, 0.0f, -step)));
}

static void
pick_span (DwModel *model, const DwScene *scene, const DwParam *span,
           DwPoint start, DwPoint point)
{
  const DwParam *center = dw_value_anchor (model, span, DW_PARAM_POINT);
  DwVec3         from = surface_point (scene, start);

  if (dw_value_anchor (model, span, DW_PARAM_POSITION))
    {
      dw_value_reach (model, span, solid_depth (scene, point));
      return;
    }
  if (center)
    {
      start = dw_value_point (model, center);
      from = dw_scene_point (scene, start.x, start.y,
                             dw_pick_depth_of (model, scene, center));
    }

  const float length =
      dw_vec3_length (dw_vec3_sub (surface_point (scene, point), from));

  if (length > 0.0f)
    dw_value_set_number (model, span, length);
}

/* That of the largest thing in the pixel, or NULL. */
static const char *
name_at (const DwScene *scene, DwRoles roles, DwPoint point)
{
  const DwIdMap *map = dw_scene_id_map (scene, roles);
  const size_t   pixel = dw_scene_index (scene, (int) point.x, (int) point.y);

  return map ? dw_id_name (map, map->ids[pixel]) : NULL;
}

/* The object or the material leaves the list if it is there; else one joins. */
static void
pick_name (DwModel *model, const DwScene *scene, const DwParam *param,
           DwPoint point, gboolean prefers_material)
{
  const char *list = dw_model_text (model, param);
  const char *object =
      name_at (scene, param->named_by & DW_OBJECT_ID_ROLES, point);
  const char *material =
      name_at (scene, param->named_by & DW_ROLE_BIT (DW_ROLE_MATERIAL), point);
  const gboolean takes_material =
      material &&
      (!object || prefers_material ||
       (dw_names_hold (list, material) && !dw_names_hold (list, object)));
  const char      *name = takes_material ? material : object;
  g_autofree char *changed = name ? dw_names_toggle (list, name) : NULL;

  if (changed)
    dw_model_set (model, param, changed);
}

void
dw_pick (DwModel *model, const DwScene *scene, const DwParam *param,
         DwPoint start, DwPoint point, gboolean prefers_material)
{
  if (!is_inside (scene, point))
    return;

  if (param->type == DW_PARAM_POINT)
    dw_value_set_point (model, param, point);
  else if (param->type == DW_PARAM_NAMES)
    pick_name (model, scene, param, point, prefers_material);
  else if (param->type == DW_PARAM_DIRECTION)
    dw_value_set_direction (model, param, normal_at (scene, point));
  else if (param->type == DW_PARAM_POSITION)
    dw_value_set_number (model, param, solid_depth (scene, point));
  else
    pick_span (model, scene, param, start, point);
}

const DwParam *
dw_pick_default (DwModel *model)
{
  const gboolean paints = dw_params_find_strokes (model->table) != NULL;
  const DwParam *folded = NULL;

  for (const DwParam *param = model->table; param->key; param++)
    {
      if (!dw_model_is_shown (model, param) ||
          (paints && !dw_param_is_auto (param, model->settings)))
        continue;
      if (!param->group &&
          (param->type == DW_PARAM_POSITION || param->type == DW_PARAM_POINT))
        return param;
      if (!folded && param->type == DW_PARAM_POINT)
        folded = param;
    }
  return folded;
}

char *
dw_pick_name (const DwParam *param)
{
  return param->group
             ? g_strdup_printf ("%s ▸ %s", _ (param->group), _ (param->label))
             : g_strdup (_ (param->label));
}
