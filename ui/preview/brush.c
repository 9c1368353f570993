/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/preview/brush.h"

#include "core/settings/strokes.h"
#include "ui/preview/marks.h"
#include "ui/preview/pick.h"
#include "ui/values.h"

#define SPACING 0.15  /* of the brush's size, between a stroke's points */
#define SIZE_STEP 1.2 /* the factor of [ and ] */
#define CROSS 4.0     /* pixels from the brush's middle */

static const DwParam *
find_shown (DwModel *model, DwParamType type)
{
  for (const DwParam *param = model->table; param->key; param++)
    if (param->type == type && dw_model_is_shown (model, param))
      return param;
  return NULL;
}

const DwParam *
dw_brush_depth (DwModel *model)
{
  return find_shown (model, DW_PARAM_POSITION);
}

static double
size_of (DwModel *model)
{
  return dw_value_number (model, find_shown (model, DW_PARAM_LENGTH));
}

static GArray *
read_strokes (DwModel *model)
{
  return dw_strokes_parse (
      dw_model_text (model, dw_params_find_strokes (model->table)));
}

/* Past the limit of points, nothing changes. */
static void
write_strokes (DwModel *model, const GArray *strokes)
{
  const DwParam   *param = dw_params_find_strokes (model->table);
  g_autofree char *text = dw_strokes_to_string (strokes);

  if (dw_param_check (param, param->key, text, NULL))
    dw_model_set (model, param, text);
}

/* The middle of the pixel. */
static void
add_point (DwBrushStroke *stroke, DwPoint point)
{
  g_autofree char *x =
      dw_quantity_to_string ((DwQuantity){ floorf (point.x) + 0.5 });
  g_autofree char *y =
      dw_quantity_to_string ((DwQuantity){ floorf (point.y) + 0.5 });

  g_ptr_array_add (stroke->points, g_strjoin (",", x, y, NULL));
}

void
dw_brush_begin (const DwCanvas *canvas, DwPoint place)
{
  DwModel           *model = canvas->model;
  g_autoptr (GArray) strokes = read_strokes (model);
  DwBrushStroke     *stroke = dw_strokes_add (strokes);

  for (const DwParam *param = model->table; param->key; param++)
    if (param->type != DW_PARAM_STROKES && dw_model_is_shown (model, param))
      {
        /* A number may have a blank before its unit. */
        g_auto (GStrv) words =
            g_strsplit (dw_model_text (model, param), " ", -1);
        g_autofree char *word = g_strjoinv ("", words);

        dw_settings_set (stroke->keys, param->key, word);
      }
  add_point (stroke, dw_preview_to_scene (canvas->preview, place));
  write_strokes (model, strokes);
}

void
dw_brush_move (const DwCanvas *canvas, DwPoint place, gboolean is_end)
{
  const DwPoint      point = dw_preview_to_scene (canvas->preview, place);
  g_autoptr (GArray) strokes = read_strokes (canvas->model);
  DwQuantity         x, y;

  if (strokes->len == 0)
    return;

  DwBrushStroke *stroke =
      &g_array_index (strokes, DwBrushStroke, strokes->len - 1);

  dw_point_parse (stroke->points->pdata[stroke->points->len - 1], &x, &y);
  if (hypot (point.x - x.value, point.y - y.value) <
      MAX (is_end ? 0.0 : SPACING * size_of (canvas->model), 1.0))
    return;
  add_point (stroke, point);
  write_strokes (canvas->model, strokes);
}

void
dw_brush_undo (DwModel *model)
{
  g_autoptr (GArray) strokes = read_strokes (model);

  if (strokes->len > 0)
    write_strokes (model, g_array_set_size (strokes, strokes->len - 1));
}

const DwScene *
dw_brush_locate (const DwCanvas *canvas, DwPoint place, DwPoint *point)
{
  const DwScene *scene = canvas->mended ? canvas->mended : canvas->scene;
  const DwPoint  full = dw_preview_to_scene (canvas->preview, place);
  const double   scale = scene->scale / canvas->scene->scale;

  *point = (DwPoint){ (float) (full.x * scale), (float) (full.y * scale) };
  return scene;
}

void
dw_brush_pick (const DwCanvas *canvas, DwPoint place)
{
  DwPoint        point;
  const DwScene *scene = dw_brush_locate (canvas, place, &point);

  dw_pick (canvas->model, scene, dw_brush_depth (canvas->model), point, point,
           FALSE);
  dw_model_set_picking (canvas->model, NULL);
}

void
dw_brush_draw (const DwCanvas *canvas, cairo_t *cr, DwPoint place)
{
  const double radius =
      size_of (canvas->model) / 2.0 * dw_preview_scene_zoom (canvas->preview) /
      gtk_widget_get_scale_factor (GTK_WIDGET (canvas->preview));

  if (!isfinite (radius) || isnan (place.x))
    return;

  cairo_new_path (cr);
  cairo_arc (cr, place.x, place.y, radius, 0.0, 2.0 * G_PI);
  cairo_move_to (cr, place.x - CROSS, place.y);
  cairo_line_to (cr, place.x + CROSS, place.y);
  cairo_move_to (cr, place.x, place.y - CROSS);
  cairo_line_to (cr, place.x, place.y + CROSS);
  dw_mark_stroke (cr);
}

gboolean
dw_brush_press_key (DwModel *model, const GdkEventKey *event)
{
  const guint key = gdk_keyval_to_lower (event->keyval);

  if (key == GDK_KEY_z && event->state & GDK_CONTROL_MASK)
    dw_brush_undo (model);
  else if (key == GDK_KEY_bracketleft || key == GDK_KEY_bracketright)
    dw_value_set_number (model, find_shown (model, DW_PARAM_LENGTH),
                         size_of (model) * (key == GDK_KEY_bracketright
                                                ? SIZE_STEP
                                                : 1.0 / SIZE_STEP));
  else
    return FALSE;
  return TRUE;
}
