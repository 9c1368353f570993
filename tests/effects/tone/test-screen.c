/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The patterns that are fixed to the page. */
#include "config.h"

#include "effects/tone/swatch.h"
#include "support/support.h"

static const char *const patterns[] = { "dots", "lines", "cross", "noise" };

/* A screen reads none of a scene's planes. */
static DwScene
page (int width, int height, double dpi, double zoom)
{
  return (DwScene){ (int) lround (width * zoom),
                    (int) lround (height * zoom),
                    zoom,
                    width,
                    height,
                    .result_scale = 1.0,
                    .dpi = dpi,
                    .camera.pixel_aspect = 1.0f };
}

static DwScene
at_dpi (double dpi)
{
  return page (1280, 720, dpi, 1.0);
}

static void
assert_period (DwScene scene, const char *text, double period, double angle)
{
  g_autoptr (Swatch) swatch = swatch_new (scene, "bilevel=yes %s", text);
  double             measured = NAN;

  g_assert_cmpfloat_with_epsilon (measure_period (swatch, &measured), period,
                                  0.02 * period);
  g_assert_cmpfloat_with_epsilon (measured, angle, 1.0);
}

static void
test_periods (void)
{
  assert_period (at_dpi (600), "lpi=30", 20, 45);
  assert_period (at_dpi (600), "lpi=60", 10, 45);
  assert_period (at_dpi (1200), "lpi=60", 20, 45);
  assert_period (at_dpi (600), "lpi=60 angle=0", 10, 0);
  assert_period (at_dpi (0), "period=20 angle=15", 19.65, 15);
}

static void
test_automatic (void)
{
  g_autoptr (Swatch) printed = swatch_new (at_dpi (600), "pattern=hatch");
  g_autoptr (Swatch) small = swatch_new (page (64, 64, 0, 1), "pattern=hatch");
  g_autoptr (Swatch) preview =
      swatch_new (page (3000, 2000, 72, 0.25), "pattern=hatch");

  assert_period (at_dpi (1200), "", 20, 45);
  assert_period (page (4301, 2419, 72, 1), "", 10, 45);
  assert_period (at_dpi (0), "", 7, 45);
  g_assert_cmpfloat_with_epsilon (printed->keys.period, 16.5, 0.1);
  g_assert_cmpfloat_with_epsilon (small->keys.period, 5, 0.01);
  g_assert_cmpfloat_with_epsilon (preview->keys.period, 14 * 0.25, 0.01);
}

static void
test_lpi_rules (void)
{
  g_autoptr (GError) none = NULL;
  g_autoptr (GError) coarse = NULL;
  g_autoptr (Swatch) both = swatch_new (at_dpi (600), "period=30 lpi=60");
  g_autoptr (Swatch) flat = swatch_new (at_dpi (0), "pattern=flat lpi=60");

  swatch_free (swatch_try (at_dpi (0), "lpi=60", &none));
  swatch_free (swatch_try (at_dpi (72), "lpi=60", &coarse));
  dw_assert_error (none, DW_ERROR_SETTING, "Set “dpi”");
  dw_assert_error (coarse, DW_ERROR_SETTING, "too fine for a picture of 72");
  assert_period (at_dpi (600), "period=30 lpi=60", 10, 45);
  dw_assert_contains (both->notes, "“period” is not used");
  g_assert_cmpstr (flat->notes, ==, "");
}

/* Also that each tone keeps all the ink of the lighter one. */
static void
assert_shares (const char *pattern, const char *text, gboolean is_bilevel)
{
  static const float tones[] = { 0.05f, 0.1f, 0.2f, 0.3f, 0.4f, 0.5f, 0.6f };
  g_autoptr (Swatch) swatch =
      swatch_new (at_dpi (600), "pattern=%s %s bilevel=%s", pattern, text,
                  is_bilevel ? "yes" : "no");
  g_autofree Swatch *lighter = g_new0 (Swatch, 1);
  int                greys = 0, lost = 0;

  for (size_t i = 0; i < G_N_ELEMENTS (tones); i++)
    {
      g_assert_cmpfloat_with_epsilon (lay (swatch, tones[i]), tones[i], 0.01);
      greys += count_greys (swatch);
      for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
          lost += swatch->ink[y][x] < lighter->ink[y][x];
      *lighter = *swatch;
    }
  g_assert_cmpint (lost, ==, 0);
  g_assert_cmpint (greys == 0, ==, is_bilevel);
  g_assert_cmpfloat (lay (swatch, 0.0f), ==, 0.0);
  g_assert_cmpfloat_with_epsilon (lay (swatch, 1.0f), 1.0, 1e-6);
}

