/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The normals' part in loading a scene: they calibrate the camera, which radial
 * depth and the normals themselves need. */
#include "config.h"

#include "decode/loading.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "core/scene/geometry.h"
#include "decode/depth/repair.h"

/* On a see-through surface, a pass holds the normals of what lies behind it, or
 * a mixture. Without them, those of the depth are taken there. */
static void
blank_panes (const DwSurfaces *surfaces, DwPass *pass)
{
  const size_t width = surfaces->panes_width, height = surfaces->panes_height;

  for (int y = 0; surfaces->panes && pass && y < pass->height; y++)
    {
      const guint8 *panes = surfaces->panes + y * height / pass->height * width;
      float *row = pass->pixels + (size_t) y * pass->width * pass->channels;

      for (int x = 0; x < pass->width; x++)
        if (panes[x * width / pass->width])
          for (int c = 0; c < MIN (pass->channels, 3); c++)
            row[x * pass->channels + c] = NAN;
    }
}

/* Unity's packed depth serves as the normal pass, if there is no other. */
static gboolean
read_normals (DwLoading *loading, DwSurfaces *surfaces, DwInput *input,
              GError **error)
{
  const DwRole role = surfaces->normal_role;

  if (!dw_loading_wants (loading, role))
    return TRUE;
  if (!dw_input_read (loading, role,
                      dw_loading_requires (loading, role) &&
                          !surfaces->depth.pass,
                      input, error))
    return FALSE;

  if (!input->pass && surfaces->depth.pass &&
      g_strcmp0 (dw_role_layer_setting (role, loading->overrides), "") != 0)
    {
      input->pass = g_steal_pointer (&surfaces->depth.pass);
      if (!dw_input_read_keys (loading, role, input, error))
        return FALSE;
      input->keys.encoding = DW_NORMAL_UNITY_PACKED;
      input->keys.transfer = input->pass->transfer;
    }
  if (!dw_input_accept (loading, role, input->pass, error))
    return FALSE;
  blank_panes (surfaces, input->pass);
  return TRUE;
}

static DwNormalContext
context_for (const DwLoading *loading, const DwSurfaces *surfaces)
{
  const DwCameraEstimate *estimate = &loading->estimate;
  const DwDepthReading   *reading = &surfaces->depth_reading;
  const DwPassKeys       *keys = &surfaces->depth.keys;
  const gboolean          is_own = surfaces == &loading->own;
  const gboolean          is_perspective =
      loading->scene->camera.projection == DW_PERSPECTIVE;
  const gboolean may_zoom =
      is_own &&
      isnan (is_perspective ? estimate->keys.fov : estimate->keys.ortho_height);

  return (DwNormalContext){
    .scene = surfaces->scene,
    .world = estimate->has_world ? &estimate->world : NULL,
    .radial = reading->radial,
    .is_true_shape = reading->is_true_shape,
    .is_direction_assumed = keys->encoding == DW_AUTO &&
                            keys->invert == DW_AUTO &&
                            reading->encoding != DW_DEPTH_DISTANCE,
    .is_stretched = reading->encoding == DW_DEPTH_LINEAR ||
                    reading->encoding == DW_DEPTH_INVERSE,
    .is_reciprocal = dw_depth_is_reciprocal (reading),
    .may_zoom = may_zoom,
    .may_shift = { is_own && is_perspective && isnan (estimate->keys.shift_x),
                   is_own && is_perspective && isnan (estimate->keys.shift_y) },
    .may_be_radial = is_own && is_perspective && keys->radial == DW_AUTO,
    .may_be_orthographic =
        may_zoom && estimate->keys.projection == DW_AUTO && !reading->radial,

    .needs_directions = loading->needs.smooth_depth,
    .model = !is_own && loading->scene->readings[DW_ROLE_NORMAL]
                 ? &loading->own.normal_reading
                 : NULL,
  };
}

/* Only normals show that a depth is radial, and through which lens. */
static gboolean
depends_on_normals (const DwNormalContext *context)
{
  return context->is_true_shape &&
         (context->radial ? context->may_zoom || context->may_shift[0] ||
                                context->may_shift[1]
                          : context->may_be_radial);
}

/* An effect that uses no normals must still get the depth that the others get,
 * but a faulty normal pass is no reason to refuse it. */
