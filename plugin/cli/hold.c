#include "config.h"

#include "cli/hold.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/error.h"

static gboolean
is_per_frame (const DwOptions *options, const char *key)
{
  return options->per_frame &&
         g_strv_contains ((const char *const *) options->per_frame, key);
}

static gboolean
is_auto (const DwParam *param, const DwSettings *settings)
{
  return g_ascii_strcasecmp (dw_param_text (param, settings), "auto") == 0;
}

gboolean
dw_hold_check (const DwOptions *options, GError **error)
{
  for (char **key = options->per_frame; key && *key; key++)
    {
      const DwParam *own = dw_params_find (options->effect->params, *key);
      const DwParam *param = own ? own : dw_reading_param (*key);

      if (!param || !dw_param_allows_auto (param))
        {
          g_set_error (error, DW_ERROR, DW_ERROR_SETTING,
                       _ ("--per-frame takes keys whose default is auto, and "
                          "“%s” is not one. “depthwright %s --help” lists "
                          "them."),
                       *key, options->effect->name);
          return FALSE;
        }
    }
  return TRUE;
}

/* With every digit, so that the frame that gave them gets the same floats. */
static char *
join_numbers (const float *numbers, int count)
{
  GString *text = g_string_new (NULL);
  char     digits[G_ASCII_DTOSTR_BUF_SIZE];

  for (int i = 0; i < count; i++)
    g_string_append_printf (
        text, "%s%s", i ? "," : "",
        g_ascii_formatd (digits, sizeof digits, "%.9g", numbers[i]));
  return g_string_free (text, FALSE);
}

static char *
field_text (const DwParam *param, gconstpointer field)
{
  if (param->type == DW_PARAM_DIRECTION)
    return join_numbers (field, 3);
  if (param->type == DW_PARAM_POINT)
    return join_numbers (field, 2);
  if (param->type != DW_PARAM_BOOL && param->type != DW_PARAM_CHOICE)
    return join_numbers (field, 1);

  const int index = *(const int *) field;

  if (index == DW_AUTO)
    return g_strdup ("auto");
  if (param->type == DW_PARAM_CHOICE)
    return g_strdup (param->choices[index].name);
  return g_strdup (index ? "yes" : "no");
}

/* A direction is in view space. It must turn with the camera where the passes
 * tell how that turns, and would overrule water's three points. */
static gboolean
has_own_directions (const DwOptions *options, const DwScene *scene)
{
  const DwParam *point = dw_params_find (options->effect->params, "point-1");

  return !isnan (scene->up.x) || (point && !is_auto (point, options->settings));
}

static void
hold_effect (DwSettings *look, const DwOptions *options, const DwScene *scene,
             const DwRender *render)
{
  for (const DwParam *param = options->effect->params; param->key; param++)
    {
      if (!is_auto (param, look) || is_per_frame (options, param->key) ||
          (param->type == DW_PARAM_DIRECTION &&
           has_own_directions (options, scene)))
        continue;

      g_autofree char *text =
          field_text (param, dw_render_field (render, param));

      /* What the effect had no use for is still NaN. */
      if (dw_param_check (param, param->key, text, NULL))
        dw_settings_set (look, param->key, text);
    }
}

DwHold *
dw_hold_new (const DwOptions *options, const DwScene *scene,
             const DwRender *render)
{
  DwHold *hold = g_new (DwHold, 1);

  hold->reading = dw_settings_copy (options->settings);
  for (guint i = 0; i < dw_settings_count (scene->settled); i++)
    if (!is_per_frame (options, dw_settings_key (scene->settled, i)))
      dw_settings_set (hold->reading, dw_settings_key (scene->settled, i),
                       dw_settings_value (scene->settled, i));

  hold->look = dw_settings_copy (hold->reading);
  hold_effect (hold->look, options, scene, render);

  hold->has_range = !is_per_frame (options, "depth-nearest") &&
                    !is_per_frame (options, "depth-farthest");
  hold->nearest = scene->nearest;
  hold->farthest = scene->farthest;
  memcpy (hold->quantiles, scene->quantiles, sizeof hold->quantiles);
  return hold;
}

void
dw_hold_free (DwHold *hold)
{
  dw_settings_free (hold->reading);
  dw_settings_free (hold->look);
  g_free (hold);
}

DwRender *
dw_hold_render (const DwHold *hold, const DwEffect *effect, DwScene *scene,
                GError **error)
{
  g_autoptr (GError) problem = NULL;

  /* Keys fix the range's ends, but not how the picture is spread over it. */
  if (hold->has_range)
    {
      scene->nearest = hold->nearest;
      scene->farthest = hold->farthest;
      memcpy (scene->quantiles, hold->quantiles, sizeof hold->quantiles);
    }

  DwRender *render = dw_render_new (effect, hold->look, scene, NULL, &problem);

  /* "auto" may choose what a user may not type, such as a mask's empty range on
   * a flat wall. That follows from the depth range, which is held. */
  if (g_error_matches (problem, DW_ERROR, DW_ERROR_SETTING))
    return dw_render_new (effect, hold->reading, scene, NULL, error);

  if (problem)
    g_propagate_error (error, g_steal_pointer (&problem));
  return render;
}
