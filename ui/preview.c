#include "config.h"

#include "ui/preview.h"

#include <math.h>

/* GIMP's default checkerboard. */
#define CHECK_SIZE 8
#define CHECK_DARK 0.4
#define CHECK_LIGHT 0.6

#define KEY_STEP 64

/* From this zoom up, the full-size result is reduced: its lines are smoother
 * than those of a reduced scene, for at most four times the work. */
#define FULL_SIZE_ZOOM 0.5

struct _DwPreview
{
  GtkDrawingArea parent;
  int            image_width, image_height;
  gboolean       fit;
  DwFrame        frame;
  GtkGesture    *drag;

  /* The point in the widget's middle at 100%, in image pixels. */
  double center_x, center_y;
  double drag_x, drag_y; /* that point when the drag began */
};

/* Where the whole picture lies, in the screen's own pixels. */
typedef struct
{
  GeglRectangle picture, widget;
  double        zoom;
} Layout;

G_DEFINE_TYPE (DwPreview, dw_preview, GTK_TYPE_DRAWING_AREA)

/* Centres a picture that fits; else leaves no gap at either end. */
static int
place (int picture, int widget, double center)
{
  const int start = (int) floor (widget / 2.0 - center);

  return picture <= widget ? (widget - picture) / 2
                           : CLAMP (start, widget - picture, 0);
}

static Layout
lay_out (DwPreview *preview)
{
  GtkWidget *widget = GTK_WIDGET (preview);
  const int  factor = gtk_widget_get_scale_factor (widget);
  const int  width = factor * gtk_widget_get_allocated_width (widget);
  const int  height = factor * gtk_widget_get_allocated_height (widget);
  double     zoom = 1.0;

  if (preview->fit)
    zoom = MIN ((double) width / MAX (preview->image_width, 1),
                (double) height / MAX (preview->image_height, 1));

  /* Only whole factors keep the lines of a small picture even. */
  if (zoom > 1.0)
    zoom = floor (zoom);

  const int across = MAX (1, (int) lround (zoom * preview->image_width));
  const int down = MAX (1, (int) lround (zoom * preview->image_height));

  return (Layout){ { place (across, width, preview->center_x),
                     place (down, height, preview->center_y), across, down },
                   { 0, 0, width, height },
                   zoom };
}

static gboolean
can_pan (DwPreview *preview)
{
  const Layout layout = lay_out (preview);

  return !gegl_rectangle_contains (&layout.widget, &layout.picture);
}

static void
update_cursor (DwPreview *preview)
{
  GdkWindow *window = gtk_widget_get_window (GTK_WIDGET (preview));

  if (!window)
    return;

  g_autoptr (GdkCursor) cursor =
      can_pan (preview)
          ? gdk_cursor_new_from_name (gdk_window_get_display (window), "move")
          : NULL;

  gdk_window_set_cursor (window, cursor);
}

static void
view_changed (DwPreview *preview)
{
  update_cursor (preview);
  gtk_widget_queue_draw (GTK_WIDGET (preview));
  g_signal_emit_by_name (preview, "view-changed");
}

static void
pan_to (DwPreview *preview, double x, double y)
{
  if (!can_pan (preview))
    return;

  preview->center_x = x;
  preview->center_y = y;

  const Layout layout = lay_out (preview);

  preview->center_x = layout.widget.width / 2.0 - layout.picture.x;
  preview->center_y = layout.widget.height / 2.0 - layout.picture.y;
  view_changed (preview);
}

static void
on_drag_begin (GtkGesture *drag, double x, double y, DwPreview *preview)
{
  preview->drag_x = preview->center_x;
  preview->drag_y = preview->center_y;
}

static void
on_drag_update (GtkGesture *drag, double dx, double dy, DwPreview *preview)
{
  const int factor = gtk_widget_get_scale_factor (GTK_WIDGET (preview));

  pan_to (preview, preview->drag_x - factor * dx,
          preview->drag_y - factor * dy);
}

static gboolean
key_press_event (GtkWidget *widget, GdkEventKey *event)
{
  DwPreview  *preview = DW_PREVIEW (widget);
  const guint key = event->keyval;
  const int   right = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
  const int   down = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);

  if ((right == 0 && down == 0) || !can_pan (preview))
    return GDK_EVENT_PROPAGATE;

  pan_to (preview, preview->center_x + KEY_STEP * right,
          preview->center_y + KEY_STEP * down);
  return GDK_EVENT_STOP;
}

static void
paint_checks (cairo_t *cr, int size)
{
  cairo_surface_t *tile = cairo_image_surface_create (CAIRO_FORMAT_RGB24, 2, 2);
  cairo_t         *pen = cairo_create (tile);

  cairo_set_source_rgb (pen, CHECK_DARK, CHECK_DARK, CHECK_DARK);
  cairo_paint (pen);
  cairo_set_source_rgb (pen, CHECK_LIGHT, CHECK_LIGHT, CHECK_LIGHT);
  cairo_rectangle (pen, 0, 0, 1, 1);
  cairo_rectangle (pen, 1, 1, 1, 1);
  cairo_fill (pen);
  cairo_destroy (pen);

  cairo_save (cr);
  cairo_scale (cr, size, size);
  cairo_set_source_surface (cr, tile, 0, 0);
  cairo_pattern_set_extend (cairo_get_source (cr), CAIRO_EXTEND_REPEAT);
  cairo_pattern_set_filter (cairo_get_source (cr), CAIRO_FILTER_NEAREST);
  cairo_paint (cr);
  cairo_restore (cr);
  cairo_surface_destroy (tile);
}

