/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/variants.h"

static void
add_number (GStrvBuilder *values, double number)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  g_strv_builder_add (values, g_ascii_dtostr (digits, sizeof digits, number));
}

GStrv
dw_test_values (const DwParam *param)
{
  g_autoptr (GStrvBuilder) values = g_strv_builder_new ();

  switch (param->type)
    {
    case DW_PARAM_BOOL:
      g_strv_builder_add_many (values, "no", "yes", NULL);
      break;
    case DW_PARAM_CHOICE:
      for (const DwChoice *choice = param->choices; choice->name; choice++)
        g_strv_builder_add (values, choice->name);
      break;
    case DW_PARAM_TEXT:
      for (const DwChoice *choice = param->choices; choice && choice->name;
           choice++)
        g_strv_builder_add (values, choice->name);
      g_strv_builder_add (values, "none");
      break;
    case DW_PARAM_NAMES:
      g_strv_builder_add_many (values, "", "1*, 2", "nobody", NULL);
      break;
    case DW_PARAM_STROKES:
      g_strv_builder_add_many (values, "", "-1000000,1000000 1000000,-999990",
                               "0,0 100%,100%; brush=farther 40%,70%", NULL);
      break;
    case DW_PARAM_COLOR:
      g_strv_builder_add_many (values, "#00000000", "#ffffffff", NULL);
      break;
    case DW_PARAM_POINT:
      g_strv_builder_add_many (values, "-1000000,1000000", "0,0", "100%,100%",
                               "40%,70%", NULL);
      break;
    case DW_PARAM_DIRECTION:
      g_strv_builder_add_many (values, "0,0,1", "0,0,-1", "1,0,0", "0,1,0.3",
                               NULL);
      break;
    case DW_PARAM_INTEGER:
      add_number (values, param->min);
      add_number (values, param->max);
      add_number (values, MIN (param->min + 3, param->max));
      break;
    default:
      add_number (values, param->min);
      add_number (values, param->max);
      add_number (values,
                  param->min + 0.375 * MIN (param->max - param->min, 10));
    }
  if (param->type == DW_PARAM_POSITION || param->type == DW_PARAM_SPAN)
    g_strv_builder_add_many (values, "0%", "100%", NULL);
  return g_strv_builder_end (values);
}

/* Meets one condition of a `shown_when`. Tries the last value first, which for
 * a number is a moderate one. */
static void
meet (const char *condition, const DwParam *table, DwSettings *settings)
{
  const DwParam    dependent = { .shown_when = condition };
  g_autofree char *key = g_strndup (condition, strcspn (condition, "!="));
  const DwParam   *subject = dw_params_find (table, key);

  if (!subject)
    g_error ("'%s' names no parameter", condition);

  g_auto (GStrv) values = dw_test_values (subject);
  guint          left = g_strv_length (values);

  while (!dw_param_is_shown (&dependent, table, settings))
    {
      if (left == 0)
        g_error ("no value meets '%s'", condition);
      dw_settings_set (settings, key, values[--left]);
    }
}

DwSettings *
dw_test_reveal (const DwParam *param, const DwParam *table)
{
  DwSettings    *settings = dw_settings_new ();
  g_auto (GStrv) conditions =
      g_strsplit (param->shown_when ? param->shown_when : "", " ", -1);

  for (char **condition = conditions; *condition; condition++)
    meet (*condition, table, settings);
  return settings;
}

/* The same text for all settings that differ only in stating a default. */
static char *
without_defaults (const DwSettings *settings, const DwParam *table)
{
  g_autoptr (DwSettings) changes = dw_settings_new ();

  for (const DwParam *param = table; param->key; param++)
    {
      const char *value = dw_settings_get (settings, param->key);

      if (g_strcmp0 (value, param->initial) != 0)
        dw_settings_set (changes, param->key, value);
    }
  return dw_settings_to_string (changes);
}

GStrv
dw_test_variants (const DwParam *table)
{
  g_autoptr (GStrvBuilder) variants = g_strv_builder_new ();
  g_autoptr (GHashTable)   seen =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  g_strv_builder_add (variants, "");
  g_hash_table_add (seen, g_strdup (""));
  for (const DwParam *param = table; param->key; param++)
    {
      g_autoptr (DwSettings) settings = dw_test_reveal (param, table);
      g_auto (GStrv)         values = dw_test_values (param);

      for (char **value = values; *value; value++)
        {
          dw_settings_set (settings, param->key, *value);

          g_autofree char *text = dw_settings_to_string (settings);

          if (g_hash_table_add (seen, without_defaults (settings, table)))
            g_strv_builder_add (variants, text);
        }
    }
  return g_strv_builder_end (variants);
}
