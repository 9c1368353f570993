/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "decode/depth/reading.h"

#include <float.h>

/* A Z-buffer keeps its far half in the last few floats before 1. */
#define ZBUFFER_TOLERANCE 1.5e-7f

/* An integer file's distances are its codes. */
static double
distance_unit (const DwDepthReading *reading)
{
  return reading->scale * MAX (dw_storage_top_code (reading->source), 1.0);
}

float
dw_depth_plateau (const DwDepthReading *reading)
{
  return (float) (reading->plateau * distance_unit (reading));
}

static void
map_distance (DwDepthMapping *mapping, const DwDepthReading *reading)
{
  mapping->slope = (float) distance_unit (reading);
  mapping->empty_below = reading->dust;
  mapping->sky_at = DW_HALF_MAX;
  mapping->sky_within = 1.0f;
  mapping->sky_above = reading->source == DW_STORAGE_U16
                           ? 1.0f - DW_END_TOLERANCE
                           : DW_SKY_DISTANCE;
  if (fabsf (reading->sky_marker - DW_HALF_MAX) > 1.0f)
    mapping->sky_above =
        dw_min (mapping->sky_above, 0.999f * reading->sky_marker);
  if (reading->far_end == DW_END_SKY)
    mapping->sky_above = (1.0f - DW_END_TOLERANCE) * reading->plateau;
}

static void
map_ramp (DwDepthMapping *mapping, const DwDepthReading *reading)
{
  mapping->base = (float) reading->near;
  mapping->slope = (float) (reading->far - reading->near);
  mapping->sky_above =
      reading->is_unclamped || reading->far_end == DW_END_SURFACE
          ? DW_RAMP_SKY
          : 1.0f - DW_END_TOLERANCE;
  if (reading->is_unclamped)
    {
      mapping->sky_below = -DW_RAMP_SKY;
      mapping->sky_at = reading->sky_marker * mapping->gain + mapping->offset;
      mapping->sky_within = FLT_EPSILON;
    }

  /* With near=0, black must still lie in front of the camera. */
  mapping->least = (float) (reading->far * 1e-6);
}

static void
map_reciprocal (DwDepthMapping *mapping, const DwDepthReading *reading)
{
  mapping->is_reciprocal = TRUE;
  mapping->base = (float) (1.0 / reading->far);
  mapping->slope = (float) (1.0 / reading->near - 1.0 / reading->far);

  if (reading->encoding == DW_DEPTH_REVERSED)
    mapping->sky_below = 0.0f;
  else if (reading->encoding != DW_DEPTH_INVERSE)
    {
      mapping->gain = -mapping->gain;
      mapping->offset = 1.0f - mapping->offset;
      mapping->sky_below = ZBUFFER_TOLERANCE;
    }
  else if (isinf (reading->far) || reading->has_model_far)
    mapping->empty_below = DW_END_TOLERANCE * (float) MIN (reading->scale, 1.0);
}

DwDepthMapping
dw_depth_mapping (const DwDepthReading *reading)
{
  const gboolean is_distance = reading->encoding == DW_DEPTH_DISTANCE;
  const float    scale = is_distance ? 1.0f : (float) reading->scale;
  DwDepthMapping mapping = { .gain = reading->invert ? -scale : scale,
                             .offset = reading->invert ? scale : 0.0f,
                             .empty_below = -INFINITY,
                             .sky_below = -INFINITY,
                             .sky_above = INFINITY,
                             .sky_at = NAN };

  if (is_distance)
    map_distance (&mapping, reading);
  else if (dw_depth_is_reciprocal (reading))
    map_reciprocal (&mapping, reading);
  else
    map_ramp (&mapping, reading);
  return mapping;
}
