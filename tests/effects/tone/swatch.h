/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A square of one screen, and ways to measure what is printed on it. */
#pragma once

#include "effects/tone/screen/screen.h"

#define SIDE 200 /* pixels of a swatch */

typedef struct
{
  DwToneKeys keys;
  DwScreen  *screen;
  char      *notes;
  float      ink[SIDE][SIDE];
} Swatch;

/* Pixels of one value that touch, if only by a corner. */
typedef struct
{
  int      area;
  double   x, y;  /* its centroid */
  guint32  shape; /* a checksum, wherever it lies */
  double   reach; /* of its farthest pixel from the centroid */
  gboolean is_symmetric;
} Blot;

void swatch_free (Swatch *swatch);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Swatch, swatch_free)

Swatch *swatch_try (DwScene scene, const char *text, GError **error);

Swatch *swatch_new (DwScene scene, const char *format, ...)
    G_GNUC_PRINTF (2, 3);

/* Returns the mean ink. Its window has soft sides, so that it does not matter
 * where these cut the cells. */
double lay (Swatch *swatch, float tone);

int count_greys (const Swatch *swatch);

/* Those that the swatch's border does not cut. */
GArray *find_blots (const Swatch *swatch, float value);

/* From a dot to its nearest neighbour; the angle is anticlockwise, below 90°.
 */
double measure_period (Swatch *swatch, double *angle);

/* The largest error of any square's mean. */
double worst_block (const Swatch *swatch, int size, double mean);
