/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "cli/inputs.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "core/job.h"
#include "decode/depth/guess.h"
#include "decode/load.h"
#include "io/contents.h"
#include "io/file-camera.h"
#include "io/maps/upright.h"
#include "stack/viewing.h"

/* What reading one role gave. */
typedef struct
{
  DwPass    *pass;
  GPtrArray *notes;
  gboolean   premultiplied;
  double     dpi;
  int        orientation; /* as in DwContents */
  DwMapKeys  map_keys;
} Fetched;

struct DwInputs
{
  const DwOptions *options;
  GPtrArray       *notes;
  DwNeeds          needs;
  DwContents      *passes; /* of --passes, or NULL */
  Fetched          fetched[DW_N_ROLES];
  DwRoles          read;
  DwInherited      inherited;
  gboolean         alpha_is_depth; /* in the colour, though no key says so */
  DwTurnedPhoto   *turned;         /* NULL unless the colour's file is */
  DwOptions        with_photo; /* a shallow copy; see take_photo_as_passes */
};

/* A ROLE-layer key is meant for the file that gives that role, and so are the
 * depth's channel and the layout. */
static DwContents *
open_file (const DwInputs *inputs, const char *path, DwRoles roles,
           GPtrArray *notes, GError **error)
{
  g_autoptr (DwSettings) settings = dw_settings_copy (inputs->options->typed);
  const char            *depth_file = inputs->options->files[DW_ROLE_DEPTH]
                                          ? inputs->options->files[DW_ROLE_DEPTH]
                                          : inputs->options->passes;

  for (DwRole role = 0; role < DW_N_ROLES; role++)
    {
      g_autofree char *key = dw_role_key (role, "layer");

      if (!(roles & DW_ROLE_BIT (role)))
        dw_settings_set (settings, key, NULL);
    }
  if (g_strcmp0 (path, depth_file) != 0)
    {
      dw_settings_set (settings, "depth-channel", NULL);
      dw_settings_set (settings, DW_KEY_LAYOUT,
                       path == inputs->options->passes ? NULL : "single");
    }
  else if (inputs->alpha_is_depth && roles == DW_ROLE_BIT (DW_ROLE_COLOR))
    dw_settings_set (settings, "depth-channel", "alpha");
  return dw_contents_open (path, settings, notes, error);
}

/* Unity's packed texture holds the normals beside the depth. */
static const char *
role_file (const DwOptions *options, DwRole role)
{
  const char *encoding = dw_settings_get (options->typed, "depth-encoding");

  if (role == DW_ROLE_NORMAL && !options->files[role] && encoding &&
      g_ascii_strcasecmp (encoding, "unity-packed") == 0)
    return options->files[DW_ROLE_DEPTH];
  return options->files[role];
}

/* The scene takes its camera from the depth, which may be in a file of its own.
 */
static void
inherit_camera (const DwInputs *inputs, DwPass *depth)
{
  if (inputs->passes)
    dw_camera_keys_copy (inputs->passes->camera, inputs->inherited.camera);

  /* A photo's focus is in the units of its own depth. */
  dw_settings_set (inputs->inherited.camera, "focus-distance", NULL);
  dw_camera_keys_copy (depth->tag, inputs->inherited.camera);
  dw_camera_keys_copy (inputs->inherited.camera, depth->tag);
}

/* A key that says how to read the colour overrules its profile. */
static void
inherit_metadata (DwInputs *inputs, const DwContents *contents)
{
  DwInherited *inherited = &inputs->inherited;
  DwPassKeys   keys = { 0 };

  g_clear_pointer (&inherited->profile, g_bytes_unref);
  g_clear_pointer (&inherited->exif, g_bytes_unref);
  if (contents->exif)
    inherited->exif = g_bytes_ref (contents->exif);
  if (contents->profile &&
      dw_params_fill (dw_role_params (DW_ROLE_COLOR),
                      dw_role_name (DW_ROLE_COLOR), inputs->options->typed,
                      NULL, &keys, NULL) &&
      keys.transfer == DW_AUTO && keys.space == DW_AUTO)
    inherited->profile = g_bytes_ref (contents->profile);
}

