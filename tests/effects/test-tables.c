/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The rules that every parameter table keeps. */
#include "config.h"

#include "effects/variants.h"

static void
assert_public_name (const char *name)
{
  g_assert_true (g_regex_match_simple ("^[a-z][a-z0-9-]*$", name, 0, 0));
}

static void
assert_allowed (const DwParam *param, const char *text)
{
  g_autoptr (GError) error = NULL;

  dw_param_check (param, param->key, text, &error);
  g_assert_no_error (error);
}

static size_t
field_end (const DwParam *param)
{
  switch (param->type)
    {
    case DW_PARAM_COLOR:
      return param->offset + sizeof (DwColor);
    case DW_PARAM_POINT:
      return param->offset + sizeof (DwPoint);
    case DW_PARAM_DIRECTION:
      return param->offset + sizeof (DwVec3);
    case DW_PARAM_STROKES:
      return param->offset + sizeof (DwBrushStrokes);
    case DW_PARAM_TEXT:
    case DW_PARAM_NAMES:
      return param->offset + sizeof (char *);
    default:
      return param->offset + sizeof (float);
    }
}

static void
check_values (const DwParam *param)
{
  g_auto (GStrv) values = dw_test_values (param);

  assert_allowed (param, param->initial);
  for (char **value = values; *value; value++)
    assert_allowed (param, *value);

  g_assert_true (param->type == DW_PARAM_TEXT ||
                 (param->type == DW_PARAM_CHOICE) == (param->choices != NULL));
  g_assert_true ((param->type == DW_PARAM_NAMES) == (param->named_by != 0));
  for (int i = 0; param->choices && param->choices[i].name; i++)
    {
      assert_public_name (param->choices[i].name);
      g_assert_cmpstr (param->choices[i].label, >, "");
      g_assert_cmpint (dw_param_index (param, param->choices[i].name), ==, i);
    }

  if (param->type >= DW_PARAM_NUMBER && param->type != DW_PARAM_POINT &&
      param->type != DW_PARAM_DIRECTION && !dw_param_is_text (param))
    g_assert_cmpfloat (param->min, <, param->max);
  if (param->slider_min != 0 || param->slider_max != 0)
    {
      g_assert_cmpfloat (param->min, <=, param->slider_min);
      g_assert_cmpfloat (param->slider_min, <, param->slider_max);
      g_assert_cmpfloat (param->slider_max, <=, param->max);
    }
}

static void
check_table (const DwParam *table, size_t size)
{
  for (const DwParam *param = table; param->key; param++)
    {
      g_test_message ("%s", param->key);
      assert_public_name (param->key);
      g_assert_cmpstr (param->label, >, "");
      g_assert_cmpstr (param->tooltip, >, "");
      g_assert_cmpuint (field_end (param), <=, size);
      check_values (param);
      g_assert_true (!param->anchor || dw_params_find (table, param->anchor));
      g_assert_true (!param->decided_by ||
                     dw_params_find (table, param->decided_by));

      for (const DwParam *other = table; other < param; other++)
        {
          g_assert_cmpstr (other->key, !=, param->key);
          g_assert_true (field_end (other) <= param->offset ||
                         field_end (param) <= other->offset);
        }

      g_autoptr (DwSettings) settings = dw_test_reveal (param, table);

      g_assert_true (dw_param_is_shown (param, table, settings));
    }
}

static void
test_effect (gconstpointer data)
{
  const DwEffect        *effect = data;
  g_autoptr (DwSettings) unknown = dw_test_settings ("no-such-key=1");
  g_autoptr (GError)     error = NULL;
  DwNeeds                needs;

  assert_public_name (effect->name);
  g_assert_true (dw_effect_find (effect->name) == effect);
  g_assert_cmpstr (effect->title, >, "");
  g_assert_cmpint (effect->menu_group, >, DW_MENU_LOOKS);
  g_assert_cmpint (effect->menu_group, <, DW_MENU_RESULTS);

  g_autoptr (DwSettings) first_use = dw_test_settings (effect->first_use);

  g_assert_true (dw_effect_check (effect, first_use, &needs, NULL));
  check_table (effect->params, effect->state_size);

  /* An effect's key would hide a pass's or the view's key of the same name. */
  for (const DwParam *param = effect->params; param->key; param++)
    g_assert_false (dw_reading_param (param->key) ||
                    dw_is_layer_key (param->key) ||
                    (effect != &dw_view_effect &&
                     dw_params_find (dw_view_params, param->key)));

  g_assert_nonnull (effect->presets);
  for (const DwPreset *preset = effect->presets; preset->name; preset++)
    {
      g_autoptr (DwSettings) settings = dw_test_settings (preset->settings);

      assert_public_name (preset->name);
      g_assert_cmpstr (preset->label, >, "");
      dw_effect_check (effect, settings, &needs, &error);
      g_assert_no_error (error);
    }

  g_assert_false (dw_effect_check (effect, unknown, &needs, &error));
  dw_assert_error (error, DW_ERROR_SETTING, "no-such-key");
}

static void
test_passes_and_camera (void)
{
  for (DwRole role = 0; role < DW_N_ROLES; role++)
    check_table (dw_role_params (role), sizeof (DwPassKeys));
  check_table (dw_camera_params, sizeof (DwCameraKeys));
}

int
main (int argc, char **argv)
{
  dw_test_init (&argc, &argv);
  g_test_add_func ("/tables/passes-and-camera", test_passes_and_camera);
  for (const DwEffect *const *effect = dw_effects; *effect; effect++)
    {
      g_autofree char *path = g_strconcat ("/tables/", (*effect)->name, NULL);

      g_test_add_data_func (path, *effect, test_effect);
    }
  return dw_test_run ();
}
