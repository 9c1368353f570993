/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Which of an EXR's passes holds each role. */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "io/exr/passes.h"

/* Each role's kind, and the one that serves if there is none of that. */
static const DwPassKind kinds[DW_N_ROLES][2] = {
  [DW_ROLE_COLOR] = { DW_KIND_COLOR },
  [DW_ROLE_DEPTH] = { DW_KIND_DEPTH, DW_KIND_POSITION },
  [DW_ROLE_NORMAL] = { DW_KIND_NORMAL },
  [DW_ROLE_MIST] = { DW_KIND_MIST },
  [DW_ROLE_ID] = { DW_KIND_ID, DW_KIND_MATERIAL },
  [DW_ROLE_ALBEDO] = { DW_KIND_ALBEDO },
  [DW_ROLE_SHADOW] = { DW_KIND_SHADOW },
  [DW_ROLE_MATERIAL] = { DW_KIND_CRYPTO_MATERIAL, DW_KIND_MATERIAL },
  [DW_ROLE_MATTE] = { DW_KIND_MATTE },
  [DW_ROLE_CRYPTOMATTE] = { DW_KIND_CRYPTO_OBJECT },
};

static void
add_once (GPtrArray *list, const char *name)
{
  if (*name &&
      !g_ptr_array_find_with_equal_func (list, name, g_str_equal, NULL))
    g_ptr_array_add (list, g_strdup (name));
}

static gboolean
has_picture (const DwContents *contents, const char *view_layer)
{
  for (guint i = 0; i < contents->passes->len; i++)
    {
      const DwExrPass *pass = contents->passes->pdata[i];

      if (pass->kind == DW_KIND_COLOR &&
          g_str_equal (pass->listed.view_layer, view_layer))
        return TRUE;
    }
  return FALSE;
}

/* How early a pass's view layer is listed; the first is the default. Unreal's
 * main layer has the bare picture, and Blender's "Composite" has no depth. */
enum
{
  PLACE_MAIN,
  PLACE_WITH_DEPTH,
  PLACE_KNOWN,
  PLACE_IF_ALONE,
  PLACE_NONE,
};

static int
place_of (const DwContents *contents, const DwExrPass *pass)
{
  if (pass->kind == DW_KIND_UNKNOWN)
    return PLACE_NONE;
  if (pass->kind != DW_KIND_DEPTH)
    return dw_kind_is_extra (pass->kind) ? PLACE_IF_ALONE : PLACE_KNOWN;
  return has_picture (contents, "") &&
                 !has_picture (contents, pass->listed.view_layer)
             ? PLACE_MAIN
             : PLACE_WITH_DEPTH;
}

static void
list_choices (DwContents *contents, const DwExr *exr)
{
  GPtrArray     *layers = g_ptr_array_new ();
  GPtrArray     *views = g_ptr_array_new ();
  g_auto (GStrv) declared = dw_exr_views (exr);

  for (char **view = declared; *view; view++)
    if (g_utf8_validate (*view, -1, NULL))
      add_once (views, *view);

  for (int place = 0; place < (layers->len ? PLACE_IF_ALONE : PLACE_NONE);
       place++)
    for (guint i = 0; i < contents->passes->len; i++)
      {
        const DwExrPass *pass = contents->passes->pdata[i];

        add_once (views, pass->listed.view);
        if (place_of (contents, pass) == place)
          add_once (layers, pass->listed.view_layer);
      }

  g_ptr_array_add (layers, NULL);
  g_ptr_array_add (views, NULL);
  contents->view_layers = (GStrv) g_ptr_array_free (layers, FALSE);
  contents->views = (GStrv) g_ptr_array_free (views, FALSE);
}

