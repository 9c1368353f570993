/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Which of an image's layers holds a role. */
#pragma once

#include "core/settings/role.h"

typedef struct
{
  const char       *name;
  const DwSettings *tag;       /* NULL if it has none */
  gboolean          is_result; /* an effect made it, so its name says nothing */
  gboolean is_group; /* nor does a group's, which is named for its content */

  int     rank;   /* of two that fit equally well, the higher is taken */
  DwRoles served; /* those that an earlier name of it gave it */
} DwCandidate;

#define DW_NO_CANDIDATE (-1)

/* The word's place in a list with spaces between its words, or -1. */
int dw_word_index (const char *word, const char *list);

/* The role that a layer's or file's name suggests. Returns how well it fits:
 * 0 not at all, and more for "Depth" than for "depth of field test". */
int dw_role_guess_from_name (const char *name, DwRole *role);

/* Finds the layer by ROLE-layer=NAME in `settings`, else by tag, else by name.
 * `index` becomes DW_NO_CANDIDATE if none holds the role. Fails on a name that
 * no layer has, and on two equally good candidates; `index` is then the first
 * of those two, which a dialog may offer. */
gboolean dw_role_find (const DwCandidate *candidates, int count, DwRole role,
                       const DwSettings *settings, int *index, GError **error);

/* Whether the layer holds data rather than a picture, by setting, tag or name.
 * A name that only mentions a pass counts if no other layer has that role, and
 * the name of an extra never does. */
gboolean dw_candidate_is_pass (const DwCandidate *candidates, int count,
                               int index, const DwSettings *settings);
