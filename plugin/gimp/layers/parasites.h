/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What Depthwright keeps in an XCF: tags, and where a pass came from. */
#pragma once

#include "core/settings/settings.h"

/* A layer's tag, or the image's for DW_NO_ITEM; empty if there is none. */
DwSettings *dw_parasite_read_tag (int image, int layer, GError **error);
void        dw_parasite_write_tag (int image, int layer, const DwSettings *tag);

/* The file that a layer was imported from, and its pass's size and storage. */
typedef struct
{
  char *path;
  int   width, height;
  int   storage; /* DwStorage, or DW_AUTO */
} DwOrigin;

/* The path, which the caller frees, is NULL if it was not imported. */
DwOrigin dw_parasite_read_origin (int image, int layer);
void dw_parasite_write_origin (int image, int layer, const DwOrigin *origin);

/* A Cryptomatte layer's names, as in DwPass; NULL for any other layer. */
GStrv dw_parasite_read_names (int image, int layer);
void  dw_parasite_write_names (int image, int layer, GStrv names);
