/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Reads one role's pass from the host, with its keys, at the scene's size. */
#include "config.h"

#include "decode/loading.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "decode/enlarge.h"

/* The share of a job's progress that loading takes; see load.h. */
#define LOAD_PROGRESS 0.4

void
dw_loading_clear (DwLoading *loading)
{
  dw_input_clear (&loading->own.depth);
  dw_input_clear (&loading->object.depth);
  g_clear_pointer (&loading->own.panes, g_free);
  g_clear_pointer (&loading->object.panes, g_free);
  for (DwRole role = 0; role < DW_N_ROLES; role++)
    g_clear_pointer (&loading->early[role], dw_pass_free);
}

const DwPass *
dw_input_peek (DwLoading *loading, DwRole role)
{
  g_autoptr (GError) ignored = NULL;

  if (!loading->early[role])
    loading->early[role] =
        loading->reader (role, FALSE, loading->reader_data, &ignored);
  return loading->early[role];
}

gboolean
dw_input_read_keys (const DwLoading *loading, DwRole role, DwInput *input,
                    GError **error)
{
  dw_settings_merge (input->pass->tag, loading->overrides);
  if (dw_params_fill (dw_role_params (role), dw_role_name (role),
                      input->pass->tag, NULL, &input->keys, error) &&
      dw_pass_keys_check (&input->keys, role, error))
    return TRUE;

  g_prefix_error (error, "%s: ", input->pass->name);
  return FALSE;
}

gboolean
dw_input_read (DwLoading *loading, DwRole role, gboolean required,
               DwInput *input, GError **error)
{
  GError *failure = NULL;

  input->pass =
      loading->early[role]
          ? g_steal_pointer (&loading->early[role])
          : loading->reader (role, required, loading->reader_data, &failure);
  if (failure)
    {
      g_propagate_error (error, failure);
      return FALSE;
    }
  if (!input->pass && required)
    return dw_fail (error, DW_ERROR_MISSING_PASS,
                    _ ("This effect needs a %s pass, and there is none."),
                    dw_role_name (role));

  dw_job_aim (loading->job, LOAD_PROGRESS * ++loading->n_read / DW_N_ROLES);
  if (!input->pass)
    return TRUE;

  if (loading->scene->width == 0)
    {
      loading->scene->width = loading->scene->full_width = input->pass->width;
      loading->scene->height = loading->scene->full_height =
          input->pass->height;
      loading->scene->frame = input->pass->frame;
    }
  return dw_input_read_keys (loading, role, input, error);
}

gboolean
dw_input_check_size (const DwLoading *loading, const DwPass *pass,
                     GError **error)
{
  const DwScene *scene = loading->scene;

  if (pass->width == scene->width && pass->height == scene->height)
    return TRUE;

  return dw_fail (
      error, DW_ERROR_PASS,
      scene->width != loading->depth_width
          ? _ ("“%s” is %d×%d pixels, but the picture is %d×%d. "
               "Render all passes at one size.")
          : _ ("“%s” is %d×%d pixels, but the depth pass is %d×%d. Render all "
               "passes at one size, or scale the map to the picture's shape."),
      pass->name, pass->width, pass->height, scene->width, scene->height);
}

gboolean
dw_input_fit_size (const DwLoading *loading, DwRole role, DwPass *pass,
                   GError **error)
{
  const DwScene *scene = loading->scene;

  /* Only quantities are interpolated: a mean of two IDs is a third thing. */
  const gboolean blends = !dw_role_is_id (role);
  const gboolean came_with_depth = pass->width == loading->depth_width &&
                                   pass->height == loading->depth_height;

  if (dw_role_is_object (role) || role == DW_ROLE_COLOR ||
      (pass->width == scene->width && pass->height == scene->height) ||
      !dw_frame_fits (dw_pass_frame (pass), dw_scene_frame (scene)))
    return dw_input_check_size (loading, pass, error);

  if (!came_with_depth)
    dw_notes_add (scene->notes,
                  _ ("“%s” is resized from %d×%d pixels to the picture's "
                     "%d×%d."),
                  pass->name, pass->width, pass->height, scene->width,
                  scene->height);
  return dw_pass_resize (pass, scene->width, scene->height, scene->frame,
                         blends, loading->job, error);
}

gboolean
dw_input_accept (DwLoading *loading, DwRole role, DwPass *pass, GError **error)
{
  if (pass)
    loading->scene->passes |= DW_ROLE_BIT (role);
  if (pass && role == DW_ROLE_MATTE)
    loading->matte_height = pass->height;
  return !pass || dw_input_fit_size (loading, role, pass, error);
}

gboolean
dw_input_read_fitted (DwLoading *loading, DwRole role, DwInput *input,
                      GError **error)
{
  return !dw_loading_wants (loading, role) ||
         (dw_input_read (loading, role, dw_loading_requires (loading, role),
                         input, error) &&
          dw_input_accept (loading, role, input->pass, error));
}

DwScene *
dw_loading_object (DwScene *scene)
{
  if (!scene->object)
    {
      DwScene *object = scene->object = dw_scene_new ();

      object->width = object->full_width = scene->width;
      object->height = object->full_height = scene->height;
      object->frame = scene->frame;
      object->camera = scene->camera;
      g_ptr_array_unref (object->notes);
      object->notes = g_ptr_array_ref (scene->notes);
    }
  return scene->object;
}
