/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The broad shape of the surfaces, without their bumps. */
#pragma once

#include "effects/common/denoise.h"

/* How the normal is seen to change towards the next pixels, on average. */
typedef struct
{
  DwPoint right, down;
  float   energy; /* the mean of the changes' squares */
  float   weight; /* by which the others are multiplied */
} DwBend;

/* One of each for a pixel of the scene. */
typedef struct
{
  guint8 *breaks;  /* DW_BREAK_ bits, at silhouettes and creases */
  DwVec3 *normals; /* zero where there is no form: on the sky and on foliage */
  DwBend *bends;
} DwForm;

gboolean dw_form_find (DwForm *form, const DwScene *scene, DwJob *job,
                       GError **error);
void     dw_form_clear (DwForm *form);

static inline gboolean
dw_is_formless (DwVec3 normal)
{
  return dw_vec3_dot (normal, normal) == 0.0f;
}
