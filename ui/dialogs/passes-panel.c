/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/dialogs/passes-panel.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "ui/dialogs/layer-chooser.h"
#include "ui/dialogs/readings.h"
#include "ui/rows/form.h"

/* A role's part of the page, or the camera's, which has no chooser. */
typedef struct
{
  DwPassesPanel *panel;
  DwRole         role;
  DwModel       *keys;
  GtkWidget     *box, *reading, *details;
  GtkComboBox   *chooser;
} Section;

struct DwPassesPanel
{
  const DwHost   *host;
  DwModel        *model;
  DwPassAddedFunc on_added;
  gpointer        data;

  GtkWidget *box, *flip;
  Section    sections[DW_N_ROLES + 1]; /* from the top of the page */
  gboolean   is_following;

  DwNeeds     needs;
  DwScene    *scene;
  GPtrArray  *layers;
  GHashTable *thumbnails;
  guint       fetcher;
};

#define N_RANKS 4

/* The place on the page: what most often needs mending comes first. */
static int
rank_of (DwRole role)
{
  if (role == DW_ROLE_DEPTH)
    return 0;
  return dw_role_is_object (role) ? 1 : dw_role_is_color (role) ? 3 : 2;
}

static void
on_keys_changed (const Section *section)
{
  DwPassesPanel         *panel = section->panel;
  g_autoptr (DwSettings) settings = dw_settings_copy (panel->model->settings);

  if (panel->is_following)
    return;

  dw_readings_set (panel->layers, section->role, section->keys->settings,
                   settings);
  dw_model_replace (panel->model, settings);
}

/* What was said of the last layer is not true of the new one. */
static void
choose_layer (const Section *section, const char *name)
{
  DwPassesPanel         *panel = section->panel;
  g_autoptr (DwSettings) settings = dw_settings_copy (panel->model->settings);
  g_autofree char       *key = dw_readings_key (section->role, "layer");

  dw_readings_reset (section->role, settings);
  dw_settings_set (settings, key, name && *name ? name : NULL);
  dw_model_replace (panel->model, settings);
}

static void
on_layer_chosen (const Section *section)
{
  if (!section->panel->is_following)
    choose_layer (section, gtk_combo_box_get_active_id (section->chooser));
}

static void
on_flip (DwPassesPanel *panel)
{
  g_autoptr (DwSettings) settings = dw_settings_copy (panel->model->settings);
  g_autoptr (DwSettings) flip = dw_scene_flip_depth (panel->scene);

  dw_settings_merge (settings, flip);
  dw_model_replace (panel->model, settings);
}

char *
dw_passes_ask_for_file (GtkWidget *inside, const DwHost *host, DwRole role)
{
  g_autofree char *title =
      g_strdup_printf (_ ("Add Pass: %s"), dw_role_label (role));
  g_autoptr (GtkFileChooserNative) chooser = gtk_file_chooser_native_new (
      title, GTK_WINDOW (gtk_widget_get_toplevel (inside)),
      GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL);
  g_autofree char *folder =
      host->pass_folder ? host->pass_folder (host->data) : NULL;

  if (folder)
    gtk_file_chooser_set_current_folder (GTK_FILE_CHOOSER (chooser), folder);
  return gtk_native_dialog_run (GTK_NATIVE_DIALOG (chooser)) ==
                 GTK_RESPONSE_ACCEPT
             ? gtk_file_chooser_get_filename (GTK_FILE_CHOOSER (chooser))
             : NULL;
}

/* NULL unless exactly one was added. */
static const DwHostLayer *
find_new_layer (const GPtrArray *before, const GPtrArray *after)
{
  for (guint i = 0; after->len == before->len + 1 && i < after->len; i++)
    if (i == before->len || ((const DwHostLayer *) before->pdata[i])->id !=
                                ((const DwHostLayer *) after->pdata[i])->id)
      return after->pdata[i];
  return NULL;
}

static void
on_add (const Section *section)
{
  DwPassesPanel   *panel = section->panel;
  const DwHost    *host = panel->host;
  g_autofree char *file =
      dw_passes_ask_for_file (section->box, host, section->role);
  g_autoptr (GError) error = NULL;

  if (!file)
    return;

  g_autoptr (GPtrArray) before = dw_readings_list_layers (host, NULL);

  if (host->add_pass (file, section->role, host->data, &error))
    {
      g_autoptr (GPtrArray) after = dw_readings_list_layers (host, NULL);
      const DwHostLayer    *added = find_new_layer (before, after);

      /* It is named only where an older layer would be its rival. */
      choose_layer (section,
                    added && !(added->roles & DW_ROLE_BIT (section->role))
                        ? added->name
                        : NULL);
    }
  panel->on_added (error, panel->data);
}

