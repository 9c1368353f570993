#include "config.h"

#include "cli/inputs.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "io/contents.h"

typedef struct
{
  const DwOptions *options;
  GPtrArray       *notes;
  DwContents      *passes; /* of --passes, or NULL */
  DwRoles          read;
  DwInherited     *inherited;
} Inputs;

/* A ROLE-layer key is meant for the file that gives that role. */
static DwContents *
open_file (const Inputs *inputs, const char *path, DwRoles roles,
           GError **error)
{
  g_autoptr (DwSettings) settings =
      dw_settings_copy (inputs->options->settings);

  for (DwRole role = 0; role < DW_N_ROLES; role++)
    {
      g_autofree char *key = g_strconcat (dw_role_name (role), "-layer", NULL);

      if (!(roles & DW_ROLE_BIT (role)))
        dw_settings_set (settings, key, NULL);
    }
  return dw_contents_open (path, settings, inputs->notes, error);
}

static gboolean
is_object_role (DwRole role)
{
  return g_str_has_prefix (dw_role_name (role), "object-");
}

/* Unity's packed texture holds the normals beside the depth. */
static const char *
role_file (const DwOptions *options, DwRole role)
{
  const char *encoding = dw_settings_get (options->settings, "depth-encoding");

  if (role == DW_ROLE_NORMAL && !options->files[role] && encoding &&
      g_ascii_strcasecmp (encoding, "unity-packed") == 0)
    return options->files[DW_ROLE_DEPTH];
  return options->files[role];
}

static void
copy_camera (const DwSettings *from, DwSettings *to)
{
  for (const DwParam *param = dw_camera_params; param->key; param++)
    if (dw_settings_get (from, param->key))
      dw_settings_set (to, param->key, dw_settings_get (from, param->key));
}

/* The scene takes its camera from the depth, which may be in a file of its own.
 */
static void
settle_camera (const Inputs *inputs, DwPass *depth)
{
  if (inputs->passes)
    copy_camera (inputs->passes->camera, inputs->inherited->camera);
  copy_camera (depth->tag, inputs->inherited->camera);
  copy_camera (inputs->inherited->camera, depth->tag);
}

static DwPass *
read_role (DwRole role, gboolean required, gpointer data, GError **error)
{
  Inputs                *inputs = data;
  const char            *path = role_file (inputs->options, role);
  const DwContents      *contents = inputs->passes;
  g_autoptr (DwContents) own = NULL;

  /* Reading from a file that lacks the role lists what it has. */
  if (path)
    contents = own = open_file (inputs, path, DW_ROLE_BIT (role), error);
  else if (contents && !contents->roles[role] &&
           (!required || is_object_role (role)))
    contents = NULL;

  if (!contents && !path && required)
    g_set_error (error, DW_ERROR, DW_ERROR_MISSING_PASS,
                 _ ("With these settings, %s needs --%s FILE."),
                 inputs->options->effect->name, dw_role_name (role));
  if (!contents)
    return NULL;

  if (!path && !contents->roles[role])
    {
      dw_contents_fail_role (contents, role, error);
      return NULL;
    }

  DwPass *pass = dw_contents_read (contents, role, inputs->notes, error);

  if (pass && path && path != inputs->options->files[role])
    dw_settings_set (pass->tag, "normal-encoding", "unity-packed");
  if (role == DW_ROLE_COLOR)
    inputs->inherited->premultiplied = contents->premultiplied;
  if (pass && role == DW_ROLE_DEPTH)
    settle_camera (inputs, pass);
  inputs->read |= DW_ROLE_BIT (role);
  return pass;
}

static gboolean
open_passes (Inputs *inputs, GError **error)
{
  const DwOptions *options = inputs->options;
  DwRoles          unflagged = 0;

  for (DwRole role = 0; role < DW_N_ROLES; role++)
    {
      if (options->files[role])
        continue;

      unflagged |= DW_ROLE_BIT (role);
      if (!options->passes && dw_role_layer_setting (role, options->settings))
        {
          g_set_error (
              error, DW_ERROR, DW_ERROR_SETTING,
              _ ("“%s-layer” names a pass in an EXR. Give that file as "
                 "--passes FILE or --%s FILE."),
              dw_role_name (role), dw_role_name (role));
          return FALSE;
        }
    }

  if (options->passes)
    inputs->passes = open_file (inputs, options->passes, unflagged, error);
  return !options->passes || inputs->passes;
}

DwScene *
dw_inputs_load (const DwOptions *options, DwNeeds needs, DwInherited *inherited,
                GPtrArray *notes, GError **error)
{
  Inputs inputs = { .options = options,
                    .notes = notes,
                    .inherited = inherited };

  if (!open_passes (&inputs, error))
    return NULL;

  g_autoptr (DwContents) passes = inputs.passes;

  if (options->files[DW_ROLE_COLOR] ||
      (passes && passes->roles[DW_ROLE_COLOR] && !options->layer_only))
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
  copy_camera (options->settings, inherited->camera);
  return scene;
}
