/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The benchmark's scene: read from its files, and decoded at any size. */
#include "config.h"

#include "bench/bench.h"

#include "decode/load.h"
#include "io/contents.h"

/* Foliage shows no ground that would tell Water which way is up. */
#define LEVEL_CAMERA "world-x=1,0,0 world-y=0,1,0 world-z=0,0,1 world-up=y"

DwPass *
bench_read_pass (const char *path, DwRole role)
{
  g_autoptr (GPtrArray)  notes = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GError)     error = NULL;
  g_autoptr (DwContents) contents =
      dw_contents_open (path, NULL, notes, &error);
  DwPass *pass =
      contents ? dw_contents_read (contents, role, notes, &error) : NULL;

  g_assert_no_error (error);
  return pass;
}

static char *
find_file (const char *folder, const char *stem)
{
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
  g_autofree char *start = g_strconcat (stem, ".", NULL);

  for (const char *name; listing && (name = g_dir_read_name (listing));)
    if (g_str_has_prefix (name, start))
      {
        g_autofree char *path = g_build_filename (folder, name, NULL);

        return g_canonicalize_filename (path, NULL);
      }
  return NULL;
}

static void
find_files (BenchScene *source)
{
  g_autofree char       *passes = find_file (source->folder, "passes");
  g_autoptr (GPtrArray)  notes = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (DwContents) contents =
      passes ? dw_contents_open (passes, NULL, notes, NULL) : NULL;

  source->is_one_file = contents != NULL;
  for (DwRole role = 0; role < DW_N_ROLES; role++)
    if (!contents)
      source->files[role] = find_file (source->folder, dw_role_name (role));
    else if (contents->roles[role])
      source->files[role] = g_strdup (passes);
}

BenchScene
bench_scene_read (const char *folder, BenchKind kind)
{
  BenchScene source = { kind, folder, .width = BENCH_WIDTH,
                        .height = BENCH_HEIGHT };

  find_files (&source);
  if (!source.files[DW_ROLE_COLOR] || !source.files[DW_ROLE_DEPTH])
    g_error ("%s holds no colour or no depth", folder);

  for (DwRole role = 0; role < DW_N_ROLES; role++)
    if (source.files[role])
      source.passes.role[role] = bench_read_pass (source.files[role], role);
  if (kind == BENCH_FOLIAGE)
    {
      g_autoptr (DwSettings) camera = dw_test_settings (LEVEL_CAMERA);

      dw_settings_merge (source.passes.role[DW_ROLE_DEPTH]->tag, camera);
    }
  if (kind == BENCH_PHOTO)
    {
      source.width = source.passes.role[DW_ROLE_COLOR]->width;
      source.height = source.passes.role[DW_ROLE_COLOR]->height;
    }
  return source;
}

void
bench_scene_clear (BenchScene *source)
{
  for (DwRole role = 0; role < DW_N_ROLES; role++)
    g_free (source->files[role]);
  dw_test_passes_clear (&source->passes);
}

GStrv
bench_scene_command (const BenchScene *source, const char *words,
                     const char *out)
{
  g_autoptr (GStrvBuilder) command = g_strv_builder_new ();
  g_autofree char         *all = g_strjoin (
              " ", words, source->kind == BENCH_FOLIAGE ? LEVEL_CAMERA : NULL, NULL);
  g_auto (GStrv) split = g_strsplit (all, " ", -1);

  g_strv_builder_add (command, BENCH_COMMAND);
  g_strv_builder_addv (command, (const char **) split);
  g_strv_builder_add_many (command, "-o", out, NULL);
  if (source->is_one_file)
    g_strv_builder_add_many (command, "--passes", source->files[DW_ROLE_COLOR],
                             NULL);
  for (DwRole role = 0; role < DW_N_ROLES && !source->is_one_file; role++)
    if (source->files[role])
      {
        g_autofree char *flag = g_strconcat ("--", dw_role_name (role), NULL);

        g_strv_builder_add_many (command, flag, source->files[role], NULL);
      }
  return g_strv_builder_end (command);
}

typedef struct
{
  const DwTestPasses *passes;
  int                 width, height;
  double              seconds;
} Tiling;

/* `whole` is the colour: a smaller pass is tiled in proportion. */
static DwPass *
tile (const DwPass *from, const DwPass *whole, int across, int down)
{
  const int width = (int) ((gint64) across * from->width / whole->width);
  const int height = (int) ((gint64) down * from->height / whole->height);
  const int left = MAX (from->width - width, 0) / 2;
  const int top = MAX (from->height - height, 0) / 2;
  DwPass *pass = dw_pass_new (from->name, width, height, from->channels, NULL);

  g_assert_nonnull (pass);
  pass->storage = from->storage;
  pass->transfer = from->transfer;
  pass->is_file = from->is_file;
  pass->names = g_strdupv (from->names);
  dw_settings_merge (pass->tag, from->tag);

  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x += from->width)
      memcpy (pass->pixels + ((size_t) y * width + x) * pass->channels,
              dw_pass_pixel (from,
                             (size_t) ((top + y) % from->height) * from->width +
                                 left),
              sizeof (float) * pass->channels * MIN (from->width, width - x));
  return pass;
}

/* The second object is the scene itself, upside down. */
static void
turn_over (DwPass *pass)
{
  const size_t length = (size_t) pass->width * pass->channels;

  for (int y = 0; y < pass->height / 2; y++)
    {
      float *top = pass->pixels + y * length;
      float *bottom = pass->pixels + (pass->height - 1 - y) * length;

      for (size_t i = 0; i < length; i++)
        {
          const float kept = top[i];

          top[i] = bottom[i];
          bottom[i] = kept;
        }
    }
}

static DwPass *
read_tiled (DwRole role, gboolean required, gpointer data, GError **error)
{
  Tiling      *tiling = data;
  const double start = bench_now ();
  const DwRole own = role == DW_ROLE_OBJECT_COLOR   ? DW_ROLE_COLOR
                     : role == DW_ROLE_OBJECT_DEPTH ? DW_ROLE_DEPTH
                                                    : role;

  if (!tiling->passes->role[own] || (own != role && !required))
    return NULL;

  DwPass *pass =
      tile (tiling->passes->role[own], tiling->passes->role[DW_ROLE_COLOR],
            tiling->width, tiling->height);

  if (own != role)
    turn_over (pass);
  tiling->seconds += bench_now () - start;
  return pass;
}

DwScene *
bench_scene_decode (const BenchScene *source, DwNeeds needs, int width,
                    int height, double *seconds)
{
  g_autoptr (GError) error = NULL;
  Tiling             tiling = { &source->passes, width, height };
  const double       start = bench_now ();
  DwScene           *scene =
      dw_scene_load (needs, source->keys, read_tiled, &tiling, NULL, &error);

  g_assert_no_error (error);
  if (seconds)
    *seconds = bench_now () - start - tiling.seconds;
  return scene;
}

DwNeeds
bench_needs (const char *effect, const char *settings)
{
  g_autoptr (DwSettings) parsed = bench_settings (effect, settings);
  g_autoptr (GError)     error = NULL;
  DwNeeds                needs;

  dw_effect_check (dw_effect_find (effect), parsed, &needs, &error);
  g_assert_no_error (error);
  needs.optional |= DW_ROLE_BIT (DW_ROLE_COLOR);
  return needs;
}

DwScene *
bench_scene_for (const BenchScene *source, const char *effect,
                 const char *settings)
{
  return bench_scene_decode (source, bench_needs (effect, settings),
                             source->width, source->height, NULL);
}