static gboolean
consult_normals (DwLoading *loading, const DwNormalContext *context,
                 GError **error)
{
  g_auto (DwInput)   input = { NULL };
  g_autoptr (GError) failure = NULL;
  DwNormalReading    reading;

  if (dw_input_read (loading, DW_ROLE_NORMAL, FALSE, &input, &failure) &&
      input.pass &&
      dw_input_fit_size (loading, DW_ROLE_NORMAL, input.pass, &failure))
    {
      blank_panes (&loading->own, input.pass);
      if (dw_normal_guess (loading->scene, input.pass, &input.keys, context,
                           &reading, &failure))
        loading->own.normal_reading = reading;
    }
  if (failure)
    dw_notes_add (loading->scene->notes,
                  _ ("The depth could not be checked against the normals. %s"),
                  failure->message);
  return dw_job_continues (loading->job, error);
}

static void
adopt_calibration (DwLoading *loading)
{
  const DwNormalReading *reading = &loading->own.normal_reading;
  DwCameraEstimate      *estimate = &loading->estimate;

  if (reading->fit.space == DW_SPACE_WORLD)
    for (int i = 0; i < 2; i++)
      estimate->floor_share[i] = reading->floor_share[i];
  if (reading->verdict != DW_NORMALS_FITTED)
    return;

  loading->own.depth_reading.radial = reading->fit.radial;
  estimate->is_fitted = reading->fit.may_zoom;
  if (estimate->is_fitted || reading->fit.is_shifted)
    loading->scene->camera = reading->fit.camera;
  if (reading->fit.may_turn)
    {
      estimate->has_world = TRUE;
      estimate->may_be_inside_out =
          reading->fit.back_share > DW_NOTABLE_BACK_SHARE ||
          dw_axes_are_mirrored (&reading->fit.axes);
      estimate->world = reading->fit.axes;
    }
}

gboolean
dw_surfaces_finish (DwLoading *loading, DwSurfaces *surfaces, GError **error)
{
  DwScene         *scene = surfaces->scene;
  DwNormalReading *reading = &surfaces->normal_reading;
  g_auto (DwInput) input = { NULL };

  if (!scene)
    return TRUE;

  const DwNormalContext context = context_for (loading, surfaces);

  if (!read_normals (loading, surfaces, &input, error) ||
      (input.pass && !dw_normal_guess (scene, input.pass, &input.keys, &context,
                                       reading, error)))
    return FALSE;

  if (scene == loading->scene)
    {
      if (!dw_loading_wants (loading, DW_ROLE_NORMAL) &&
          depends_on_normals (&context) &&
          !consult_normals (loading, &context, error))
        return FALSE;

      adopt_calibration (loading);
      dw_camera_finish (scene, &loading->estimate);

      /* Planar depth alone hardly depends on the camera. */
      if (dw_loading_wants (loading, DW_ROLE_NORMAL) ||
          surfaces->depth_reading.radial)
        dw_camera_report (scene, &loading->estimate);
    }
  if (surfaces->depth_reading.radial)
    {
      if (!dw_camera_radial_to_planar (scene, loading->job, error))
        return FALSE;
      dw_depth_measure_range (scene, &surfaces->depth.keys);
    }
  dw_depth_report (loading->scene, scene, surfaces->depth_role,
                   &surfaces->depth.keys, &surfaces->depth_reading);

  const gboolean is_coarse =
      !surfaces->depth_reading.is_smoothed && dw_depth_is_coarse (scene);

  scene->has_terraces =
      is_coarse && loading->needs.keeps_terraces && scene == loading->scene;
  if (is_coarse && loading->needs.smooth_depth && !scene->has_terraces &&
      !dw_depth_dequantise (scene, loading->job, error))
    return FALSE;

  if (!input.pass)
    return !dw_loading_wants (loading, surfaces->normal_role) ||
           dw_normal_derive (scene, loading->job, error);

  dw_normal_report (loading->scene, surfaces->normal_role, input.pass->name,
                    &input.keys, reading);
  if (reading->verdict != DW_NORMALS_UNFIT)
    return dw_normal_decode (scene, input.pass, reading, loading->job, error);

  loading->scene->passes &= ~DW_ROLE_BIT (surfaces->normal_role);
  return dw_normal_derive (scene, loading->job, error);
}
