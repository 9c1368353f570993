/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Analytic scenes, ray cast in double precision. All is in view space: the
 * camera is at the origin and looks down −Z, with +X right and +Y up. */
#pragma once

#include "support/support.h"

typedef struct
{
  double x, y, z;
} DwTestVector;

typedef enum
{
  DW_TEST_PLANE,
  DW_TEST_SPHERE,
  DW_TEST_BOX,
} DwTestShapeType;

typedef struct
{
  DwTestShapeType type;
  DwTestVector    centre;   /* for a plane, any point on it */
  DwTestVector    normal;   /* a plane's, of any length */
  double          radius;   /* a sphere's */
  DwTestVector    size;     /* a box's whole sides */
  DwTestVector    rotation; /* a box's, in degrees about X, then Y, then Z */
  DwColor         color;    /* unlit; left out, a shaded colour of its own */
} DwTestShape;

typedef struct
{
  int    width, height;
  double fov;              /* vertical, in degrees; 0 is 40 */
  double ortho_height;     /* above 0 for an orthographic view */
  int    samples;          /* colour samples along a pixel's side; 0 is 1 */
  double shift_x, shift_y; /* as the camera's keys */
  double pixel_aspect;     /* 0 is 1 */
} DwTestView;

/* Float passes, the data sampled at pixel centres:
 *
 *     depth   planar distance, 1e10 on the sky; its tag gives the camera
 *     normal  signed, +Z on the sky
 *     id      the shape's index plus 1, and 0 on the sky
 *     color   opaque
 *
 * Hold them in a `g_auto (DwTestPasses)`. */
DwTestPasses dw_test_raycast (DwTestView view, const DwTestShape *shapes,
                              int count);

/* A ground, a receding colonnade, boxes and spheres, under a sky. */
DwTestPasses dw_test_courtyard (DwTestView view);
