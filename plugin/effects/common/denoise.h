/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Depth that was estimated from a photo is full of bumps that are not there. */
#pragma once

#include "core/scene/scene.h"

/* The degrees by which a normal typically strays from those round it; 0 with a
 * normal pass. */
float dw_typical_bump (const DwScene *scene);

/* 0 for a render or any scene with a normal pass, and up to 1 for a depth map
 * whose surfaces are bumpy all over. */
float dw_bumpiness (const DwScene *scene);

/* Whether the normals come from depth too coarse to show small shapes. */
gboolean dw_normals_are_coarse (const DwScene *scene);

/* Where a pixel's surface ends. */
enum
{
  DW_BREAK_RIGHT = 1,
  DW_BREAK_DOWN = 2,
};

/* Those bits for each pixel, where the depth surely jumps. Use g_free. */
guint8 *dw_find_breaks (const DwScene *scene, DwJob *job, GError **error);

/* Blurs `channels` values to a pixel in place, but across no break. The radius
 * is above 0. */
gboolean dw_blur_between (const DwScene *scene, const guint8 *breaks,
                          float *values, int channels, float radius, DwJob *job,
                          GError **error);

/* The same, but the share `leak` of the blur passes a break. */
gboolean dw_blur_leaking (const DwScene *scene, const guint8 *breaks,
                          float leak, float *values, int channels, float radius,
                          DwJob *job, GError **error);

/* These blur over about `radius` pixels, but not from one thing to another.
 * Free what they return with g_free. */
float *dw_denoise_depth (const DwScene *scene, float radius, DwJob *job,
                         GError **error);

/* Multiplies a normal's slope, as seen from the unit vector `view`. The result
 * is not of unit length. */
static inline DwVec3
dw_with_relief (DwVec3 normal, DwVec3 view, float relief)
{
  const DwVec3 flat = dw_vec3_scale (view, dw_vec3_dot (normal, view));

  return dw_vec3_add (flat, dw_vec3_scale (dw_vec3_sub (normal, flat), relief));
}

/* Also multiplies the normals' slopes by `relief`. */
DwVec3 *dw_denoise_normals (const DwScene *scene, float radius, float relief,
                            DwJob *job, GError **error);
