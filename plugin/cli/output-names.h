/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The names of the files that the command writes. */
#pragma once

#include "cli/options.h"
#include "io/write/picture.h"

gboolean dw_output_is_exr (const char *path);
gboolean dw_output_is_jpeg (const char *path);
gboolean dw_output_is_svg (const char *path);

/* Of a file of pixels. */
DwFormat dw_output_format (const char *path);

/* Whether it has a place for the number of a sweep's frame or of a slice. */
gboolean dw_output_is_numbered (const char *path);

/* Of the picture with this index, from 0. */
char *dw_output_picture_path (const DwOptions *options, int index);

/* Refuses a path that cannot be written, or is an input. */
gboolean dw_output_check_path (const DwOptions *options, const char *path,
                               GError **error);

/* What can be refused before any work is done. */
gboolean dw_output_check (const DwOptions *options, GError **error);

/* Whether an earlier run has written every file. */
gboolean dw_output_exists (const DwOptions *options);

/* Text that is the same for all names of one file, even one that is not yet
 * there. */
char *dw_output_identity (const char *path);

/* For a file that -o and --depth-out would both write. Returns FALSE. */
gboolean dw_output_fail_shared (const char *path, GError **error);

/* Tells of the files that follow the last of so many numbered pictures. */
void dw_output_note_leftovers (const DwOptions *options, int n_pictures,
                               GPtrArray *notes);
