/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/preview/preview.h"

#include <glib/gi18n-lib.h>

#include "ui/preview/marks.h"
#include "ui/preview/reduce.h"

/* GIMP's default checkerboard: pixels, and two sRGB greys. */
#define CHECK_SIZE 8
#define CHECK_DARK 0.4
#define CHECK_LIGHT 0.6

/* Pixels that an arrow key pans. */
#define KEY_STEP 64

struct _DwPreview
{
  GtkDrawingArea  parent;
  DwViewport      viewport; /* its scene is the page */
  double          page_scale;
  double          split;
  DwPreviewImage *image;
  DwPreviewImage *overview; /* the last of the whole picture, to pan over */
};

G_DEFINE_TYPE (DwPreview, dw_preview, GTK_TYPE_DRAWING_AREA)

/* The screen's pixels to one of the widget's. */
static int
factor_of (DwPreview *preview)
{
  return gtk_widget_get_scale_factor (GTK_WIDGET (preview));
}

static void
view_changed (DwPreview *preview)
{
  GtkWidget *widget = GTK_WIDGET (preview);

  preview->viewport.width =
      factor_of (preview) * gtk_widget_get_allocated_width (widget);
  preview->viewport.height =
      factor_of (preview) * gtk_widget_get_allocated_height (widget);
  gtk_widget_queue_draw (widget);
  g_signal_emit_by_name (preview, "view-changed");
}

static gboolean
scroll_event (GtkWidget *widget, GdkEventScroll *event)
{
  DwPreview *preview = DW_PREVIEW (widget);

  if (event->direction != GDK_SCROLL_UP && event->direction != GDK_SCROLL_DOWN)
    return GDK_EVENT_PROPAGATE;

  dw_viewport_zoom_at (
      &preview->viewport,
      dw_viewport_next_zoom (&preview->viewport,
                             event->direction == GDK_SCROLL_UP),
      event->x * factor_of (preview), event->y * factor_of (preview));
  view_changed (preview);
  return GDK_EVENT_STOP;
}

static gboolean
key_press_event (GtkWidget *widget, GdkEventKey *event)
{
  DwPreview     *preview = DW_PREVIEW (widget);
  const guint    key = event->keyval;
  const gunichar sign = gdk_keyval_to_unicode (key);
  const int      right = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
  const int      down = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);

  if (sign == '+' || sign == '=' || sign == '-')
    dw_preview_set_zoom (
        preview, dw_viewport_next_zoom (&preview->viewport, sign != '-'));
  else if ((right || down) && dw_viewport_can_pan (&preview->viewport))
    dw_preview_pan (preview, -KEY_STEP * right, -KEY_STEP * down);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static void
paint_checks (cairo_t *cr, int size)
{
  cairo_surface_t *tile = cairo_surface_create_similar (
      cairo_get_target (cr), CAIRO_CONTENT_COLOR, 2 * size, 2 * size);
  cairo_t *pen = cairo_create (tile);

  cairo_set_source_rgb (pen, CHECK_DARK, CHECK_DARK, CHECK_DARK);
  cairo_paint (pen);
  cairo_set_source_rgb (pen, CHECK_LIGHT, CHECK_LIGHT, CHECK_LIGHT);
  cairo_rectangle (pen, 0, 0, size, size);
  cairo_rectangle (pen, size, size, size, size);
  cairo_fill (pen);
  cairo_destroy (pen);

  cairo_set_source_surface (cr, tile, 0, 0);
  cairo_pattern_set_extend (cairo_get_source (cr), CAIRO_EXTEND_REPEAT);
  cairo_paint (cr);
  cairo_surface_destroy (tile);
}

static void
paint_stretched (cairo_t *cr, cairo_surface_t *surface, double width,
                 double height, double zoom)
{
  const cairo_rectangle_t all = { 0, 0, cairo_image_surface_get_width (surface),
                                  cairo_image_surface_get_height (surface) };
  const double            stretch = width / all.width;
  const gboolean          shows_pixels = zoom == stretch && stretch >= 1.0;
  cairo_surface_t        *small =
      stretch < 1.0 ? dw_surface_reduce (surface, all, (int) width,
                                                (int) height, DW_REDUCE_SCREEN, NULL)
                           : NULL;

  if (!small)
    cairo_scale (cr, stretch, height / all.height);
  cairo_set_source_surface (cr, small ? small : surface, 0, 0);
  cairo_pattern_set_extend (cairo_get_source (cr), CAIRO_EXTEND_PAD);
  cairo_pattern_set_filter (cairo_get_source (cr), shows_pixels
                                                       ? CAIRO_FILTER_NEAREST
                                                       : CAIRO_FILTER_BILINEAR);
  cairo_paint (cr);
  cairo_surface_destroy (small);
}

