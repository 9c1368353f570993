#include "config.h"

#include "ui/viewer.h"

#include <glib/gi18n-lib.h>

#include "ui/dialog.h"
#include "ui/geometry.h"
#include "ui/histogram.h"
#include "ui/pick.h"
#include "ui/pointer.h"
#include "ui/worker.h"

#define DEPTH_DIGITS 4
#define FRAME_MS 83

static const char *const show_buttons[DW_N_SHOWS] = {
  "show-result", "show-layer", "show-depth", "show-normals"
};

struct DwViewer
{
  DwViewerOwner owner;
  GtkBuilder   *builder;
  DwPreview    *preview;
  DwModel      *model;
  DwPointer    *pointer;
  DwWorker     *worker;
  DwScene      *scene;
  const DwHost *host;
  GBytes       *selection;
  DwShow        show;
  gboolean      is_waiting;
  int           n_pictures; /* of the last result */
  guint         player;
};

static gpointer
get (const DwViewer *viewer, const char *id)
{
  return gtk_builder_get_object (viewer->builder, id);
}

static void
show_activity (const DwViewer *viewer)
{
  g_object_set (get (viewer, "spinner"), "active",
                viewer->is_waiting || dw_worker_is_busy (viewer->worker), NULL);
}

static void
request_frame (DwViewer *viewer)
{
  DwView view;

  if (viewer->scene && !viewer->is_waiting &&
      dw_preview_get_view (viewer->preview, &view))
    {
      view.show = viewer->show;
      view.picture = (int) gtk_range_get_value (get (viewer, "frame")) - 1;
      dw_worker_request (viewer->worker, viewer->scene,
                         dw_model_settings (viewer->model), viewer->selection,
                         view);
    }
  show_activity (viewer);
}

static void
offer_pictures (DwViewer *viewer, const DwFrame *frame)
{
  const int count =
      frame->is_stack && viewer->show != DW_SHOW_LAYER ? 1 : frame->n_pictures;

  viewer->n_pictures = frame->n_pictures;
  gtk_widget_set_visible (get (viewer, "frames"), count > 1);
  if (count > 1)
    gtk_range_set_range (get (viewer, "frame"), 1, count);
  else
    gtk_toggle_button_set_active (get (viewer, "play"), FALSE);
}

static void
on_rendered (DwFrame *frame, const GError *error, gpointer data)
{
  DwViewer *viewer = data;

  if (frame)
    {
      dw_preview_set_frame (viewer->preview, frame);
      dw_model_set_settled (viewer->model, frame->settled);
      offer_pictures (viewer, frame);
    }
  viewer->owner.on_rendered (error, viewer->owner.data);
  show_activity (viewer);
}

static gboolean
next_picture (gpointer data)
{
  DwViewer *viewer = data;
  GtkRange *slider = get (viewer, "frame");

  if (!dw_worker_is_busy (viewer->worker))
    gtk_range_set_value (
        slider, (int) gtk_range_get_value (slider) % viewer->n_pictures + 1);
  return G_SOURCE_CONTINUE;
}

static void
on_play (GtkToggleButton *button, DwViewer *viewer)
{
  g_clear_handle_id (&viewer->player, g_source_remove);
  if (gtk_toggle_button_get_active (button))
    viewer->player = g_timeout_add (FRAME_MS, next_picture, viewer);
}

static void on_zoom_button (GtkWidget *button, DwViewer *viewer);

static void
light_button (DwViewer *viewer, const char *id, gboolean is_lit)
{
  g_signal_handlers_block_by_func (get (viewer, id), on_zoom_button, viewer);
  gtk_toggle_button_set_active (get (viewer, id), is_lit);
  g_signal_handlers_unblock_by_func (get (viewer, id), on_zoom_button, viewer);
}

static void
on_view_changed (DwViewer *viewer)
{
  const double     zoom = dw_preview_zoom (viewer->preview);
  const gboolean   is_fitted = dw_preview_is_fitted (viewer->preview);
  g_autofree char *text = g_strdup_printf ("%.0f%%", 100.0 * zoom);

  light_button (viewer, "fit", is_fitted);
  light_button (viewer, "actual-size", !is_fitted && zoom == 1.0);
  gtk_label_set_text (get (viewer, "zoom"), viewer->scene ? text : "");
  request_frame (viewer);
}

