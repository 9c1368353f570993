/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Runs the chosen groups of rows. docs/performance.md gives the method. */
#include "config.h"

#include "bench/bench.h"

#include <locale.h>

#include "core/vector.h"

static const struct
{
  const char *name;
  void (*run) (const BenchScene *source);
  BenchKind scenes;
} groups[] = {
  { "outline", bench_outline, BENCH_RENDERS },
  { "tone", bench_tone, BENCH_RENDERS },
  { "simple", bench_simple, BENCH_ALL },
  { "defocus", bench_defocus, BENCH_ALL },
  { "ao", bench_ao, BENCH_RENDERS },
  { "others", bench_others, BENCH_RENDERS },
  { "decoding", bench_decoding, BENCH_COURTYARD },
  { "scaling", bench_scaling, BENCH_COURTYARD },
  { "strip", bench_strip, BENCH_COURTYARD },
  { "preview", bench_preview, BENCH_ALL },
  { "command", bench_command, BENCH_COURTYARD },
  { "chain", bench_chain, BENCH_COURTYARD },
  { "memory", bench_memory, BENCH_ALL },
  { "page", bench_page, BENCH_STREET },
  { "photo", bench_photo, BENCH_PHOTO },
  { "estimate", bench_estimate, BENCH_PHOTO },
  { "gimp", bench_gimp, BENCH_COURTYARD },
};

/* In the order of BenchKind's bits. */
static const char *const scenes[] = { "courtyard", "street", "foliage",
                                      "photo" };

static char *
list_groups (void)
{
  GString *text = g_string_new ("Groups, all by default:");

  for (size_t i = 0; i < G_N_ELEMENTS (groups); i++)
    g_string_append_printf (text, " %s", groups[i].name);
  return g_string_free (text, FALSE);
}

static gboolean
is_group (const char *name)
{
  for (size_t i = 0; i < G_N_ELEMENTS (groups); i++)
    if (g_str_equal (name, groups[i].name))
      return TRUE;
  return FALSE;
}

static void
run_groups (const char *folder, BenchKind kind, const char *model,
            const char *const *names)
{
  g_autofree char *title = g_path_get_basename (folder);
  BenchScene       source = { 0 };

  for (size_t i = 0; i < G_N_ELEMENTS (groups); i++)
    if (groups[i].scenes & kind &&
        (!*names || g_strv_contains (names, groups[i].name)))
      {
        if (!source.folder)
          {
            source = bench_scene_read (folder, kind);
            source.model = model;
            bench_print_head (title);
          }
        groups[i].run (&source);
      }
  bench_scene_clear (&source);
}

/* `chosen` is NULL, the name of one of ours, or a folder. */
static void
run_scenes (const char *chosen, const char *model, const char *const *names)
{
  const char *cache = g_getenv ("BENCH_SCENES");
  gboolean    is_ours = FALSE;

  for (size_t i = 0; i < G_N_ELEMENTS (scenes); i++)
    if (!chosen || g_str_equal (chosen, scenes[i]))
      {
        g_autofree char *folder =
            g_build_filename (cache ? cache : ".", scenes[i], NULL);

        run_groups (folder, 1 << i, model, names);
        is_ours = TRUE;
      }
  if (!is_ours)
    run_groups (chosen, BENCH_COURTYARD, model, names);
}

int
main (int argc, char **argv)
{
  g_autofree char   *scene = NULL;
  g_autofree char   *model = NULL;
  gboolean           cpu = FALSE, portable = FALSE;
  const GOptionEntry entries[] = {
    { "scene", 0, 0, G_OPTION_ARG_FILENAME, &scene,
      "Only courtyard, street, foliage or photo; or a folder with passes.*, or "
      "with color.*, depth.* and normal.*",
      "NAME|FOLDER" },
    { "model", 0, 0, G_OPTION_ARG_FILENAME, &model,
      "Estimate depth with this Depth Anything model", "FILE" },
    { "cpu", 0, 0, G_OPTION_ARG_NONE, &cpu,
      "Count CPU time, for a busy machine" },
    { "portable", 0, 0, G_OPTION_ARG_NONE, &portable, "Do without AVX2" },
    { NULL },
  };
  g_autoptr (GOptionContext) context = g_option_context_new ("[GROUP…]");
  g_autofree char           *summary = list_groups ();
  g_autoptr (GError)         error = NULL;
  int                        threads;

  g_option_context_add_main_entries (context, entries, NULL);
  g_option_context_set_summary (context, summary);
  if (!g_option_context_parse (context, &argc, &argv, &error))
    {
      g_printerr ("%s\n", error->message);
      return 2;
    }
  for (int i = 1; i < argc; i++)
    if (!is_group (argv[i]))
      {
        g_printerr ("There is no group \"%s\". %s\n", argv[i], summary);
        return 2;
      }

  setlocale (LC_CTYPE, "C.UTF-8");
  gegl_init (NULL, NULL);
  g_object_get (gegl_config (), "threads", &threads, NULL);
  dw_vector_allow (!portable);
  if (cpu)
    bench_use_cpu_time ();

  g_print ("%d threads, %s, %s time\n", threads,
           dw_vector_is_wide () ? "AVX2" : "portable code",
           cpu ? "CPU" : "wall-clock");
  run_scenes (scene, model, (const char *const *) argv + 1);
  gegl_exit ();
  return bench_has_missed ();
}
