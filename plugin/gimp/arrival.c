#include "config.h"

#include "gimp/arrival.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "core/tag.h"

static gboolean
is_file_key (const char *key)
{
  return g_str_equal (key, DW_KEY_VIEW_LAYER) ||
         g_str_equal (key, DW_KEY_STEREO_VIEW) || dw_is_layer_key (key);
}

/* Gives every key its role's prefix, and sets `only` to the role that the
 * settings ask for, if they do. */
static DwSettings *
spell_out (const DwSettings *given, DwRole *only, GError **error)
{
  g_autoptr (DwSettings) keys = dw_settings_new ();
  g_autoptr (DwSettings) request = dw_settings_new ();
  const char            *role = dw_settings_get (given, "role");

  for (guint i = 0; i < dw_settings_count (given); i++)
    {
      const char    *key = dw_settings_key (given, i);
      const char    *value = dw_settings_value (given, i);
      const DwParam *param = dw_reading_param (key);

      if (param && !dw_param_check (param, key, value, error))
        return NULL;
      dw_settings_set (param || is_file_key (key) ? keys : request, key, value);
    }

  g_autoptr (DwSettings) tag = dw_settings_new ();

  if (dw_settings_count (request) > 0 &&
      !dw_tag_apply (request, tag, tag, error))
    return NULL;

  dw_settings_set (tag, "roles", NULL);
  dw_settings_merge (keys, tag);
  if (!role || !dw_role_from_name (role, only))
    *only = DW_N_ROLES;
  return g_steal_pointer (&keys);
}

static void
clear_pass (gpointer data)
{
  DwArrivingPass *arriving = data;

  dw_pass_free (arriving->pass);
  dw_settings_free (arriving->tag);
}

/* What the settings say of the role outranks what the file says. */
static gboolean
add_tag (DwArrivingPass *arriving, DwRole role, const DwSettings *said,
         const DwSettings *keys, GError **error)
{
  g_autoptr (DwSettings) request = dw_tag_role_keys (said, role);
  g_autoptr (DwSettings) given = dw_tag_role_keys (keys, role);
  g_autoptr (DwSettings) camera = dw_settings_new ();

  dw_settings_merge (request, given);
  dw_settings_set (request, "role", dw_role_name (role));

  /* Reading the file has used it up. */
  if (role == DW_ROLE_COLOR || role == DW_ROLE_OBJECT_COLOR)
    dw_settings_set (request, "transfer", NULL);
  return dw_tag_apply (request, arriving->tag, camera, error);
}

static gboolean
read_role (DwArrival *arrival, DwRole role, const DwSettings *keys,
           GError **error)
{
  const DwContents  *contents = arrival->contents;
  g_autoptr (DwPass) pass =
      dw_contents_read (contents, role, arrival->notes, error);

  if (!pass)
    return FALSE;

  /* A plain picture is one layer, however many roles it has. */
  if (arrival->passes->len == 0 || g_str_equal (contents->format, "EXR"))
    {
      const DwArrivingPass arriving = { contents->roles[role], role, pass,
                                        dw_settings_new () };

      g_array_append_val (arrival->passes, arriving);
    }

  DwArrivingPass   *last = dw_arrival_pass (arrival, arrival->passes->len - 1);
  const DwSettings *said = pass->tag;

  if (last->pass == pass)
    pass = NULL;
  return add_tag (last, role, said, keys, error);
}

static DwRoles
choose_roles (DwArrival *arrival, DwRole lone_role, gboolean has_picture,
              GError **error)
{
  const DwContents *contents = arrival->contents;
  const DwRoles     color = DW_ROLE_BIT (DW_ROLE_COLOR);
  DwRoles           roles = 0;

  for (DwRole role = 0; role < DW_N_ROLES; role++)
    roles |= contents->roles[role] ? DW_ROLE_BIT (role) : 0;

  if (lone_role != DW_N_ROLES && !(roles & DW_ROLE_BIT (lone_role)))
    return DW_ROLE_BIT (lone_role);
  if (roles == 0)
    dw_contents_fail_role (contents, DW_ROLE_DEPTH, error);
  if (!has_picture || lone_role == DW_ROLE_COLOR || !(roles & color))
    return roles;

  if (roles == color)
    g_set_error (error, DW_ERROR, DW_ERROR_PASS,
                 _ ("“%s” seems to hold only a picture, and the image has one. "
                    "Say what to add it as, such as role=depth or role=color."),
                 contents->name);
  else
    g_ptr_array_add (arrival->notes,
                     g_strdup (_ ("The file's colour was left out, since the "
                                  "image has a picture. To replace that, add "
                                  "the file again as the colour.")));
  return roles & ~color;
}

DwArrival *
dw_arrival_read (const char *file, const DwSettings *settings, DwRole lone_role,
                 gboolean has_picture, GError **error)
{
  g_autoptr (DwArrival)  arrival = g_new0 (DwArrival, 1);
  DwRole                 only;
  g_autoptr (DwSettings) keys = spell_out (settings, &only, error);

  arrival->notes = g_ptr_array_new_with_free_func (g_free);
  arrival->passes = g_array_new (FALSE, FALSE, sizeof (DwArrivingPass));
  g_array_set_clear_func (arrival->passes, clear_pass);
  if (keys)
    arrival->contents = dw_contents_open (file, keys, arrival->notes, error);
  if (!arrival->contents)
    return NULL;

  const DwRoles roles = only != DW_N_ROLES ? DW_ROLE_BIT (only)
                                           : choose_roles (arrival, lone_role,
                                                           has_picture, error);

  for (DwRole role = 0; role < DW_N_ROLES; role++)
    if (roles & DW_ROLE_BIT (role) && !read_role (arrival, role, keys, error))
      return NULL;

  arrival->camera = dw_settings_copy (arrival->contents->camera);
  for (const DwParam *param = dw_camera_params; param->key; param++)
    if (dw_settings_get (keys, param->key))
      dw_settings_set (arrival->camera, param->key,
                       dw_settings_get (keys, param->key));
  return roles ? g_steal_pointer (&arrival) : NULL;
}

void
dw_arrival_free (DwArrival *arrival)
{
  if (!arrival)
    return;

  g_array_unref (arrival->passes);
  g_clear_pointer (&arrival->contents, dw_contents_free);
  dw_settings_free (arrival->camera);
  g_ptr_array_unref (arrival->notes);
  g_free (arrival);
}
