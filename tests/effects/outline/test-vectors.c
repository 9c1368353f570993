/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The outline as curves. How they look as SVG is tested in cli/svg.c. */
#include "config.h"

#include "core/scene/laying.h"
#include "effects/outline/ink.h"
#include "effects/outline/plane.h"

#define SIDE 200
#define NEAR 10.0f
#define FAR 20.0f
#define TILT 0.3 /* radians */

static DwScene *
load_depth (DwTestPixelFunc func)
{
  g_auto (DwTestPasses) passes = { 0 };

  passes.role[DW_ROLE_DEPTH] =
      dw_test_pass ("depth", SIDE, SIDE, 1, func, NULL);
  return dw_test_load (&passes, "depth-encoding=linear", NULL);
}

static DwDrawing *
draw_scene (const char *effect, DwScene *scene, const char *text,
            GError **error)
{
  g_autoptr (DwSettings) settings = dw_test_settings (text);

  if (dw_effect_find (effect)->draw)
    dw_settings_set (settings, "output", "paths");

  g_autoptr (DwRender) render =
      dw_render_new (dw_effect_find (effect), settings, scene, NULL, NULL);

  return dw_render_drawing (render, NULL, error);
}

static DwDrawing *
draw_depth (DwTestPixelFunc func, const char *text)
{
  g_autoptr (DwScene) scene = load_depth (func);

  return draw_scene ("outline", scene, text, NULL);
}

static const DwStroke *
only_stroke (const GArray *strokes)
{
  g_assert_cmpuint (strokes->len, ==, 1);
  return &g_array_index (strokes, DwStroke, 0);
}

static void
assert_straight (const DwStroke *stroke, guint n_nodes)
{
  g_assert_cmpuint (stroke->anchors->len, ==, n_nodes);
  for (guint i = 0; i < n_nodes; i++)
    {
      const DwAnchor *anchor = dw_stroke_anchor (stroke, i);

      g_assert_cmpfloat (dw_distance (anchor->in, anchor->at), ==, 0);
      g_assert_cmpfloat (dw_distance (anchor->out, anchor->at), ==, 0);
    }
}

static void
step_pixel (int x, int y, float *pixel, gconstpointer data)
{
  *pixel = x < 50 ? NEAR : FAR;
}

static void
test_straight_silhouette (void)
{
  g_autoptr (DwDrawing) drawing = draw_depth (step_pixel, "width=3");
  const DwStroke       *stroke = only_stroke (drawing->strokes);
  const DwPoint         from = dw_stroke_anchor (stroke, 0)->at,
                to = dw_stroke_anchor (stroke, 1)->at;

  assert_straight (stroke, 2);
  g_assert_false (stroke->is_closed);
  g_assert_cmpstr (stroke->kind, ==, "silhouettes");
  g_assert_cmpfloat_with_epsilon (dw_distance (from, to), SIDE, 2);
  g_assert_cmpfloat_with_epsilon (from.x, 50, 0.1);

  assert_straight (only_stroke (drawing->ink), 2);
  g_assert_cmpfloat_with_epsilon (only_stroke (drawing->ink)->width, 3, 0.01);
}

static void
square_pixel (int x, int y, float *pixel, gconstpointer data)
{
  const double u = x + 0.5 - SIDE / 2.0, v = y + 0.5 - SIDE / 2.0;

  *pixel = fmax (fabs (u * cos (TILT) + v * sin (TILT)),
                 fabs (v * cos (TILT) - u * sin (TILT))) < 50
               ? NEAR
               : FAR;
}

static void
test_sharp_corners (void)
{
  g_autoptr (DwDrawing) drawing = draw_depth (square_pixel, "");
  const DwStroke       *stroke = only_stroke (drawing->strokes);

  assert_straight (stroke, 4);
  g_assert_true (stroke->is_closed);
  for (guint i = 0; i < 4; i++)
    g_assert_cmpfloat_with_epsilon (
        dw_distance (dw_stroke_anchor (stroke, i)->at, (DwPoint){ 100, 100 }),
        50 * G_SQRT2, 0.3);
}

static void
disc_pixel (int x, int y, float *pixel, gconstpointer data)
{
  *pixel = hypot (x + 0.5 - 100, y + 0.5 - 90) < 60 ? NEAR : FAR;
}

