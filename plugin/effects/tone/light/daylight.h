/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The light that is already in a picture. */
#pragma once

#include "effects/tone/light/faces.h"

/* On a surface with the normal n it is ambient + sky·n, and where the sun
 * reaches, sun·n more. */
typedef struct
{
  float  ambient;
  DwVec3 sky, sun;
  float  spread; /* the share by which a typical pixel strays from that */

  /* How hard the picture's curve has pressed its highlights, from 0 to 1. */
  float shoulder;
} DwDaylight;

/* Below this an albedo is black, metal or glass, and tells nothing. */
#define DW_LEAST_ALBEDO 0.015f

/* Needs the albedo. FALSE if the picture shows no light and shadow. */
gboolean dw_daylight_fit (const DwFaces *faces, DwDaylight *daylight);

/* The way to the main light, with or without an albedo. FALSE if the picture
 * does not tell. */
gboolean dw_light_direction_find (const DwFaces *faces, DwVec3 *direction);

static inline float
dw_daylight_ambient (const DwDaylight *daylight, DwVec3 normal)
{
  const float least =
      0.2f; /* of the mean, for normals that the fit never saw */

  return dw_max (daylight->ambient + dw_vec3_dot (daylight->sky, normal),
                 least * daylight->ambient);
}

/* Undoes Reinhard's curve, which is close to the filmic ones. */
static inline float
dw_unpressed (float shown, float shoulder)
{
  return dw_max (shown, 0.0f) / (1.0f - shoulder * dw_sat (shown));
}

/* Colour over albedo, from the render before its view where that is known. */
static inline float
dw_irradiance (const DwScene *scene, size_t index, float shoulder)
{
  const DwColor color = (scene->light ? scene->light : scene->color)[index];

  return dw_color_luminance ((DwColor){ dw_unpressed (color.r, shoulder),
                                        dw_unpressed (color.g, shoulder),
                                        dw_unpressed (color.b, shoulder) }) /
         dw_max (dw_color_luminance (scene->albedo[index]), DW_LEAST_ALBEDO);
}