static void
on_zoom_button (GtkWidget *button, DwViewer *viewer)
{
  dw_preview_set_zoom (viewer->preview,
                       button == get (viewer, "fit") ? 0.0 : 1.0);
}

static void
on_show_chosen (GtkToggleButton *button, DwViewer *viewer)
{
  if (!gtk_toggle_button_get_active (button))
    return;

  for (DwShow show = 0; show < DW_N_SHOWS; show++)
    if (button == get (viewer, show_buttons[show]))
      viewer->show = show;
  viewer->owner.on_switched (viewer->owner.data);
}

static void
on_split (GtkToggleButton *button, DwViewer *viewer)
{
  dw_preview_set_split (viewer->preview,
                        gtk_toggle_button_get_active (button) ? 0.5 : NAN);
}

static void
on_handles (GtkToggleButton *button, DwViewer *viewer)
{
  dw_pointer_show_handles (viewer->pointer,
                           gtk_toggle_button_get_active (button));
}

static char *
hint_text (const DwViewer *viewer)
{
  const DwParam   *picking = dw_model_picking (viewer->model);
  g_autofree char *name = picking ? dw_pick_name (picking) : NULL;

  if (!picking)
    return NULL;
  if (dw_pick_measures (viewer->model, picking))
    return g_strdup_printf (_ ("Drag across the picture to measure “%s”"),
                            name);
  return g_strdup_printf (_ ("Click the picture to set “%s”"), name);
}

static void
on_hover (float depth, gpointer data)
{
  const DwViewer  *viewer = data;
  g_autofree char *hint = hint_text (viewer);
  g_autofree char *number =
      isfinite (depth) ? dw_number_to_text (depth, DEPTH_DIGITS) : NULL;
  g_autofree char *reading = number ? g_strdup_printf (_ ("Depth %s"), number)
                             : dw_is_sky (depth) ? g_strdup (_ ("Sky"))
                                                 : NULL;
  g_autofree char *text =
      g_strjoin ("  ·  ", hint ? hint : reading, hint ? reading : NULL, NULL);

  gtk_label_set_text (get (viewer, "hint"), text);
  dw_histogram_point_at (get (viewer, "histogram"), depth);
}

static void
on_picking_changed (DwViewer *viewer)
{
  on_hover (NAN, viewer);
}

static gboolean
has_handles (DwModel *model)
{
  for (const DwParam *param = dw_model_table (model); param->key; param++)
    if ((param->type == DW_PARAM_POINT || param->type == DW_PARAM_DIRECTION) &&
        dw_model_is_shown (model, param))
      return TRUE;
  return FALSE;
}

static void
connect_switches (DwViewer *viewer)
{
  static const struct
  {
    const char *id;
    GCallback   func;
  } switches[] = {
    { "fit", G_CALLBACK (on_zoom_button) },
    { "actual-size", G_CALLBACK (on_zoom_button) },
    { "split", G_CALLBACK (on_split) },
    { "handles", G_CALLBACK (on_handles) },
    { "play", G_CALLBACK (on_play) },
  };

  for (size_t i = 0; i < G_N_ELEMENTS (switches); i++)
    g_signal_connect (get (viewer, switches[i].id), "toggled", switches[i].func,
                      viewer);
  for (DwShow show = 0; show < DW_N_SHOWS; show++)
    g_signal_connect (get (viewer, show_buttons[show]), "toggled",
                      G_CALLBACK (on_show_chosen), viewer);
}