static void
test_smooth_circle (void)
{
  g_autoptr (DwDrawing) drawing = draw_depth (disc_pixel, "");
  const DwStroke       *stroke = only_stroke (drawing->strokes);

  g_assert_true (stroke->is_closed);
  g_assert_cmpuint (stroke->anchors->len, <=, 6);
  for (guint i = 0; i < stroke->anchors->len; i++)
    {
      const DwAnchor *a = dw_stroke_anchor (stroke, i),
                     *b = dw_stroke_anchor (stroke, i + 1);
      const DwPoint middle =
          dw_between (dw_between (a->at, b->at, 0.5f),
                      dw_between (a->out, b->in, 0.5f), 0.75f);

      g_assert_cmpfloat_with_epsilon (dw_distance (a->at, (DwPoint){ 100, 90 }),
                                      60, 0.5);
      g_assert_cmpfloat_with_epsilon (
          dw_distance (middle, (DwPoint){ 100, 90 }), 60, 0.5);
      g_assert_cmpfloat_with_epsilon (
          dw_angle (dw_way (a->in, a->at), dw_way (a->at, a->out)), 0, 0.01);
    }
}

static void
stripes_pixel (int x, int y, float *pixel, gconstpointer data)
{
  static const float depths[] = { 14, 30, 10, 22, 12, 26, 18, 34 };

  *pixel = depths[x / 25];
}

static void
test_plotter (void)
{
  g_autoptr (DwDrawing) drawing = draw_depth (
      stripes_pixel, "vector-strokes=centerlines edges-only=1 fade=0.5");
  DwPoint pen = { 0 };

  g_assert_null (drawing->ink);
  g_assert_cmpfloat (drawing->paper.a, ==, 0);
  g_assert_cmpuint (drawing->strokes->len, ==, 7);

  /* Down one line, and up the next. */
  for (guint i = 0; i < 7; i++)
    {
      const DwStroke *stroke = &g_array_index (drawing->strokes, DwStroke, i);

      g_assert_cmpfloat_with_epsilon (
          dw_distance (pen, dw_stroke_anchor (stroke, 0)->at), 25, 1);
      g_assert_cmpfloat (stroke->color.a, ==, 1);
      pen = dw_stroke_anchor (stroke, 1)->at;
    }
}

static void
test_turned_canvas (void)
{
  const DwLay lay = {
    { .swaps = TRUE, .flips_y = TRUE }, { 10, 20, SIDE, SIDE }, 230, 240
  };
  g_autoptr (DwScene)   upright = load_depth (step_pixel);
  g_autoptr (DwScene)   scene = dw_scene_put (upright, &lay, NULL);
  g_autoptr (DwDrawing) drawing = draw_scene ("outline", scene, "", NULL);
  const DwStroke       *stroke = only_stroke (drawing->strokes);
  const DwPoint         from = dw_stroke_anchor (stroke, 0)->at,
                to = dw_stroke_anchor (stroke, 1)->at;

  g_assert_cmpint (drawing->height, ==, 240);
  g_assert_cmpfloat_with_epsilon (drawing->window.y, 20, 0.01);
  g_assert_cmpfloat_with_epsilon (from.y, 20 + SIDE - 50, 0.1);
  g_assert_cmpfloat_with_epsilon (to.y, from.y, 0.1);
  g_assert_cmpfloat_with_epsilon (dw_min (from.x, to.x), 10, 1);
}

static void
test_enlarged (void)
{
  g_autoptr (DwScene)   small = load_depth (square_pixel);
  g_autoptr (DwScene)   scene = dw_scene_enlarge (small, 2.5, NULL, NULL);
  g_autoptr (DwDrawing) drawing =
      draw_scene ("outline", scene, "width=2", NULL);
  const DwStroke *stroke = only_stroke (drawing->ink);

  assert_straight (stroke, 4);
  g_assert_cmpfloat_with_epsilon (stroke->width, 5, 0.01);
  g_assert_cmpfloat_with_epsilon (
      dw_distance (dw_stroke_anchor (stroke, 0)->at, (DwPoint){ 250, 250 }),
      125 * G_SQRT2, 1);
}

static void
test_no_strokes (void)
{
  g_autoptr (DwScene) scene = load_depth (step_pixel);
  g_autoptr (GError)  error = NULL;

  g_assert_null (draw_scene ("mask", scene, "", &error));
  dw_assert_error (error, DW_ERROR_SETTING, "outline");
}

int
main (int argc, char **argv)
{
  dw_test_init (&argc, &argv);
  g_test_add_func ("/vectors/straight-silhouette", test_straight_silhouette);
  g_test_add_func ("/vectors/sharp-corners", test_sharp_corners);
  g_test_add_func ("/vectors/smooth-circle", test_smooth_circle);
  g_test_add_func ("/vectors/plotter", test_plotter);
  g_test_add_func ("/vectors/turned-canvas", test_turned_canvas);
  g_test_add_func ("/vectors/enlarged", test_enlarged);
  g_test_add_func ("/vectors/no-strokes", test_no_strokes);
  return dw_test_run ();
}