/* NULL if every role that is required has its layer. */
static const Section *
find_missing (const DwPassesPanel *panel)
{
  for (const Section *section = panel->sections;
       section->role != DW_ROLE_CAMERA; section++)
    if ((panel->needs.required & DW_ROLE_BIT (section->role)) &&
        !dw_readings_layer (panel->layers, section->role))
      return section;
  return NULL;
}

void
dw_passes_panel_add_missing (DwPassesPanel *panel)
{
  const Section *section = find_missing (panel);

  if (section)
    on_add (section);
}

void
dw_passes_panel_choose_missing (DwPassesPanel *panel)
{
  const Section *section = find_missing (panel);

  if (!section)
    return;

  gtk_widget_grab_focus (GTK_WIDGET (section->chooser));
  gtk_window_set_focus_visible (
      GTK_WINDOW (gtk_widget_get_toplevel (section->box)), TRUE);
}

/* NULL if there is nothing to say. */
static char *
describe (const DwScene *scene, DwRole role)
{
  if (!scene || role == DW_ROLE_CAMERA)
    return dw_notes_join (scene ? scene->notes : NULL, "\n");
  if (role == DW_ROLE_NORMAL && scene->normal &&
      !(scene->passes & DW_ROLE_BIT (role)))
    return g_strdup (_ ("The normals are worked out from the depth."));
  return scene->readings[role]
             ? g_strdup_printf (_ ("Read as: %s"), scene->readings[role])
             : NULL;
}

static gboolean
has_mask (const GPtrArray *layers)
{
  for (guint i = 0; i < layers->len; i++)
    if (((const DwHostLayer *) layers->pdata[i])->mask_label)
      return TRUE;
  return FALSE;
}

/* A matte is for a photo, so a render's dialog does not ask for one. */
static gboolean
is_of_use (const DwPassesPanel *panel, DwRole role)
{
  const DwScene *scene = panel->scene;

  if (panel->needs.required & DW_ROLE_BIT (role))
    return TRUE;
  if (!(panel->needs.optional & DW_ROLE_BIT (role)))
    return FALSE;
  return role != DW_ROLE_MATTE || dw_readings_layer (panel->layers, role) ||
         (scene && (scene->border || (scene->color_storage < DW_STORAGE_HALF &&
                                      has_mask (panel->layers))));
}

static void
follow_section (const Section *section)
{
  const DwPassesPanel   *panel = section->panel;
  const DwSettings      *settings = panel->model->settings;
  const DwRole           role = section->role;
  g_autoptr (DwSettings) keys = dw_readings_get (panel->layers, role, settings);
  g_autofree char       *reading = describe (panel->scene, role);

  dw_model_replace (section->keys, keys);
  dw_label_show (section->reading, reading);
  if (role == DW_ROLE_CAMERA)
    return;

  dw_layer_chooser_fill (section->chooser, panel->layers, panel->thumbnails,
                         role, settings);
  gtk_widget_set_visible (section->box,
                          dw_role_layer_setting (role, settings) ||
                              is_of_use (panel, role));
  gtk_widget_set_visible (section->details,
                          !panel->host->list_layers ||
                              dw_readings_layer (panel->layers, role));
}

static gboolean
fetch_thumbnail (gpointer data)
{
  DwPassesPanel *panel = data;

  gtk_widget_queue_draw (panel->box);
  if (dw_thumbnails_fetch_one (panel->thumbnails, panel->layers, panel->host))
    return G_SOURCE_CONTINUE;

  panel->fetcher = 0;
  return G_SOURCE_REMOVE;
}

static void
follow (DwPassesPanel *panel)
{
  dw_thumbnails_update (panel->thumbnails, panel->layers, panel->scene);
  if (gtk_widget_get_mapped (panel->box) && !panel->fetcher)
    panel->fetcher = g_idle_add (fetch_thumbnail, panel);

  panel->is_following = TRUE;
  for (size_t i = 0; i < G_N_ELEMENTS (panel->sections); i++)
    follow_section (&panel->sections[i]);
  panel->is_following = FALSE;
  gtk_widget_set_visible (panel->flip, panel->scene && panel->scene->depth);
}

void
dw_passes_panel_show (DwPassesPanel *panel, DwNeeds needs, DwScene *scene)
{
  if (scene && scene == panel->scene &&
      needs.required == panel->needs.required &&
      needs.optional == panel->needs.optional)
    return;

  g_clear_pointer (&panel->scene, dw_scene_unref);
  g_ptr_array_unref (panel->layers);
  panel->needs = needs;
  panel->scene = scene ? dw_scene_ref (scene) : NULL;
  panel->layers = dw_readings_list_layers (panel->host, panel->model->settings);
  follow (panel);
}

static GtkWidget *
add_button (GtkWidget *box, const char *name, const char *label,
            const char *tooltip)
{
  return g_object_new (GTK_TYPE_BUTTON, "name", name, "label", label,
                       "use-underline", TRUE, "tooltip-text", tooltip, "halign",
                       GTK_ALIGN_START, "visible", TRUE, "parent", box, NULL);
}

