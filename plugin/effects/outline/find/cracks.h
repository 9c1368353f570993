/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Crack edges: lines that run between neighbouring pixels, not through them.
 * They are thin by construction, and need no non-maximum suppression. */
#pragma once

#include "effects/outline/lines.h"

/* Distance over the height of the view for a 40° lens: 0.5 / tan 20°. */
#define DW_ORTHO_DISTANCE 1.374f

/* The crack between pixel (x, y) and the next one along the axis. */
typedef struct
{
  int x, y;
  int axis; /* 0: the next one is to the right; 1: it is below */
} DwCrack;

/* A crack's byte in the map. */
#define DW_CRACK_KIND 15u
#define DW_CRACK_STEP 16u /* depth jumps here, whether or not that is drawn */
#define DW_CRACK_LINKED 32u
#define DW_CRACK_VAGUE 64u /* its line may pass just outside it */
#define DW_CRACK_SEEN 128u /* for a search's own use; it clears this again */

/* Where between the two pixel centres a line passes, from 0 to 1. */
typedef struct
{
  float at;
  float tolerance; /* the most that `at` can be off */
} DwCrossing;

typedef struct
{
  const DwScene *scene; /* with its wires taken out */
  DwLineRules    rules;

  /* The scene as it came, and where a wire tints its colour. That is NULL if
   * there is no wire. */
  const DwScene *wired;
  const guint8  *is_wire;

  int     blur; /* pixels to each side that a depth step is blurred over */
  float   least_cosine; /* normals that turn less than this hold no crease */
  guint8 *map;          /* two bytes to a pixel, one for each axis */
} DwCracks;

static inline DwCrack
dw_crack_along (DwCrack crack, int pixels)
{
  return (DwCrack){ crack.x + pixels * (1 - crack.axis),
                    crack.y + pixels * crack.axis, crack.axis };
}

/* Whether both of its pixels are in the picture. */
static inline gboolean
dw_crack_exists (const DwScene *scene, DwCrack crack)
{
  return crack.x >= 0 && crack.y >= 0 &&
         crack.x + 1 - crack.axis < scene->width &&
         crack.y + crack.axis < scene->height;
}

/* The index of its first pixel, or with `side` 1 of its second. */
static inline size_t
dw_crack_pixel (const DwScene *scene, DwCrack crack, int side)
{
  const DwCrack moved = dw_crack_along (crack, side);

  return dw_scene_index (scene, moved.x, moved.y);
}

static inline float
dw_crack_depth (const DwScene *scene, DwCrack crack, int side)
{
  return scene->depth[dw_crack_pixel (scene, crack, side)];
}

/* Not by rounding alone: a wall that faces the camera has many equal depths,
 * and a layer of another precision must give the same lines. */
static inline gboolean
dw_is_nearer (float z, float other)
{
  return z < 0.999998f * other;
}

/* The side that is nearer, and so owns the line. */
static inline int
dw_crack_owner (const DwScene *scene, DwCrack crack)
{
  return dw_is_nearer (dw_crack_depth (scene, crack, 1),
                       dw_crack_depth (scene, crack, 0));
}

static inline guint
dw_crack_bits (const DwCracks *cracks, DwCrack crack)
{
  if (!dw_crack_exists (cracks->scene, crack))
    return 0;
  return cracks->map[2 * dw_crack_pixel (cracks->scene, crack, 0) + crack.axis];
}

static inline DwLineKind
dw_crack_kind (const DwCracks *cracks, DwCrack crack)
{
  return dw_crack_bits (cracks, crack) & DW_CRACK_KIND;
}

static inline void
dw_crack_mark (DwCracks *cracks, DwCrack crack, guint bits)
{
  cracks->map[2 * dw_crack_pixel (cracks->scene, crack, 0) + crack.axis] |=
      bits;
}

static inline void
dw_crack_unmark (DwCracks *cracks, DwCrack crack, guint bits)
{
  cracks->map[2 * dw_crack_pixel (cracks->scene, crack, 0) + crack.axis] &=
      ~bits;
}

/* Gives it another kind of line, or none. */
static inline void
dw_crack_set_kind (DwCracks *cracks, DwCrack crack, DwLineKind kind)
{
  guint8 *bits =
      &cracks->map[2 * dw_crack_pixel (cracks->scene, crack, 0) + crack.axis];

  *bits = (*bits & ~(DW_CRACK_KIND | DW_CRACK_VAGUE)) | kind;
}

static inline void
dw_cracks_forget_seen (DwCracks *cracks)
{
  guint8      *map = cracks->map;
  const size_t count = 2 * dw_scene_size (cracks->scene);

  for (size_t i = 0; i < count; i++)
    map[i] &= ~DW_CRACK_SEEN;
}

/* The change in nearness across a crack; NaN at the sky or the border. */
static inline float
dw_crack_rise (const DwScene *scene, DwCrack crack)
{
  if (!dw_crack_exists (scene, crack))
    return NAN;

  const float from = dw_crack_depth (scene, crack, 0);
  const float to = dw_crack_depth (scene, crack, 1);

  return dw_is_sky (from) || dw_is_sky (to)
             ? NAN
             : dw_scene_nearness (scene, to) - dw_scene_nearness (scene, from);
}

/* The nearness that "a share of the distance" is a share of. An orthographic
 * camera has no distance, so it takes that of a 40° lens with the same view. */
static inline float
dw_nearness_scale (const DwScene *scene, float nearness)
{
  if (scene->camera.projection == DW_PERSPECTIVE)
    return nearness;
  return DW_ORTHO_DISTANCE * dw_scene_frame_height (scene) /
         scene->camera.pixels_per_unit;
}

/* The depth pass's quantisation step, as nearness. */
static inline float
dw_nearness_step (const DwScene *scene, float z)
{
  return dw_scene_depth_step (scene, z) *
         dw_scene_nearness_per_unit (scene, dw_scene_nearness (scene, z));
}

/* A depth of one pixel's width, as nearness. */
static inline float
dw_nearness_per_pixel (const DwScene *scene, float z)
{
  return dw_scene_footprint (scene, z) *
         dw_scene_nearness_per_unit (scene, dw_scene_nearness (scene, z));
}
