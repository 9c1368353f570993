/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/preview/pointer.h"

#include "core/settings/strokes.h"
#include "ui/preview/brush.h"
#include "ui/preview/marks.h"
#include "ui/preview/pick.h"

typedef enum
{
  ACTION_NONE,
  ACTION_HANDLE,
  ACTION_SPLIT,
  ACTION_PICK,
  ACTION_PAN,
  ACTION_CLICK_OR_PAN,
  ACTION_PAINT,
  ACTION_PICK_AND_PAINT, /* a click picks; a drag paints with that */
} Action;

struct DwPointer
{
  const DwCanvas *canvas;
  DwHoverFunc     on_hover;
  gpointer        data;

  GtkGesture    *drag;
  Action         action; /* ACTION_NONE between drags */
  const DwParam *handle; /* under the pointer, or dragged */
  DwPoint        start, last;
  DwPoint        place; /* NaN outside the preview */
};

static gboolean
paints (const DwPointer *pointer)
{
  return dw_params_find_strokes (pointer->canvas->model->table) != NULL;
}

static Action
brush_action (DwModel *model)
{
  GdkModifierType keys = 0;

  gtk_get_current_event_state (&keys);
  return dw_brush_depth (model) && (model->picking || keys & GDK_CONTROL_MASK)
             ? ACTION_PICK_AND_PAINT
             : ACTION_PAINT;
}

/* What a press of the first button would do. */
static Action
action_at (DwPointer *pointer, DwPoint place)
{
  const DwCanvas *canvas = pointer->canvas;
  const DwParam  *picking = canvas->model->picking;
  const gboolean  can_pan =
      dw_viewport_can_pan (dw_preview_viewport (canvas->preview));

  pointer->handle = dw_handles_find (canvas, place);
  if (!canvas->scene)
    return ACTION_NONE;
  if (pointer->handle)
    return ACTION_HANDLE;
  if (fabs (place.x - dw_preview_split_x (canvas->preview)) < DW_GRAB_DISTANCE)
    return ACTION_SPLIT;
  if (paints (pointer))
    return brush_action (canvas->model);
  if (!picking)
    return can_pan ? ACTION_PAN : ACTION_NONE;
  /* A name goes in or out with each pick, so a drag must not repeat that. */
  if (picking->type == DW_PARAM_NAMES)
    return ACTION_CLICK_OR_PAN;
  return can_pan && !dw_pick_measures (canvas->model, picking)
             ? ACTION_CLICK_OR_PAN
             : ACTION_PICK;
}

static void
show_cursor (DwPointer *pointer, Action action)
{
  static const char *const cursors[] = { NULL,        "pointer",  "col-resize",
                                         "crosshair", "move",     "crosshair",
                                         "none",      "crosshair" };

  dw_mark_set_cursor (GTK_WIDGET (pointer->canvas->preview), cursors[action]);
}

static void
pick_at (const DwPointer *pointer, DwPoint place)
{
  const DwCanvas *canvas = pointer->canvas;
  const DwParam  *picking = canvas->model->picking;
  GdkModifierType keys = 0;

  gtk_get_current_event_state (&keys);
  if (picking && canvas->scene)
    dw_pick (canvas->model, canvas->scene, picking,
             dw_preview_to_scene (canvas->preview, pointer->start),
             dw_preview_to_scene (canvas->preview, place),
             (keys & GDK_SHIFT_MASK) != 0);
}

static void
on_drag_begin (GtkGestureSingle *drag, double x, double y, DwPointer *pointer)
{
  pointer->start = pointer->last = (DwPoint){ (float) x, (float) y };
  pointer->action =
      gtk_gesture_single_get_current_button (drag) == GDK_BUTTON_PRIMARY
          ? action_at (pointer, pointer->start)
          : ACTION_PAN;
  gtk_widget_grab_focus (GTK_WIDGET (pointer->canvas->preview));
  if (pointer->action == ACTION_PICK)
    pick_at (pointer, pointer->start);
  else if (pointer->action == ACTION_PICK_AND_PAINT)
    dw_brush_pick (pointer->canvas, pointer->start);
  else if (pointer->action == ACTION_PAINT)
    dw_brush_begin (pointer->canvas, pointer->start);
}

