/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Glyphs are kept or dropped by the word, so that its letters are alike. */
#pragma once

#include "effects/common/lettering/glyphs.h"

/* Sorts the DwGlyphs from the top down, takes out lines and the plates that
 * letters stand on, and sets the last three fields of the rest. */
void dw_words_choose (GArray *array, const DwPaint *paint);
