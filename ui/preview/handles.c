/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/preview/handles.h"

#include "ui/preview/marks.h"
#include "ui/preview/pick.h"
#include "ui/values.h"

/* In pixels. A direction's knob is on this ring when it lies in the picture's
 * plane, inside when it points towards the camera, and outside when away. */
#define DIAL_RADIUS 56.0

/* In pixels. Cairo is slow with vast circles, and they are out of sight. */
#define MAX_RADIUS 20000.0

/* A parameter without a handle has NaN in its knob. */
typedef struct
{
  DwPoint center, knob;
  double  radius;
} Handle;

static const Handle no_handle = { { NAN, NAN }, { NAN, NAN }, NAN };

static double
distance (DwPoint a, DwPoint b)
{
  return hypotf (a.x - b.x, a.y - b.y);
}

static DwPoint
at_angle (DwPoint center, double radius, double degrees)
{
  return (DwPoint){ (float) (center.x + radius * cos (DW_RADIANS (degrees))),
                    (float) (center.y - radius * sin (DW_RADIANS (degrees))) };
}

static DwPoint
place_of (const DwCanvas *canvas, const DwParam *point)
{
  return dw_preview_from_scene (canvas->preview,
                                dw_value_point (canvas->model, point));
}

/* Of the preview's, for one of a radius's own units. */
static double
pixels_per_unit (const DwCanvas *canvas, const DwParam *radius,
                 const DwParam *point)
{
  const double zoom =
      dw_preview_scene_zoom (canvas->preview) /
      gtk_widget_get_scale_factor (GTK_WIDGET (canvas->preview));

  if (radius->type == DW_PARAM_LENGTH)
    return zoom;
  return zoom / dw_scene_footprint (
                    canvas->scene,
                    dw_pick_depth_of (canvas->model, canvas->scene, point));
}

static Handle
direction_handle (const DwCanvas *canvas, const DwParam *param,
                  const DwParam *anchor)
{
  GtkWidget      *widget = GTK_WIDGET (canvas->preview);
  const DwBearing bearing =
      dw_bearing_of (dw_value_direction (canvas->model, param));
  const DwPoint middle = {
    0.5f * (float) gtk_widget_get_allocated_width (widget),
    0.5f * (float) gtk_widget_get_allocated_height (widget)
  };
  const DwPoint center = anchor ? place_of (canvas, anchor) : middle;

  /* What the effect works out by itself, in a folded group, would be clutter.
   */
  if (param->group && dw_param_is_auto (param, canvas->model->settings) &&
      canvas->model->picking != param)
    return no_handle;

  return (Handle){ center,
                   at_angle (center, DIAL_RADIUS * (1.0 - bearing.tilt / 90.0),
                             bearing.angle),
                   DIAL_RADIUS };
}

static Handle
handle_of (const DwCanvas *canvas, const DwParam *param)
{
  const DwParam *anchor =
      dw_value_anchor (canvas->model, param, DW_PARAM_POINT);

  if (!canvas->scene || canvas->hides_handles ||
      !dw_model_is_shown (canvas->model, param))
    return no_handle;
  if (param->type == DW_PARAM_POINT)
    return (Handle){ place_of (canvas, param), place_of (canvas, param), 0.0 };
  if (param->type == DW_PARAM_DIRECTION)
    return direction_handle (canvas, param, anchor);
  if (!anchor ||
      (param->type != DW_PARAM_SPAN && param->type != DW_PARAM_LENGTH))
    return no_handle;

  const DwPoint center = place_of (canvas, anchor);
  const double  radius = dw_value_number (canvas->model, param) *
                        pixels_per_unit (canvas, param, anchor);

  /* However small the circle, its knob stays clear of the centre's. */
  return radius < MAX_RADIUS
             ? (Handle){ center,
                         at_angle (center, MAX (radius, 2.0 * DW_GRAB_DISTANCE),
                                   45.0),
                         radius }
             : no_handle;
}

static void
draw_guides (cairo_t *cr, const DwParam *param, const Handle *handle)
{
  static const double dashes[] = { 4.0, 4.0 };
  const gboolean      is_direction = param->type == DW_PARAM_DIRECTION;

  cairo_new_path (cr);
  cairo_arc (cr, handle->center.x, handle->center.y, handle->radius, 0.0,
             2.0 * G_PI);
  cairo_set_dash (cr, dashes, is_direction ? 2 : 0, 0.0);
  dw_mark_stroke (cr);
  cairo_set_dash (cr, NULL, 0, 0.0);

  if (is_direction)
    {
      cairo_move_to (cr, handle->center.x, handle->center.y);
      cairo_line_to (cr, handle->knob.x, handle->knob.y);
      dw_mark_stroke (cr);
    }
}

void
dw_handles_draw (const DwCanvas *canvas, cairo_t *cr, const DwParam *lit)
{
  const DwParam *table = canvas->model->table;

  for (const DwParam *param = table; param->key; param++)
    {
      const Handle handle = handle_of (canvas, param);

      if (!isnan (handle.knob.x) && handle.radius > 0.0)
        draw_guides (cr, param, &handle);
    }

  for (const DwParam *param = table; param->key; param++)
    {
      const DwPoint knob = handle_of (canvas, param).knob;

      if (isnan (knob.x))
        continue;

      dw_mark_knob (cr, knob.x, knob.y, param == lit);
      if (param == lit)
        {
          g_autofree char *name = dw_pick_name (param);

          dw_mark_label (GTK_WIDGET (canvas->preview), cr, name, knob.x,
                         knob.y - 22.0, 0.5);
        }
    }
}

const DwParam *
dw_handles_find (const DwCanvas *canvas, DwPoint place)
{
  const DwParam *found = NULL, *ring = NULL;
  double         nearest = DW_GRAB_DISTANCE;

  for (const DwParam *param = canvas->model->table; param->key; param++)
    {
      const Handle handle = handle_of (canvas, param);

      if (distance (place, handle.knob) < nearest)
        {
          nearest = distance (place, handle.knob);
          found = param;
        }
      if (param->type != DW_PARAM_DIRECTION &&
          fabs (distance (place, handle.center) - handle.radius) <
              DW_GRAB_DISTANCE / 2.0)
        ring = param;
    }
  return found ? found : ring;
}

void
dw_handles_drag (const DwCanvas *canvas, const DwParam *param, DwPoint place)
{
  DwModel       *model = canvas->model;
  const DwParam *anchor = dw_value_anchor (model, param, DW_PARAM_POINT);

  if (param->type == DW_PARAM_POINT)
    {
      const DwPoint point = dw_preview_to_scene (canvas->preview, place);

      dw_value_set_point (
          model, param,
          (DwPoint){ dw_clamp (point.x, 0.0f, (float) canvas->scene->width),
                     dw_clamp (point.y, 0.0f, (float) canvas->scene->height) });
    }
  else if (param->type == DW_PARAM_DIRECTION)
    {
      const DwPoint center = handle_of (canvas, param).center;
      const double  reach = MIN (distance (place, center) / DIAL_RADIUS, 2.0);

      if (!isnan (center.x))
        dw_value_set_direction (
            model, param,
            dw_bearing_direction (
                (DwBearing){ atan2f (center.y - place.y, place.x - center.x) /
                                 DW_RADIANS (1.0),
                             90.0 * (1.0 - reach) }));
    }
  else if (anchor)
    {
      dw_value_set_number (model, param,
                           distance (place, place_of (canvas, anchor)) /
                               pixels_per_unit (canvas, param, anchor));
    }
}
