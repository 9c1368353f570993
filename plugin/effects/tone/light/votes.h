/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Each source of shadows gives a vote for each pixel. Cleaning turns the votes
 * into shapes. */
#pragma once

#include "effects/tone/light/daylight.h"

typedef struct
{
  float dark;   /* 0 in light and 1 in shadow; the border is at 0.5 */
  float weight; /* how sure that is, up to 1 */
} DwVote;

/* The weight of a guess, which counts only if nothing near it is known. */
#define DW_GUESS 1e-3f

/* A vote as a blur takes it. It is kept off 0 and 1, since a recursive blur's
 * tail would else decay to subnormal numbers, which are slow. */
static inline DwVote
dw_vote_weighted (float dark, float weight)
{
  return (DwVote){ dw_clamp (dark, 1e-4f, 1.0f - 1e-4f) * weight, weight };
}

/* A surface is in its own shadow if its cosine with the light is below the
 * first. A bias of 1 adds the second, and its vote turns over the third. */
#define DW_TERMINATOR 0.08f
#define DW_BIAS_COSINE 0.7f
#define DW_TURNING 0.16f

/* A bias of 1 moves a border by this share of its penumbra. */
#define DW_BIAS_PENUMBRA 0.4f

/* The vote for the form shadow, from the cosine of a surface with the light. */
static inline float
dw_form_shadow (float cosine, float bias)
{
  return dw_sat (0.5f +
                 (DW_TERMINATOR + DW_BIAS_COSINE * bias - cosine) / DW_TURNING);
}

/* The vote for a cast shadow, from the share of the light that arrives.
 * Schlick's bias function keeps full light and full shadow as they are. */
static inline float
dw_cast_shadow (float reaching, float bias)
{
  const float dark = dw_sat (1.0f - reaching);
  const float border = 0.5f - DW_BIAS_PENUMBRA * bias;

  return dark * (1.0f - border) / dw_mix (border, 1.0f - border, dark);
}

/* What a shadow pass holds in shadow and in light. */
typedef struct
{
  float dark, lit;
} DwPassLevels;

/* FALSE if the pass is all one value; the levels are then 0 and 1. */
gboolean dw_pass_levels_find (const DwFaces *faces, DwPassLevels *levels);

gboolean dw_vote_by_pass (const DwFaces *faces, DwPassLevels levels, float bias,
                          DwVote *votes, DwJob *job, GError **error);
gboolean dw_vote_by_picture (const DwFaces *faces, const DwDaylight *daylight,
                             float bias, DwVote *votes, DwJob *job,
                             GError **error);

/* `length` is that of the cast shadows, in scene units. */
gboolean dw_vote_by_sun (const DwFaces *faces, DwVec3 direction, float length,
                         float bias, DwVote *votes, DwJob *job, GError **error);

/* Smooths each `dark` along its face, and gives the value that is best taken as
 * the border. Spoils the weights. */
gboolean dw_votes_clean (const DwFaces *faces, DwVote *votes, float *border,
                         DwJob *job, GError **error);

/* Each pixel's share in shadow. `pass` is the shadow pass, if the votes are
 * its. Spoils the votes. Use g_free. */
float *dw_votes_to_shade (const DwFaces *faces, DwVote *votes, float border,
                          const float *pass, DwJob *job, GError **error);
