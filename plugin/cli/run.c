#include "config.h"

#include "cli/run.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "core/error.h"
#include "effects/render.h"
#include "io/read.h"
#include "io/write.h"

typedef struct
{
  const DwOptions *options;
  GPtrArray       *notes;
  DwRoles          read;
} Inputs;

static gboolean
has_extension (const char *path, const char *extension)
{
  g_autofree char *lower = g_ascii_strdown (path, -1);

  return g_str_has_suffix (lower, extension);
}

static gboolean
is_same_file (const char *a, const char *b)
{
  GStatBuf first, second;

  return g_stat (a, &first) == 0 && g_stat (b, &second) == 0 &&
         first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

static gboolean
check_flags (const DwOptions *options, GError **error)
{
  const gboolean has_bits = options->bits != DW_AUTO;
  const char    *problem = NULL;

  if (!options->output)
    problem = _ ("Name the file to write with -o OUT.");
  else if (has_bits && has_extension (options->output, ".exr"))
    problem = _ ("--bits is for PNG. An EXR is always 32-bit float.");
  else if (has_bits && options->bits != 8 && options->bits != 16)
    problem = _ ("--bits must be 8 or 16.");
  else if (!options->files[DW_ROLE_COLOR] && !options->layer_only)
    problem = _ ("There is no picture to lay the effect over. Give one with "
                 "--color FILE, or add --layer-only.");

  if (problem)
    g_set_error_literal (error, DW_ERROR, DW_ERROR_SETTING, problem);
  return problem == NULL;
}

static gboolean
check_output (const DwOptions *options, GError **error)
{
  const char      *output = options->output;
  g_autofree char *name = g_filename_display_name (output);

  if (!has_extension (output, ".png") && !has_extension (output, ".exr"))
    {
      g_set_error (error, DW_ERROR, DW_ERROR_FILE,
                   _ ("The output “%s” must end in .png or .exr."), name);
      return FALSE;
    }

  for (DwRole role = 0; role < DW_N_ROLES; role++)
    if (options->files[role] && is_same_file (options->files[role], output))
      {
        g_set_error (error, DW_ERROR, DW_ERROR_FILE,
                     _ ("The output “%s” is also the --%s file. Choose another "
                        "name, so that the source is kept."),
                     name, dw_role_name (role));
        return FALSE;
      }
  return dw_file_check_writable (output, error);
}

static DwPass *
read_role (DwRole role, gboolean required, gpointer data, GError **error)
{
  Inputs     *inputs = data;
  const char *path = inputs->options->files[role];
  DwPassKeys  keys;

  if (!path && required)
    g_set_error (error, DW_ERROR, DW_ERROR_MISSING_PASS,
                 _ ("With these settings, %s needs --%s FILE."),
                 inputs->options->effect->name, dw_role_name (role));
  if (!path || !dw_params_fill (dw_role_params (role), dw_role_name (role),
                                inputs->options->settings, NULL, &keys, error))
    return NULL;

  inputs->read |= DW_ROLE_BIT (role);
  return dw_file_read (path, role, keys.transfer, inputs->notes, error);
}

static DwScene *
load_scene (const DwOptions *options, DwNeeds needs, GPtrArray *notes,
            GError **error)
{
  Inputs inputs = { .options = options, .notes = notes };

  if (options->files[DW_ROLE_COLOR])
    needs.required |= DW_ROLE_BIT (DW_ROLE_COLOR);

  DwScene *scene =
      dw_scene_load (needs, options->settings, read_role, &inputs, NULL, error);

  if (!scene)
    return NULL;

  for (guint i = 0; i < scene->notes->len; i++)
    g_ptr_array_add (notes, g_strdup (scene->notes->pdata[i]));
  for (DwRole role = 0; role < DW_N_ROLES; role++)
    if (options->files[role] && !(inputs.read & DW_ROLE_BIT (role)))
      g_ptr_array_add (
          notes,
          g_strdup_printf (_ ("With these settings, %s does not use --%s."),
                           options->effect->name, dw_role_name (role)));
  return scene;
}

static DwFormat
choose_format (const DwOptions *options, const DwScene *scene)
{
  const gboolean color_is_8_bit =
      scene->color && scene->color_storage == DW_STORAGE_U8;

  if (has_extension (options->output, ".exr"))
    return DW_FORMAT_EXR;
  if (options->bits == DW_AUTO ? color_is_8_bit : options->bits == 8)
    return DW_FORMAT_PNG_8;
  return DW_FORMAT_PNG_16;
}

static DwColor *
render_picture (const DwOptions *options, DwScene *scene, GError **error)
{
  g_autoptr (DwRender) render =
      dw_render_new (options->effect, options->settings, scene, NULL, error);
  DwColor *pixels =
      render ? dw_render_region (render, NULL, NULL, error) : NULL;

  if (pixels && !options->layer_only)
    dw_render_composite (render, NULL, pixels);
  return pixels;
}

gboolean
dw_run (const DwOptions *options, GPtrArray *notes, GError **error)
{
  DwNeeds needs;

  if (!dw_effect_check (options->effect, options->settings, &needs, error) ||
      !check_flags (options, error) || !check_output (options, error))
    return FALSE;

  g_autoptr (DwScene) scene = load_scene (options, needs, notes, error);
  g_autofree DwColor *pixels =
      scene ? render_picture (options, scene, error) : NULL;

  return pixels &&
         dw_file_write (options->output, choose_format (options, scene), pixels,
                        scene->width, scene->height, error);
}
