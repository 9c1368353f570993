#include "config.h"

#include "ui/pointer.h"

#include "ui/marks.h"
#include "ui/pick.h"

/* A press that moves less than this is a click. */
#define CLICK_SLACK 4.0

typedef enum
{
  GRIP_NONE,
  GRIP_HANDLE,
  GRIP_SPLIT,
  GRIP_PICK,
  GRIP_PAN,
  GRIP_CLICK_OR_PAN,
} Grip;

struct DwPointer
{
  DwStage     stage;
  DwHoverFunc on_hover;
  gpointer    data;
  gboolean    hides_handles;

  GtkGesture    *drag;
  Grip           grip;   /* GRIP_NONE between drags */
  const DwParam *handle; /* under the pointer, or held */
  DwPoint        start, last;
};

/* What a press of the first button would take hold of. */
static Grip
grip_at (DwPointer *pointer, DwPoint place)
{
  const DwStage *stage = &pointer->stage;
  const DwParam *picking = dw_model_picking (stage->model);
  const gboolean can_pan = dw_preview_can_pan (stage->preview);

  pointer->handle = stage->scene && !pointer->hides_handles
                        ? dw_handles_find (stage, place)
                        : NULL;
  if (!stage->scene)
    return GRIP_NONE;
  if (pointer->handle)
    return GRIP_HANDLE;
  if (fabs (place.x - dw_preview_split_x (stage->preview)) < DW_GRAB_DISTANCE)
    return GRIP_SPLIT;
  if (!picking)
    return can_pan ? GRIP_PAN : GRIP_NONE;
  return can_pan && !dw_pick_measures (stage->model, picking)
             ? GRIP_CLICK_OR_PAN
             : GRIP_PICK;
}

static void
show_cursor (DwPointer *pointer, Grip grip)
{
  static const char *const cursors[] = { NULL,        "pointer", "col-resize",
                                         "crosshair", "move",    "crosshair" };

  dw_mark_set_cursor (GTK_WIDGET (pointer->stage.preview), cursors[grip]);
}

static void
pick_at (const DwPointer *pointer, DwPoint place)
{
  const DwStage *stage = &pointer->stage;
  const DwParam *picking = dw_model_picking (stage->model);

  if (picking && stage->scene)
    dw_pick (stage->model, stage->scene, picking,
             dw_preview_to_image (stage->preview, pointer->start),
             dw_preview_to_image (stage->preview, place));
}

static void
on_drag_begin (GtkGestureSingle *drag, double x, double y, DwPointer *pointer)
{
  pointer->start = pointer->last = (DwPoint){ (float) x, (float) y };
  pointer->grip =
      gtk_gesture_single_get_current_button (drag) == GDK_BUTTON_PRIMARY
          ? grip_at (pointer, pointer->start)
          : GRIP_PAN;
  gtk_widget_grab_focus (GTK_WIDGET (pointer->stage.preview));
  if (pointer->grip == GRIP_PICK)
    pick_at (pointer, pointer->start);
}

static void
on_drag_update (GtkGesture *drag, double dx, double dy, DwPointer *pointer)
{
  DwPreview    *preview = pointer->stage.preview;
  GtkWidget    *widget = GTK_WIDGET (preview);
  const DwPoint place = { pointer->start.x + (float) dx,
                          pointer->start.y + (float) dy };

  if (pointer->grip == GRIP_CLICK_OR_PAN)
    {
      if (hypot (dx, dy) < CLICK_SLACK)
        return;
      pointer->grip = GRIP_PAN;
      show_cursor (pointer, GRIP_PAN);
    }

  if (pointer->grip == GRIP_PAN)
    dw_preview_pan (preview, place.x - pointer->last.x,
                    place.y - pointer->last.y);
  else if (pointer->grip == GRIP_SPLIT)
    dw_preview_set_split (
        preview,
        dw_sat (place.x / (float) gtk_widget_get_allocated_width (widget)));
  else if (pointer->grip == GRIP_PICK)
    pick_at (pointer, place);
  else if (pointer->grip == GRIP_HANDLE && pointer->stage.scene)
    dw_handles_drag (&pointer->stage, pointer->handle, place);

  pointer->last = place;
  gtk_widget_queue_draw (widget);
}

