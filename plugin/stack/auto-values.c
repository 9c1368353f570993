/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "stack/auto-values.h"

#include <string.h>

#include "core/scene/follow.h"
#include "core/scene/laying.h"

static void
add_choice (DwSettings *values, const DwParam *param, int index)
{
  const char *answer = index ? "yes" : "no";

  if (index != DW_AUTO)
    dw_settings_set (values, param->key,
                     param->choices ? param->choices[index].name : answer);
}

static void
add_numbers (DwSettings *values, const DwParam *param, const float *field,
             const DwScene *scene)
{
  const DwLay       lay = dw_scene_lay (scene);
  const GeglMatrix3 onto = dw_lay_matrix (&lay);
  const gboolean    is_point = param->type == DW_PARAM_POINT;
  const gboolean    is_pixels = is_point || param->type == DW_PARAM_LENGTH;
  const int count = param->type == DW_PARAM_DIRECTION ? 3 : is_point ? 2 : 1;
  float     numbers[3];

  memcpy (numbers, field, count * sizeof *field);
  dw_field_follow (numbers, param->type, &onto);
  for (int i = 0; is_pixels && i < count; i++)
    numbers[i] = (float) (numbers[i] / scene->scale);

  /* What the effect had no use for is still NaN. */
  if (isfinite (numbers[0]))
    dw_settings_set_numbers (values, param->key, numbers, count);
}

DwSettings *
dw_auto_values (const DwRender *render, const DwSettings *settings)
{
  DwSettings *values = dw_settings_new ();

  for (const DwParam *param = render->effect->params; param->key; param++)
    {
      const void *field = G_STRUCT_MEMBER_P (render->state, param->offset);

      if (!dw_param_is_auto (param, settings))
        continue;
      if (param->type == DW_PARAM_BOOL || param->type == DW_PARAM_CHOICE)
        add_choice (values, param, *(const int *) field);
      else if (param->type != DW_PARAM_COLOR) /* it follows its anchor */
        add_numbers (values, param, field, render->scene);
    }
  return values;
}

void
dw_auto_values_fix (const DwRender *render, DwSettings *settings)
{
  g_autoptr (DwSettings) values = dw_auto_values (render, settings);

  for (const DwParam *param = render->effect->params; param->key; param++)
    {
      const char *text = dw_settings_get (values, param->key);

      if (text && dw_param_check (param, param->key, text, NULL))
        dw_settings_set (settings, param->key, text);
    }
}

DwAutoRange
dw_auto_range (const DwScene *scene)
{
  DwAutoRange range = { scene->nearest, scene->farthest };

  memcpy (range.quantiles, scene->quantiles, sizeof range.quantiles);
  return range;
}

DwScene *
dw_auto_range_apply (DwScene *scene, const DwAutoRange *range)
{
  DwScene *derived = dw_scene_derive (scene);

  derived->nearest = range->nearest;
  derived->farthest = range->farthest;
  memcpy (derived->quantiles, range->quantiles, sizeof range->quantiles);
  return derived;
}
