/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Islands that could be a letter, or several that touch. */
#pragma once

#include "effects/common/lettering/patch.h"

typedef struct
{
  DwIsland island;
  DwVec3   ink, ground; /* codes */
  DwColor  ground_color;

  float grain;          /* of the ground, as a share of the contrast */
  float clear, blocked; /* the shares of its surroundings: ground, and steps */
  float thickness;      /* pixels across a stroke */

  /* Its edges' length over its box's: 1 for a dot, a bar or a corner, and more
   * for most letters. */
  float winding;

  int      word; /* the first glyph of its word */
  gboolean is_kept, is_letter;
} DwGlyph;

/* `patch` is scratch. */
gboolean dw_glyph_measure (DwGlyph *glyph, const DwPaint *paint,
                           const DwIsland *island, DwPatch *patch);

static inline float
dw_code_contrast (DwVec3 a, DwVec3 b)
{
  return dw_vec3_length (dw_vec3_sub (a, b)) / sqrtf (3.0f);
}

/* Whether two could be drawn with one pen. The ink of a thin stroke is paler,
 * so only its direction from the ground counts. */
gboolean dw_glyphs_match (const DwGlyph *a, const DwGlyph *b);
