/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The inker's strokes, on lines made by hand and on flat cards. */
#include "config.h"

#include "effects/outline/ink.h"
#include "effects/outline/inker/along.h"
#include "effects/outline/inker/inker.h"
#include "effects/outline/params.h"

#define SIDE 160

static void
wall_pixel (int x, int y, float *pixel, gconstpointer data)
{
  *pixel = 10.0f;
}

/* Lines on a wall that is 720 pixels high. */
static void
ink (GArray *lines, const char *keys)
{
  g_autoptr (DwSettings) settings = dw_test_settings (keys);
  g_auto (DwTestPasses)  passes = {
     { [DW_ROLE_DEPTH] = dw_test_pass ("depth", SIDE, 720, 1, wall_pixel, NULL) }
  };
  g_autoptr (DwScene) scene =
      dw_scene_load ((DwNeeds){ DW_ROLE_BIT (DW_ROLE_DEPTH) }, settings,
                     dw_test_read_pass, &passes, NULL, NULL);
  const DwUnits units = dw_scene_units (scene);
  DwOutline     outline = { .pen.zoom = 1.0f };

  g_assert_true (dw_params_fill (dw_outline_params, NULL, settings, &units,
                                 &outline, NULL));
  g_assert_true (dw_lines_ink (lines,
                               &(DwCracks){ .scene = scene, .wired = scene },
                               &outline.pen, NULL, NULL));
}

static void
add_point (DwLine *line, float x, float y)
{
  const DwLinePoint point = { x, y, DW_LINE_CREASE, 1.0f, 10.0f, INFINITY };

  g_array_append_val (line->points, point);
}

static void
add_line (GArray *lines, float x, float y, float to_x, float to_y)
{
  const int steps = (int) dw_length (to_x - x, to_y - y);
  DwLine    line = dw_line_new (steps + 1);

  for (int i = 0; i <= steps; i++)
    add_point (&line, dw_mix (x, to_x, (float) i / (float) steps),
               dw_mix (y, to_y, (float) i / (float) steps));
  g_array_append_val (lines, line);
}

static DwLine *
line_at (GArray *lines, int index)
{
  return &g_array_index (lines, DwLine, index);
}

static void
test_gaps (void)
{
  g_autoptr (GArray) lines = dw_lines_new ();

  add_line (lines, 10, 10, 40, 10);
  add_line (lines, 80, 10, 45, 10); /* carries it on */
  add_line (lines, 84, 14, 84, 50); /* round a corner */
  add_line (lines, 20, 60, 20, 15); /* stops short of it */
  add_line (lines, 60, 60, 60, 20); /* too far short */
  ink (lines, "close-gaps=7");

  g_assert_cmpuint (lines->len, ==, 3);
  g_assert_cmpfloat_with_epsilon (dw_line_length (line_at (lines, 0)), 74 + 40,
                                  0.01);
  g_assert_cmpfloat_with_epsilon (dw_line_length (line_at (lines, 1)), 50,
                                  0.01);
  g_assert_cmpfloat_with_epsilon (dw_line_length (line_at (lines, 2)), 40,
                                  0.01);
}

static void
test_scraps (void)
{
  g_autoptr (GArray) lines = dw_lines_new ();

  add_line (lines, 10, 10, 90, 10);
  add_line (lines, 10, 16, 90, 16);
  add_line (lines, 30, 10, 30, 16); /* a rung */
  add_line (lines, 90, 10, 97, 10); /* the rest of a stroke */
  add_line (lines, 60, 16, 60, 24); /* a spur */
  add_line (lines, 20, 40, 29, 40); /* alone */
  ink (lines, "min-length=10");

  g_assert_cmpuint (lines->len, ==, 4);
  g_assert_cmpfloat (dw_line_length (line_at (lines, 2)), ==, 6);
  g_assert_cmpfloat (dw_line_length (line_at (lines, 3)), ==, 7);
}

