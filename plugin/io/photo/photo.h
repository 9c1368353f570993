/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A phone's photo: a HEIC file, or a JPEG that tells of depth inside it. */
#pragma once

#include "io/photo/parts.h"

/* Lists its parts, and decodes hardly any. Any other file gives NULL without an
 * error. `name` must outlive it. */
DwPhoto *dw_photo_open (GBytes *file, const char *name, GError **error);
void     dw_photo_free (DwPhoto *photo);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DwPhoto, dw_photo_free)

/* Decodes the depth and the matte, each to one channel, and joins the hair to
 * the matte. Drops the parts that are damaged, empty or do not fit the picture.
 */
void dw_photo_load_maps (DwPhoto *photo, GPtrArray *notes);
