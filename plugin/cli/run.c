#include "config.h"

#include "cli/run.h"

#include <glib/gi18n-lib.h>

#include "cli/output.h"
#include "core/error.h"
#include "effects/render.h"
#include "io/read.h"

typedef struct
{
  const DwOptions *options;
  GPtrArray       *notes;
  DwRoles          read;
} Inputs;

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

gboolean
dw_run (const DwOptions *options, GPtrArray *notes, GError **error)
{
  DwNeeds needs;

  if (!dw_effect_check (options->effect, options->settings, &needs, error) ||
      !dw_output_check (options, error))
    return FALSE;

  if (options->depth_output)
    needs.required |= DW_ROLE_BIT (DW_ROLE_DEPTH);

  g_autoptr (DwScene)  scene = load_scene (options, needs, notes, error);
  g_autoptr (DwRender) render =
      scene ? dw_render_new (options->effect, options->settings, scene, NULL,
                             error)
            : NULL;

  return render && dw_output_write (options, scene, render, FALSE, error);
}
