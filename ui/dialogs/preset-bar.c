/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/dialogs/preset-bar.h"

#include <glib/gi18n-lib.h>

#include "presets/picked.h"
#include "presets/preset.h"
#include "ui/widgets.h"

/* The list's ids are these, "defaults", "opening" and "custom". */
#define BUILT_IN "built-in:"
#define OWN "own:"

struct DwPresetBar
{
  const DwEffect *effect;
  DwModel        *model;
  GtkBuilder     *builder;
  GtkWidget      *message;
  GtkComboBox    *list;
  const char     *opening_label;
  gboolean        is_following;

  /* The effect's own keys: at the start, as last edited, and as last seen. */
  DwSettings *opening, *custom;
  char       *seen;

  DwSettings *defaults; /* those of the first use */
  DwSettings *picked;   /* what stays from one preset to the next */
};

static gpointer
get (const DwPresetBar *bar, const char *id)
{
  return gtk_builder_get_object (bar->builder, id);
}

static DwSettings *
own_keys (const DwPresetBar *bar)
{
  DwSettings *keys = dw_settings_new ();

  for (const DwParam *param = bar->effect->params; param->key; param++)
    dw_settings_set (keys, param->key,
                     dw_settings_get (bar->model->settings, param->key));
  return keys;
}

static gboolean
are_defaults (const DwPresetBar *bar, const DwSettings *keys)
{
  for (const DwParam *param = bar->effect->params; param->key; param++)
    if (!g_str_equal (dw_param_text (param, keys),
                      dw_param_text (param, bar->defaults)))
      return FALSE;
  return TRUE;
}

static void
remember_picked (DwPresetBar *bar)
{
  dw_settings_free (bar->picked);
  bar->picked = dw_picked_values (bar->effect, bar->model->settings);
}

/* NULL if the list shows none of the user's. */
static const char *
chosen_own_name (const DwPresetBar *bar)
{
  const char *id = gtk_combo_box_get_active_id (bar->list);

  return id && g_str_has_prefix (id, OWN) ? id + strlen (OWN) : NULL;
}

static void
add_entry (DwPresetBar *bar, const char *kind, const char *name,
           const char *label)
{
  g_autofree char *id = g_strconcat (kind, name, NULL);

  gtk_combo_box_text_append (GTK_COMBO_BOX_TEXT (bar->list), id, label);
}

static void
fill_list (DwPresetBar *bar, const char *active)
{
  g_auto (GStrv) own = dw_preset_list (bar->effect);

  bar->is_following = TRUE;
  gtk_combo_box_text_remove_all (GTK_COMBO_BOX_TEXT (bar->list));
  if (bar->custom)
    add_entry (bar, "custom", "", _ ("Custom"));
  if (!are_defaults (bar, bar->opening))
    add_entry (bar, "opening", "", bar->opening_label);
  add_entry (bar, "defaults", "", _ ("Defaults"));
  for (const DwPreset *preset = bar->effect->presets; preset && preset->name;
       preset++)
    add_entry (bar, BUILT_IN, preset->name, _ (preset->label));
  for (char **name = own; *name; name++)
    add_entry (bar, OWN, *name, *name);
  gtk_combo_box_set_active_id (bar->list, active);
  bar->is_following = FALSE;
}

static void
keep_as_custom (DwPresetBar *bar)
{
  dw_settings_free (bar->custom);
  bar->custom = own_keys (bar);

  const char *id = are_defaults (bar, bar->custom) ? "defaults" : "custom";

  if (g_strcmp0 (gtk_combo_box_get_active_id (bar->list), id) != 0)
    fill_list (bar, id);
}

static void
on_model_changed (DwPresetBar *bar)
{
  g_autoptr (DwSettings) keys = own_keys (bar);
  g_autofree char       *before = bar->seen;

  bar->seen = dw_settings_to_string (keys);
  if (bar->is_following || g_str_equal (before, bar->seen))
    return;

  keep_as_custom (bar);
  remember_picked (bar);
}

static DwSettings *
load (const DwPresetBar *bar, const char *id, GError **error)
{
  if (g_str_has_prefix (id, OWN))
    return dw_preset_load (bar->effect, id + strlen (OWN), error);
  if (g_str_has_prefix (id, BUILT_IN))
    return dw_settings_parse (
        dw_preset_built_in (bar->effect, id + strlen (BUILT_IN))->settings,
        error);
  return dw_settings_copy (g_str_equal (id, "opening")  ? bar->opening
                           : g_str_equal (id, "custom") ? bar->custom
                                                        : bar->defaults);
}

