/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The depths that a portrait's subject takes up, from its matte or else from
 * the shape of the depth. */
#pragma once

#include "core/scene/scene.h"

typedef struct
{
  float near, middle, far;
  float area; /* its share of the picture */
} DwSubject;

/* `pick` is a depth on the subject that is wanted, or NaN for the likeliest.
 * FALSE if nothing stands out there. */
gboolean dw_find_subject (const DwScene *scene, float pick, DwSubject *subject);

/* A depth that is typical of the background behind `depth`. */
float dw_background_depth (const DwScene *scene, float depth);

/* One that parts the subject from the background; the median if there is none.
 */
float dw_depth_behind_subject (const DwScene *scene);