static void
test_pointed_ends (void)
{
  g_autoptr (GArray) lines = dw_lines_new ();

  add_line (lines, 10, 10, 90, 10);
  add_line (lines, 50, 10, 50, 90);
  ink (lines, "width=8 pointed-ends=20");

  const DwLine *stem = line_at (lines, 1);

  g_assert_cmpfloat (dw_line_point (stem, 0)->width, ==, 8);
  g_assert_cmpfloat_with_epsilon (dw_line_point (stem, 60)->width, 8, 0.01);
  g_assert_cmpfloat_with_epsilon (dw_line_point (stem, 70)->width, 6, 0.01);
  g_assert_cmpfloat (dw_line_point (stem, 80)->width, ==, 0);
}

static void
test_smoothing (void)
{
  g_autoptr (GArray) lines = dw_lines_new ();
  DwLine             angle = dw_line_new (0), ring = dw_line_new (0);

  for (int i = -60; i <= 60; i++)
    add_point (&angle, 80.0f + (float) MIN (i, 0),
               20.0f + (i < 0 ? 0.5f * sinf ((float) i * (float) G_PI / 4.0f)
                              : (float) i));
  for (int i = 0; i < 120; i++)
    add_point (&ring, 80.0f + 20.0f * cosf ((float) i * (float) G_PI / 60.0f),
               200.0f + 20.0f * sinf ((float) i * (float) G_PI / 60.0f));
  ring.is_closed = TRUE;
  g_array_append_val (lines, angle);
  g_array_append_val (lines, ring);
  ink (lines, "smoothing=1");

  for (int i = 0; i <= 60; i++)
    g_assert_cmpfloat_with_epsilon (dw_line_point (&angle, i)->y, 20, 0.1);
  for (int i = 60; i <= 120; i++)
    g_assert_cmpfloat_with_epsilon (dw_line_point (&angle, i)->x, 80, 0.1);
  g_assert_cmpfloat_with_epsilon (dw_line_point (&ring, 0)->x, 100, 0.2);
}

/* Neither a line's direction nor its start nor its turn may matter. */
static void
test_wobble_holds_still (void)
{
  g_autoptr (GArray) first = dw_lines_new (), second = dw_lines_new (),
                     reseeded = dw_lines_new ();
  float sway = 0.0f, change = 0.0f;

  add_line (first, 50, 0, 50, 512);
  add_line (reseeded, 50, 0, 50, 512);
  add_line (second, 10, 10, 20, 10);
  add_line (second, 50, 256, 50, 0);
  ink (first, "wobble=1");
  ink (second, "wobble=1");
  ink (reseeded, "wobble=1 seed=1");

  for (int i = 0; i <= 256; i++)
    {
      const DwLinePoint *a = dw_line_point (line_at (first, 0), i),
                        *b = dw_line_point (line_at (second, 1), 256 - i);

      g_assert_true (a->x == b->x && a->y == b->y && a->width == b->width);
      sway = MAX (sway, fabsf (a->x - 50.0f));
      change =
          MAX (change,
               dw_point_distance (a, dw_line_point (line_at (reseeded, 0), i)));
    }
  g_assert_true (sway > 1.0f && sway < 3.0f && change > 1.0f);
}

static const Disc overlapping[] = { { 55, 80, 35, 4 }, { 100, 80, 40, 6 } };

static void
test_wobble_keeps_junctions (void)
{
  const Disc discs[] = { { 300, 360, 200, 4 }, { 480, 360, 200, 6 } };
  g_auto (DwTestPasses) passes = ink_discs (720, discs, 2, 10, 1);
  g_auto (Ink) drawn = ink_draw (&passes, "width=2 wobble=1 creases=no");

  g_assert_cmpint (ink_count_cells (&drawn), ==, 3);
}

/* The width of a line that crosses row 80 near column x. */
static double
width_near (const Ink *drawn, int x)
{
  return ink_sum (drawn, &(GeglRectangle){ x - 10, 80, 20, 1 });
}

