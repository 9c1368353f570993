/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The effect dialog's rows, keys and buttons, judged by the settings. */
#include "config.h"

#include "ui/number-range.h"
#include "ui/sample.h"

typedef struct
{
  const char *name, *before;
  DwScript    script;
  const char *after; /* NULL for a cancelled dialog */
} Case;

static void
click (GType type, const char *key)
{
  gtk_button_clicked (dw_drive_find (type, key));
}

static void
pick_color (GdkRGBA color)
{
  GtkColorChooser *button = dw_drive_find (GTK_TYPE_COLOR_BUTTON, "color");

  gtk_color_chooser_set_rgba (button, &color);
  g_signal_emit_by_name (button, "color-set");
}

static double
slider_position (const char *key)
{
  return gtk_range_get_value (dw_drive_find (GTK_TYPE_SCALE, key));
}

static void
change_each_type (void)
{
  dw_drive_choose ("mode", "normal");
  dw_drive_enter ("width", "3.25");
  dw_drive_slide ("amount", 0.7512);
  click (GTK_TYPE_CHECK_BUTTON, "smooth");
  pick_color ((GdkRGBA){ 0.0, 0.2, 1.0, 0.6 });
  dw_drive_ok ();
}

static void
show_given_values (void)
{
  GdkRGBA color;

  g_assert_cmpstr (dw_drive_choice ("mode"), ==, "normal");
  g_assert_cmpstr (dw_drive_number ("width"), ==, "0.5");
  g_assert_cmpstr (dw_drive_choice ("width"), ==, "percent");
  g_assert_cmpfloat_with_epsilon (slider_position ("width"), 5.0 / 20, 1e-9);
  gtk_color_chooser_get_rgba (dw_drive_find (GTK_TYPE_COLOR_BUTTON, "color"),
                              &color);
  g_assert_cmpfloat_with_epsilon (color.green, 0x80 / 255.0, 1e-5);
  g_assert_cmpfloat_with_epsilon (color.alpha, 0x40 / 255.0, 1e-5);
  dw_drive_ok ();
}

static void
return_to_defaults (void)
{
  dw_drive_enter ("width", "2.0");
  pick_color ((GdkRGBA){ 1.0, 0.0, 0.0, 1.0 });
  dw_drive_ok ();
}

static void
visit_long_number (void)
{
  gtk_widget_grab_focus (dw_drive_find (GTK_TYPE_SPIN_BUTTON, "amount"));
  dw_drive_key (GDK_KEY_Return);
}

static void
switch_units (void)
{
  dw_drive_choose ("width", "percent");
  dw_drive_choose ("distance", "own");
  dw_drive_choose ("thickness", "own");
  g_assert_cmpstr (dw_drive_number ("distance"), ==, "15");
  dw_drive_ok ();
}

static void
switch_units_back (void)
{
  dw_drive_choose ("width", "own");
  dw_drive_choose ("distance", "percent");
  dw_drive_choose ("thickness", "percent");
  dw_drive_ok ();
}

/* At 254 dpi, a millimetre is 10 pixels. */
static void
switch_to_paper (void)
{
  dw_drive_choose ("width", "mm");
  g_assert_cmpstr (dw_drive_number ("width"), ==, "0.2");
  g_assert_cmpstr (dw_drive_label ("print-paper"), ==, "160 × 100 mm");
  dw_drive_enter ("width", "1.44 PT");
  g_assert_cmpstr (dw_drive_choice ("width"), ==, "pt");
  dw_drive_enter ("dpi", "600");
  dw_drive_wait ();
  dw_drive_choose ("width", "own");
  dw_drive_ok ();
}

static void
slide_through_scene (void)
{
  dw_drive_slide ("distance", 0.9);
  dw_drive_slide ("thickness", 0.5);
  dw_drive_ok ();
}

static void
slide_through_decades (void)
{
  dw_drive_slide ("threshold", 0.25);
  g_assert_cmpstr (dw_drive_number ("threshold"), ==, "0.01");
  dw_drive_enter ("threshold", "1");
  g_assert_cmpfloat_with_epsilon (slider_position ("threshold"), 0.75, 1e-9);
  dw_drive_ok ();
}

static void
toggle_auto (void)
{
  click (GTK_TYPE_CHECK_BUTTON, "threshold");
  g_assert_cmpstr (dw_drive_number ("threshold"), ==, "");
  click (GTK_TYPE_CHECK_BUTTON, "threshold");
  g_assert_cmpstr (dw_drive_number ("threshold"), ==, "7");
  click (GTK_TYPE_CHECK_BUTTON, "threshold");
  dw_drive_ok ();
}