/* An image made for an earlier view is moved and stretched to suit this one. */
static void
paint_surface (DwPreview *preview, cairo_t *cr, cairo_surface_t *surface,
               cairo_rectangle_t covers)
{
  const GeglRectangle picture = dw_viewport_picture (&preview->viewport);
  const double        factor = factor_of (preview);
  const double        width = MAX (1.0, round (covers.width * picture.width));
  const double height = MAX (1.0, round (covers.height * picture.height));

  cairo_save (cr);
  cairo_scale (cr, 1.0 / factor, 1.0 / factor);
  cairo_translate (cr, picture.x + round (covers.x * picture.width),
                   picture.y + round (covers.y * picture.height));
  cairo_rectangle (cr, 0, 0, width, height);
  cairo_clip (cr);
  paint_checks (cr, CHECK_SIZE * factor_of (preview));
  paint_stretched (cr, surface, width, height,
                   dw_viewport_zoom (&preview->viewport));
  cairo_restore (cr);
}

static void
paint_split (DwPreview *preview, cairo_t *cr)
{
  GtkWidget   *widget = GTK_WIDGET (preview);
  const double x = dw_preview_split_x (preview);
  const double height = gtk_widget_get_allocated_height (widget);
  const double knob_y = height - 18.0;

  cairo_save (cr);
  cairo_rectangle (cr, 0, 0, x, height);
  cairo_clip (cr);
  paint_surface (preview, cr, preview->image->before, preview->image->covers);
  cairo_restore (cr);

  cairo_move_to (cr, x, 0);
  cairo_line_to (cr, x, height);
  dw_mark_stroke (cr);
  dw_mark_knob (cr, x, knob_y, FALSE);
  dw_mark_label (widget, cr, _ ("Before"), x - 12.0, knob_y, 1.0);
  dw_mark_label (widget, cr, _ ("After"), x + 12.0, knob_y, 0.0);
}

