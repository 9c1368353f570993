/* Vectors kept part by part, so that loops over them vectorise. */
#pragma once

#include "core/maths.h"

#define DW_RUN 64

typedef struct
{
  float x[DW_RUN], y[DW_RUN], z[DW_RUN];
} DwVectors;

static inline DwVec3
dw_vectors_get (const DwVectors *vectors, int i)
{
  return (DwVec3){ vectors->x[i], vectors->y[i], vectors->z[i] };
}

static inline void
dw_vectors_put (DwVectors *vectors, int i, DwVec3 v)
{
  vectors->x[i] = v.x;
  vectors->y[i] = v.y;
  vectors->z[i] = v.z;
}