static void
test_shares (void)
{
  static const char *const screens[] = { "period=4", "lpi=60",
                                         "period=4 angle=0",
                                         "period=6 angle=-110" };

  for (int is_bilevel = 0; is_bilevel <= 1; is_bilevel++)
    {
      for (size_t i = 0; i < 3 * G_N_ELEMENTS (screens); i++)
        assert_shares (patterns[i % 3], screens[i / 3], is_bilevel);
      assert_shares ("noise", is_bilevel ? "period=4" : "lpi=60", is_bilevel);
    }
  assert_shares ("flat", "", TRUE);
}

static void
test_flat_grey (void)
{
  g_autoptr (Swatch) swatch = swatch_new (at_dpi (0), "pattern=flat");

  /* sRGB's 0.7 is 0.448 in linear light. */
  g_assert_cmpfloat_with_epsilon (lay (swatch, 0.3f), 1.0 - 0.448, 0.001);
}

static void
test_equal_dots (void)
{
  g_autoptr (Swatch) swatch = swatch_new (at_dpi (600), "lpi=65 bilevel=yes");
  double             angle = NAN;
  const double       lpi = 600 / measure_period (swatch, &angle);
  g_autofree char   *told =
      g_strdup_printf ("%.1f lines per inch at %.1f°", lpi, angle);

  dw_assert_contains (swatch->notes, told);
  for (int percent = 5; percent <= 55; percent += 5)
    {
      lay (swatch, (float) percent / 100.0f);

      g_autoptr (GArray) dots = find_blots (swatch, 1.0f);
      const Blot        *first = &g_array_index (dots, Blot, 0);

      g_assert_cmpuint (dots->len, >, 300);
      g_assert_true (first->is_symmetric);
      g_assert_cmpfloat (first->reach, <, sqrt (first->area / G_PI) + 0.25);
      for (guint i = 1; i < dots->len; i++)
        g_assert_cmphex (g_array_index (dots, Blot, i).shape, ==, first->shape);
    }
}

/* At 0°, a line that is a whole number of pixels wide is the same throughout;
 * anti-aliased, any is. */
static void
test_even_lines (void)
{
  for (int is_bilevel = 0; is_bilevel <= 1; is_bilevel++)
    {
      g_autoptr (Swatch) swatch =
          swatch_new (at_dpi (600), "pattern=lines angle=0 bilevel=%s",
                      is_bilevel ? "yes" : "no");
      int uneven = 0;

      lay (swatch, is_bilevel ? 0.2f : 0.237f);
      for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
          uneven += swatch->ink[y][x] != swatch->ink[y % 10][0];
      g_assert_cmpint (uneven, ==, 0);
    }
}

static void
assert_printable (const Swatch *swatch)
{
  for (int value = 0; value <= 1; value++)
    {
      g_autoptr (GArray) blots = find_blots (swatch, (float) value);

      for (guint i = 0; i < blots->len; i++)
        g_assert_cmpint (g_array_index (blots, Blot, i).area, >=, 4);
    }
}

static float
ramp_at (int x, int y, gconstpointer width)
{
  return dw_sat ((float) x / (float) GPOINTER_TO_INT (width));
}