/* A photo's owner may well expect the depth to be inside it. */
static void
fail_missing (const DwInputs *inputs, DwRole role, GError **error)
{
  const char            *path = inputs->options->files[DW_ROLE_COLOR];
  g_autoptr (GPtrArray)  notes = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (DwContents) color =
      role == DW_ROLE_DEPTH && path ? dw_contents_open (path, NULL, notes, NULL)
                                    : NULL;
  g_autoptr (GError) lack = NULL;

  if (color && color->roles[DW_ROLE_DEPTH] && color->passes->len > 1)
    {
      dw_fail (error, DW_ERROR_MISSING_PASS,
               _ ("“%s” holds depth too. To use it, give the file as --passes, "
                  "not as --color."),
               color->name);
      return;
    }
  dw_fail (error, DW_ERROR_MISSING_PASS,
           role == DW_ROLE_DEPTH && path
               ? _ ("With these settings, %s needs --%s FILE, or “--depth "
                    "estimate”.")
               : _ ("With these settings, %s needs --%s FILE."),
           inputs->options->name, dw_role_name (role));
  if (color && dw_contents_lacks_depth (color, &lack))
    g_prefix_error (error, "%s ", lack->message);
}

/* Touches only the role's own part of `inputs`, and the file. */
static void
fetch (DwInputs *inputs, DwRole role, gboolean required, GError **error)
{
  Fetched               *fetched = &inputs->fetched[role];
  const char            *path = role_file (inputs->options, role);
  const DwContents      *contents = inputs->passes;
  g_autoptr (DwContents) own = NULL;

  g_ptr_array_set_size (fetched->notes, 0);

  /* Reading from a file that lacks the role lists what it has. */
  if (path)
    contents = own =
        open_file (inputs, path, DW_ROLE_BIT (role), fetched->notes, error);
  else if (contents && !contents->roles[role] &&
           (!required || dw_role_is_object (role)))
    contents = NULL;

  /* A depth map of its own was made for the picture that a viewer shows. */
  if (own && role == DW_ROLE_COLOR &&
      g_strcmp0 (path, inputs->options->files[DW_ROLE_DEPTH]) != 0)
    dw_contents_keep_blur (own);

  if (!contents && !path && required)
    fail_missing (inputs, role, error);
  if (!contents)
    return;

  if (!path && !contents->roles[role])
    {
      dw_contents_fail_role (contents, role, error);
      return;
    }

  fetched->pass = dw_contents_read (contents, role, fetched->notes, error);
  fetched->premultiplied = contents->premultiplied;
  fetched->dpi = contents->dpi;
  fetched->orientation = contents->orientation;
  fetched->map_keys = contents->map_keys;
  if (role == DW_ROLE_COLOR)
    inherit_metadata (inputs, contents);
  if (fetched->pass && path && path != inputs->options->files[role])
    dw_settings_set (fetched->pass->tag, "normal-encoding", "unity-packed");
}

/* A role with a file of its own is that item; the last is all the others. */
static void
fetch_file (int item, int end, gpointer data)
{
  DwInputs     *inputs = data;
  const DwRoles estimated =
      inputs->options->estimator ? DW_ROLE_BIT (DW_ROLE_DEPTH) : 0;
  const DwRoles wanted =
      (inputs->needs.required | inputs->needs.optional) & ~estimated;
  DwRoles own = 0;

  for (DwRole role = 0; role < DW_N_ROLES; role++)
    if (item == (int) (role_file (inputs->options, role) ? role : DW_NO_ROLE))
      own |= wanted & DW_ROLE_BIT (role);
  if (item == DW_NO_ROLE && inputs->passes)
    dw_contents_expect (inputs->passes, own);

  for (int of_ids = TRUE; of_ids >= FALSE; of_ids--)
    for (DwRole role = 0; role < DW_N_ROLES; role++)
      if (own & DW_ROLE_BIT (role) && !dw_role_is_id (role) == !of_ids)
        fetch (inputs, role, FALSE, NULL);
}

static gboolean
hides_depth (const DwOptions *options, const DwPass *color)
{
  return options->files[DW_ROLE_COLOR] &&
         g_strcmp0 (options->files[DW_ROLE_COLOR],
                    options->files[DW_ROLE_DEPTH]) == 0 &&
         !dw_settings_get (options->typed, "depth-channel") &&
         dw_alpha_holds_data (color);
}

/* What shares the colour's file, or has a tag of its own, is upright already.
 */
