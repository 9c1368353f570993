/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Weighted votes for labels. */
#pragma once

#include <glib.h>

#define DW_MOST_CANDIDATES 8 /* later ones are ignored */

typedef struct
{
  guint32 labels[DW_MOST_CANDIDATES];
  float   votes[DW_MOST_CANDIDATES];
  int     count;
} DwTally;

static inline void
dw_tally_add (DwTally *tally, guint32 label, float vote)
{
  int at = 0;

  while (at < tally->count && tally->labels[at] != label)
    at++;
  if (at == DW_MOST_CANDIDATES)
    return;

  tally->count = MAX (tally->count, at + 1);
  tally->labels[at] = label;
  tally->votes[at] += vote;
}

/* Takes the winner's votes out of the tally. */
static inline guint32
dw_tally_take (DwTally *tally, float *votes)
{
  int most = 0;

  for (int i = 1; i < tally->count; i++)
    most = tally->votes[i] > tally->votes[most] ? i : most;
  *votes = tally->votes[most];
  tally->votes[most] = 0.0f;
  return tally->labels[most];
}
