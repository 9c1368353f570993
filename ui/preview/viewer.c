/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/preview/viewer.h"

#include <glib/gi18n-lib.h>

#include "core/settings/strokes.h"
#include "ui/preview/brush.h"
#include "ui/preview/histogram.h"
#include "ui/preview/pick.h"
#include "ui/preview/pointer.h"
#include "ui/preview/worker.h"
#include "ui/values.h"
#include "ui/widgets.h"

#define DEPTH_DIGITS 4 /* significant ones, in the labels */
#define FRAME_MS 83    /* 12 frames a second */

static const char *const show_buttons[DW_N_SHOWS] = {
  "show-result",  "show-layer", "show-depth",
  "show-normals", "show-tint",  "show-blur"
};

struct DwViewer
{
  DwViewerOwner owner;
  GtkBuilder   *builder;
  DwCanvas      canvas; /* owns its scene */
  DwPointer    *pointer;
  DwWorker     *worker;
  const DwHost *host;
  const DwLook *look; /* NULL for an effect */
  DwPage        page;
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
request_image (DwViewer *viewer)
{
  const DwParam *picking = viewer->canvas.model->picking;
  DwSettings    *settings = viewer->canvas.model->settings;
  DwView         view;

  if (viewer->canvas.scene && !viewer->is_waiting &&
      dw_preview_get_view (viewer->canvas.preview, &view))
    {
      g_autoptr (DwChain) chain =
          viewer->look ? dw_look_chain (viewer->look, settings, NULL) : NULL;

      view.show = viewer->show;
      view.on_picture = picking && picking->type == DW_PARAM_NAMES;
      view.picture = (int) gtk_range_get_value (get (viewer, "frame")) - 1;
      if (chain || !viewer->look)
        dw_worker_request (viewer->worker,
                           &(DwPreviewOrder){ viewer->canvas.scene, settings,
                                              viewer->selection, view, chain,
                                              .page = viewer->page });
    }
  show_activity (viewer);
}

static void
offer_pictures (DwViewer *viewer, const DwPreviewImage *image)
{
  const int count =
      image->is_sliced && viewer->show != DW_SHOW_LAYER ? 1 : image->n_pictures;

  viewer->n_pictures = image->n_pictures;
  gtk_widget_set_visible (get (viewer, "frames"), count > 1);
  if (count > 1)
    gtk_range_set_range (get (viewer, "frame"), 1, count);
  else
    gtk_toggle_button_set_active (get (viewer, "play"), FALSE);
}

/* A look's control stands for the first key that it drives. */
static void
show_resolved (const DwViewer *viewer, const DwSettings *resolved)
{
  const DwLook          *look = viewer->look;
  g_autoptr (DwSettings) controls = dw_settings_new ();

  for (guint i = 0; look && i < look->drives->len; i++)
    {
      const char *driven = *(char **) look->drives->pdata[i];

      if (driven)
        dw_settings_set (controls, look->params[i].key,
                         dw_settings_get (resolved, driven));
    }
  dw_model_set_resolved (viewer->canvas.model, look ? controls : resolved);
}

static void
on_rendered (DwPreviewImage *image, const GError *error, gpointer data)
{
  DwViewer *viewer = data;

  if (image)
    {
      dw_preview_set_image (viewer->canvas.preview, image);
      g_clear_pointer (&viewer->canvas.mended, dw_scene_unref);
      viewer->canvas.mended =
          image->mended ? dw_scene_ref (image->mended) : NULL;
      show_resolved (viewer, image->resolved);
      offer_pictures (viewer, image);
      dw_label_show (get (viewer, "remark"), image->notes);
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
on_play (DwViewer *viewer, GtkToggleButton *button)
{
  g_clear_handle_id (&viewer->player, g_source_remove);
  if (gtk_toggle_button_get_active (button))
    viewer->player = g_timeout_add (FRAME_MS, next_picture, viewer);
}

static void
on_zoom_button (DwViewer *viewer, GtkWidget *button)
{
  dw_preview_set_zoom (viewer->canvas.preview,
                       button == get (viewer, "fit") ? 0.0 : 1.0);
}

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
  const DwViewport *viewport = dw_preview_viewport (viewer->canvas.preview);
  g_autofree char  *text =
      g_strdup_printf ("%.0f%%", 100.0 * dw_viewport_zoom (viewport));

  light_button (viewer, "fit", viewport->chosen_zoom == 0.0);
  light_button (viewer, "actual-size", viewport->chosen_zoom == 1.0);
  gtk_label_set_text (get (viewer, "zoom"), viewer->canvas.scene ? text : "");
  request_image (viewer);
}

static void
on_show_chosen (DwViewer *viewer, GtkToggleButton *button)
{
  if (!gtk_toggle_button_get_active (button))
    return;

  for (DwShow show = 0; show < DW_N_SHOWS; show++)
    if (button == get (viewer, show_buttons[show]))
      viewer->show = show;
  viewer->owner.on_switched (viewer->owner.data);
}

static void
on_split (DwViewer *viewer, GtkToggleButton *button)
{
  dw_preview_set_split (viewer->canvas.preview,
                        gtk_toggle_button_get_active (button) ? 0.5 : NAN);
}

static void
on_handles (DwViewer *viewer, GtkToggleButton *button)
{
  viewer->canvas.hides_handles = !gtk_toggle_button_get_active (button);
  gtk_widget_queue_draw (GTK_WIDGET (viewer->canvas.preview));
}

static char *
hint_text (const DwViewer *viewer)
{
  const DwParam   *picking = viewer->canvas.model->picking;
  g_autofree char *name = picking ? dw_pick_name (picking) : NULL;

  if (!picking && dw_params_find_strokes (viewer->canvas.model->table))
    return g_strdup (dw_brush_depth (viewer->canvas.model)
                         ? _ ("Drag to paint. Ctrl-click picks another depth")
                         : _ ("Drag to paint. [ and ] change the size"));
  if (!picking)
    return NULL;
  if (dw_pick_measures (viewer->canvas.model, picking))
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
      isfinite (depth) ? dw_value_to_text (depth, DEPTH_DIGITS) : NULL;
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
  request_image (viewer);
}

static gboolean
has_handles (DwModel *model)
{
  for (const DwParam *param = model->table; param->key; param++)
    if ((param->type == DW_PARAM_POINT || param->type == DW_PARAM_DIRECTION) &&
        dw_model_is_shown (model, param))
      return TRUE;
  return FALSE;
}

static void
follow_picking (DwViewer *viewer)
{
  g_signal_connect_swapped (viewer->canvas.model, "picking-changed",
                            G_CALLBACK (on_picking_changed), viewer);
}

/* A mend's result is the picture as it was, and it starts with the tint. */
static void
offer_mend_views (DwViewer *viewer)
{
  viewer->show = DW_SHOW_TINT;
  gtk_toggle_button_set_active (get (viewer, "show-tint"), TRUE);
  g_object_set (get (viewer, "show-result"), "label", _ ("P_icture"),
                "tooltip-text", _ ("The picture alone"), NULL);
  gtk_widget_show (get (viewer, "show-tint"));
  gtk_widget_show (get (viewer, "show-blur"));
  gtk_widget_hide (get (viewer, "show-layer"));
  gtk_widget_hide (get (viewer, "show-normals"));
}

static const DwLink links[] = {
  { "fit", "toggled", G_CALLBACK (on_zoom_button) },
  { "actual-size", "toggled", G_CALLBACK (on_zoom_button) },
  { "split", "toggled", G_CALLBACK (on_split) },
  { "handles", "toggled", G_CALLBACK (on_handles) },
  { "play", "toggled", G_CALLBACK (on_play) },
  { "frame", "value-changed", G_CALLBACK (request_image) },
  { "preview", "view-changed", G_CALLBACK (on_view_changed) },
  { NULL },
};

DwViewer *
dw_viewer_new (GtkContainer *box, GtkWidget *notice, const DwEffect *effect,
               DwModel *model, const DwHost *host, DwViewerOwner owner)
{
  DwViewer *viewer = g_new (DwViewer, 1);

  g_type_ensure (DW_TYPE_PREVIEW);
  g_type_ensure (DW_TYPE_HISTOGRAM);
  *viewer = (DwViewer){ owner,
                        dw_layout_new ("viewer.ui"),
                        { .model = model },
                        .host = host,
                        .worker = dw_worker_new (effect, on_rendered, viewer) };
  viewer->canvas.preview = get (viewer, "preview");
  viewer->pointer = dw_pointer_new (&viewer->canvas, on_hover, viewer);

  gtk_container_add (box, get (viewer, "viewer"));
  gtk_overlay_add_overlay (get (viewer, "stage"), notice);
  gtk_range_set_range (get (viewer, "frame"), 1, 2);
  gtk_range_set_increments (get (viewer, "frame"), 1, 1);
  dw_histogram_set_model (get (viewer, "histogram"), model);

  if (effect == &dw_mend_effect)
    offer_mend_views (viewer);

  dw_layout_connect (viewer->builder, links, viewer);
  for (DwShow show = 0; show < DW_N_SHOWS; show++)
    g_signal_connect_swapped (get (viewer, show_buttons[show]), "toggled",
                              G_CALLBACK (on_show_chosen), viewer);
  follow_picking (viewer);

  if (!effect)
    {
      gtk_widget_hide (gtk_widget_get_parent (get (viewer, "show-result")));
      gtk_widget_hide (get (viewer, "histogram"));
      gtk_widget_hide (get (viewer, "near"));
      gtk_widget_hide (get (viewer, "far"));
    }
  return viewer;
}

void
dw_viewer_set_look (DwViewer *viewer, const DwLook *look, DwModel *model)
{
  dw_viewer_wait (viewer);
  g_signal_handlers_disconnect_by_data (viewer->canvas.model, viewer);
  viewer->look = look;
  viewer->canvas.model = model;
  follow_picking (viewer);
  on_hover (NAN, viewer);
  dw_label_show (get (viewer, "remark"), NULL);
}

void
dw_viewer_free (DwViewer *viewer)
{
  g_clear_handle_id (&viewer->player, g_source_remove);
  dw_pointer_free (viewer->pointer);
  dw_worker_free (viewer->worker);
  dw_layout_free (viewer->builder, viewer);
  g_clear_pointer (&viewer->canvas.scene, dw_scene_unref);
  g_clear_pointer (&viewer->canvas.mended, dw_scene_unref);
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
  g_autofree char *nearest = dw_value_to_text (scene->nearest, DEPTH_DIGITS);
  g_autofree char *farthest = dw_value_to_text (scene->farthest, DEPTH_DIGITS);
  g_autofree char *near = g_strdup_printf (_ ("Near %s"), nearest);
  g_autofree char *far = g_strdup_printf (_ ("Far %s"), farthest);

  gtk_label_set_text (get (viewer, "near"), near);
  gtk_label_set_text (get (viewer, "far"), far);
}

static void
adopt_scene (DwViewer *viewer, DwScene *scene)
{
  const gboolean has_depth = scene && scene->depth;

  g_clear_pointer (&viewer->canvas.scene, dw_scene_unref);
  viewer->canvas.scene = scene ? dw_scene_ref (scene) : NULL;
  dw_histogram_set_scene (get (viewer, "histogram"), scene);
  if (has_depth)
    show_range (viewer, scene);
  if (scene)
    read_selection (viewer, scene);

  gtk_widget_set_visible (get (viewer, "depths"), has_depth);
  gtk_widget_set_sensitive (get (viewer, "show-depth"), has_depth);
  gtk_widget_set_sensitive (get (viewer, "show-normals"), has_depth);
  gtk_widget_set_sensitive (get (viewer, "split"), scene && scene->color);
}

void
dw_viewer_show (DwViewer *viewer, DwScene *scene, DwPage page)
{
  viewer->is_waiting = TRUE;
  if (!scene || scene != viewer->canvas.scene)
    adopt_scene (viewer, scene);
  viewer->page = page;
  if (scene)
    dw_preview_set_scene (viewer->canvas.preview, scene, page);
  else
    {
      dw_worker_cancel (viewer->worker);
      dw_preview_set_image (viewer->canvas.preview, NULL);
    }
  viewer->is_waiting = FALSE;
  gtk_widget_set_visible (get (viewer, "handles"),
                          has_handles (viewer->canvas.model));
  gtk_widget_queue_draw (GTK_WIDGET (viewer->canvas.preview));
  if (dw_params_find_strokes (viewer->canvas.model->table))
    on_hover (NAN, viewer);
  request_image (viewer);
}

void
dw_viewer_wait (DwViewer *viewer)
{
  viewer->is_waiting = TRUE;
  dw_worker_cancel (viewer->worker);
  show_activity (viewer);
}
