/* An effect's dialog: joins the model, its form, the scene and the preview. */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "ui/dialog.h"
#include "ui/dialogs.h"
#include "ui/form.h"
#include "ui/preview.h"
#include "ui/scene-cache.h"
#include "ui/worker.h"

/* With a title bar and a panel, this fits a 1366x768 screen. */
#define DEFAULT_WIDTH 1280
#define DEFAULT_HEIGHT 660

typedef struct
{
  DwDialog        dialog;
  const DwEffect *effect;
  DwModel        *model;
  DwPreview      *preview;
  DwSceneCache   *scenes;
  DwWorker       *worker;
  DwScene        *scene; /* the cache's; NULL while none suits the settings */
} Editor;

static void
show_activity (Editor *editor)
{
  g_object_set (dw_dialog_get (&editor->dialog, "spinner"), "active",
                dw_worker_is_busy (editor->worker), NULL);
}

static void
on_rendered (const DwFrame *frame, const GError *error, gpointer data)
{
  Editor *editor = data;

  dw_preview_set_frame (editor->preview, frame);
  dw_dialog_set_problem (&editor->dialog, error);
  show_activity (editor);
}

static void
request_frame (Editor *editor)
{
  DwView view;

  if (editor->scene && dw_preview_get_view (editor->preview, &view))
    dw_worker_request (editor->worker, editor->scene,
                       dw_model_settings (editor->model), view);
  show_activity (editor);
}

static void
show_notes (Editor *editor)
{
  const GPtrArray    *notes = editor->scene ? editor->scene->notes : NULL;
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; notes && i < notes->len; i++)
    g_string_append_printf (text, "%s%s", i ? " " : "",
                            (const char *) notes->pdata[i]);
  dw_dialog_set_text (&editor->dialog, "notes", text->str);
}

static DwScene *
find_scene (Editor *editor, GError **error)
{
  const DwSettings *settings = dw_model_settings (editor->model);
  DwNeeds           needs;

  if (!dw_effect_check (editor->effect, settings, &needs, error))
    return NULL;

  needs.optional |= DW_ROLE_BIT (DW_ROLE_COLOR);
  return dw_scene_cache_get (editor->scenes, needs, settings, error);
}

static void
on_settings_changed (Editor *editor)
{
  g_autoptr (GError) error = NULL;

  editor->scene = find_scene (editor, &error);
  show_notes (editor);

  if (!editor->scene)
    {
      dw_worker_cancel (editor->worker);
      on_rendered (NULL, error, editor);
      return;
    }

  dw_model_set_units (editor->model, dw_scene_units (editor->scene), 0.5);
  dw_preview_set_image_size (editor->preview, editor->scene->width,
                             editor->scene->height);
  request_frame (editor);
}

static void
on_fit_toggled (GtkToggleButton *fit, DwPreview *preview)
{
  dw_preview_set_fit (preview, gtk_toggle_button_get_active (fit));
}

static void
on_response (GtkDialog *window, int response, DwModel *model)
{
  if (response == DW_RESPONSE_RESET)
    dw_model_replace (model, NULL);
}

static void
add_form (Editor *editor)
{
  g_auto (DwColumns) columns = dw_columns_new ();
  GtkWidget         *form = dw_form_new (editor->model, &columns);

  gtk_widget_set_margin_end (form, 4);
  gtk_container_add (dw_dialog_get (&editor->dialog, "controls"), form);
  gtk_widget_child_focus (form, GTK_DIR_TAB_FORWARD);
}

static void
build (Editor *editor)
{
  g_type_ensure (DW_TYPE_PREVIEW);
  editor->dialog =
      dw_dialog_new (_ (editor->effect->title), "effect-dialog.ui");
  editor->preview = dw_dialog_get (&editor->dialog, "preview");

  gtk_window_set_default_size (GTK_WINDOW (editor->dialog.window),
                               DEFAULT_WIDTH, DEFAULT_HEIGHT);
  dw_dialog_set_text (&editor->dialog, "blurb", _ (editor->effect->blurb));
  add_form (editor);

  g_signal_connect (editor->dialog.window, "response", G_CALLBACK (on_response),
                    editor->model);
  g_signal_connect (dw_dialog_get (&editor->dialog, "fit"), "toggled",
                    G_CALLBACK (on_fit_toggled), editor->preview);
  g_signal_connect_swapped (editor->preview, "view-changed",
                            G_CALLBACK (request_frame), editor);
  g_signal_connect_swapped (editor->model, "changed",
                            G_CALLBACK (on_settings_changed), editor);
}

static void
replace_settings (DwSettings *settings, const DwSettings *edited)
{
  while (dw_settings_count (settings) > 0)
    dw_settings_set (settings, dw_settings_key (settings, 0), NULL);
  dw_settings_merge (settings, edited);
}

gboolean
dw_effect_dialog_run (const DwEffect *effect, DwSettings *settings,
                      const DwHost *host)
{
  g_autoptr (DwModel)      model = dw_model_new (effect->params, settings);
  g_autoptr (DwSceneCache) scenes = dw_scene_cache_new (host);
  Editor editor = { .effect = effect, .model = model, .scenes = scenes };
  g_autoptr (DwWorker) worker = dw_worker_new (effect, on_rendered, &editor);

  editor.worker = worker;
  build (&editor);
  on_settings_changed (&editor);

  const gboolean accepted = dw_dialog_run (&editor.dialog);

  if (accepted)
    replace_settings (settings, dw_model_settings (model));

  g_signal_handlers_disconnect_by_data (model, &editor);
  g_signal_handlers_disconnect_by_data (editor.preview, &editor);
  dw_dialog_clear (&editor.dialog);
  return accepted;
}