/* Ramps from 0 to 100%, steep and gentle, a swatch at a time. */
static void
test_ramp (gconstpointer pattern)
{
  g_autoptr (Swatch) swatch = swatch_new (
      at_dpi (600), "lpi=60 bilevel=yes pattern=%s", (const char *) pattern);

  for (int width = 256; width < 2000; width = 2 * width + 1)
    for (int left = -10; left < width; left += SIDE - 20)
      {
        for (int y = 0; y < SIDE; y++)
          {
            float coverage[SIDE];

            dw_screen_sample (swatch->screen, left, y, SIDE, ramp_at,
                              GINT_TO_POINTER (width), coverage);
            dw_screen_print (swatch->screen, left, y, SIDE, coverage,
                             swatch->ink[y]);
          }
        assert_printable (swatch);
      }
}

static void
test_seeds (void)
{
  g_autoptr (Swatch) first = swatch_new (at_dpi (0), "pattern=noise period=3");
  g_autoptr (Swatch) other =
      swatch_new (at_dpi (0), "pattern=noise period=3 seed=1");
  int differing = 0;

  lay (first, 0.3f);
  lay (other, 0.3f);
  for (int x = 0; x < SIDE; x++)
    differing += first->ink[0][x] != other->ink[0][x];
  g_assert_cmpint (differing, >, SIDE / 4);
}

static void
test_reduced_is_flat (void)
{
  for (size_t i = 0; i < 2 * G_N_ELEMENTS (patterns); i++)
    {
      g_autoptr (Swatch) swatch =
          swatch_new (page (1280, 720, 600, i % 2 ? 0.37 : 0.49),
                      "pattern=%s lpi=60 angle=0 bilevel=yes", patterns[i / 2]);

      lay (swatch, 0.3f);
      g_assert_cmpfloat (worst_block (swatch, 16, 0.3), <, 0.01);
    }
}

/* A coarse screen shows, with each dot where the result has it. */
static void
test_reduced_shows_dots (void)
{
  const double       zoom = 0.13;
  g_autoptr (Swatch) swatch =
      swatch_new (page (4000, 4000, 0, zoom), "period=100 angle=0");

  g_assert_cmpfloat_with_epsilon (lay (swatch, 0.3f), 0.3, 0.01);
  g_assert_cmpfloat (worst_block (swatch, 13, 0.3), <, 0.01);
  for (int n = 0; n < 15; n++)
    {
      const int dot = 13 * n, hole = dot + 6;

      g_assert_cmpfloat (swatch->ink[dot][dot], >, 0.99);
      g_assert_cmpfloat (swatch->ink[hole][hole], <, 0.01);
    }
}

static void
test_crop (void)
{
  DwScene cropped = page (1000, 600, 0, 1);

  cropped.frame = dw_insets_of ((DwBox){ -13, -4, 1280, 720 }, 1000, 600);

  g_autoptr (Swatch) whole = swatch_new (at_dpi (0), "angle=20");
  g_autoptr (Swatch) part = swatch_new (cropped, "angle=20");

  lay (whole, 0.3f);
  lay (part, 0.3f);
  for (int y = 0; y < SIDE - 4; y++)
    g_assert_cmpmem (part->ink[y], (SIDE - 13) * sizeof (float),
                     &whole->ink[y + 4][13], (SIDE - 13) * sizeof (float));
}

int
main (int argc, char **argv)
{
  dw_test_init (&argc, &argv);
  g_test_add_func ("/screen/periods", test_periods);
  g_test_add_func ("/screen/automatic", test_automatic);
  g_test_add_func ("/screen/lpi-rules", test_lpi_rules);
  g_test_add_func ("/screen/shares", test_shares);
  g_test_add_func ("/screen/flat-grey", test_flat_grey);
  g_test_add_func ("/screen/equal-dots", test_equal_dots);
  g_test_add_func ("/screen/even-lines", test_even_lines);
  g_test_add_func ("/screen/seeds", test_seeds);
  g_test_add_func ("/screen/reduced/flat", test_reduced_is_flat);
  g_test_add_func ("/screen/reduced/dots", test_reduced_shows_dots);
  g_test_add_func ("/screen/crop", test_crop);
  for (size_t i = 0; i < G_N_ELEMENTS (patterns); i++)
    {
      g_autofree char *path = g_strconcat ("/screen/ramp/", patterns[i], NULL);

      g_test_add_data_func (path, patterns[i], test_ramp);
    }
  return dw_test_run ();
}
