/* SPDX-License-Identifier: GPL-3.0-or-later */
/* SVG files, as librsvg renders them. */
#include "cli/shell.h"
#include "io/files.h"
#include "support/raycast.h"

#define WIDTH 240
#define HEIGHT 160

#define ON_SHOT " -q --passes shot.0001.exr "

typedef float (*DepthFunc) (int x, int y);

static void
write_samples (const float *depth)
{
  dw_test_write_exr (
      "shot.0001.exr",
      &(DwTestExr){ "Z", depth, .data = { 0, 0, WIDTH, HEIGHT } });
}

static void
write_depth (DepthFunc func)
{
  g_autofree float *depth = g_new (float, (size_t) WIDTH *HEIGHT);

  for (int i = 0; i < WIDTH * HEIGHT; i++)
    depth[i] = func (i % WIDTH, i / WIDTH);
  write_samples (depth);
}

/* Writes out.svg, and renders it as svg.png. */
static void
draw (const char *settings)
{
  g_autofree char *script =
      g_strconcat ("dw outline ", settings, ON_SHOT,
                   "-o out.svg && rsvg-convert out.svg -o svg.png", NULL);

  dw_assert_succeeds (script);
}

static GBytes *
read_picture (const char *path)
{
  int bits;

  return dw_test_read_png (path, &bits);
}

static double
alpha_at (GBytes *picture, int x, int y)
{
  const guint8 *samples = g_bytes_get_data (picture, NULL);

  return samples[4 * (y * WIDTH + x) + 3] / 255.0;
}

static double
column_ink (GBytes *picture, int x)
{
  double sum = 0;

  for (int y = 0; y < HEIGHT; y++)
    sum += alpha_at (picture, x, y);
  return sum;
}

/* From 10 away on the left to 40 on the right, before the sky. */
static float
rail (int x, int y)
{
  return y < HEIGHT / 2 ? 1e10f
                        : 10 / dw_mix (1, 0.25f, (float) x / (WIDTH - 1));
}

static void
test_taper (void)
{
  write_depth (rail);
  draw ("width=8 taper=1 taper-distance=10");

  g_autoptr (GBytes) picture = read_picture ("svg.png");

  g_assert_cmpfloat_with_epsilon (column_ink (picture, 0), 8, 0.5);
  g_assert_cmpfloat_with_epsilon (column_ink (picture, WIDTH - 1), 2, 0.5);
}

static void
test_fade (void)
{
  write_depth (rail);
  draw ("width=6 align=inside intensity=0.5 fade=1 fade-start=10 fade-end=70");

  g_autoptr (GBytes) picture = read_picture ("svg.png");

  /* Where two pieces meet, a renderer leaves one pixel a little lighter. */
  for (int x = 1; x < WIDTH; x++)
    {
      g_assert_cmpfloat_with_epsilon (
          fmax (alpha_at (picture, x - 1, HEIGHT / 2 + 3),
                alpha_at (picture, x, HEIGHT / 2 + 3)),
          0.5 * (70 - rail (x, HEIGHT)) / 60, 0.03);
      g_assert_cmpfloat (alpha_at (picture, x, HEIGHT / 2 - 2), ==, 0);
    }
}

/* A far ridge, which runs behind a card that fills the left half. */
static float
card (int x, int y)
{
  return x < WIDTH / 2
             ? 5.0f
             : 1 / (0.05f - 3e-4f * fabsf ((float) y + 0.5f - HEIGHT / 2.0f));
}

static void
test_hidden (void)
{
  write_depth (card);
  draw ("width=2 crease-width=6");

  g_autoptr (GBytes) picture = read_picture ("svg.png");

  g_assert_cmpfloat_with_epsilon (column_ink (picture, WIDTH / 2 + 2), 12, 0.5);
  g_assert_cmpfloat (column_ink (picture, WIDTH / 2 - 2), <, 0.5);
}

static void
test_overlap (void)
{
  static const char *const cases[] = {
    "width=3",
    "width=3 taper=0.7 contour-width=1.8 pointed-ends=12 shade-weight=0.5 "
    "wobble=0.4",
  };
  g_auto (DwTestPasses) passes =
      dw_test_courtyard ((DwTestView){ WIDTH, HEIGHT });

  write_samples (passes.role[DW_ROLE_DEPTH]->pixels);
  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *script =
          g_strconcat ("dw outline ", cases[i],
                       ON_SHOT "--layer-only --bits 8 -o ink.png", NULL);

      dw_assert_succeeds (script);
      draw (cases[i]);

      g_autoptr (GBytes) ink = read_picture ("ink.png");
      g_autoptr (GBytes) curves = read_picture ("svg.png");
      double             both = 0, either = 0;

      for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
          {
            both += fmin (alpha_at (ink, x, y), alpha_at (curves, x, y));
            either += fmax (alpha_at (ink, x, y), alpha_at (curves, x, y));
          }
      g_assert_cmpfloat (both / either, >, 0.9);
    }
}

static void
test_files (void)
{
  write_depth (card);
  dw_assert_succeeds ("dw outline width=2.5 edges-only=1" ON_SHOT
                      "-o one.SVG && "
                      "grep -q 'stroke-width=\"2.5\"' one.SVG && "
                      "grep -q 'inkscape:label=\"paper\"' one.SVG && "
                      "export LC_ALL=" DW_TEST_COMMA_LOCALE
                      " && dw fog + outline width=2.5 edges-only=1 -q "
                      "--passes shot.####.exr --frames 1 -o chain.####.svg && "
                      "cmp one.SVG chain.0001.svg");
}

static void
test_refusals (void)
{
  write_depth (card);
  dw_assert_fails ("dw fog" ON_SHOT "-o new.svg", "only “outline”");
  dw_assert_fails ("dw outline + outline" ON_SHOT "-o new.svg", "outline2");
  dw_assert_fails ("dw outline --bits 8" ON_SHOT "-o new.svg", "--bits");
  dw_assert_fails ("dw outline" ON_SHOT "-o out.png --depth-out z.svg",
                   "--depth-out");
}

int
main (int argc, char **argv)
{
  dw_test_init (&argc, &argv);
  g_test_add_func ("/svg/taper", test_taper);
  g_test_add_func ("/svg/fade", test_fade);
  g_test_add_func ("/svg/hidden", test_hidden);
  g_test_add_func ("/svg/overlap", test_overlap);
  g_test_add_func ("/svg/files", test_files);
  g_test_add_func ("/svg/refusals", test_refusals);
  return dw_test_run_in_folder ();
}
