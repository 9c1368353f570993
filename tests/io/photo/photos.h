/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Makes phones' JPEG photos, from their formats' documentation. Every picture
 * and map has a mark in its top left corner, a third of its width and a quarter
 * of its height. The mark is near, at 0.5, and the rest is far, at 4. */
#pragma once

#include <glib.h>

typedef enum
{
  DW_TEST_APPLE_DISPARITY, /* with mattes, and a gain map */
  DW_TEST_APPLE_DEPTH,
  DW_TEST_GDEPTH_INVERSE, /* in extended XMP, with an unblurred picture */
  DW_TEST_GDEPTH_LINEAR,
  DW_TEST_DYNAMIC_DEPTH,        /* with an unblurred picture */
  DW_TEST_DYNAMIC_DEPTH_MOTION, /* between a gain map and a video */
  DW_N_TEST_PHOTOS,
} DwTestPhoto;

/* Grey codes of the marks. */
#define DW_TEST_SHOWN_MARK 192
#define DW_TEST_UNBLURRED_MARK 255

/* `width` and `height` are multiples of 8. It uses the working folder. */
GBytes *dw_test_marked_jpeg (int width, int height, int channels, int ground,
                             int mark, int orientation);

/* The picture that a phone would store with the maps, which are 48×32. */
GBytes *dw_test_shown_jpeg (int orientation);

GBytes *dw_test_photo (DwTestPhoto kind, GBytes *shown);
