/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Shadows from a sun that is not in the picture: the sides that face away from
 * it, and what they cast. */
#include "config.h"

#include "effects/tone/light/votes.h"

#include "effects/common/shadows.h"

#define SOFTNESS 1.0f /* degrees */

static float *
cast (const DwScene *shape, DwVec3 direction, float length, DwJob *job,
      GError **error)
{
  g_auto (DwInterleave) pattern = { 0 };
  DwSlabs               slabs = { 0 };
  float                *reaching = NULL;

  if (dw_slabs_build (&slabs, shape, length, TRUE, job, error) &&
      dw_interleave_init (&pattern, shape,
                          GEGL_RECTANGLE (0, 0, shape->width, shape->height),
                          job, error))
    reaching = dw_shadows_cast (&pattern, &slabs,
                                &(DwShadowLight){ direction, length, SOFTNESS },
                                job, error);
  dw_slabs_clear (&slabs);
  return reaching;
}

gboolean
dw_vote_by_sun (const DwFaces *faces, DwVec3 direction, float length,
                float bias, DwVote *votes, DwJob *job, GError **error)
{
  const DwScene    *shape = &faces->shape;
  g_autofree float *reaching =
      length > 0.0f ? cast (shape, direction, length, job, error) : NULL;

  if (length > 0.0f && !reaching)
    return FALSE;

  for (size_t i = 0; i < dw_scene_size (shape); i++)
    votes[i] = (DwVote){
      dw_max (dw_form_shadow (dw_vec3_dot (shape->normal[i], direction), bias),
              reaching ? dw_cast_shadow (reaching[i], bias) : 0.0f),
      1.0f
    };
  return TRUE;
}