static void
test_weights (void)
{
  const Disc            discs[] = { { 80, 80, 20, 4.98 }, { 80, 80, 60, 5 } };
  g_auto (DwTestPasses) passes = ink_discs (SIDE, discs, 2, 10, 1);
  g_auto (Ink)          contour = ink_draw (&passes, "width=2 contour-width=3");
  g_auto (Ink)          shaded =
      ink_draw (&passes, "width=4 shade-weight=1 light-direction=-1,0,0");

  g_assert_cmpfloat_with_epsilon (width_near (&contour, 20), 6, 0.2);
  g_assert_cmpfloat_with_epsilon (width_near (&contour, 60), 2, 0.2);
  g_assert_cmpfloat (width_near (&shaded, 20), <, 2.2);
  g_assert_cmpfloat (width_near (&shaded, 140), >, 8);
  g_assert_cmpfloat_with_epsilon (
      ink_sum (&shaded, &(GeglRectangle){ 80, 10, 1, 20 }), 4, 0.3);
}

static void
test_greatest_width (void)
{
  g_auto (DwTestPasses) passes = ink_discs (SIDE, overlapping, 2, 10, 1);
  g_auto (Ink)          drawn =
      ink_draw (&passes, "width=4 taper=1 taper-distance=6 max-width=5");

  g_assert_cmpfloat_with_epsilon (width_near (&drawn, 20), 5, 0.2);
  g_assert_cmpfloat_with_epsilon (width_near (&drawn, 140), 4, 0.2);
}

/* Fifteen slats, from 20 to 136 each way. */
static void
slat_pixel (int x, int y, float *pixel, gconstpointer data)
{
  *pixel =
      x >= 20 && x < 136 && y >= 20 && y < 136 && x % 8 >= 4 ? 5.0f : 10.0f;
}

static void
test_slats (void)
{
  g_auto (DwTestPasses) passes = { { [DW_ROLE_DEPTH] =
                                         dw_test_pass ("depth", SIDE, SIDE, 1,
                                                       slat_pixel, NULL) } };
  const char *const     settings[] = { "width=4 declutter=0.5",
                                       "width=4 declutter=1",
                                       "width=4 declutter=1 bilevel=yes" };
  const GeglRectangle   block = { 20, 20, 116, 116 };

  for (size_t i = 0; i < G_N_ELEMENTS (settings); i++)
    {
      g_auto (Ink) drawn = ink_draw (&passes, settings[i]);

      g_assert_cmpfloat (ink_sum (&drawn, &block), <, 0.6 * 116 * 116);
      g_assert_cmpfloat (ink_sum (&drawn, &block), >, 0.25 * 116 * 116);
      for (int y = 24; y < 132; y++)
        g_assert_true (ink_at (&drawn, 18, y) > 0.5f &&
                       ink_at (&drawn, 137, y) > 0.5f);
    }
}

static void
test_sparse_lines_stay (void)
{
  g_auto (DwTestPasses) passes = ink_discs (SIDE, overlapping, 2, 10, 1);
  g_auto (Ink)          plain = ink_draw (&passes, "width=3");
  g_auto (Ink)          drawn = ink_draw (&passes, "width=3 declutter=1");

  g_assert_cmpfloat_with_epsilon (ink_sum (&drawn, NULL),
                                  ink_sum (&plain, NULL), 1);
}

int
main (int argc, char **argv)
{
  dw_test_init (&argc, &argv);
  g_test_add_func ("/inker/gaps", test_gaps);
  g_test_add_func ("/inker/scraps", test_scraps);
  g_test_add_func ("/inker/pointed-ends", test_pointed_ends);
  g_test_add_func ("/inker/smoothing", test_smoothing);
  g_test_add_func ("/inker/wobble-holds-still", test_wobble_holds_still);
  g_test_add_func ("/inker/wobble-keeps-junctions",
                   test_wobble_keeps_junctions);
  g_test_add_func ("/inker/weights", test_weights);
  g_test_add_func ("/inker/greatest-width", test_greatest_width);
  g_test_add_func ("/inker/sparse-lines-stay", test_sparse_lines_stay);
  g_test_add_func ("/inker/slats", test_slats);
  return dw_test_run ();
}
