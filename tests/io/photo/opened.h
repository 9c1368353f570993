/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Opens a photo with a mark, as in photos.h, through the code under test. */
#pragma once

#include "io/contents.h"
#include "io/reading.h"

#define DW_TEST_PHOTO_PATH "photo"

/* Linear light: of the codes 64 and 192. */
#define DW_TEST_GROUND 0.0513
#define DW_TEST_SHOWN 0.5271

typedef struct
{
  DwContents *contents;
  GPtrArray  *notes;
} DwTestOpened;

void dw_test_close_photo (DwTestOpened *opened);

DwTestOpened dw_test_try_photo (GBytes *file, size_t size, GError **error);

DwTestOpened dw_test_open_photo (GBytes *file);

/* Overwrites the first `count` places that hold `old`, from their start. */
GBytes *dw_test_patch (GBytes *file, const char *old, const char *new,
                       size_t length, int count);

DwPass *dw_test_read_photo (DwRole role, gboolean required, gpointer data,
                            GError **error);

/* Of the first channel, in the mark's corner and in the opposite one. */
void dw_assert_marked (DwTestOpened *opened, DwRole role, int orientation,
                       double mark, double opposite);

/* Returns the scene's focus. */
float dw_assert_photo_depth (DwTestOpened *opened, int orientation);

void dw_assert_fov (const DwTestOpened *opened, double degrees);

void dw_assert_no_depth (const DwTestOpened *opened, const char *words);

/* Whatever is left is right, or is refused by name. */
void dw_assert_survives_cuts (GBytes *file);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DwTestOpened, dw_test_close_photo)
