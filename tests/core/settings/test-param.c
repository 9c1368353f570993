/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "support/support.h"

typedef struct
{
  gboolean smooth, flip;
  int      mode;
  DwColor  color;
  float    amount, gain, width, focus, reach;
} Fields;

static const DwChoice modes[] = {
  { "linear", "" }, { "exp", "" }, { "exp2", "" }, { NULL, NULL }
};

#define ROW(field, type, initial) \
  G_STRINGIFY (field), "", "", type, offsetof (Fields, field), initial

static const DwParam table[] = {
  { ROW (smooth, DW_PARAM_BOOL, "yes"), .shown_when = "mode=exp|exp2" },
  { ROW (flip, DW_PARAM_BOOL, "auto"), .shown_when = "smooth=yes amount!=0" },
  { ROW (mode, DW_PARAM_CHOICE, "exp"), .choices = modes },
  { ROW (color, DW_PARAM_COLOR, "red"), .group = NULL },
  { ROW (amount, DW_PARAM_NUMBER, "0.25"), .min = -1, .max = 1.5 },
  { ROW (gain, DW_PARAM_NUMBER, "auto"), .max = 10 },
  { ROW (width, DW_PARAM_LENGTH, "2"), .max = 100 },
  { ROW (focus, DW_PARAM_POSITION, "50%"), .max = DW_PARAM_HUGE },
  { ROW (reach, DW_PARAM_SPAN, "10%"), .max = DW_PARAM_HUGE },
  { NULL },
};

/* Depths from 4 to 24, and 600 rows previewed at half size. */
static const DwUnits units = { 4, 20, 800, 600, 0.5 };

static Fields
fill (const char *text)
{
  g_autoptr (DwSettings) settings = dw_test_settings (text);
  g_autoptr (GError)     error = NULL;
  Fields                 fields = { 0 };

  dw_params_fill (table, NULL, settings, &units, &fields, &error);
  g_assert_no_error (error);
  return fields;
}

static void
assert_refused (const char *pair, const char *allowed)
{
  g_autoptr (DwSettings) settings = dw_test_settings (pair);
  g_autoptr (GError)     error = NULL;
  Fields                 fields;

  g_assert_false (
      dw_params_fill (table, NULL, settings, &units, &fields, &error));
  dw_assert_error (error, DW_ERROR_SETTING, pair);
  dw_assert_contains (error->message, allowed);
}

static void
test_defaults (void)
{
  const Fields fields = fill ("");

  g_assert_cmpint (fields.smooth, ==, TRUE);
  g_assert_cmpint (fields.flip, ==, DW_AUTO);
  g_assert_cmpint (fields.mode, ==, 1);
  g_assert_cmpfloat (fields.color.r, ==, 1);
  g_assert_cmpfloat (fields.amount, ==, 0.25);
  g_assert_true (isnan (fields.gain));
}

static void
test_units (void)
{
  g_assert_cmpfloat (fill ("width=7").width, ==, 3.5);
  g_assert_cmpfloat (fill ("width=2%").width, ==, 6);
  g_assert_cmpfloat (fill ("focus=7").focus, ==, 7);
  g_assert_cmpfloat (fill ("focus=25%").focus, ==, 9);
  g_assert_cmpfloat (fill ("focus=-10%").focus, ==, 2);
  g_assert_cmpfloat (fill ("focus=150%").focus, ==, 34);
  g_assert_cmpfloat (fill ("reach=7").reach, ==, 7);
  g_assert_cmpfloat (fill ("reach=25%").reach, ==, 5);
}

/* Of the result's pixels, for a render that is enlarged 4 times to 600 dpi. */
static float
on_paper (const char *text, double least, GError **error)
{
  g_autoptr (DwSettings) settings = dw_test_settings (text);
  const DwUnits          page = { .scale = 4, .result_scale = 4, .dpi = 600 };
  const DwParam length[] = { { "width", .type = DW_PARAM_LENGTH, .initial = "2",
                               .min = least, .max = 100 },
                             { NULL } };
  float         width = NAN;

  dw_params_fill (length, NULL, settings, &page, &width, error);
  return width;
}

static void
test_sizes_on_paper (void)
{
  g_autoptr (GError) error = NULL;

  g_assert_cmpfloat (on_paper ("width=2.54mm", 0, NULL), ==, 60);
  g_assert_cmpfloat (on_paper ("width='2.54 MM'", 0, NULL), ==, 60);
  g_assert_cmpfloat (on_paper ("width=36Pt", 0, NULL), ==, 300);
  g_assert_cmpfloat (on_paper ("width=0.6pt", 2, NULL), ==, 5);
  g_assert_cmpfloat (on_paper ("width=0.01pt", 2, NULL), ==, 2);
  on_paper ("width=49pt", 0, &error);
  dw_assert_error (error, DW_ERROR_SETTING, "up to 48 pt");

  g_assert_cmpfloat (fill ("width=0mm").width, ==, 0);
  assert_refused ("width=1mm", "dpi=600");
  assert_refused ("width=-1mm", "mm or pt");
  assert_refused ("width=1cm", "mm or pt");
  assert_refused ("focus=1mm", "scene units");
  assert_refused ("amount=1pt", "a number");
  g_assert_false (dw_param_same_value ("2mm", "2"));
}

