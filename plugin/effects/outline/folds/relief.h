/* SPDX-License-Identifier: GPL-3.0-or-later */
/* How far each surface is tilted from the viewer, on a grid that is about as
 * fine for any size of picture. A fold's flank is a ridge of that tilt. Places
 * are in cells, and a cell's centre is at a whole number. */
#pragma once

#include "effects/outline/find/cracks.h"
#include "effects/outline/plane.h"

/* A cell's byte: the surface ends between it and the next cell. */
#define DW_WALL_RIGHT 1u
#define DW_WALL_BELOW 2u

/* Over this many units, a flat face turns by less than this many radians. */
#define DW_FACE_WIDTH 4.0f
#define DW_FACE_TURN 1e-3f

typedef struct
{
  const DwCracks *cracks;
  int             pace; /* pixels from one cell to the next */
  int             width, height;
  float           unit; /* the cells in 1/720 of the frame's height */

  guint8 *walls;
  float  *tilt;  /* radians */
  float  *broad; /* with a wider blur mixed in, for wide folds */
} DwRelief;

static inline DwPoint
dw_across (DwPoint along)
{
  return (DwPoint){ -along.y, along.x };
}

static inline DwPoint
dw_point_sub (DwPoint a, DwPoint b)
{
  return (DwPoint){ a.x - b.x, a.y - b.y };
}

/* A unit vector, or 0 if the places are the same. */
static inline DwPoint
dw_heading_or_zero (DwPoint from, DwPoint to)
{
  const DwPoint way = dw_point_sub (to, from);
  const float   length = dw_max (dw_length (way.x, way.y), 1e-6f);

  return (DwPoint){ way.x / length, way.y / length };
}

static inline size_t
dw_relief_size (const DwRelief *relief)
{
  return (size_t) relief->width * relief->height;
}

static inline gboolean
dw_relief_is_outside (const DwRelief *relief, DwPoint at)
{
  return at.x < -0.5f || at.y < -0.5f || at.x > (float) relief->width - 0.5f ||
         at.y > (float) relief->height - 0.5f;
}

/* The nearest cell. */
static inline size_t
dw_relief_cell (const DwRelief *relief, DwPoint at)
{
  return (size_t) dw_clamp (at.y + 0.5f, 0.0f, (float) relief->height - 1.0f) *
             relief->width +
         (size_t) dw_clamp (at.x + 0.5f, 0.0f, (float) relief->width - 1.0f);
}

/* A cell stands for its first pixel. */
static inline DwPoint
dw_relief_place (const DwRelief *relief, const DwLinePoint *point)
{
  return (DwPoint){ (point->x - 0.5f) / (float) relief->pace,
                    (point->y - 0.5f) / (float) relief->pace };
}

/* A grid without planes. */
DwRelief dw_relief_new (const DwCracks *cracks);
void     dw_relief_clear (DwRelief *relief);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DwRelief, dw_relief_clear)

/* Whether a step between two depths parts two surfaces, not two folds. */
gboolean dw_relief_is_deep (const DwRelief *relief, float a, float b);

/* Surfaces end at deep steps, and at any crack where `edges` is not 0. */
gboolean dw_relief_measure (DwRelief *relief, const guint32 *edges, DwJob *job,
                            GError **error);

/* Whether the surface or the picture ends between places a cell apart. */
gboolean dw_relief_ends (const DwRelief *relief, DwPoint from, DwPoint to);
