/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What each side of a border looks like round every pixel: a Gaussian of its
 * colours, as in Chuang et al., "A Bayesian Approach to Digital Matting", 2001.
 * Where a side is hidden, its moments come from farther off, by the pull-push
 * of Gortler et al., "The Lumigraph", 1996. */
#pragma once

#include "decode/border/band.h"

#define DW_SHOT_NOISE 7e-5f /* the variance of white */

/* A symmetric matrix of 3 by 3. */
typedef struct
{
  float xx, xy, xz, yy, yz, zz;
} DwCovariance;

typedef struct
{
  DwVec3       mean;
  DwCovariance spread;
} DwGaussian;

typedef struct DwColorModels DwColorModels;

/* For the pixels of a band, in cells of `side` of them. */
DwColorModels *dw_color_models_new (const DwMattingBand *band, int side,
                                    GError **error);
void           dw_color_models_free (DwColorModels *models);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DwColorModels, dw_color_models_free)

/* Learns from the band's `sides` and `weights` as they are now. */
gboolean dw_color_models_fit (DwColorModels *models, DwJob *job,
                              GError **error);

void dw_color_models_at (const DwColorModels *models, int x, int y,
                         DwGaussian sides[DW_N_SIDES]);

/* Of a pixel whose coverage is known: the sides' spreads, and `noise` as a
 * variance in each channel. */
static inline DwCovariance
dw_mixed_spread (const DwGaussian sides[DW_N_SIDES], float coverage,
                 float noise)
{
  const DwCovariance near = sides[DW_NEAR_SIDE].spread;
  const DwCovariance far = sides[DW_FAR_SIDE].spread;
  const float a = coverage * coverage, b = (1 - coverage) * (1 - coverage);

  return (DwCovariance){
    a * near.xx + b * far.xx + noise, a * near.xy + b * far.xy,
    a * near.xz + b * far.xz,         a * near.yy + b * far.yy + noise,
    a * near.yz + b * far.yz,         a * near.zz + b * far.zz + noise
  };
}

/* The variance that a channel has from shot noise and rounding alone. */
static inline float
dw_pixel_noise (DwVec3 color)
{
  return DW_SHOT_NOISE * ((color.x + color.y + color.z) / 3 + 0.02f);
}

/* A covariance as L·D·Lᵀ, which stays exact where its determinant would not. */
typedef struct
{
  float  yx, zx, zy;
  DwVec3 precision; /* 1 / D */
} DwFactors;

/* `least` is a variance that every direction is known to have. */
static inline DwFactors
dw_factorise (DwCovariance c, float least)
{
  const float px = 1.0f / dw_max (c.xx, least);
  const float yx = c.xy * px, zx = c.xz * px;
  const float py = 1.0f / dw_max (c.yy - yx * c.xy, least);
  const float rest = c.yz - zx * c.xy, zy = rest * py;

  return (DwFactors){
    yx, zx, zy, { px, py, 1.0f / dw_max (c.zz - zx * c.xz - zy * rest, least) }
  };
}

/* The vector that the covariance takes to `v`. */
static inline DwVec3
dw_factors_solve (DwFactors f, DwVec3 v)
{
  const float y = v.y - f.yx * v.x;
  const float z = (v.z - f.zx * v.x - f.zy * y) * f.precision.z;
  const float middle = y * f.precision.y - f.zy * z;

  return (DwVec3){ v.x * f.precision.x - f.yx * middle - f.zx * z, middle, z };
}