static void
test_number_in_percent (void)
{
  const DwParam share = {
    .type = DW_PARAM_NUMBER, .initial = "0", .max = 100, .unit = "%"
  };
  DwQuantity quantity;

  g_assert_true (dw_param_quantity (&share, "10%", &quantity));
  g_assert_cmpfloat (dw_quantity_resolve (quantity, share.type, NULL), ==, 10);
  g_assert_false (dw_param_check (&share, "share", "101%", NULL));
}

static void
test_letter_case (void)
{
  const Fields fields = fill ("SMOOTH=No Mode=EXP2 color=BLUE gain=Auto");

  g_assert_cmpint (fields.smooth, ==, FALSE);
  g_assert_cmpint (fields.mode, ==, 2);
  g_assert_cmpfloat (fields.color.b, ==, 1);
  g_assert_true (isnan (fields.gain));
}

static void
test_colours_become_linear (void)
{
  const DwColor color = fill ("color=#80C00a40").color;

  g_assert_cmpfloat_with_epsilon (color.r, 0.215861, 1e-6);
  g_assert_cmpfloat_with_epsilon (color.g, 0.527115, 1e-6);
  g_assert_cmpfloat_with_epsilon (color.b, 0.003035, 1e-6);
  g_assert_cmpfloat_with_epsilon (color.a, 0.250980, 1e-6);
}

/* X11 gives these names other values. */
static void
test_colour_names_are_css (void)
{
  g_assert_cmpfloat_with_epsilon (fill ("color=green").color.g, 0.215861, 1e-6);
  g_assert_cmpfloat_with_epsilon (fill ("color=gray").color.g, 0.215861, 1e-6);
  g_assert_cmpfloat (fill ("color=gray").color.a, ==, 1);
}

static void
test_range (void)
{
  g_assert_cmpfloat (fill ("amount=-1").amount, ==, -1);
  g_assert_cmpfloat (fill ("amount=15e-1").amount, ==, 1.5);
  assert_refused ("amount=1.501", "from -1 to 1.5");
  assert_refused ("amount=-1.001", "from -1 to 1.5");
  assert_refused ("width=101", "0 to 100 pixels");
  assert_refused ("width=20%", "0 to 100 pixels");
  assert_refused ("reach=-1%", "percentage of the depth range");
}

static void
test_refusals (void)
{
  const char *numbers[] = { "amount=",    "amount=0,5",   "amount=nan",
                            "amount=inf", "amount=1e999", "amount=1px",
                            "amount=1%",  "amount=auto",  "amount=%" };

  for (size_t i = 0; i < G_N_ELEMENTS (numbers); i++)
    assert_refused (numbers[i], "a number");
  assert_refused ("width=1%%", "pixels");
  assert_refused ("smooth=maybe", "yes or no");
  assert_refused ("smooth=auto", "yes or no");
  assert_refused ("gain=11", "auto, or");
  assert_refused ("mode=ex", "linear, exp, exp2");
  assert_refused ("color=#12345", "#rrggbb");
  assert_refused ("color=inky", "#rrggbb");
}

static void
test_prefix (void)
{
  g_autoptr (DwSettings) settings = dw_test_settings ("depth-gain=3 amount=1");
  Fields                 fields;

  g_assert_true (
      dw_params_fill (table, "depth", settings, &units, &fields, NULL));
  g_assert_cmpfloat (fields.gain, ==, 3);
  g_assert_cmpfloat (fields.amount, ==, 0.25);
}

static gboolean
is_shown (const char *key, const char *text)
{
  g_autoptr (DwSettings) settings = dw_test_settings (text);

  return dw_param_is_shown (dw_params_find (table, key), table, settings);
}

static void
test_shown_when (void)
{
  g_assert_true (is_shown ("mode", ""));
  g_assert_true (is_shown ("smooth", ""));
  g_assert_true (is_shown ("smooth", "mode=EXP2"));
  g_assert_false (is_shown ("smooth", "mode=linear"));
  g_assert_true (is_shown ("flip", ""));
  g_assert_false (is_shown ("flip", "smooth=no"));
  g_assert_false (is_shown ("flip", "amount=0.0"));
}

static void
test_decimal_comma (void)
{
  dw_test_use_decimal_comma (TRUE);

  g_autofree char *text =
      dw_quantity_to_string ((DwQuantity){ 12.5, DW_UNIT_PERCENT });

  g_assert_cmpstr (text, ==, "12.5%");
  g_assert_cmpfloat (fill ("amount=0.75").amount, ==, 0.75);
  assert_refused ("amount=0,75", "from -1 to 1.5");
  dw_test_use_decimal_comma (FALSE);
}

int
main (int argc, char **argv)
{
  dw_test_init (&argc, &argv);
  g_test_add_func ("/param/defaults", test_defaults);
  g_test_add_func ("/param/units", test_units);
  g_test_add_func ("/param/sizes-on-paper", test_sizes_on_paper);
  g_test_add_func ("/param/number-in-percent", test_number_in_percent);
  g_test_add_func ("/param/letter-case", test_letter_case);
  g_test_add_func ("/param/colours-become-linear", test_colours_become_linear);
  g_test_add_func ("/param/colour-names-are-css", test_colour_names_are_css);
  g_test_add_func ("/param/range", test_range);
  g_test_add_func ("/param/refusals", test_refusals);
  g_test_add_func ("/param/prefix", test_prefix);
  g_test_add_func ("/param/shown-when", test_shown_when);
  g_test_add_func ("/param/decimal-comma", test_decimal_comma);
  return dw_test_run ();
}
