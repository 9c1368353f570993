/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Bends: runs of pixels, along a row or a column, in which the normal turns
 * from one face to another. */
#pragma once

#include "effects/outline/find/cracks.h"

/* Cracks that anti-aliasing spreads a sharp crease over. */
#define DW_SHARP_WIDTH 3

/* Which bends make a line, and of what kind. */
typedef struct
{
  DwLineKind kind;
  float      least_angle; /* radians */
  int        max_width;   /* cracks */
} DwBendRules;

typedef struct
{
  DwCrack crack;    /* that it was measured from */
  int     reach[2]; /* cracks before that one, and after it */
  DwVec3  faces[2]; /* the normals at its ends */
  DwVec3  hinge;    /* what they turn about; of unit length */
  float   angle;    /* radians */
} DwBend;

static inline int
dw_bend_width (const DwBend *bend)
{
  return bend->reach[0] + 1 + bend->reach[1];
}

/* What the normal turns about across a crack, times the sine of the turn. */
static inline DwVec3
dw_crack_turn (const DwScene *scene, DwCrack crack)
{
  return dw_vec3_cross (scene->normal[dw_crack_pixel (scene, crack, 0)],
                        scene->normal[dw_crack_pixel (scene, crack, 1)]);
}

/* Whether a normal is nearer to the second face than to the first. */
gboolean dw_is_past_middle (const DwVec3 faces[2], DwVec3 normal);

/* Looks for a bend that holds `crack`, and measures it from its middle. Even
 * without one, `bend` tells how far the search went. */
gboolean dw_bend_find (const DwCracks *cracks, const DwBendRules *rules,
                       DwCrack crack, DwBend *bend);

/* Measures, from `crack`, a bend that is like the given one. */
gboolean dw_bend_measure (const DwCracks *cracks, const DwBendRules *rules,
                          DwCrack crack, DwBend *bend);

/* Whether it lies between two faces, unlike a fold of cloth or a round body.
 * A bevel must not be sharp. For a crease, it is enough that it is one already.
 */
gboolean dw_bend_is_edge (const DwCracks *cracks, const DwBendRules *rules,
                          const DwBend *bend);