/* A file that offers no choice ignores the key, which may be another file's. */
static const char *
choose_one (const DwContents *contents, GStrv choices, const char *key,
            const DwSettings *settings, GPtrArray *notes, GError **error)
{
  const char      *wanted = dw_settings_get (settings, key);
  g_autofree char *list = g_strjoinv (", ", choices);

  if (!choices[0])
    return "";

  if (!wanted)
    {
      if (choices[1])
        dw_notes_add (notes, _ ("“%s” is read with %s=%s. It has %s."),
                      contents->name, key, choices[0], list);
      return choices[0];
    }

  for (char **choice = choices; *choice; choice++)
    if (g_str_equal (*choice, wanted))
      return *choice;
  for (char **choice = choices; *choice; choice++)
    if (g_ascii_strcasecmp (*choice, wanted) == 0)
      return *choice;

  return dw_fail_null (error, DW_ERROR_SETTING,
                       _ ("“%s=%s” is not in “%s”. It has %s."), key, wanted,
                       contents->name, list);
}

static gboolean
is_in_view (const DwContents *contents, const DwFilePass *pass)
{
  return (!*pass->view_layer ||
          g_str_equal (pass->view_layer, contents->view_layer)) &&
         (!*pass->view || g_str_equal (pass->view, contents->view));
}

/* The chosen view layer's own pass comes before one that is in none. */
static gboolean
outranks (const DwExrPass *pass, const DwExrPass *other)
{
  if (!*pass->listed.view_layer != !*other->listed.view_layer)
    return *pass->listed.view_layer != '\0';
  return pass->rank < other->rank;
}

static const DwFilePass *
find_by_kind (const DwContents *contents, DwPassKind kind, DwRole role)
{
  const DwExrPass    *best = NULL;
  const DwExrChannel *channels[4];

  for (guint i = 0; i < contents->passes->len; i++)
    {
      const DwExrPass *pass = contents->passes->pdata[i];

      if (pass->kind == kind && is_in_view (contents, &pass->listed) &&
          dw_exr_pass_channels (pass, role, channels) &&
          (!best || outranks (pass, best)))
        best = pass;
    }
  return best ? &best->listed : NULL;
}

/* By its whole name, or by its own within the chosen view layer and view. */
static const DwFilePass *
find_by_name (const DwContents *contents, const char *name)
{
  const DwFilePass *found = NULL;

  for (guint i = 0; i < contents->passes->len; i++)
    {
      const DwExrPass *pass = contents->passes->pdata[i];

      if (g_str_equal (pass->listed.name, name))
        return &pass->listed;
      if (!found && (g_ascii_strcasecmp (pass->listed.name, name) == 0 ||
                     (g_ascii_strcasecmp (pass->short_name, name) == 0 &&
                      is_in_view (contents, &pass->listed))))
        found = &pass->listed;
    }
  return found;
}

/* A Cryptomatte goes by its name without the level, which a preview may have.
 */
static const DwFilePass *
find_named (const DwContents *contents, const char *name, DwRole role)
{
  g_autofree char  *first_level = g_strconcat (name, "00", NULL);
  const DwFilePass *level = find_by_name (contents, first_level);

  return level && dw_role_is_id (role) &&
                 dw_exr_pass_is_cryptomatte ((const DwExrPass *) level)
             ? level
             : find_by_name (contents, name);
}

gboolean
dw_exr_choose (DwContents *contents, const DwExr *exr,
               const DwSettings *settings, GPtrArray *notes, GError **error)
{
  list_choices (contents, exr);
  contents->view_layer = choose_one (contents, contents->view_layers,
                                     DW_KEY_VIEW_LAYER, settings, notes, error);
  if (!contents->view_layer)
    return FALSE;

  contents->view = choose_one (contents, contents->views, DW_KEY_STEREO_VIEW,
                               settings, notes, error);
  if (!contents->view)
    return FALSE;

  for (DwRole role = 0; role < DW_N_ROLES; role++)
    {
      const char *name = dw_role_layer_setting (role, settings);

      if (name)
        contents->roles[role] = find_named (contents, name, role);
      for (int i = 0; i < 2 && !name && !contents->roles[role]; i++)
        if (kinds[role][i] != DW_KIND_UNKNOWN)
          contents->roles[role] = find_by_kind (contents, kinds[role][i], role);
    }
  return TRUE;
}
