/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What a depth pass's numbers mean. */
#pragma once

#include "core/scene/scene.h"

/* Renderers mark the sky with 1e10 or so, or with the largest half float. */
#define DW_SKY_DISTANCE 1e9f
#define DW_HALF_MAX 65504.0f

/* In scene units: effects square depths and their inverses, as floats. */
#define DW_MIN_DEPTH 1e-15f
#define DW_MAX_DEPTH 1e15f

/* Less than one 16-bit code, and more than a conversion's error. */
#define DW_END_TOLERANCE 4e-6f

/* A picture whose farthest wall is not sky is taken to be this many times as
 * deep there as at its nearest, if nothing tells. */
#define DW_ROOM_RATIO 10.0

/* An unclamped ramp's sky lies at least this far beyond its ends. */
#define DW_RAMP_SKY 1e6f

/* What the pixels at a pass's far end are, where no marker says so. */
typedef enum
{
  DW_END_UNJUDGED, /* there are none, or the keys tell */
  DW_END_SKY,
  DW_END_SURFACE,
  DW_END_DOUBTFUL, /* read in the usual way, though the evidence is against it
                    */
} DwFarEnd;

/* How a depth pass is read, with nothing left to guess. */
typedef struct
{
  DwTransfer      transfer;
  DwDepthEncoding encoding;
  DwChannel       channel;
  DwPacking       packing;
  DwColormap      colormap;
  DwEmpty         empty;
  gboolean        invert, radial, snap;
  double near, far; /* `far` is infinite for disparity that reaches the sky */
  double scale;

  DwStorage source;     /* what the file kept its numbers as */
  DwStorage grid;       /* what they lie on: DWA makes halves of floats */
  gboolean  lost_alpha; /* and with it a packed texture's low byte */
  gboolean  exceeds_one;
  float     sky_marker; /* NaN if the pass has none */
  float     dust;       /* distances up to this number are a lossy file's 0 */
  gboolean  has_empty, is_noisy;
  gboolean  is_lumpy; /* beyond what dither or compression explains */
  gboolean  is_negated, had_fringe, had_ringing, had_static;
  gboolean  is_video; /* 8 bits with only the 220 codes of video's luma */
  gboolean  is_object;
  gboolean  has_model_far; /* an object's, but its 0 is not the scene's wall */
  gboolean  is_unclamped;  /* a ramp whose surfaces go on past its far end */
  gboolean  may_be_disparity;    /* though it is read as distances */
  gboolean  may_have_sky_at_one; /* likewise */

  DwFarEnd far_end;
  float    plateau; /* the number at the far end of a pass of distances */

  /* The depth is right but for its unit: no end of a ramp was assumed. */
  gboolean is_true_shape;

  /* It is an estimator's, a phone's or a sensor's, and not a renderer's: its
   * steps may lie beside the picture's edges. */
  gboolean has_soft_steps;
  float    step_width;  /* their mean, in the map's pixels */
  gboolean is_smoothed; /* it lost its terraces before it was enlarged */
} DwDepthReading;

/* Whether 1/z, rather than z, is linear in the pass's numbers. */
static inline gboolean
dw_depth_is_reciprocal (const DwDepthReading *reading)
{
  return reading->encoding == DW_DEPTH_INVERSE ||
         reading->encoding == DW_DEPTH_ZBUFFER ||
         reading->encoding == DW_DEPTH_REVERSED ||
         (reading->encoding == DW_DEPTH_RGBA_PACKED &&
          reading->packing != DW_PACKING_UNITY);
}

/* Whether compression has moved the sky's marker, or an empty background's 0.
 */
static inline gboolean
dw_depth_has_lossy_markers (const DwDepthReading *reading)
{
  return reading->encoding == DW_DEPTH_DISTANCE &&
         (reading->dust > 0.0f || reading->sky_marker < DW_HALF_MAX - 1.0f);
}

/* Whether larger numbers are nearer. */
static inline gboolean
dw_depth_white_is_near (const DwDepthReading *reading)
{
  return (reading->encoding == DW_DEPTH_INVERSE ||
          reading->encoding == DW_DEPTH_REVERSED) != reading->invert;
}

/* Depth linearisation: a reading as one formula, for every encoding. */
typedef struct
{
  float    gain, offset;                      /* from the number to a level */
  float    empty_below, sky_below, sky_above; /* levels */
  float    sky_at, sky_within;
  float    base, slope, least; /* from the level to z, or to 1/z */
  gboolean is_reciprocal;
} DwDepthMapping;

DwDepthMapping dw_depth_mapping (const DwDepthReading *reading);

/* The reading's plateau, in scene units. */
float dw_depth_plateau (const DwDepthReading *reading);

/* The depth that a number stands for: DW_SKY, or NaN for no data. */
static inline float
dw_depth_of_number (DwDepthMapping mapping, float number)
{
  const float level = number * mapping.gain + mapping.offset;
  const float line =
      dw_max (mapping.base + level * mapping.slope, mapping.least);
  const float    depth = mapping.is_reciprocal ? 1.0f / line : line;
  const gboolean is_sky =
      (level <= mapping.sky_below) | (level >= mapping.sky_above) |
      (fabsf (level - mapping.sky_at) < mapping.sky_within) |
      (depth >= DW_MAX_DEPTH);

  if (!(level > mapping.empty_below))
    return NAN;
  return is_sky ? DW_SKY : dw_max (depth, DW_MIN_DEPTH);
}
