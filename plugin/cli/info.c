/* SPDX-License-Identifier: GPL-3.0-or-later */
/* depthwright info: what files hold, and how they would be read. */
#include "config.h"

#include "cli/commands.h"

#include <glib/gi18n-lib.h>

#include "cli/terminal/say.h"
#include "core/error.h"
#include "decode/load.h"
#include "io/contents.h"

typedef struct
{
  const DwContents *contents;
  GPtrArray        *notes;
  gboolean          is_unreadable;
} Reading;

static gboolean
check_keys (const DwSettings *settings, GError **error)
{
  for (guint i = 0; i < dw_settings_count (settings); i++)
    {
      const char    *key = dw_settings_key (settings, i);
      const DwParam *param = dw_reading_param (key);

      if (param &&
          !dw_param_check (param, key, dw_settings_value (settings, i), error))
        return FALSE;
      if (!param && !dw_is_file_key (key) &&
          !dw_params_find (dw_view_params, key))
        return dw_fail (error, DW_ERROR_SETTING,
                        _ ("The key “%s” is unknown. info takes the keys that "
                           "describe files, such as depth-far or view-layer."),
                        key);
    }
  return TRUE;
}

static DwPass *
read_role (DwRole role, gboolean required, gpointer data, GError **error)
{
  Reading *reading = data;

  if (!reading->contents->roles[role])
    return NULL;

  DwPass *pass =
      dw_contents_read (reading->contents, role, reading->notes, error);

  reading->is_unreadable = pass == NULL;
  return pass;
}

/* Normals mean nothing without depth, so then they are only read. */
static DwScene *
load (Reading *reading, const DwSettings *settings, GError **error)
{
  const DwContents *contents = reading->contents;
  DwNeeds           needs = { 0 };

  for (DwRole role = 0; role < DW_N_ROLES; role++)
    {
      const gboolean is_normal =
          role == DW_ROLE_NORMAL || role == DW_ROLE_OBJECT_NORMAL;

      if (contents->roles[role] && is_normal && !contents->roles[DW_ROLE_DEPTH])
        {
          g_autoptr (DwPass) pass = read_role (role, TRUE, reading, error);

          if (!pass)
            return NULL;
          dw_notes_add (reading->notes,
                        _ ("How the normals are read is worked out when an "
                           "effect has them and the depth together."));
        }
      else if (contents->roles[role])
        needs.required |= DW_ROLE_BIT (role);
    }
  dw_contents_expect (contents, needs.required);
  return needs.required
             ? dw_scene_load (needs, settings, read_role, reading, NULL, error)
             : NULL;
}

static void
print_pass (const char *label, const DwFilePass *pass)
{
  static const char *const storages[] = {
    [DW_STORAGE_U8] = N_ ("8-bit"),    [DW_STORAGE_U16] = N_ ("16-bit"),
    [DW_STORAGE_U32] = N_ ("32-bit"),  [DW_STORAGE_HALF] = N_ ("half float"),
    [DW_STORAGE_FLOAT] = N_ ("float"),
  };
  g_autofree char *channels = g_strjoinv (" ", pass->channels);

  dw_print_line ("  %-8s %s (%s; %s)", label, pass->name, channels,
                 _ (storages[pass->storage]));
}

static void
print_choice (const char *key, const char *chosen, GStrv choices)
{
  g_autofree char *list = g_strjoinv (", ", choices);

  if (choices[0] && choices[1])
    dw_print_line (_ ("  %s=%s (of %s)"), key, chosen, list);
}

static void
print_names (const DwIdMap *map)
{
  g_autoptr (GPtrArray) names = dw_id_map_list (map);

  g_autofree char *list = dw_notes_join (names, ", ");

  dw_print_line ("  %-8s %s", "", list);
}

