/* SPDX-License-Identifier: GPL-3.0-or-later */
/* --frames: what is done, what is reported, and what holds steady. */
#include <math.h>

#include "cli/shell.h"
#include "io/files.h"
#include "support/raycast.h"

#define WIDTH 128
#define HEIGHT 96
#define N_PIXELS (WIDTH * HEIGHT)

/* Pixels on the wall, on the floor halfway to it, and on the nearest floor. */
#define ON_WALL (10 * WIDTH + WIDTH - 10)
#define HALFWAY (HEIGHT / 2 * WIDTH + WIDTH - 3)
#define ON_FLOOR ((HEIGHT - 6) * WIDTH + WIDTH - 10)

#define SHOT " -q --passes shot.####.exr "

static DwTestVector
pitched (DwTestVector v, double degrees)
{
  const double c = cos (DW_RADIANS (degrees)), s = sin (DW_RADIANS (degrees));

  return (DwTestVector){ v.x, c * v.y - s * v.z, s * v.y + c * v.z };
}

/* A floor, a wall and two balls, with world normals. The camera looks down by
 * `pitch` degrees, and the second ball is at `distance`. */
static void
write_frame (int number, double pitch, double distance)
{
  const DwTestShape shapes[] = {
    { DW_TEST_PLANE, pitched ((DwTestVector){ 0, -2, 0 }, pitch),
      pitched ((DwTestVector){ 0, 1, 0 }, pitch) },
    { DW_TEST_PLANE, pitched ((DwTestVector){ 0, 0, -20 }, pitch),
      pitched ((DwTestVector){ 0, 0, 1 }, pitch) },
    { DW_TEST_SPHERE, pitched ((DwTestVector){ 1.5, -1, -10 }, pitch),
      .radius = 1 },
    { DW_TEST_SPHERE,
      { -0.1 * distance, 0, -distance },
      .radius = 0.2 * distance },
  };
  g_auto (DwTestPasses) passes = dw_test_raycast (
      (DwTestView){ WIDTH, HEIGHT, 50 }, shapes, G_N_ELEMENTS (shapes));
  g_autofree float *samples = g_new (float, (size_t) N_PIXELS * 7);
  g_autofree char  *path = g_strdup_printf ("shot.%04d.exr", number);

  for (size_t i = 0; i < (size_t) N_PIXELS; i++)
    {
      const float       *color = dw_pass_pixel (passes.role[DW_ROLE_COLOR], i);
      const float       *n = dw_pass_pixel (passes.role[DW_ROLE_NORMAL], i);
      const DwTestVector world =
          pitched ((DwTestVector){ n[0], n[1], n[2] }, -pitch);
      const float pixel[] = {
        color[0],        color[1],
        color[2],        *dw_pass_pixel (passes.role[DW_ROLE_DEPTH], i),
        (float) world.x, (float) world.y,
        (float) world.z
      };

      memcpy (samples + i * 7, pixel, sizeof pixel);
    }
  dw_test_write_exr (path, &(DwTestExr){ "R G B Z N.X N.Y N.Z", samples,
                                         .data = { 0, 0, WIDTH, HEIGHT } });
}

/* A ball comes very near in the later frames. */
static void
write_shot (void)
{
  dw_assert_succeeds ("rm -f ./*");
  for (int number = 1; number <= 4; number++)
    write_frame (number, 10, 12.0 / (number * number));
}

static float
sample (const char *path, const char *channel, int index)
{
  g_autofree float *samples = dw_test_read_exr (path, channel);

  return samples[index];
}

static void
test_halves (gconstpointer data)
{
  const DwEffect  *effect = data;
  g_autofree char *script = g_strdup_printf (
      "run () { dw %s %s" SHOT "\"$@\"; }; "
      "run --frames 1-4 -o whole.####.png && "
      "run --frames 3-4 -o half.####.png && "
      "GEGL_THREADS=1 run --frames 1-2 -o half.####.png && "
      "for n in 1 2 3 4; do cmp whole.000$n.png "
      "half.000$n.png || exit; done && "
      "! cmp whole.0001.png whole.0004.png",
      effect->name,
      g_str_equal (effect->name, "merge") || effect == &dw_place_effect
          ? "--object-color shot.0001.exr"
          : "");

  write_shot ();
  dw_assert_succeeds (script);
}