static gboolean
turn_map (DwInputs *inputs, DwRole role, GError **error)
{
  Fetched       *fetched = &inputs->fetched[role];
  int            orientation = fetched->map_keys.orientation;
  const gboolean is_with_color = !role_file (inputs->options, role) &&
                                 !inputs->options->files[DW_ROLE_COLOR] &&
                                 inputs->passes->roles[DW_ROLE_COLOR];

  if (role == DW_ROLE_COLOR || is_with_color || fetched->orientation)
    return TRUE;
  if (orientation == DW_AUTO && inputs->turned)
    orientation =
        dw_turned_photo_match (inputs->turned, fetched->pass, fetched->notes);
  return dw_map_turn (fetched->pass, role, orientation, error);
}

/* What the photo says of its camera outranks the model's guess. */
static DwPass *
estimate_depth (DwInputs *inputs, GError **error)
{
  const Fetched *color = &inputs->fetched[DW_ROLE_COLOR];

  if (!color->pass)
    fetch (inputs, DW_ROLE_COLOR, TRUE, error);

  DwPass *depth =
      color->pass ? dw_estimator_run (inputs->options->estimator, color->pass,
                                      inputs->notes, NULL, error)
                  : NULL;

  if (!depth)
    return NULL;

  dw_camera_keys_copy (color->pass->tag, depth->tag);
  dw_settings_set (depth->tag, "focus-distance", NULL);
  inherit_camera (inputs, depth);
  inputs->read |= DW_ROLE_BIT (DW_ROLE_DEPTH);
  return depth;
}

/* What could not be read ahead is tried again, now that its error matters. */
static DwPass *
take_role (DwRole role, gboolean required, gpointer data, GError **error)
{
  DwInputs *inputs = data;
  Fetched  *fetched = &inputs->fetched[role];

  if (role == DW_ROLE_DEPTH && inputs->options->estimator)
    return estimate_depth (inputs, error);
  if (!fetched->pass)
    fetch (inputs, role, required, error);
  if (role == DW_ROLE_COLOR && fetched->pass &&
      hides_depth (inputs->options, fetched->pass))
    {
      inputs->alpha_is_depth = TRUE;
      g_clear_pointer (&fetched->pass, dw_pass_free);
      fetch (inputs, role, required, error);
    }
  if (!fetched->pass || !turn_map (inputs, role, error))
    return NULL;

  dw_notes_copy (inputs->notes, fetched->notes);
  if (role == DW_ROLE_COLOR)
    {
      inputs->inherited.premultiplied = fetched->premultiplied;
      inputs->inherited.pixel_aspect =
          (float) dw_file_camera_get (fetched->pass->tag, "pixel-aspect", 1.0);
    }
  if (role == DW_ROLE_DEPTH)
    inherit_camera (inputs, fetched->pass);
  inputs->read |= DW_ROLE_BIT (role);
  return g_steal_pointer (&fetched->pass);
}

/* --color alone serves as --passes does, if its file has the depth inside. */
static void
take_photo_as_passes (DwInputs *inputs)
{
  const DwOptions *options = inputs->options;
  char            *color = options->files[DW_ROLE_COLOR];
  const char      *depth = options->files[DW_ROLE_DEPTH];

  if (options->passes || options->estimator || !color ||
      (depth && !g_str_equal (depth, color)) || !dw_file_holds_depth (color))
    return;

  inputs->with_photo = *options;
  inputs->with_photo.passes = color;
  inputs->with_photo.files[DW_ROLE_COLOR] = NULL;
  inputs->with_photo.files[DW_ROLE_DEPTH] = NULL;
  inputs->options = &inputs->with_photo;
}

static gboolean
open_passes (DwInputs *inputs, GError **error)
{
  const DwOptions *options = inputs->options;
  DwRoles          unflagged = 0;

  for (DwRole role = 0; role < DW_N_ROLES; role++)
    {
      if (options->files[role])
        continue;

      unflagged |= DW_ROLE_BIT (role);
      if (!options->passes && dw_role_layer_setting (role, options->settings))
        return dw_fail (
            error, DW_ERROR_SETTING,
            _ ("“%s-layer” names a pass in an EXR. Give that file as "
               "--passes FILE or --%s FILE."),
            dw_role_name (role), dw_role_name (role));
    }

  if (options->passes)
    inputs->passes =
        open_file (inputs, options->passes, unflagged, inputs->notes, error);
  return !options->passes || inputs->passes;
}

