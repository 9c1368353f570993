/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Glyphs are kept or dropped by the word, so that its letters are alike. */
#pragma once

#include "effects/common/lettering/glyphs.h"

/* Sorts the DwGlyphs from the top down, and sets their last three fields. */
void dw_words_choose (GArray *glyphs, const DwPaint *paint);