/* As stills the frames differ, so holding is what makes them agree. */
static void
test_held (gconstpointer command)
{
  g_autofree char *script = g_strdup_printf (
      "run () { dw %s --layer-only \"$@\"; }; "
      "run" SHOT "--frames 1,4 -o held.####.exr && "
      "run" SHOT "--frames 1 --reference-frame 0004 -o late.####.exr && "
      "run --passes shot.0001.exr -o first.exr && "
      "run --passes shot.0004.exr -o last.exr",
      (const char *) command);

  write_shot ();
  dw_assert_succeeds (script);

  const float first = sample ("first.exr", "A", HALFWAY);
  const float last = sample ("last.exr", "A", HALFWAY);

  g_assert_cmpfloat (fabsf (first - last), >, 1e-3);
  g_assert_cmpfloat (sample ("held.0001.exr", "A", HALFWAY), ==, first);
  g_assert_cmpfloat (sample ("held.0004.exr", "A", HALFWAY), ==, first);
  g_assert_cmpfloat (sample ("late.0001.exr", "A", HALFWAY), ==, last);
}

static void
test_same_wall (void)
{
  write_shot ();
  dw_assert_succeeds ("dw fog" SHOT "--frames 1,4 --layer-only -o f.####.exr "
                      "mode=linear start=0 end=40");
  g_assert_cmpfloat (sample ("f.0001.exr", "A", ON_WALL), ==,
                     sample ("f.0004.exr", "A", ON_WALL));
  g_assert_cmpfloat_with_epsilon (sample ("f.0004.exr", "A", ON_WALL),
                                  sample ("shot.0004.exr", "Z", ON_WALL) / 40,
                                  1e-3);
}

/* The focus comes from the frame's pixels, and not from the depth range. */
static void
test_per_frame (void)
{
  write_shot ();
  dw_assert_succeeds (
      "run () { dw defocus radius=3 max-radius=6 \"$@\"; }; "
      "run" SHOT "--frames 4 -o held.####.png && "
      "run" SHOT "--frames 4 -o free.####.png --per-frame focus "
      "--per-frame depth-nearest,depth-farthest && "
      "run --passes shot.0004.exr -o still.png && "
      "cmp free.0004.png still.png && ! cmp held.0004.png still.png");
}

static void
test_turning_camera (void)
{
  dw_assert_succeeds ("rm -f ./*");
  write_frame (1, 10, 6);
  write_frame (2, 25, 6);
  dw_assert_succeeds ("dw decode" SHOT
                      "--frames 1-2 -o n.####.exr show=normal");

  /* The floor's normal, stored as n·0.5 + 0.5. */
  g_assert_cmpfloat_with_epsilon (sample ("n.0001.exr", "B", ON_FLOOR),
                                  0.5 + 0.5 * sin (DW_RADIANS (10)), 0.005);
  g_assert_cmpfloat_with_epsilon (sample ("n.0002.exr", "B", ON_FLOOR),
                                  0.5 + 0.5 * sin (DW_RADIANS (25)), 0.005);

  /* Water lies level in the world: the floor is under it in both. */
  dw_assert_succeeds ("run () { dw water --layer-only level=0.5 clarity=1 "
                      "brightness=1 ripple-size=1 foam-width=0.1 \"$@\"; }; "
                      "run" SHOT "--frames 2 -o w.####.exr && "
                      "run --passes shot.0002.exr -o w.exr");
  g_assert_cmpfloat (sample ("w.exr", "A", ON_FLOOR), >, 0.1);
  g_assert_cmpfloat_with_epsilon (sample ("w.0002.exr", "A", ON_FLOOR),
                                  sample ("w.exr", "A", ON_FLOOR), 0.01);
}

static void
test_bad_frames (void)
{
  write_shot ();

  g_auto (DwRun) run =
      dw_test_script ("truncate -s 900 shot.0001.exr; rm shot.0003.exr; "
                      "dw fog" SHOT "--frames 1-4 -o f.####.png");

  g_assert_cmpint (run.status, ==, 1);
  dw_assert_contains (run.err, "Frame 1: “shot.0001.exr");
  dw_assert_contains (run.err, "Frame 3: “shot.0003.exr");
  dw_assert_contains (run.err, "2 of 4: 1,3\n");
  g_assert_null (strchr (run.err, '\r'));
  dw_assert_succeeds ("test \"$(echo f.*)\" = 'f.0002.png f.0004.png'");
}

static void
test_skip_existing (void)
{
  write_shot ();
  dw_assert_succeeds (
      "dw fog" SHOT "--frames 1-3 -o whole.####.png && "
      "echo kept >f.0001.png && : >f.0002.png && "
      "dw fog" SHOT "--frames 1-3 -o f.####.png --skip-existing && "
      "dw fog --passes shot.0001.exr -o f.0001.png --skip-existing && "
      "test $(cat f.0001.png) = kept && cmp f.0002.png whole.0002.png && "
      "cmp f.0003.png whole.0003.png");
}

static void
test_names (void)
{
  write_shot ();
  dw_assert_succeeds (
      "cp shot.0001.exr 'plate#1.exr' && "
      "dw fog --color 'plate#1.exr' --depth shot.####.exr --frames 4,1-3x2,1 "
      "-o 'f#2.##.png' --depth-out z#.exr && "
      "test \"$(echo f* z*)\" = "
      "'f#2.01.png f#2.03.png f#2.04.png z1.exr z3.exr z4.exr' && "
      "dw mask" SHOT "--frames 3 -o s.####.####.png slices=2 && "
      "test \"$(echo s.*)\" = 's.0003.0001.png s.0003.0002.png'");
}