static void
on_drag_end (GtkGesture *drag, double dx, double dy, DwPointer *pointer)
{
  if (pointer->grip == GRIP_CLICK_OR_PAN)
    pick_at (pointer, pointer->start);
  pointer->grip = GRIP_NONE;
  gtk_widget_queue_draw (GTK_WIDGET (pointer->stage.preview));
}

static gboolean
on_motion (GtkWidget *widget, const GdkEventMotion *event, DwPointer *pointer)
{
  const DwStage *stage = &pointer->stage;
  const DwPoint  place = { (float) event->x, (float) event->y };
  const DwParam *was_lit = pointer->handle;

  if (pointer->grip == GRIP_NONE)
    show_cursor (pointer, grip_at (pointer, place));
  if (pointer->handle != was_lit)
    gtk_widget_queue_draw (widget);
  if (stage->scene)
    pointer->on_hover (dw_pick_depth (stage->scene, dw_preview_to_image (
                                                        stage->preview, place)),
                       pointer->data);
  return GDK_EVENT_PROPAGATE;
}

static gboolean
on_leave (GtkWidget *widget, GdkEvent *event, DwPointer *pointer)
{
  pointer->on_hover (NAN, pointer->data);
  return GDK_EVENT_PROPAGATE;
}

static gboolean
on_draw (GtkWidget *widget, cairo_t *cr, DwPointer *pointer)
{
  DwModel *model = pointer->stage.model;

  if (pointer->stage.scene && !pointer->hides_handles)
    dw_handles_draw (&pointer->stage, cr, pointer->handle);

  if (pointer->grip == GRIP_PICK &&
      dw_pick_measures (model, dw_model_picking (model)))
    {
      cairo_move_to (cr, pointer->start.x, pointer->start.y);
      cairo_line_to (cr, pointer->last.x, pointer->last.y);
      dw_mark_stroke (cr);
    }
  return GDK_EVENT_PROPAGATE;
}

DwPointer *
dw_pointer_new (DwPreview *preview, DwModel *model, DwHoverFunc on_hover,
                gpointer data)
{
  DwPointer *pointer = g_new (DwPointer, 1);
  GtkWidget *widget = GTK_WIDGET (preview);

  *pointer = (DwPointer){
    { preview, model }, on_hover, data, .drag = gtk_gesture_drag_new (widget)
  };
  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (pointer->drag), 0);
  gtk_widget_add_events (widget,
                         GDK_POINTER_MOTION_MASK | GDK_LEAVE_NOTIFY_MASK);
  g_object_connect (pointer->drag, "signal::drag-begin", on_drag_begin, pointer,
                    "signal::drag-update", on_drag_update, pointer,
                    "signal::drag-end", on_drag_end, pointer, NULL);
  g_object_connect (preview, "signal::motion-notify-event", on_motion, pointer,
                    "signal::leave-notify-event", on_leave, pointer,
                    "signal-after::draw", on_draw, pointer, NULL);
  return pointer;
}

void
dw_pointer_free (DwPointer *pointer)
{
  g_signal_handlers_disconnect_by_data (pointer->stage.preview, pointer);
  g_signal_handlers_disconnect_by_data (pointer->drag, pointer);
  g_object_unref (pointer->drag);
  g_free (pointer);
}

void
dw_pointer_set_scene (DwPointer *pointer, const DwScene *scene)
{
  pointer->stage.scene = scene;
  gtk_widget_queue_draw (GTK_WIDGET (pointer->stage.preview));
}

void
dw_pointer_show_handles (DwPointer *pointer, gboolean show)
{
  pointer->hides_handles = !show;
  gtk_widget_queue_draw (GTK_WIDGET (pointer->stage.preview));
}