static void
on_drag_update (GtkGesture *drag, double dx, double dy, DwPointer *pointer)
{
  DwPreview    *preview = pointer->canvas->preview;
  GtkWidget    *widget = GTK_WIDGET (preview);
  const DwPoint place = { pointer->start.x + (float) dx,
                          pointer->start.y + (float) dy };

  if (pointer->action == ACTION_CLICK_OR_PAN)
    {
      if (hypot (dx, dy) < DW_CLICK_SLACK)
        return;
      pointer->action = ACTION_PAN;
      show_cursor (pointer, ACTION_PAN);
    }
  if (pointer->action == ACTION_PICK_AND_PAINT &&
      hypot (dx, dy) >= DW_CLICK_SLACK)
    {
      pointer->action = ACTION_PAINT;
      dw_brush_begin (pointer->canvas, pointer->start);
    }

  if (pointer->action == ACTION_PAINT)
    dw_brush_move (pointer->canvas, place, FALSE);
  else if (pointer->action == ACTION_PAN)
    dw_preview_pan (preview, place.x - pointer->last.x,
                    place.y - pointer->last.y);
  else if (pointer->action == ACTION_SPLIT)
    dw_preview_set_split (
        preview,
        dw_sat (place.x / (float) gtk_widget_get_allocated_width (widget)));
  else if (pointer->action == ACTION_PICK)
    pick_at (pointer, place);
  else if (pointer->action == ACTION_HANDLE && pointer->canvas->scene)
    dw_handles_drag (pointer->canvas, pointer->handle, place);

  pointer->last = pointer->place = place;
  gtk_widget_queue_draw (widget);
}

static void
on_drag_end (GtkGesture *drag, double dx, double dy, DwPointer *pointer)
{
  if (pointer->action == ACTION_CLICK_OR_PAN)
    pick_at (pointer, pointer->start);
  else if (pointer->action == ACTION_PAINT)
    dw_brush_move (pointer->canvas, pointer->last, TRUE);
  pointer->action = ACTION_NONE;
  gtk_widget_queue_draw (GTK_WIDGET (pointer->canvas->preview));
}

static gboolean
on_motion (GtkWidget *widget, const GdkEventMotion *event, DwPointer *pointer)
{
  const DwCanvas *canvas = pointer->canvas;
  const DwPoint   place = { (float) event->x, (float) event->y };
  const DwParam  *was_lit = pointer->handle;

  pointer->place = place;
  if (pointer->action == ACTION_NONE)
    show_cursor (pointer, action_at (pointer, place));
  if (pointer->handle != was_lit || paints (pointer))
    gtk_widget_queue_draw (widget);
  if (canvas->scene)
    {
      DwPoint        point;
      const DwScene *scene = dw_brush_locate (canvas, place, &point);

      pointer->on_hover (dw_pick_depth (scene, point), pointer->data);
    }
  return GDK_EVENT_PROPAGATE;
}

static gboolean
on_leave (GtkWidget *widget, GdkEvent *event, DwPointer *pointer)
{
  pointer->place.x = NAN;
  gtk_widget_queue_draw (widget);
  pointer->on_hover (NAN, pointer->data);
  return GDK_EVENT_PROPAGATE;
}

static gboolean
on_key (GtkWidget *widget, const GdkEventKey *event, DwPointer *pointer)
{
  return paints (pointer) && pointer->action == ACTION_NONE &&
         dw_brush_press_key (pointer->canvas->model, event);
}

static gboolean
on_draw (GtkWidget *widget, cairo_t *cr, DwPointer *pointer)
{
  DwModel *model = pointer->canvas->model;

  dw_handles_draw (pointer->canvas, cr, pointer->handle);
  if (paints (pointer) && pointer->canvas->scene)
    dw_brush_draw (pointer->canvas, cr, pointer->place);
  if (pointer->action == ACTION_PICK &&
      dw_pick_measures (model, model->picking))
    {
      cairo_move_to (cr, pointer->start.x, pointer->start.y);
      cairo_line_to (cr, pointer->last.x, pointer->last.y);
      dw_mark_stroke (cr);
    }
  return GDK_EVENT_PROPAGATE;
}

DwPointer *
dw_pointer_new (const DwCanvas *canvas, DwHoverFunc on_hover, gpointer data)
{
  DwPointer *pointer = g_new (DwPointer, 1);
  GtkWidget *widget = GTK_WIDGET (canvas->preview);

  *pointer = (DwPointer){ canvas, on_hover, data, gtk_gesture_drag_new (widget),
                          .place = { NAN, NAN } };
  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (pointer->drag), 0);
  gtk_widget_add_events (widget,
                         GDK_POINTER_MOTION_MASK | GDK_LEAVE_NOTIFY_MASK);
  g_object_connect (pointer->drag, "signal::drag-begin", on_drag_begin, pointer,
                    "signal::drag-update", on_drag_update, pointer,
                    "signal::drag-end", on_drag_end, pointer, NULL);
  g_object_connect (widget, "signal::motion-notify-event", on_motion, pointer,
                    "signal::leave-notify-event", on_leave, pointer,
                    "signal::key-press-event", on_key, pointer,
                    "signal-after::draw", on_draw, pointer, NULL);
  return pointer;
}

void
dw_pointer_free (DwPointer *pointer)
{
  g_signal_handlers_disconnect_by_data (pointer->canvas->preview, pointer);
  g_signal_handlers_disconnect_by_data (pointer->drag, pointer);
  g_object_unref (pointer->drag);
  g_free (pointer);
}
