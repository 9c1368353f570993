/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The rows that time whole programs, from their start to their end. */
#include "config.h"

#include "bench/bench.h"

#include <glib/gstdio.h>

#include "io/write/write.h"

#include "presets/look.h"

#define RADIUS 100

/* Bytes a pixel. */
#define MOST_MEMORY 80
#define AIMED_MEMORY 40

/* It takes 3840×2160 to the pixels of a B4 page at 600 dpi. */
#define PAGE_SCALE 2.5

/* A temporary folder for the programs to work in. */
typedef char *Folder;

static void
remove_folder (Folder folder)
{
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);

  for (const char *name; (name = g_dir_read_name (listing));)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);

      g_remove (path);
    }
  g_rmdir (folder);
  g_free (folder);
}

G_DEFINE_AUTO_CLEANUP_FREE_FUNC (Folder, remove_folder, NULL)

static Folder
make_folder (void)
{
  return g_dir_make_tmp ("depthwright-XXXXXX", NULL);
}

static BenchCost
best_cost (const BenchScene *source, Folder folder, const char *words,
           const char *out)
{
  g_auto (GStrv) command = bench_scene_command (source, words, out);

  return bench_best_cost (folder, (const char *const *) command);
}

static double
pixels_of (const BenchScene *source)
{
  return (double) dw_pass_size (source->passes.role[DW_ROLE_COLOR]);
}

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

void
bench_command (const BenchScene *source)
{
  if (source->is_one_file) /* which the peer cannot read */
    return;

  g_auto (Folder)  folder = make_folder ();
  g_autofree char *mask = g_build_filename (folder, "mask.png", NULL);
  g_autofree char *settings = write_mask (source, mask);
  g_autofree char *words = g_strconcat ("defocus ", settings, NULL);

  const BenchCost ours = best_cost (source, folder, words, "out.png");
  const BenchCost theirs = bench_best_cost (
      folder,
      (const char *[]){ "gegl", "-i", source->files[DW_ROLE_COLOR], "--",
                        "gegl:lens-blur", ("radius=" G_STRINGIFY (RADIUS)),
                        "aux=[", "gegl:load", "path=mask.png", "]",
                        "gegl:png-save", "bitdepth=8", "path=out.png", NULL });

  bench_print ((BenchRow){ "The defocus command, radius 100", ours.seconds,
                           "`gegl` with `gegl:lens-blur`", theirs.seconds,
                           BENCH_FASTER, 2, 4 });
  bench_print ((BenchRow){ "Its peak memory",
                           ours.peak_bytes / pixels_of (source), "the same",
                           theirs.peak_bytes / pixels_of (source), BENCH_UNDER,
                           MOST_MEMORY, AIMED_MEMORY, .is_memory = TRUE });
}

/* `scale` is that among the words. */
static void
print_memory (const BenchScene *source, const char *words, double scale)
{
  g_auto (Folder)  folder = make_folder ();
  g_auto (GStrv)   command = bench_scene_command (source, words, "out.png");
  const BenchCost  cost = bench_spawn (folder, (const char *const *) command);
  g_autofree char *work =
      g_strdup_printf ("Peak memory of `%s`, in %.1f s", words, cost.seconds);

  bench_print ((BenchRow){
      work, cost.peak_bytes / (pixels_of (source) * scale * scale),
      .rule = BENCH_UNDER, MOST_MEMORY, AIMED_MEMORY, .is_memory = TRUE });
}

/* Effects of a second object are left out: it brings pixels of its own. */
void
bench_memory (const BenchScene *source)
{
  g_auto (GStrv) looks = dw_look_list ();

  for (const DwEffect *const *effect = dw_effects; *effect; effect++)
    if (!(bench_needs ((*effect)->name, "").required &
          (DW_ROLE_BIT (DW_ROLE_OBJECT_COLOR) |
           DW_ROLE_BIT (DW_ROLE_OBJECT_DEPTH))))
      print_memory (source, (*effect)->name, 1.0);
  print_memory (source, "outline width=100", 1.0);
  print_memory (source, "outline preset=ink", 1.0);

  for (char **name = looks; *name; name++)
    {
      g_autofree char *words = g_strconcat ("look ", *name, NULL);

      print_memory (source, words, 1.0);
    }
}

void
bench_page (const BenchScene *source)
{
  print_memory (source,
                "look manga dpi=600 --bits=1 --scale=" G_STRINGIFY (PAGE_SCALE),
                PAGE_SCALE);
}

void
bench_photo (const BenchScene *source)
{
  static const char *const lens = "defocus focus=0.6 radius=60";
  g_auto (Folder)          folder = make_folder ();
  g_autofree char *path = g_build_filename (source->folder, "exact.exr", NULL);
  g_autofree char *exact = g_canonicalize_filename (path, NULL);
  g_autofree char *ranged = g_strconcat (
      lens, " depth-encoding=inverse depth-near=0.5 depth-far=4", NULL);
  BenchScene ready = *source;

  ready.files[DW_ROLE_DEPTH] = exact;
  bench_print (
      (BenchRow){ "The defocus command, with a phone's map",
                  best_cost (source, folder, ranged, "out.jpg").seconds,
                  "a full-size float map",
                  best_cost (&ready, folder, lens, "out.jpg").seconds,
                  BENCH_WITHIN, 2, 1.5 });
}

/* The separate commands hand on the picture as the quickest file does, an 8-bit
 * PNG, and the ink's depth as an EXR. */
void
bench_chain (const BenchScene *source)
{
  g_auto (Folder)  folder = make_folder ();
  const BenchScene inked = {
    .files = { [DW_ROLE_COLOR] = "ink.png", [DW_ROLE_DEPTH] = "depth.exr" }
  };
  const BenchScene foggy = {
    .files = { [DW_ROLE_COLOR] = "fog.png", [DW_ROLE_DEPTH] = "depth.exr" }
  };
  const double chained =
      best_cost (source, folder, "outline + fog + defocus", "out.png").seconds;
  double separate =
      best_cost (source, folder, "outline --depth-out depth.exr", "ink.png")
          .seconds;

  separate += best_cost (&inked, folder, "fog", "fog.png").seconds;
  separate += best_cost (&foggy, folder, "defocus", "out.png").seconds;
  bench_print ((BenchRow){ "The chain outline + fog + defocus", chained,
                           "three commands", separate, BENCH_WITHIN, 0.7,
                           0.5 });
}

void
bench_gimp (const BenchScene *source)
{
  g_autofree char   *output = NULL;
  g_autoptr (GError) error = NULL;
  int                status;

  if (source->is_one_file) /* which GIMP's own loaders cannot read */
    return;

  if (g_spawn_sync (source->folder,
                    (char *[]){ BENCH_GIMP_RUNNER, BENCH_PLUGIN,
                                BENCH_GIMP_TIMER, BENCH_GIMP_PLUGINS, NULL },
                    NULL, G_SPAWN_DEFAULT, NULL, NULL, &output, NULL, &status,
                    &error))
    g_spawn_check_wait_status (status, &error);
  g_assert_no_error (error);

  char  *rest = output;
  double times[4];

  for (size_t i = 0; i < G_N_ELEMENTS (times); i++)
    times[i] = g_ascii_strtod (rest, &rest);
  bench_print ((BenchRow){ "A whole outline run in GIMP", times[0],
                           "reading its layers and writing one", times[1],
                           BENCH_WITHIN, 1.4, 1.1 });
  bench_print ((BenchRow){ "Update All with 40 results, at 960×540", times[2],
                           "4 results", times[3], BENCH_WITHIN, 12, 10 });
}