DwViewer *
dw_viewer_new (GtkContainer *box, GtkWidget *notice, const DwEffect *effect,
               DwModel *model, const DwHost *host, DwViewerOwner owner)
{
  DwViewer *viewer = g_new (DwViewer, 1);

  g_type_ensure (DW_TYPE_PREVIEW);
  g_type_ensure (DW_TYPE_HISTOGRAM);
  *viewer = (DwViewer){ owner, dw_layout_new ("viewer.ui"), .model = model,
                        .host = host,
                        .worker = dw_worker_new (effect, on_rendered, viewer) };
  viewer->preview = get (viewer, "preview");
  viewer->pointer = dw_pointer_new (viewer->preview, model, on_hover, viewer);

  gtk_container_add (box, get (viewer, "viewer"));
  gtk_overlay_add_overlay (get (viewer, "stage"), notice);
  gtk_range_set_range (get (viewer, "frame"), 1, 2);
  gtk_range_set_increments (get (viewer, "frame"), 1, 1);
  dw_histogram_set_model (get (viewer, "histogram"), model);

  connect_switches (viewer);
  g_signal_connect_swapped (get (viewer, "frame"), "value-changed",
                            G_CALLBACK (request_frame), viewer);
  g_signal_connect_swapped (viewer->preview, "view-changed",
                            G_CALLBACK (on_view_changed), viewer);
  g_signal_connect_swapped (model, "picking-changed",
                            G_CALLBACK (on_picking_changed), viewer);
  return viewer;
}

void
dw_viewer_free (DwViewer *viewer)
{
  g_clear_handle_id (&viewer->player, g_source_remove);
  g_signal_handlers_disconnect_by_data (viewer->model, viewer);
  dw_pointer_free (viewer->pointer);
  dw_worker_free (viewer->worker);
  dw_layout_free (viewer->builder, viewer);
  g_clear_pointer (&viewer->scene, dw_scene_unref);
  g_bytes_unref (viewer->selection);
  g_free (viewer);
}

gboolean
dw_viewer_wants_normals (const DwViewer *viewer)
{
  return viewer->show == DW_SHOW_NORMALS;
}

gboolean
dw_viewer_has_several_pictures (const DwViewer *viewer)
{
  return viewer->n_pictures > 1;
}

static void
read_selection (DwViewer *viewer, const DwScene *scene)
{
  const DwHost *host = viewer->host;
  guint8       *shares =
      host->read_selection ? host->read_selection (host->data) : NULL;

  g_clear_pointer (&viewer->selection, g_bytes_unref);
  if (shares)
    viewer->selection = g_bytes_new_take (shares, dw_scene_size (scene));
}

static void
show_range (const DwViewer *viewer, const DwScene *scene)
{
  g_autofree char *nearest = dw_number_to_text (scene->nearest, DEPTH_DIGITS);
  g_autofree char *farthest = dw_number_to_text (scene->farthest, DEPTH_DIGITS);
  g_autofree char *near = g_strdup_printf (_ ("Near %s"), nearest);
  g_autofree char *far = g_strdup_printf (_ ("Far %s"), farthest);

  gtk_label_set_text (get (viewer, "near"), near);
  gtk_label_set_text (get (viewer, "far"), far);
}

static void
adopt_scene (DwViewer *viewer, DwScene *scene)
{
  const gboolean has_depth = scene && scene->depth;

  g_clear_pointer (&viewer->scene, dw_scene_unref);
  viewer->scene = scene ? dw_scene_ref (scene) : NULL;
  dw_pointer_set_scene (viewer->pointer, scene);
  dw_histogram_set_scene (get (viewer, "histogram"), scene);
  if (has_depth)
    show_range (viewer, scene);
  if (scene)
    {
      read_selection (viewer, scene);
      dw_preview_set_image_size (viewer->preview, scene->width, scene->height);
    }

  gtk_widget_set_visible (get (viewer, "depths"), has_depth);
  gtk_widget_set_sensitive (get (viewer, "show-depth"), has_depth);
  gtk_widget_set_sensitive (get (viewer, "show-normals"), has_depth);
  gtk_widget_set_sensitive (get (viewer, "split"), scene && scene->color);
}

void
dw_viewer_show (DwViewer *viewer, DwScene *scene)
{
  viewer->is_waiting = TRUE;
  if (!scene || scene != viewer->scene)
    adopt_scene (viewer, scene);
  if (!scene)
    {
      dw_worker_cancel (viewer->worker);
      dw_preview_set_frame (viewer->preview, NULL);
    }
  viewer->is_waiting = FALSE;
  gtk_widget_set_visible (get (viewer, "handles"), has_handles (viewer->model));
  gtk_widget_queue_draw (GTK_WIDGET (viewer->preview));
  request_frame (viewer);
}

void
dw_viewer_wait (DwViewer *viewer)
{
  viewer->is_waiting = TRUE;
  dw_worker_cancel (viewer->worker);
  show_activity (viewer);
}