static gboolean
draw (GtkWidget *widget, cairo_t *cr)
{
  DwPreview            *preview = DW_PREVIEW (widget);
  const DwPreviewImage *image = preview->image, *overview = preview->overview;

  cairo_set_source_rgb (cr, 0.2, 0.2, 0.2);
  cairo_paint (cr);

  if (overview && overview != image)
    paint_surface (preview, cr, overview->surface, overview->covers);
  if (image)
    paint_surface (preview, cr, image->surface, image->covers);
  if (image && image->before && !isnan (preview->split))
    paint_split (preview, cr);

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
forget_images (DwPreview *preview)
{
  g_clear_pointer (&preview->image, dw_preview_image_unref);
  g_clear_pointer (&preview->overview, dw_preview_image_unref);
}

static void
finalize (GObject *object)
{
  forget_images (DW_PREVIEW (object));
  G_OBJECT_CLASS (dw_preview_parent_class)->finalize (object);
}

static void
dw_preview_class_init (DwPreviewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = finalize;
  GTK_WIDGET_CLASS (klass)->draw = draw;
  GTK_WIDGET_CLASS (klass)->key_press_event = key_press_event;
  GTK_WIDGET_CLASS (klass)->scroll_event = scroll_event;
  GTK_WIDGET_CLASS (klass)->size_allocate = size_allocate;
  g_signal_new ("view-changed", DW_TYPE_PREVIEW, G_SIGNAL_RUN_LAST, 0, NULL,
                NULL, NULL, G_TYPE_NONE, 0);
}

static void
dw_preview_init (DwPreview *preview)
{
  preview->split = NAN;
  preview->page_scale = 1.0;
  g_signal_connect (preview, "notify::scale-factor", G_CALLBACK (view_changed),
                    NULL);
  gtk_widget_set_can_focus (GTK_WIDGET (preview), TRUE);
  gtk_widget_add_events (GTK_WIDGET (preview), GDK_SCROLL_MASK);
}

void
dw_preview_set_scene (DwPreview *preview, const DwScene *scene, DwPage page)
{
  DwViewport *viewport = &preview->viewport;
  const int   width = dw_page_side (page, scene->width);
  const int   height = dw_page_side (page, scene->height);

  preview->page_scale = MAX (page.scale, 1.0);
  if (width == viewport->scene_width && height == viewport->scene_height)
    return;

  viewport->scene_width = width;
  viewport->scene_height = height;
  viewport->center_x = width / 2.0;
  viewport->center_y = height / 2.0;
  forget_images (preview);
  view_changed (preview);
}

void
dw_preview_set_zoom (DwPreview *preview, double zoom)
{
  DwViewport *viewport = &preview->viewport;

  dw_viewport_zoom_at (viewport, zoom, viewport->width / 2.0,
                       viewport->height / 2.0);
  view_changed (preview);
}

const DwViewport *
dw_preview_viewport (DwPreview *preview)
{
  return &preview->viewport;
}

void
dw_preview_set_split (DwPreview *preview, double share)
{
  const gboolean is_switched = !isnan (share) != !isnan (preview->split);

  preview->split = share;
  gtk_widget_queue_draw (GTK_WIDGET (preview));
  if (is_switched)
    view_changed (preview);
}

double
dw_preview_split_x (DwPreview *preview)
{
  return round (preview->split *
                gtk_widget_get_allocated_width (GTK_WIDGET (preview)));
}

void
dw_preview_pan (DwPreview *preview, double dx, double dy)
{
  dw_viewport_pan (&preview->viewport, dx * factor_of (preview),
                   dy * factor_of (preview));
  view_changed (preview);
}

double
dw_preview_scene_zoom (DwPreview *preview)
{
  return dw_viewport_zoom (&preview->viewport) * preview->page_scale;
}

DwPoint
dw_preview_to_scene (DwPreview *preview, DwPoint place)
{
  const GeglRectangle picture = dw_viewport_picture (&preview->viewport);
  const double        factor = factor_of (preview),
               zoom = dw_preview_scene_zoom (preview);

  return (DwPoint){ (float) ((place.x * factor - picture.x) / zoom),
                    (float) ((place.y * factor - picture.y) / zoom) };
}

DwPoint
dw_preview_from_scene (DwPreview *preview, DwPoint point)
{
  const GeglRectangle picture = dw_viewport_picture (&preview->viewport);
  const double        factor = factor_of (preview),
               zoom = dw_preview_scene_zoom (preview);

  return (DwPoint){ (float) ((point.x * zoom + picture.x) / factor),
                    (float) ((point.y * zoom + picture.y) / factor) };
}

gboolean
dw_preview_get_view (DwPreview *preview, DwView *view)
{
  const DwViewport   *viewport = &preview->viewport;
  const GeglRectangle picture = dw_viewport_picture (viewport);
  const double        zoom = dw_viewport_zoom (viewport);

  /* An enlarged picture is rendered at full size. */
  const double pace = MAX (zoom, 1.0);
  const int    left = (int) (MAX (-picture.x, 0) / pace);
  const int    top = (int) (MAX (-picture.y, 0) / pace);
  const int    right =
      (int) ceil (MIN (viewport->width - picture.x, picture.width) / pace);
  const int bottom =
      (int) ceil (MIN (viewport->height - picture.y, picture.height) / pace);

  *view = (DwView){ MIN (zoom, 1.0),
                    { left, top, right - left, bottom - top },
                    .with_before = !isnan (preview->split) };

  /* GTK gives a widget one pixel until it has laid it out. */
  return viewport->scene_width > 0 &&
         gtk_widget_get_allocated_width (GTK_WIDGET (preview)) > 1;
}

void
dw_preview_set_image (DwPreview *preview, DwPreviewImage *image)
{
  const gboolean is_whole =
      image && image->covers.width == 1.0 && image->covers.height == 1.0;

  if (!image || is_whole)
    forget_images (preview);
  if (is_whole)
    preview->overview = dw_preview_image_ref (image);

  g_clear_pointer (&preview->image, dw_preview_image_unref);
  preview->image = image ? dw_preview_image_ref (image) : NULL;
  gtk_widget_queue_draw (GTK_WIDGET (preview));
}