DwInputs *
dw_inputs_read (const DwOptions *options, GPtrArray *notes, GError **error)
{
  g_autoptr (DwInputs) inputs = g_new (DwInputs, 1);

  *inputs =
      (DwInputs){ options, notes, .inherited.camera = dw_settings_new () };
  for (DwRole role = 0; role < DW_N_ROLES; role++)
    inputs->fetched[role].notes = g_ptr_array_new_with_free_func (g_free);

  take_photo_as_passes (inputs);
  if ((options->chain->n_steps > 0 &&
       !dw_chain_check (options->chain, &inputs->needs, error)) ||
      !open_passes (inputs, error))
    return NULL;

  if (options->depth_output)
    inputs->needs.required |= DW_ROLE_BIT (DW_ROLE_DEPTH);
  if (options->files[DW_ROLE_COLOR] || options->estimator ||
      (inputs->passes && inputs->passes->roles[DW_ROLE_COLOR] &&
       (!options->layer_only || inputs->passes->is_photo)))
    inputs->needs.required |= DW_ROLE_BIT (DW_ROLE_COLOR);

  dw_io_parallel_for (DW_N_ROLES + 1, 1, fetch_file, inputs);

  const Fetched *color = &inputs->fetched[DW_ROLE_COLOR];

  if (color->pass)
    inputs->turned = dw_turned_photo_new (color->pass, color->orientation);
  return g_steal_pointer (&inputs);
}

void
dw_inputs_free (DwInputs *inputs)
{
  for (DwRole role = 0; role < DW_N_ROLES; role++)
    {
      g_clear_pointer (&inputs->fetched[role].pass, dw_pass_free);
      g_ptr_array_unref (inputs->fetched[role].notes);
    }
  dw_contents_free (inputs->passes);
  dw_turned_photo_free (inputs->turned);
  dw_settings_free (inputs->inherited.camera);
  g_bytes_unref (inputs->inherited.profile);
  g_bytes_unref (inputs->inherited.exif);
  g_free (inputs);
}

/* A depth map of another size has a resolution of its own. */
static double
find_result_dpi (const DwInputs *inputs)
{
  const DwRole role = inputs->read & DW_ROLE_BIT (DW_ROLE_COLOR)
                          ? DW_ROLE_COLOR
                          : DW_ROLE_DEPTH;

  return dw_resolution_given (
      inputs->options->settings,
      dw_resolution_round (inputs->fetched[role].dpi * inputs->options->scale));
}

static void
inherit_size (DwInputs *inputs)
{
  dw_camera_keys_copy (inputs->options->typed, inputs->inherited.camera);
  inputs->inherited.pixel_aspect = (float) dw_file_camera_get (
      inputs->inherited.camera, "pixel-aspect", inputs->inherited.pixel_aspect);
  inputs->inherited.dpi = (float) find_result_dpi (inputs);
}

DwPass *
dw_inputs_estimate (DwInputs *inputs, GError **error)
{
  g_autoptr (DwPass) depth = estimate_depth (inputs, error);
  g_autoptr (DwPass) color =
      depth ? take_role (DW_ROLE_COLOR, TRUE, inputs, error) : NULL;

  if (!color)
    return NULL;

  inherit_size (inputs);
  return g_steal_pointer (&depth);
}

DwScene *
dw_inputs_decode (DwInputs *inputs, GError **error)
{
  const DwOptions    *options = inputs->options;
  g_autoptr (DwScene) decoded = dw_scene_load (inputs->needs, options->settings,
                                               take_role, inputs, NULL, error);
  g_autoptr (DwScene) scene =
      decoded ? dw_viewing_apply_keys (decoded, options->chain->steps[0].effect,
                                       options->settings, error)
              : NULL;

  g_clear_pointer (&inputs->passes, dw_contents_free);
  if (!scene)
    return NULL;

  dw_notes_copy (inputs->notes, scene->notes);
  for (DwRole role = 0; role < DW_N_ROLES; role++)
    if (options->files[role] && !(inputs->read & DW_ROLE_BIT (role)))
      dw_notes_add (inputs->notes,
                    _ ("With these settings, %s does not use --%s."),
                    options->name, dw_role_name (role));
  inherit_size (inputs);
  return dw_scene_with_dpi (scene, find_result_dpi (inputs) / options->scale);
}

const DwInherited *
dw_inputs_inherited (const DwInputs *inputs)
{
  return &inputs->inherited;
}

DwNeeds
dw_inputs_needs (const DwInputs *inputs)
{
  return inputs->needs;
}