static void
type_past_limits (void)
{
  dw_drive_enter ("width", "150");
  g_assert_cmpfloat (slider_position ("width"), ==, 1.0);
  dw_drive_enter ("amount", "7");
  g_assert_cmpstr (dw_drive_number ("amount"), ==, "1");
  dw_drive_ok ();
}

static void
step_with_keys (void)
{
  gtk_widget_grab_focus (dw_drive_find (GTK_TYPE_SPIN_BUTTON, "amount"));
  dw_drive_key (GDK_KEY_Up);
  gtk_widget_grab_focus (dw_drive_find (GTK_TYPE_SCALE, "width"));
  dw_drive_key (GDK_KEY_Right);
  dw_drive_key (GDK_KEY_Return);
}

static void
type_and_return (void)
{
  dw_drive_type ("width", "7.5");
  dw_drive_key (GDK_KEY_Return);
}

static void
type_and_accept (void)
{
  dw_drive_type ("width", "7.5");
  dw_drive_ok ();
}

static void
type_nonsense (void)
{
  dw_drive_type ("width", "1,000");
  dw_drive_key (GDK_KEY_Return);
  dw_drive_wait ();
  dw_drive_enter ("width", "nan");
  g_assert_cmpstr (dw_drive_number ("width"), ==, "2");
  dw_drive_enter ("amount", "1");
  dw_drive_ok ();
}

static void
change_and_escape (void)
{
  dw_drive_enter ("width", "9");
  dw_drive_key (GDK_KEY_Escape);
}

static void
reset (void)
{
  dw_drive_press (DW_RESPONSE_RESET);
  g_assert_cmpstr (dw_drive_number ("width"), ==, "2");
  dw_drive_wait ();
  g_assert_cmpint (dw_sample_loads, ==, 2);
  dw_drive_ok ();
}

static void
hide_rows (void)
{
  GtkWidget *group = dw_drive_find (GTK_TYPE_EXPANDER, "More");

  g_assert_false (gtk_expander_get_expanded (GTK_EXPANDER (group)));
  g_assert_true (dw_drive_is_shown ("gain"));
  click (GTK_TYPE_CHECK_BUTTON, "smooth");
  g_assert_false (dw_drive_is_shown ("gain"));
  g_assert_false (gtk_widget_get_visible (group));
  click (GTK_TYPE_CHECK_BUTTON, "smooth");
  g_assert_true (dw_drive_is_shown ("gain"));
  dw_drive_ok ();
}

static void
read_labels (void)
{
  GtkWidget       *spin = dw_drive_find (GTK_TYPE_SPIN_BUTTON, "width");
  g_autofree char *tooltip =
      gtk_widget_get_tooltip_text (gtk_widget_get_parent (spin));

  g_assert_cmpstr (gtk_window_get_title (GTK_WINDOW (dw_drive_dialog ())), ==,
                   "Sample");
  g_assert_cmpstr (tooltip, ==, "About width");
  g_assert_cmpstr (atk_object_get_name (gtk_widget_get_accessible (spin)), ==,
                   "Width");
  dw_drive_ok ();
}

static void
set_new_types (void)
{
  dw_drive_enter ("frames", "3.4");
  g_assert_cmpstr (dw_drive_number ("frames"), ==, "3");
  dw_drive_enter ("center", "12.5");
  dw_drive_enter ("light", "90");
  dw_drive_ok ();
}

static void
leave_resolved_auto (void)
{
  g_assert_cmpstr (dw_drive_number ("radius"), ==, "2");
  click (GTK_TYPE_CHECK_BUTTON, "radius");
  dw_drive_ok ();
}

static void
return_on_a_list (void)
{
  dw_drive_choose ("mode", "normal");
  gtk_widget_grab_focus (dw_drive_find (GTK_TYPE_COMBO_BOX, "mode"));
  dw_drive_key (GDK_KEY_Return);
}