/* A frame made for an earlier view is moved and stretched to suit this one. */
static void
paint_frame (DwPreview *preview, cairo_t *cr)
{
  const Layout         layout = lay_out (preview);
  const GeglRectangle *region = &preview->frame.region;
  cairo_surface_t     *surface = preview->frame.surface;
  const int    factor = gtk_widget_get_scale_factor (GTK_WIDGET (preview));
  const double zoom_x = (double) layout.picture.width / preview->image_width;
  const double zoom_y = (double) layout.picture.height / preview->image_height;
  const double width = round (zoom_x * region->width);
  const double height = round (zoom_y * region->height);

  cairo_scale (cr, 1.0 / factor, 1.0 / factor);
  cairo_translate (cr, layout.picture.x + round (zoom_x * region->x),
                   layout.picture.y + round (zoom_y * region->y));
  cairo_rectangle (cr, 0, 0, width, height);
  cairo_clip (cr);
  paint_checks (cr, CHECK_SIZE * factor);

  cairo_scale (cr, width / cairo_image_surface_get_width (surface),
               height / cairo_image_surface_get_height (surface));
  cairo_set_source_surface (cr, surface, 0, 0);
  cairo_pattern_set_extend (cairo_get_source (cr), CAIRO_EXTEND_PAD);
  cairo_pattern_set_filter (cairo_get_source (cr), layout.zoom < 1.0
                                                       ? CAIRO_FILTER_GOOD
                                                       : CAIRO_FILTER_NEAREST);
  cairo_paint (cr);
}

static gboolean
draw (GtkWidget *widget, cairo_t *cr)
{
  DwPreview *preview = DW_PREVIEW (widget);

  cairo_set_source_rgb (cr, 0.2, 0.2, 0.2);
  cairo_paint (cr);

  if (preview->frame.surface)
    {
      cairo_save (cr);
      paint_frame (preview, cr);
      cairo_restore (cr);
    }
  if (gtk_widget_has_visible_focus (widget))
    gtk_render_focus (gtk_widget_get_style_context (widget), cr, 0, 0,
                      gtk_widget_get_allocated_width (widget),
                      gtk_widget_get_allocated_height (widget));
  return GDK_EVENT_PROPAGATE;
}

static void
size_allocate (GtkWidget *widget, GtkAllocation *allocation)
{
  const gboolean is_resized =
      allocation->width != gtk_widget_get_allocated_width (widget) ||
      allocation->height != gtk_widget_get_allocated_height (widget);

  GTK_WIDGET_CLASS (dw_preview_parent_class)
      ->size_allocate (widget, allocation);
  if (is_resized)
    view_changed (DW_PREVIEW (widget));
}

static void
dispose (GObject *object)
{
  DwPreview *preview = DW_PREVIEW (object);

  g_clear_object (&preview->drag);
  g_clear_pointer (&preview->frame.surface, cairo_surface_destroy);
  G_OBJECT_CLASS (dw_preview_parent_class)->dispose (object);
}

static void
dw_preview_class_init (DwPreviewClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = dispose;
  GTK_WIDGET_CLASS (klass)->draw = draw;
  GTK_WIDGET_CLASS (klass)->key_press_event = key_press_event;
  GTK_WIDGET_CLASS (klass)->size_allocate = size_allocate;
  g_signal_new ("view-changed", DW_TYPE_PREVIEW, G_SIGNAL_RUN_LAST, 0, NULL,
                NULL, NULL, G_TYPE_NONE, 0);
}

static void
dw_preview_init (DwPreview *preview)
{
  GtkWidget *widget = GTK_WIDGET (preview);

  preview->fit = TRUE;
  preview->drag = gtk_gesture_drag_new (widget);
  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (preview->drag), 0);
  g_signal_connect (preview->drag, "drag-begin", G_CALLBACK (on_drag_begin),
                    preview);
  g_signal_connect (preview->drag, "drag-update", G_CALLBACK (on_drag_update),
                    preview);
  g_signal_connect (preview, "notify::scale-factor", G_CALLBACK (view_changed),
                    NULL);
  gtk_widget_set_can_focus (widget, TRUE);
}

void
dw_preview_set_image_size (DwPreview *preview, int width, int height)
{
  if (width == preview->image_width && height == preview->image_height)
    return;

  preview->image_width = width;
  preview->image_height = height;
  preview->center_x = width / 2.0;
  preview->center_y = height / 2.0;
  dw_preview_set_frame (preview, NULL);
  view_changed (preview);
}

void
dw_preview_set_fit (DwPreview *preview, gboolean fit)
{
  preview->fit = fit;
  view_changed (preview);
}

gboolean
dw_preview_get_view (DwPreview *preview, DwView *view)
{
  const Layout        layout = lay_out (preview);
  const GeglRectangle window = { -layout.picture.x, -layout.picture.y,
                                 layout.widget.width, layout.widget.height };
  const GeglRectangle all = { 0, 0, preview->image_width,
                              preview->image_height };

  *view = (DwView){ layout.zoom < FULL_SIZE_ZOOM ? layout.zoom : 1.0, all };
  if (!preview->fit)
    gegl_rectangle_intersect (&view->region, &all, &window);

  /* GTK gives a widget one pixel until it has laid it out. */
  return preview->image_width > 0 &&
         gtk_widget_get_allocated_width (GTK_WIDGET (preview)) > 1;
}

void
dw_preview_set_frame (DwPreview *preview, const DwFrame *frame)
{
  g_clear_pointer (&preview->frame.surface, cairo_surface_destroy);
  if (frame)
    preview->frame =
        (DwFrame){ cairo_surface_reference (frame->surface), frame->region };
  gtk_widget_queue_draw (GTK_WIDGET (preview));
}
