/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The camera while a scene loads: what was given, and what is found so far. */
#pragma once

#include "core/scene/scene.h"

/* Where the X, Y and Z of some other frame point, in view space. */
typedef struct
{
  DwVec3 axis[3];
} DwAxes;

#define DW_VIEW_AXES ((DwAxes){ { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } } })

static inline DwVec3
dw_axes_apply (const DwAxes *axes, DwVec3 v)
{
  return dw_vec3_add (dw_vec3_add (dw_vec3_scale (axes->axis[0], v.x),
                                   dw_vec3_scale (axes->axis[1], v.y)),
                      dw_vec3_scale (axes->axis[2], v.z));
}

static inline gboolean
dw_axes_are_mirrored (const DwAxes *axes)
{
  return dw_vec3_dot (dw_vec3_cross (axes->axis[0], axes->axis[1]),
                      axes->axis[2]) < 0.0f;
}

/* Rotates by the unit quaternion with these vector and scalar parts. */
static inline DwAxes
dw_axes_turn (DwAxes axes, DwVec3 pivot, float scalar)
{
  for (DwVec3 *axis = axes.axis; axis < axes.axis + 3; axis++)
    {
      const DwVec3 swing = dw_vec3_scale (dw_vec3_cross (pivot, *axis), 2.0f);

      *axis = dw_vec3_add (*axis, dw_vec3_add (dw_vec3_scale (swing, scalar),
                                               dw_vec3_cross (pivot, swing)));
    }
  return axes;
}

typedef struct
{
  DwCameraKeys keys;
  gboolean     is_fitted; /* the view's size comes from the normals */

  gboolean has_world;
  gboolean may_be_inside_out; /* the world was fitted to back faces, maybe */
  DwAxes   world;
  float    floor_share[2]; /* of the surfaces that face +Y, and +Z */
} DwCameraEstimate;

/* Gives the scene, which has its size and range, the camera that the keys
 * describe, or the assumed one. */
gboolean dw_camera_start (DwScene *scene, const DwSettings *settings,
                          DwCameraEstimate *estimate, GError **error);

/* Sets the scene's `up`, and resolves the camera in force. */
void dw_camera_finish (DwScene *scene, const DwCameraEstimate *estimate);

/* Says so if the field of view or the view's height was only assumed. */
void dw_camera_report (DwScene *scene, const DwCameraEstimate *estimate);

/* The vertical field of view, in degrees, of a perspective camera. */
double dw_camera_fov (const DwScene *scene);

/* Turns the scene's depth from the length of each ray into planar depth. */
gboolean dw_camera_radial_to_planar (DwScene *scene, DwJob *job,
                                     GError **error);