static void
add_chooser (Section *section, GtkLabel *heading)
{
  const DwHost    *host = section->panel->host;
  g_autofree char *key = dw_readings_key (section->role, "layer");
  GtkWidget       *line =
      g_object_new (GTK_TYPE_BOX, "spacing", 4, "visible",
                    host->list_layers != NULL, "parent", section->box, NULL);

  section->chooser = dw_layer_chooser_new ();
  g_object_set (section->chooser, "name", key, "parent", line, NULL);
  gtk_label_set_mnemonic_widget (heading, GTK_WIDGET (section->chooser));
  atk_object_set_name (
      gtk_widget_get_accessible (GTK_WIDGET (section->chooser)),
      gtk_label_get_text (heading));
  g_signal_connect_swapped (section->chooser, "changed",
                            G_CALLBACK (on_layer_chosen), section);
  if (host->add_pass)
    g_signal_connect_swapped (
        add_button (line, key, _ ("Add Pass…"),
                    _ ("Open a file that holds this pass, as a hidden layer")),
        "clicked", G_CALLBACK (on_add), section);
}

static void
build_section (DwPassesPanel *panel, Section *section, DwRole role,
               const DwColumns *columns)
{
  const gboolean   is_camera = role == DW_ROLE_CAMERA;
  g_autofree char *name = dw_readings_key (role, "reading");

  *section = (Section){ panel, role };
  section->box = g_object_new (
      GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 5,
      "visible", is_camera, "parent", panel->box, NULL);

  GtkLabel *heading = g_object_new (
      GTK_TYPE_LABEL, "label",
      is_camera ? _ ("Camera and assumptions") : dw_role_label (role), "xalign",
      0.0, "visible", TRUE, "parent", section->box, NULL);

  dw_add_class (heading, "dw-heading");
  if (!is_camera)
    add_chooser (section, heading);

  section->reading =
      g_object_new (GTK_TYPE_LABEL, "name", name, "wrap", TRUE, "wrap-mode",
                    PANGO_WRAP_WORD_CHAR, "width-chars", 36, "max-width-chars",
                    36, "xalign", 0.0, "parent", section->box, NULL);
  if (role == DW_ROLE_DEPTH)
    panel->flip = add_button (section->box, "flip", _ ("S_wap Near and Far"),
                              _ ("Read the depth pass the other way round"));

  section->keys = dw_model_new (dw_readings_table (role), NULL);
  section->details = g_object_new (
      GTK_TYPE_EXPANDER, "name", name, "label",
      is_camera ? _ ("Describe the camera") : _ ("Change how it is read"),
      "child", dw_form_new (section->keys, columns), "visible", TRUE, "parent",
      section->box, NULL);
  g_signal_connect_swapped (section->keys, "changed",
                            G_CALLBACK (on_keys_changed), section);
}

DwPassesPanel *
dw_passes_panel_new (GtkContainer *page, const DwHost *host, DwModel *model,
                     DwPassAddedFunc on_added, gpointer data)
{
  DwPassesPanel     *panel = g_new (DwPassesPanel, 1);
  Section           *next = panel->sections;
  g_auto (DwColumns) columns = dw_columns_new ();

  *panel = (DwPassesPanel){ host,
                            model,
                            on_added,
                            data,
                            .layers = g_ptr_array_new (),
                            .thumbnails = dw_thumbnails_new () };
  panel->box = g_object_new (
      GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 14,
      "margin-top", 8, "margin-end", 4, "visible", TRUE, NULL);
  dw_add_class (panel->box, "dw-form");
  gtk_container_add (page, panel->box);

  for (int rank = 0; rank < N_RANKS; rank++)
    for (int n = 0; n < DW_N_ROLES; n++)
      if (rank_of (dw_readings_nth_role (n)) == rank)
        build_section (panel, next++, dw_readings_nth_role (n), &columns);
  build_section (panel, next, DW_ROLE_CAMERA, &columns);
  g_signal_connect_swapped (panel->flip, "clicked", G_CALLBACK (on_flip),
                            panel);
  g_signal_connect_swapped (panel->box, "map", G_CALLBACK (follow), panel);
  gtk_widget_hide (panel->flip);
  return panel;
}

void
dw_passes_panel_free (DwPassesPanel *panel)
{
  panel->is_following = TRUE;
  g_clear_handle_id (&panel->fetcher, g_source_remove);
  gtk_widget_destroy (panel->box);
  for (size_t i = 0; i < G_N_ELEMENTS (panel->sections); i++)
    dw_model_close (panel->sections[i].keys);
  g_clear_pointer (&panel->scene, dw_scene_unref);
  g_ptr_array_unref (panel->layers);
  g_hash_table_unref (panel->thumbnails);
  g_free (panel);
}
