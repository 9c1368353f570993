/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Lays a file's maps on a photo that has an EXIF orientation. */
#pragma once

#include "gimp/import/tagged-file.h"
#include "gimp/layers/tree.h"

/* Turns them if they need it, and then says so in the file's keys, for Reload
 * Passes. */
gboolean dw_import_turn_maps (const DwTree *tree, DwTaggedFile *tagged,
                              GError **error);
