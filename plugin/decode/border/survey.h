/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A photo at about a megapixel, and how each pixel lies to its contour. Lengths
 * that depend on the picture's size are in units: a pixel of a picture whose
 * longer side has 1,024. */
#pragma once

#include "decode/border/clues.h"
#include "core/scene/scene.h"
#include "decode/border/contour.h"

/* In units: how far a border reaches into the nearer and the farther side. */
#define DW_NEAR_REACH 24.0f
#define DW_FAR_REACH 90.0f

#define DW_LOOSE_MISFIT 2.0f /* of a sensor's map, or of a selection */

typedef struct
{
  int   zoom; /* the scene's pixels to a side of one here */
  float unit; /* in pixels here */

  float misfit; /* how far the contour strays from the true one, beside the
                   usual */

  float   nearness_scale, depth_offset; /* see dw_survey_nearness */
  DwCells nearness;
  DwCells matte;    /* has no values if the scene has no matte */
  DwCells distance; /* to the contour, in units; below 0 on the nearer side */

  GArray *points;  /* DwContourPoints */
  gint32 *closest; /* of those, for each pixel; −1 if it is on no border */
} DwBorderSurvey;

gboolean dw_border_survey_init (DwBorderSurvey *survey, const DwScene *scene,
                                DwBorderClues clues, DwJob *job,
                                GError **error);
void     dw_border_survey_clear (DwBorderSurvey *survey);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DwBorderSurvey, dw_border_survey_clear)

static inline size_t
dw_survey_index (const DwBorderSurvey *survey, int x, int y)
{
  return (size_t) y * survey->nearness.width + x;
}

/* Steps are judged by this measure. It is disparity, or closer to a ramp if the
 * map is one. */
static inline float
dw_survey_nearness (const DwBorderSurvey *survey, float depth)
{
  return survey->nearness_scale / (depth + survey->depth_offset);
}

static inline float
dw_survey_depth (const DwBorderSurvey *survey, float nearness)
{
  return nearness > 1e-6f
             ? dw_max (survey->nearness_scale / nearness - survey->depth_offset,
                       FLT_MIN)
             : DW_SKY;
}

/* The point of the contour that a pixel belongs to, or NULL. */
static inline const DwContourPoint *
dw_survey_point (const DwBorderSurvey *survey, int x, int y)
{
  const gint32 closest = survey->closest[dw_survey_index (survey, x, y)];

  return closest < 0 ? NULL
                     : &g_array_index (survey->points, DwContourPoint, closest);
}
