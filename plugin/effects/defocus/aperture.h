/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The bokeh shape: the aperture's point spread function (PSF), tabulated at
 * every radius that is needed. It is a disc or polygon with an
 * anti-aliased rim, which spherical aberration may dim or brighten, and optical
 * vignetting may narrow to a cat's eye; there is no diffraction. */
#pragma once

#include "core/maths.h"

/* PSFs per cell of radius. Radii here are in cells: pixels at level 0. */
#define DW_PSFS_PER_CELL 8

/* Small PSFs come closer together: a jump between two of them would leave a
 * chink in a surface. */
#define DW_FINE_PSF_RADIUS 2
#define DW_FINE_PSFS_PER_CELL 40

/* Smaller PSFs hold their weights. Larger ones hold each weight less the one
 * to its left, which is 0 but on the rim, and need a running sum afterwards. */
#define DW_PLAIN_PSF_RADIUS 2.5f

typedef struct
{
  int   blades;    /* under 3 is a circle */
  float roundness; /* 0 is a polygon, 1 a circle */
  float rotation;  /* degrees, anticlockwise */
  float aspect;    /* width over height */
  float rim;       /* −1 is soft, 0 flat and 1 bright */
  float cat_eye;   /* 0 to 1; how much the corners' discs are narrowed */
} DwApertureShape;

/* The weights of three cells in a row, which a soft rim seldom exceeds. */
#define DW_TAP_WIDTH 3

typedef struct
{
  int   offset; /* of the first: dy · stride + dx */
  float weights[DW_TAP_WIDTH];
} DwTap;

typedef struct
{
  int    reach;      /* it has the rows from −reach to reach */
  int   *row_starts; /* into `taps`; one more ends the last row */
  DwTap *taps;
  float *weights; /* the same shape, as a square of plain weights; NULL off the
                     axis */
} DwPsf;

/* The shape's distance function, at one offset from its centre. */
typedef struct
{
  float radius; /* of the shape whose rim passes through it */
  float slope;  /* cells that the rim moves for each unit of radius */
} DwRimPoint;

/* A place in the picture, from its centre; the corners are at a distance of 1.
 */
typedef struct
{
  float x, y;
} DwFieldPoint;

typedef struct
{
  DwApertureShape shape;
  int             reach;
  DwRimPoint     *points; /* a square, 2 · reach + 1 on a side */

  float  stretch; /* how far the shape reaches at radius 1 */
  int    stride;  /* of the buffer that taps are meant for */
  int    last;    /* PSFs run from −last to last */
  DwPsf *psfs;

  /* With a cat's eye, as many for each zone of the picture, each made when it
   * is first wanted. */
  DwPsf **off_axis;
} DwAperture;

/* The stride leaves room for `width` cells, and two reaches on each side. */
void dw_aperture_init (DwAperture *aperture, DwApertureShape shape,
                       float max_radius, int width);
void dw_aperture_clear (DwAperture *aperture);

/* With a cat's eye, the zone that a place lies in; and one of its PSFs, which
 * any thread may ask for. */
int          dw_aperture_zone (DwFieldPoint place);
const DwPsf *dw_aperture_psf_in (const DwAperture *aperture, int zone,
                                 int index);

/* A new square of plain weights, for a PSF at this very place. */
float *dw_aperture_draw (const DwAperture *aperture, int index,
                         DwFieldPoint place);

/* How many cells away a PSF of this radius may have taps. */
static inline int
dw_aperture_reach (const DwAperture *aperture, float radius)
{
  return (int) (radius * aperture->stretch) + 2;
}

/* Rounds towards 0, so that a PSF is of the same kind as its layer. */
static inline int
dw_aperture_psf_index (const DwAperture *aperture, float radius)
{
  const float fine = dw_clamp (radius, -DW_FINE_PSF_RADIUS, DW_FINE_PSF_RADIUS);

  return aperture->last + (int) (fine * DW_FINE_PSFS_PER_CELL) +
         (int) ((radius - fine) * DW_PSFS_PER_CELL);
}
