/* The shape that a point blurs into, drawn at every radius that is needed. */
#pragma once

#include "core/maths.h"

/* Radii here are in cells, which are pixels at level 0. */
#define DW_STAMPS_PER_CELL 8

/* Small stamps come closer together: a jump between two of them would leave a
 * chink in a surface. */
#define DW_FINE_STAMP_RADIUS 2
#define DW_FINE_STAMPS_PER_CELL 40

/* Smaller stamps hold their weights. Larger ones hold each weight less the one
 * to its left, which is 0 but on the rim, and need a running sum afterwards. */
#define DW_PLAIN_STAMP_RADIUS 2.5f

typedef struct
{
  int   blades;    /* under 3 is a circle */
  float roundness; /* 0 is a polygon, 1 a circle */
  float rotation;  /* degrees, anticlockwise */
  float aspect;    /* width over height */
} DwIrisShape;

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
  float *weights; /* the same shape, as a square of plain weights */
} DwStamp;

typedef struct
{
  float    stretch; /* how far the shape reaches at radius 1 */
  int      stride;  /* of the buffer that taps are meant for */
  int      last;    /* stamps run from −last to last */
  DwStamp *stamps;
} DwIris;

/* The stride leaves room for `width` cells, and two reaches on each side. */
void dw_iris_init (DwIris *iris, DwIrisShape shape, float max_radius,
                   int width);
void dw_iris_clear (DwIris *iris);

/* How many cells away a stamp of this radius may have taps. */
static inline int
dw_iris_reach (const DwIris *iris, float radius)
{
  return (int) (radius * iris->stretch) + 2;
}

/* Rounds towards 0, so that a stamp is of the same kind as its layer. */
static inline int
dw_iris_stamp_index (const DwIris *iris, float radius)
{
  const float fine =
      dw_clamp (radius, -DW_FINE_STAMP_RADIUS, DW_FINE_STAMP_RADIUS);

  return iris->last + (int) (fine * DW_FINE_STAMPS_PER_CELL) +
         (int) ((radius - fine) * DW_STAMPS_PER_CELL);
}
