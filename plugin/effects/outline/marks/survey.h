/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Measures thin marks, and chooses those that are worth a line. */
#pragma once

#include "effects/outline/marks/borders.h"
#include "effects/outline/marks/centerlines.h"

typedef struct
{
  float    contrast, trusted; /* as in most of its DwSections */
  float    relief;            /* its mean, where it repeats no line */
  float    grain;             /* of the ground under it */
  gboolean is_drawn;
} DwVerdict;

/* Set the first five fields. Places and lengths are in the pixels of `hat`. */
typedef struct
{
  const DwCracks *cracks, *edges; /* the lines that there are already */
  const DwTopHat *hat;

  /* The least contrasts: of a mark of any shape, and of a long straight one. */
  float letter_contrast, joint_contrast;

  GArray       *chains, *links;
  DwVerdict    *verdicts; /* one for each chain */
  DwCurvePoint *points;   /* these two have one for each link */
  DwSection    *sections;
} DwSurvey;

/* Clear `survey` even if it fails. */
gboolean dw_survey_make (DwSurvey *survey, DwJob *job, GError **error);
void     dw_survey_clear (DwSurvey *survey);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DwSurvey, dw_survey_clear)

/* For a crack of the scene. */
static inline gboolean
dw_survey_is_taken (const DwSurvey *survey, DwCrack crack)
{
  return dw_crack_is_taken (survey->cracks, crack) ||
         dw_crack_is_taken (survey->edges, crack);
}

static inline DwChain
dw_survey_chain (const DwSurvey *survey, guint index)
{
  return g_array_index (survey->chains, DwChain, index);
}

static inline const DwLink *
dw_survey_links (const DwSurvey *survey, DwChain chain)
{
  return &g_array_index (survey->links, DwLink, chain.start);
}