static void
print_contents (const DwContents *contents, const DwScene *scene)
{
  g_autofree char *camera = dw_settings_to_string (contents->camera);

  dw_print_line ("%s: %s, %d×%d", contents->name, contents->format,
                 contents->width, contents->height);
  print_choice (DW_KEY_VIEW_LAYER, contents->view_layer, contents->view_layers);
  print_choice (DW_KEY_STEREO_VIEW, contents->view, contents->views);

  for (DwRole role = 0; role < DW_N_ROLES; role++)
    {
      if (contents->roles[role])
        print_pass (dw_role_name (role), contents->roles[role]);
      if (contents->roles[role] && scene && scene->readings[role])
        dw_print_line ("  %-8s %s", "", scene->readings[role]);
      if (scene && scene->id_maps[role] && scene->id_maps[role]->is_named)
        print_names (scene->id_maps[role]);
    }
  if (contents->usual_view && contents->roles[DW_ROLE_COLOR] &&
      !g_str_equal (contents->usual_view, "standard"))
    dw_print_line (
        _ ("  To see it as its renderer does by default, add view=%s."),
        contents->usual_view);
  if (*camera)
    dw_print_line ("  %-8s %s", _ ("camera"), camera);

  for (guint i = 0; i < contents->passes->len; i++)
    if (!dw_contents_uses (contents, contents->passes->pdata[i]))
      print_pass (_ ("unused"), contents->passes->pdata[i]);
}

static void
print_notes (const GPtrArray *notes)
{
  for (guint i = 0; i < notes->len; i++)
    dw_print_line ("  %s", (const char *) notes->pdata[i]);
}

/* A pass that can be read but not used is a finding, and no failure. `role` is
 * that of the file's flag, or DW_NO_ROLE. */
static gboolean
describe (const char *path, DwRole role, const DwSettings *settings,
          GError **error)
{
  g_autoptr (GPtrArray)  notes = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GError)     problem = NULL;
  g_autoptr (GError)     lack = NULL;
  g_autoptr (DwContents) contents =
      dw_contents_open (path, settings, notes, error);

  if (!contents)
    return FALSE;

  if (role != DW_NO_ROLE && !dw_contents_assign (contents, role, error))
    return FALSE;

  Reading             reading = { contents, notes };
  g_autoptr (DwScene) scene = load (&reading, settings, &problem);

  if (reading.is_unreadable)
    {
      g_propagate_error (error, g_steal_pointer (&problem));
      return FALSE;
    }

  print_contents (contents, scene);
  if (role == DW_NO_ROLE && notes->len == 0 &&
      dw_contents_lacks_depth (contents, &lack))
    dw_print_line ("  %s", lack->message);
  if (role == DW_NO_ROLE && !contents->roles[DW_ROLE_DEPTH] &&
      !contents->is_photo)
    dw_print_line ("  %s",
                   contents->passes->len == 1 && contents->roles[DW_ROLE_COLOR]
                       ? _ ("No depth channel was found. If this picture is a "
                            "depth map, give it as --depth FILE.")
                       : _ ("No depth channel was found."));
  print_notes (notes);
  if (scene)
    print_notes (scene->notes);
  if (problem)
    dw_print_line ("  %s", problem->message);
  return TRUE;
}

static gboolean
describe_or_say (const char *path, DwRole role, const DwSettings *settings)
{
  g_autoptr (GError) problem = NULL;

  if (path && !describe (path, role, settings, &problem))
    dw_say (problem->message);
  return problem == NULL;
}

gboolean
dw_info_print (const DwOptions *options, GError **error)
{
  const DwSettings *settings = options->settings;

  if (!check_keys (settings, error))
    return FALSE;

  gboolean all = describe_or_say (options->passes, DW_NO_ROLE, settings);

  for (DwRole role = 0; role < DW_N_ROLES; role++)
    {
      const char            *path = options->files[role];
      g_autoptr (DwSettings) own = dw_settings_copy (settings);

      /* As an effect does, split only the file that gives the depth. */
      if (g_strcmp0 (path, options->files[DW_ROLE_DEPTH]) != 0)
        dw_settings_set (own, DW_KEY_LAYOUT, "single");
      all &= describe_or_say (path, dw_role_base (role), own);
    }
  for (guint i = 0; i < options->info->len; i++)
    all &= describe_or_say (options->info->pdata[i], DW_NO_ROLE, settings);
  return all;
}
