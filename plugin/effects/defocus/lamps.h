/* Small bright lights. In a lamp's disc each spot is one part of the lens, so
 * whatever stands in front cuts its own shape out of the disc. Layers cannot
 * show that; lamps are therefore drawn one by one, each with its own shadow. */
#pragma once

#include "effects/defocus/field.h"

/* What is sharper casts no shadow in cells, which would blur its edge. */
#define DW_SHARP_RADIUS 4.0f

/* A whole layer beyond that, so that a lamp's own surface never counts as
 * sharp. */
#define DW_LAMP_MIN_RADIUS 6.0f

/* A cell's worth of light, which hides nothing. */
typedef struct
{
  DwLight light; /* the last channel is its brightness */
  float   x, y;  /* its centre, in the scene's pixels */
  float   radius;
  int     layer;
  int     column, row; /* its cell, from the block's corner */
} DwLamp;

/* Adds up how much of each of the stamp's weights is hidden by blurred things.
 * `shadow` is a square of the stamp's size; its values may pass 1. */
void dw_lamp_shadow (const DwLamp *lamp, const DwBlur *blur,
                     const DwField *field, const DwStamp *stamp, float *shadow);
