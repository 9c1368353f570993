/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A photo's noise level function, measured in its flattest patches, as in Liu,
 * Freeman, Szeliski and Kang, "Noise Estimation from a Single Image", 2006. The
 * model is white noise through a Gaussian, on the square root of the light. */
#pragma once

#include "core/scene/scene.h"

#define DW_NOISE_CHANNELS \
  3                       /* the mean of the roots, and red and blue less it */
#define DW_NOISE_LEVELS 8 /* equal shares of that mean, from black to white */

typedef struct
{
  float size; /* the Gaussian's standard deviation, in pixels */
  float deviations[DW_NOISE_LEVELS];
} DwNoise;

/* Fills in one for each channel. FALSE if the picture is clean, or too small to
 * tell. */
gboolean dw_noise_measure (const DwScene *scene, const DwColor *colors,
                           DwNoise *noises);
