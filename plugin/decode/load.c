/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The order of loading. The depth comes first, and takes the colour's size. The
 * normals then calibrate the camera, which radial depth and normals need. */
#include "config.h"

#include "decode/load.h"

#include "decode/loading.h"
#include "decode/plain.h"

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
         dw_color_decode (scene, input.pass, loading->job, error);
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

  if (role == DW_ROLE_ID)
    return dw_id_decode (scene, input.pass, loading->job, error);
  if (role == DW_ROLE_MIST)
    return dw_mist_decode (scene, input.pass, &input.keys, loading->job, error);
  return dw_color_decode (dw_loading_object (scene), input.pass, loading->job,
                          error);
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

  g_return_val_if_fail (needs.required != 0, NULL);
  g_return_val_if_fail (!dw_loading_wants (&loading, DW_ROLE_NORMAL) ||
                            dw_loading_requires (&loading, DW_ROLE_DEPTH),
                        NULL);

  scene->resolved = dw_settings_new ();
  if (!dw_depth_load (&loading, &loading.own, error) ||
      !load_color (&loading, error) ||
      !dw_surfaces_finish (&loading, &loading.own, error) ||
      !load_plain (&loading, DW_ROLE_ID, error) ||
      !load_plain (&loading, DW_ROLE_MIST, error) ||
      !dw_depth_load (&loading, &loading.object, error) ||
      !dw_surfaces_finish (&loading, &loading.object, error) ||
      !load_plain (&loading, DW_ROLE_OBJECT_COLOR, error))
    return NULL;
  return g_steal_pointer (&scene);
}
