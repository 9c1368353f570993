/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The rows that time whole programs, from their start to their end. */
#include "config.h"

#include "bench/bench.h"

#include <glib/gstdio.h>

#include "io/write/write.h"

#define RADIUS 100

/* Returns the settings that match the mask. Its numbers are 8-bit, as the
 * quickest file that the peer can be given. */
static char *
write_mask (const BenchScene *source, const char *path)
{
  const DwPass       *color = source->passes.role[DW_ROLE_COLOR];
  g_autoptr (DwScene) scene = bench_scene_decode (
      source, bench_needs ("defocus", ""), color->width, color->height, NULL);
  g_autofree float   *mask = bench_lens_mask (scene);
  g_autofree DwColor *pixels = g_new (DwColor, dw_scene_size (scene));
  g_autoptr (DwBatch) batch = dw_batch_new ();
  g_autoptr (GError)  error = NULL;
  const DwFilePicture picture = { DW_FORMAT_PNG, 8,      scene->width,
                                  scene->height, pixels, .is_data = TRUE };

  for (size_t i = 0; i < dw_scene_size (scene); i++)
    pixels[i] = (DwColor){ mask[i], mask[i], mask[i], 1.0f };
  if (dw_batch_write (batch, path, &picture, &error))
    dw_batch_commit (batch, &error);
  g_assert_no_error (error);
  return bench_lens_settings (scene, RADIUS);
}

static void
print_memory (const char *work, const BenchScene *source, BenchCost ours,
              BenchCost theirs, double must)
{
  const double pixels =
      (double) dw_pass_size (source->passes.role[DW_ROLE_COLOR]);

  bench_print ((BenchRow){
      work, ours.peak_bytes / pixels, "`gegl` with `gegl:lens-blur`",
      theirs.peak_bytes / pixels, BENCH_UNDER, must, 40, .is_memory = TRUE });
}

static BenchCost
cost_of_effect (const BenchScene *source, const char *name, const char *out)
{
  return bench_spawn (source->folder,
                      (const char *[]){ BENCH_COMMAND, name, "--color",
                                        BENCH_COLOR, "--depth", BENCH_DEPTH,
                                        "--normal", BENCH_NORMAL, "-o", out,
                                        NULL });
}

void
bench_command (const BenchScene *source)
{
  g_autofree char *folder = g_dir_make_tmp ("depthwright-XXXXXX", NULL);
  g_autofree char *out = g_build_filename (folder, "out.png", NULL);
  g_autofree char *mask = g_build_filename (folder, "mask.png", NULL);
  g_autofree char *settings = write_mask (source, mask);
  g_auto (GStrv)   pairs = g_strsplit (settings, " ", 3);
  g_autofree char *mask_key = g_strconcat ("path=", mask, NULL);
  g_autofree char *out_key = g_strconcat ("path=", out, NULL);

  const BenchCost ours = bench_best_cost (
      source->folder,
      (const char *[]){ BENCH_COMMAND, "defocus", "--color", BENCH_COLOR,
                        "--depth", BENCH_DEPTH, "-o", out, pairs[0], pairs[1],
                        pairs[2], NULL });
  const BenchCost theirs = bench_best_cost (
      source->folder,
      (const char *[]){ "gegl", "-i", BENCH_COLOR, "--", "gegl:lens-blur",
                        ("radius=" G_STRINGIFY (RADIUS)), "aux=[", "gegl:load",
                        mask_key, "]", "gegl:png-save", "bitdepth=8", out_key,
                        NULL });

  bench_print ((BenchRow){ "The defocus command, radius 100", ours.seconds,
                           "`gegl` with `gegl:lens-blur`", theirs.seconds,
                           BENCH_FASTER, 2, 4 });
  print_memory ("Peak memory: the defocus command", source, ours, theirs, 128);
  print_memory ("Peak memory: the outline command", source,
                cost_of_effect (source, "outline", out), theirs, 80);
  print_memory ("Peak memory: the ao command", source,
                cost_of_effect (source, "ao", out), theirs, 80);
  print_memory ("Peak memory: the relight command", source,
                cost_of_effect (source, "relight", out), theirs, 80);
  g_remove (out);
  g_remove (mask);
  g_rmdir (folder);
}

/* The separate commands hand on the picture as the quickest file does, an 8-bit
 * PNG, and the ink's depth as an EXR. */
void
bench_chain (const BenchScene *source)
{
  g_autofree char *folder = g_dir_make_tmp ("depthwright-XXXXXX", NULL);
  g_autofree char *out = g_build_filename (folder, "out.png", NULL);
  g_autofree char *foggy = g_build_filename (folder, "foggy.png", NULL);
  g_autofree char *depth = g_build_filename (folder, "depth.exr", NULL);

  const char *const commands[][16] = {
    { BENCH_COMMAND, "outline", "+", "fog", "+", "defocus", "--color",
      BENCH_COLOR, "--depth", BENCH_DEPTH, "--normal", BENCH_NORMAL, "-o",
      out },
    { BENCH_COMMAND, "outline", "--color", BENCH_COLOR, "--depth", BENCH_DEPTH,
      "--normal", BENCH_NORMAL, "-o", out, "--depth-out", depth },
    { BENCH_COMMAND, "fog", "--color", out, "--depth", depth, "-o", foggy },
    { BENCH_COMMAND, "defocus", "--color", foggy, "--depth", depth, "-o", out },
  };
  const double chained = bench_best_cost (source->folder, commands[0]).seconds;
  double       separate = 0.0;

  for (size_t i = 1; i < G_N_ELEMENTS (commands); i++)
    separate += bench_best_cost (source->folder, commands[i]).seconds;
  bench_print ((BenchRow){ "The chain outline + fog + defocus", chained,
                           "three commands", separate, BENCH_WITHIN, 0.7,
                           0.5 });
  g_remove (out);
  g_remove (foggy);
  g_remove (depth);
  g_rmdir (folder);
}

void
bench_gimp (const BenchScene *source)
{
  g_autofree char   *output = NULL;
  g_autoptr (GError) error = NULL;
  char              *rest;
  int                status;

  if (g_spawn_sync (source->folder,
                    (char *[]){ BENCH_GIMP_RUNNER, BENCH_PLUGIN,
                                BENCH_GIMP_TIMER, BENCH_GIMP_PLUGINS, NULL },
                    NULL, G_SPAWN_DEFAULT, NULL, NULL, &output, NULL, &status,
                    &error))
    g_spawn_check_wait_status (status, &error);
  g_assert_no_error (error);

  const double ours = g_ascii_strtod (output, &rest);

  bench_print ((BenchRow){
      "A whole outline run in GIMP", ours, "reading its layers and writing one",
      g_ascii_strtod (rest, NULL), BENCH_WITHIN, 1.4, 1.1 });
}