/* The layers and how they are read belong to the image, so they stay. So does
 * what was picked, unless the preset has a value of its own for it. */
static void
on_chosen (DwPresetBar *bar)
{
  const char *id = gtk_combo_box_get_active_id (bar->list);

  gtk_widget_set_sensitive (get (bar, "delete-preset"),
                            chosen_own_name (bar) != NULL);
  if (bar->is_following || !id)
    return;

  g_autoptr (GError)     error = NULL;
  g_autoptr (DwSettings) preset = load (bar, id, &error);
  g_autoptr (DwSettings) settings = dw_settings_copy (bar->model->settings);

  if (error)
    {
      dw_label_show (bar->message, error->message);
      return;
    }

  const gboolean goes_back =
      g_str_equal (id, "opening") || g_str_equal (id, "custom");

  for (const DwParam *param = bar->effect->params; param->key; param++)
    dw_settings_set (settings, param->key, NULL);
  dw_settings_merge (settings, goes_back ? NULL : bar->picked);
  dw_settings_merge (settings, preset);
  bar->is_following = TRUE;
  dw_model_replace (bar->model, settings);
  bar->is_following = FALSE;
  if (goes_back)
    remember_picked (bar);
}

static char *
typed_name (const DwPresetBar *bar)
{
  return g_strstrip (g_strdup (gtk_entry_get_text (get (bar, "preset-name"))));
}

static void
on_name_typed (DwPresetBar *bar)
{
  g_auto (GStrv)   own = dw_preset_list (bar->effect);
  g_autofree char *name = typed_name (bar);

  g_object_set (get (bar, "confirm-save"), "label",
                g_strv_contains ((const char *const *) own, name)
                    ? _ ("Replace")
                    : _ ("Save"),
                "sensitive", *name != '\0', NULL);
}

static void
on_save (DwPresetBar *bar)
{
  g_autofree char   *name = typed_name (bar);
  g_autofree char   *id = g_strconcat (OWN, name, NULL);
  g_autoptr (GError) error = NULL;

  gtk_widget_hide (get (bar, "naming"));
  if (dw_preset_save (bar->effect, name, bar->model->settings, &error))
    fill_list (bar, id);
  dw_label_show (bar->message, error ? error->message : NULL);
}

static void
on_delete (DwPresetBar *bar)
{
  g_autoptr (GError) error = NULL;

  gtk_widget_hide (get (bar, "deleting"));
  if (dw_preset_delete (bar->effect, chosen_own_name (bar), &error))
    keep_as_custom (bar);
  dw_label_show (bar->message, error ? error->message : NULL);
}

DwPresetBar *
dw_preset_bar_new (GtkContainer *box, GtkWidget *message,
                   const DwEffect *effect, DwModel *model,
                   const char *opening_label)
{
  static const DwLink links[] = {
    { "preset", "changed", G_CALLBACK (on_chosen) },
    { "naming", "show", G_CALLBACK (on_name_typed) },
    { "preset-name", "changed", G_CALLBACK (on_name_typed) },
    { "preset-name", "activate", G_CALLBACK (on_save) },
    { "confirm-save", "clicked", G_CALLBACK (on_save) },
    { "confirm-delete", "clicked", G_CALLBACK (on_delete) },
    { NULL },
  };
  DwPresetBar *bar = g_new (DwPresetBar, 1);

  *bar = (DwPresetBar){ effect, model, dw_layout_new ("preset-bar.ui"), message,
                        .opening_label = opening_label };
  bar->list = get (bar, "preset");
  bar->opening = own_keys (bar);
  bar->seen = dw_settings_to_string (bar->opening);
  bar->defaults = dw_settings_parse (effect->first_use, NULL);
  remember_picked (bar);
  dw_combo_ellipsize (bar->list);
  gtk_container_add (box, get (bar, "bar"));

  dw_layout_connect (bar->builder, links, bar);
  g_signal_connect_swapped (model, "changed", G_CALLBACK (on_model_changed),
                            bar);
  fill_list (bar, are_defaults (bar, bar->opening) ? "defaults" : "opening");
  return bar;
}

void
dw_preset_bar_free (DwPresetBar *bar)
{
  dw_layout_free (bar->builder, bar);
  dw_settings_free (bar->opening);
  dw_settings_free (bar->custom);
  dw_settings_free (bar->defaults);
  dw_settings_free (bar->picked);
  g_free (bar->seen);
  g_free (bar);
}