static void
test_progress (void)
{
  write_shot ();

  g_auto (DwRun) run = dw_test_script (
      "export DW=\"$0\"; script -qec '\"$DW\" fog --passes shot.####.exr "
      "--frames 1-4 -o f.####.png' /dev/null </dev/null");

  g_assert_cmpint (run.status, ==, 0);
  dw_assert_contains (run.out, "[============            ] 2/4");
}

static void
test_refusals (void)
{
  static const char *const cases[][2] = {
    { SHOT "--frames 4-1 -o f####.png", "--frames 4-1" },
    { SHOT "--frames 1-4x0 -o f####.png", "--frames 1-4x0" },
    { SHOT "--frames 1-999999999 -o f####.png", "million" },
    { SHOT "--frames 1-4 -o out.png", "each output" },
    { SHOT "--frames 1-4 -o no/f####.png", "folder does not exist" },
    { SHOT "--frames 1-4 -o shot.####.exr", "also the --passes" },
    { SHOT "--frames 1-4 -o f####.png slices=2", "second ####" },
    { SHOT "--frames 1-4 -o f####.png --per-frame fva", "“fva”" },
    { SHOT "--frames 1-4 -o f####.png --reference-frame 9", "shot.0009.exr" },
    { SHOT "-o out.png", "--frames" },
    { "--passes shot.#####.exr --frames 1 -o f####.png", "No file matches" },
    { "--passes shot.0001.exr --frames 1 -o f####.png", "an input's name" },
  };

  write_shot ();
  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *script = g_strconcat ("dw mask ", cases[i][0], NULL);

      dw_assert_fails (script, cases[i][1]);
    }
}

/* What a failed render leaves. Such frames are still made. */
static void
test_empty_frames (void)
{
  static const float sky[] = { 1, 1, 1, 1e10f }, unlit[] = { 0, 0, 0, 5 };
  g_autofree float  *samples = g_new (float, (size_t) N_PIXELS * 4);

  write_shot ();
  for (int number = 2; number <= 3; number++)
    {
      for (int i = 0; i < N_PIXELS * 4; i++)
        samples[i] = number == 2 ? sky[i % 4]
                                 : unlit[i % 4] * (1.0f + 1e-5f * (float) i);
      dw_test_write_exr (
          number == 2 ? "shot.0002.exr" : "shot.0003.exr",
          &(DwTestExr){ "R G B Z", samples, .data = { 0, 0, WIDTH, HEIGHT } });
    }

  g_auto (DwRun) run = dw_test_script ("dw fog --passes shot.####.exr --frames "
                                       "1-4 -o f.#.png && test -f f.2.png");

  g_assert_cmpint (run.status, ==, 0);
  dw_assert_contains (run.err, "Frame 2: The depth holds nothing but sky");
  dw_assert_contains (run.err, "Frame 3: The picture is blank");
  g_assert_null (strstr (run.err, "Frame 4: The"));
}

/* Frame 1's depth would be frame 11's picture. */
static void
test_depth_out_of_another_frame (void)
{
  write_shot ();
  dw_assert_fails ("dw fog" SHOT "--frames 1-11 -o f#.png --depth-out f1#.png",
                   "both would write “f11.png”");
}

int
main (int argc, char **argv)
{
  dw_test_init (&argc, &argv);
  for (const DwEffect *const *effect = dw_effects; *effect; effect++)
    {
      g_autofree char *path = g_strconcat ("/halves/", (*effect)->name, NULL);

      g_test_add_data_func (path, *effect, test_halves);
    }
  g_test_add_data_func ("/sequences/held/auto", "fog", test_held);
  g_test_add_data_func ("/sequences/held/percent",
                        "fog mode=linear start=0% end=200%", test_held);
  g_test_add_func ("/sequences/same-wall", test_same_wall);
  g_test_add_func ("/sequences/per-frame", test_per_frame);
  g_test_add_func ("/sequences/turning-camera", test_turning_camera);
  g_test_add_func ("/sequences/bad-frames", test_bad_frames);
  g_test_add_func ("/sequences/skip-existing", test_skip_existing);
  g_test_add_func ("/sequences/names", test_names);
  g_test_add_func ("/sequences/progress", test_progress);
  g_test_add_func ("/sequences/refusals", test_refusals);
  g_test_add_func ("/sequences/empty-frames", test_empty_frames);
  g_test_add_func ("/sequences/depth-out-of-another-frame",
                   test_depth_out_of_another_frame);
  return dw_test_run_in_folder ();
}
