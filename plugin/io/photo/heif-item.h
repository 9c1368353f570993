/* SPDX-License-Identifier: GPL-3.0-or-later */
/* One picture of a HEIF file as a part of a photo. */
#pragma once

#include <libheif/heif.h>

#include "io/photo/parts.h"

typedef struct heif_image_handle DwHeifHandle;

/* Takes the handle. All parts but the shown picture are grey maps. */
gboolean dw_heif_add_part (DwPhoto *photo, DwPartKind kind,
                           DwHeifHandle *handle, heif_item_id id,
                           GError **error);

/* Turns libheif's error, if it is one, into one that names the file. */
gboolean dw_heif_check (struct heif_error result, const char *name,
                        GError **error);
