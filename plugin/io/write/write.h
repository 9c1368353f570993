/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Writes pictures and passes as PNG, JPEG, TIFF or EXR, and drawings as SVG.
 * Call gegl_init first. */
#pragma once

#include "core/drawing.h"
#include "io/write/picture.h"

/* Says before any work is done whether `path` can be written. */
gboolean dw_file_check_writable (const char *path, GError **error);

/* Files that appear together or not at all: each waits under a temporary name
 * until the batch is committed. The first file is the last to appear. */
typedef struct DwBatch DwBatch;

DwBatch *dw_batch_new (void);
gboolean dw_batch_write (DwBatch *batch, const char *path,
                         const DwFilePicture *picture, GError **error);
gboolean dw_batch_write_svg (DwBatch *batch, const char *path,
                             const DwDrawing *drawing, GError **error);
gboolean dw_batch_commit (DwBatch *batch, GError **error);
void     dw_batch_free (DwBatch *batch);

/* A batch of one file. */
gboolean dw_svg_write (const DwDrawing *drawing, const char *path,
                       GError **error);

/* For a process that is about to end: removes every temporary file, and blocks
 * any thread that goes on writing. */
void dw_batch_abandon_all (void);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DwBatch, dw_batch_free)
