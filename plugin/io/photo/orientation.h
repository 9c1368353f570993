/* SPDX-License-Identifier: GPL-3.0-or-later */
/* EXIF's eight orientations, as turns that can follow each other. */
#pragma once

/* The orientation that does `first` and then `second`. Each is 1 to 8. */
static inline int
dw_orientation_then (int first, int second)
{
  static const char table[8][9] = { "12345678", "21438765", "34127856",
                                    "43216587", "56781234", "65874321",
                                    "78563412", "87652143" };

  return table[first - 1][second - 1] - '0';
}