static const Case cases[] = {
  { "integer-point-direction", "ball=yes light=1,0,0", set_new_types,
    "ball=yes light=0,1,0 frames=3 center=12.5%,50%" },
  { "resolved-auto", "ball=yes", leave_resolved_auto, "ball=yes radius=2" },
  { "return-on-a-list", "", return_on_a_list, "mode=normal" },
  { "untouched", "", dw_drive_ok, "" },
  { "each-type", "", change_each_type,
    "mode=normal width=3.25 amount=0.75 smooth=no color=#0033ff99" },
  { "given-values", "mode=normal width=0.5% color=#00800040 fov=30",
    show_given_values, "mode=normal width=0.5% color=#00800040 fov=30" },
  { "defaults-are-unset", "width=5 color=blue amount=0.50 smooth=YES",
    return_to_defaults, "" },
  { "hidden-digits", "amount=0.123456789", visit_long_number,
    "amount=0.123456789" },
  { "units", "", switch_units, "width=0.2% distance=15 thickness=2" },
  { "units-back", "width=1% distance=20 thickness=5", switch_units_back,
    "width=10 distance=50% thickness=25%" },
  { "units-on-paper", "dpi=254", switch_to_paper, "width=12 dpi=600" },
  { "scene-sliders", "distance=11", slide_through_scene,
    "distance=28 thickness=50%" },
  { "logarithmic", "", slide_through_decades, "threshold=1" },
  { "auto", "threshold=7", toggle_auto, "" },
  { "limits", "", type_past_limits, "width=150 amount=1" },
  { "arrow-keys", "", step_with_keys, "amount=0.51 width=2.2" },
  { "return", "", type_and_return, "width=7.5" },
  { "ok-while-typing", "", type_and_accept, "width=7.5" },
  { "nonsense", "", type_nonsense, "amount=1" },
  { "escape", "width=4", change_and_escape, NULL },
  { "reset", "width=4 fov=30", reset, "" },
  { "shown-when", "", hide_rows, "" },
  { "labels", "", read_labels, "" },
};

static void
test_case (gconstpointer data)
{
  const Case *test = data;

  dw_sample_expect (test->before, test->script, test->after);
}

static void
type_both_separators (void)
{
  g_assert_cmpstr (dw_drive_number ("gain"), ==, "1,5");
  dw_drive_enter ("width", "2,75");
  dw_drive_enter ("amount", "0.25");
  g_assert_cmpstr (dw_drive_number ("amount"), ==, "0,25");
  dw_drive_ok ();
}

static void
test_decimal_comma (void)
{
  dw_test_use_decimal_comma (TRUE);
  dw_sample_expect ("gain=1.5", type_both_separators,
                    "gain=1.5 width=2.75 amount=0.25");
  dw_test_use_decimal_comma (FALSE);
}

/* A blur for 12 megapixels is beyond the slider for a screen's picture. */
static void
test_length_follows_picture (void)
{
  const DwParam length = { .type = DW_PARAM_LENGTH,
                           .max = 500,
                           .slider_max = 100 };
  const double  sides[][3] = { { 640, 360, 100 },
                               { 3024, 4032, 300 },
                               { 20000, 20000, 500 } };

  for (size_t i = 0; i < G_N_ELEMENTS (sides); i++)
    {
      const DwUnits units = { .width = sides[i][0], .height = sides[i][1] };

      g_assert_cmpfloat (dw_number_range (&length, DW_UNIT_OWN, &units).high,
                         ==, sides[i][2]);
    }
}

static const DwEffect *current;

static void
unfold_and_measure (void)
{
  GtkAllocation size;

  for (const DwParam *param = current->params; param->key; param++)
    if (param->group)
      gtk_expander_set_expanded (
          dw_drive_find (GTK_TYPE_EXPANDER, param->group), TRUE);
  dw_drive_wait ();

  gtk_widget_get_allocation (dw_drive_dialog (), &size);
  g_assert_cmpint (size.width, <=, 1366);
  g_assert_cmpint (size.height, <=, 768 - 80); /* a title bar and a panel */
  g_assert_cmpint (gtk_widget_get_allocated_width (
                       dw_drive_find (GTK_TYPE_DRAWING_AREA, "preview")),
                   >, size.width / 2);
  dw_drive_cancel ();
}

static void
test_effect_fits (gconstpointer effect)
{
  current = effect;
  g_assert_null (dw_sample_edit (effect, "", unfold_and_measure));
}

int
main (int argc, char **argv)
{
  dw_drive_init (&argc, &argv);
  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    dw_drive_add_case ("/controls", cases[i].name, &cases[i], test_case);
  for (const DwEffect *const *effect = dw_effects; *effect; effect++)
    dw_drive_add_case ("/fits", (*effect)->name, *effect, test_effect_fits);
  g_test_add_func ("/controls/decimal-comma", test_decimal_comma);
  g_test_add_func ("/controls/length-follows-picture",
                   test_length_follows_picture);
  return dw_test_run ();
}
