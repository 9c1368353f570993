/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The order of loading. The depth comes first, and takes the colour's size. The
 * normals then calibrate the camera, which radial depth and normals need. */
#include "config.h"

#include "decode/load.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "core/memory.h"
#include "core/scene/geometry.h"
#include "decode/border/border.h"
#include "decode/color.h"
#include "decode/depth/repair.h"
#include "decode/id/id.h"
#include "decode/loading.h"
#include "decode/shares.h"

/* Gives the scene, or its second object, the pass's pixels. */
static gboolean
take_color (DwLoading *loading, DwRole role, DwInput *input, GError **error)
{
  DwScene *scene = dw_role_is_object (role) ? dw_loading_object (loading->scene)
                                            : loading->scene;

  if (!dw_color_decode (input->pass, input->keys.space, loading->job, error))
    return FALSE;
  if (role == DW_ROLE_ALBEDO)
    scene->albedo = (DwColor *) g_steal_pointer (&input->pass->pixels);
  else
    {
      scene->color_storage = input->pass->storage;
      scene->color = (DwColor *) g_steal_pointer (&input->pass->pixels);
    }
  return TRUE;
}

static gboolean
load_color (DwLoading *loading, GError **error)
{
  DwScene       *scene = loading->scene;
  const gboolean guides = scene->depth && loading->own.depth.keys.snap == TRUE;
  g_auto (DwInput) input = { NULL };

  if (!guides && !dw_loading_wants (loading, DW_ROLE_COLOR))
    return TRUE;
  if (!dw_input_read (loading, DW_ROLE_COLOR,
                      guides || dw_loading_requires (loading, DW_ROLE_COLOR),
                      &input, error))
    return FALSE;
  if (!input.pass)
    return TRUE;

  scene->passes |= DW_ROLE_BIT (DW_ROLE_COLOR);
  return (!scene->depth ||
          dw_depth_fit_to_color (loading, input.pass, error)) &&
         take_color (loading, DW_ROLE_COLOR, &input, error);
}

static gboolean
load_plain (DwLoading *loading, DwRole role, GError **error)
{
  DwScene         *scene = loading->scene;
  g_auto (DwInput) input = { NULL };

  if (!dw_input_read_fitted (loading, role, &input, error))
    return FALSE;
  if (!input.pass)
    return TRUE;

  if (dw_role_is_color (role))
    return take_color (loading, role, &input, error);
  if (!(dw_role_is_id (role) ? dw_id_decode : dw_shares_decode) (
          scene, role, input.pass, &input.keys, loading->job, error))
    return FALSE;
  if (scene->id_maps[role] && loading->needs.unranked & DW_ROLE_BIT (role))
    g_clear_pointer (&scene->id_maps[role]->ranks, g_free);
  return TRUE;
}

/* The roles that depend on no other, and that none depends on. */
static gboolean
load_plain_roles (DwLoading *loading, GError **error)
{
  for (DwRole role = 0; role < DW_N_ROLES; role++)
    if ((role == DW_ROLE_ID || role == DW_ROLE_MIST ||
         dw_role_is_extra (role)) &&
        !load_plain (loading, role, error))
      return FALSE;
  return TRUE;
}

static gboolean
find_border (DwLoading *loading, GError **error)
{
  DwScene              *scene = loading->scene;
  const int             matting = loading->own.depth.keys.matting;
  const DwDepthReading *reading = &loading->own.depth_reading;
  const DwBorderClues   clues = {
      .has_soft_steps = matting == TRUE || reading->has_soft_steps,
      .matte_zoom = (double) scene->height / MAX (loading->matte_height, 1),
      .is_loose = reading->is_lumpy ||
                  (reading->is_noisy && reading->encoding == DW_DEPTH_DISTANCE),
      .is_ramp = reading->encoding == DW_DEPTH_LINEAR,
  };

  if (!scene->depth || !scene->color || matting == FALSE ||
      !(loading->needs.optional & DW_ROLE_BIT (DW_ROLE_MATTE)) ||
      !(clues.has_soft_steps || scene->matte))
    return TRUE;
  return dw_border_find (scene, clues, loading->job, error);
}

DwScene *
dw_scene_load (DwNeeds needs, const DwSettings *settings, DwPassReader reader,
               gpointer reader_data, DwJob *job, GError **error)
{
  g_autoptr (DwScene) scene = dw_scene_new ();
  g_auto (DwLoading)  loading = {
     .scene = scene,
     .needs = needs,
     .overrides = settings,
     .reader = reader,
     .reader_data = reader_data,
     .job = job,
     .own = { NULL, DW_ROLE_DEPTH, DW_ROLE_NORMAL },
     .object = { NULL, DW_ROLE_OBJECT_DEPTH, DW_ROLE_OBJECT_NORMAL },
  };

  g_return_val_if_fail (!dw_loading_wants (&loading, DW_ROLE_NORMAL) ||
                            dw_loading_requires (&loading, DW_ROLE_DEPTH),
                        NULL);

  scene->resolved = dw_settings_new ();
  scene->dpi = dw_resolution_given (settings, 0.0);
  if (!dw_depth_load (&loading, &loading.own, error) ||
      !load_color (&loading, error) ||
      !dw_surfaces_finish (&loading, &loading.own, error) ||
      !load_plain_roles (&loading, error) || !find_border (&loading, error) ||
      !dw_depth_load (&loading, &loading.object, error) ||
      !dw_surfaces_finish (&loading, &loading.object, error) ||
      !load_plain (&loading, DW_ROLE_OBJECT_COLOR, error))
    return NULL;
  if (scene->width == 0)
    return dw_fail_null (
        error, DW_ERROR_MISSING_PASS,
        _ ("There is no pass to work on. Add the render's file."));
  return g_steal_pointer (&scene);
}

DwScene *
dw_scene_smooth (DwScene *scene, DwJob *job, GError **error)
{
  if (!scene->has_terraces)
    return dw_scene_ref (scene);

  g_autoptr (DwScene) smooth = dw_scene_derive (scene);
  float              *depth =
      dw_alloc_copy (scene->depth, dw_scene_size (scene), sizeof *depth, error);

  if (!depth)
    return NULL;

  smooth->has_terraces = FALSE;
  dw_scene_take_depth (smooth, depth);
  if (!dw_depth_dequantise (smooth, job, error))
    return NULL;
  if (!scene->normal || scene->passes & DW_ROLE_BIT (DW_ROLE_NORMAL))
    return g_steal_pointer (&smooth);

  const gboolean has_normals = dw_normal_derive (smooth, job, error);

  if (smooth->normal)
    dw_scene_take_normal (smooth, smooth->normal);
  return has_normals ? g_steal_pointer (&smooth) : NULL;
}
