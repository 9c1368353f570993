/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "core/settings/settings.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "core/error.h"

#define MAX_TEXT_BYTES 65536 /* since a tag is untrusted */

struct DwSettings
{
  GPtrArray *keys;
  GPtrArray *values;
};

DwSettings *
dw_settings_new (void)
{
  DwSettings *settings = g_new (DwSettings, 1);

  settings->keys = g_ptr_array_new_with_free_func (g_free);
  settings->values = g_ptr_array_new_with_free_func (g_free);
  return settings;
}

DwSettings *
dw_settings_copy (const DwSettings *settings)
{
  DwSettings *copy = dw_settings_new ();

  dw_settings_merge (copy, settings);
  return copy;
}

void
dw_settings_free (DwSettings *settings)
{
  if (!settings)
    return;

  g_ptr_array_unref (settings->keys);
  g_ptr_array_unref (settings->values);
  g_free (settings);
}

static gboolean
check_text (const char *text, GError **error)
{
  if (strlen (text) > MAX_TEXT_BYTES)
    return dw_fail (error, DW_ERROR_SETTING,
                    _ ("The settings are longer than the limit of %d bytes."),
                    MAX_TEXT_BYTES);
  if (!g_utf8_validate (text, -1, NULL))
    return dw_fail (
        error, DW_ERROR_SETTING,
        _ ("The settings are not UTF-8 text. Save the script as UTF-8."));
  return TRUE;
}

gboolean
dw_settings_add_pair (DwSettings *settings, const char *pair, GError **error)
{
  if (!check_text (pair, error))
    return FALSE;

  const char *equals = strchr (pair, '=');

  if (!equals || equals == pair)
    return dw_fail (error, DW_ERROR_SETTING,
                    _ ("“%s” is not a setting. Write key=value with no space "
                       "around the “=”, and quote a value that has spaces."),
                    pair);

  g_autofree char *key = g_ascii_strdown (pair, equals - pair);

  dw_settings_set (settings, g_strdelimit (key, "_", '-'), equals + 1);
  return TRUE;
}

GStrv
dw_settings_split (const char *text, GError **error)
{
  g_autoptr (GError) split_error = NULL;
  GStrv              words = NULL;

  if (text && !check_text (text, error))
    return NULL;

  /* The shell's splitter would keep a Windows line end's CR in a value. */
  g_autoptr (GString) lines = g_string_new (text);
  g_string_replace (lines, "\r\n", "\n", 0);

  if (!g_shell_parse_argv (g_strdelimit (lines->str, "\r", '\n'), NULL, &words,
                           &split_error) &&
      split_error->code != G_SHELL_ERROR_EMPTY_STRING)
    return dw_fail_null (error, DW_ERROR_SETTING,
                         _ ("The settings cannot be read: %s"),
                         split_error->message);
  return words ? words : g_new0 (char *, 1);
}

DwSettings *
dw_settings_parse (const char *text, GError **error)
{
  g_autoptr (DwSettings) settings = dw_settings_new ();
  g_auto (GStrv)         pairs = dw_settings_split (text, error);

  if (!pairs)
    return NULL;
  for (char **pair = pairs; *pair; pair++)
    if (!dw_settings_add_pair (settings, *pair, error))
      return NULL;

  return g_steal_pointer (&settings);
}

static void
append_word (GString *line, const char *word, gboolean is_key)
{
  static const char             plain[] =
      G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "#%+,-./:_";

  /* A bare # at the start of a pair would begin a comment. */
  const gboolean is_plain =
      !word[strspn (word, plain)] && !(is_key && *word == '#');
  g_autofree char *quoted = is_plain ? NULL : g_shell_quote (word);

  g_string_append (line, is_plain ? word : quoted);
}

char *
dw_settings_to_string (const DwSettings *settings)
{
  GString *line = g_string_new (NULL);

  for (guint i = 0; i < dw_settings_count (settings); i++)
    {
      if (i > 0)
        g_string_append_c (line, ' ');
      append_word (line, dw_settings_key (settings, i), TRUE);
      g_string_append_c (line, '=');
      append_word (line, dw_settings_value (settings, i), FALSE);
    }
  return g_string_free (line, FALSE);
}

const char *
dw_settings_get (const DwSettings *settings, const char *key)
{
  guint index;

  if (settings && g_ptr_array_find_with_equal_func (settings->keys, key,
                                                    g_str_equal, &index))
    return dw_settings_value (settings, index);
  return NULL;
}

void
dw_settings_set (DwSettings *settings, const char *key, const char *value)
{
  char *copy = g_strdup (value);
  guint index;

  if (g_ptr_array_find_with_equal_func (settings->keys, key, g_str_equal,
                                        &index))
    {
      g_ptr_array_remove_index (settings->values, index);
      if (copy)
        g_ptr_array_insert (settings->values, (int) index, copy);
      else
        g_ptr_array_remove_index (settings->keys, index);
    }
  else if (copy)
    {
      g_ptr_array_add (settings->keys, g_strdup (key));
      g_ptr_array_add (settings->values, copy);
    }
}

void
dw_settings_merge (DwSettings *settings, const DwSettings *overrides)
{
  for (guint i = 0; i < dw_settings_count (overrides); i++)
    dw_settings_set (settings, dw_settings_key (overrides, i),
                     dw_settings_value (overrides, i));
}

guint
dw_settings_count (const DwSettings *settings)
{
  return settings ? settings->keys->len : 0;
}

const char *
dw_settings_key (const DwSettings *settings, guint index)
{
  return g_ptr_array_index (settings->keys, index);
}

const char *
dw_settings_value (const DwSettings *settings, guint index)
{
  return g_ptr_array_index (settings->values, index);
}

void
dw_settings_set_numbers (DwSettings *settings, const char *key,
                         const float *numbers, int count)
{
  g_autoptr (GString) text = g_string_new (NULL);
  char                digits[G_ASCII_DTOSTR_BUF_SIZE];

  for (int i = 0; i < count; i++)
    g_string_append_printf (
        text, "%s%s", i ? "," : "",
        g_ascii_formatd (digits, sizeof digits, "%.9g", numbers[i]));
  dw_settings_set (settings, key, text->str);
}

gboolean
dw_settings_get_numbers (const DwSettings *settings, const char *key,
                         double *numbers, int count)
{
  const char *text = dw_settings_get (settings, key);

  for (int i = 0; text && i < count; i++)
    {
      char        *end;
      const double number = g_ascii_strtod (text, &end);

      if (end == text || !isfinite (number) ||
          *end != (i < count - 1 ? ',' : 0))
        return FALSE;
      numbers[i] = number;
      text = end + 1;
    }
  return text != NULL;
}

DwSettings *
dw_settings_get_nested (const DwSettings *settings, const char *key)
{
  const char *text = dw_settings_get (settings, key);

  return text ? dw_settings_parse (text, NULL) : NULL;
}

void
dw_settings_set_nested (DwSettings *settings, const char *key,
                        const DwSettings *nested)
{
  g_autofree char *text = dw_settings_to_string (nested);

  dw_settings_set (settings, key, text);
}
