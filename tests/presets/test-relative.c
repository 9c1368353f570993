/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "presets/relative.h"
#include "support/support.h"

static const DwParam table[] = {
  { "at", .type = DW_PARAM_POINT, .initial = "auto" },
  { "width", .type = DW_PARAM_LENGTH, .initial = "2", .max = 100 },
  { "blur", .type = DW_PARAM_LENGTH, .initial = "0", .max = 100 },
  { "dash", .type = DW_PARAM_LENGTH, .initial = "8", .max = 100,
    .shown_when = "gain!=1" },
  { "focus", .type = DW_PARAM_POSITION, .initial = "auto", .max = 1e6 },
  { "reach", .type = DW_PARAM_SPAN, .initial = "5%", .max = 1e6 },
  { "gain", .type = DW_PARAM_NUMBER, .initial = "1", .max = 9 },
  { NULL },
};

static void
expect (const char *given, double range, const char *expected)
{
  const DwUnits          units = { 10.0, range, 400.0, 200.0, 1.0 };
  g_autoptr (DwSettings) settings = dw_test_settings (given);
  g_autoptr (DwSettings) relative =
      dw_settings_relative (table, settings, &units);
  g_autofree char *text = dw_settings_to_string (relative);

  g_assert_cmpstr (text, ==, expected);
}

static void
test_converted (void)
{
  expect ("at=100,30% width=5 focus=20 reach=4 gain=3 depth-layer=Z", 40.0,
          "at=25%,30% width=2.5% focus=25% reach=10% gain=3 dash=4%");
  expect ("", 40.0, "width=1%");
}

static void
test_kept (void)
{
  expect ("width=3% focus=auto", 40.0, "width=3% focus=auto");
  expect ("width=0 focus=20 reach=4", 0.0, "width=0 focus=20 reach=4");
  expect ("width=0 focus=5000", 40.0, "width=0 focus=5000");
}

int
main (int argc, char **argv)
{
  dw_test_init (&argc, &argv);
  g_test_add_func ("/relative/converted", test_converted);
  g_test_add_func ("/relative/kept", test_kept);
  return dw_test_run ();
}
