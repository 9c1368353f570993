/* What Depthwright keeps in an XCF: tags, and where a pass came from. */
#pragma once

#include "core/settings.h"

/* A layer's tag, or the image's for DW_NO_ITEM; empty if there is none. */
DwSettings *dw_parasite_read_tag (int image, int layer, GError **error);
void        dw_parasite_write_tag (int image, int layer, const DwSettings *tag);

/* The path of the file that a layer was imported from; NULL if it was not. */
char *dw_parasite_read_file (int image, int layer);
void  dw_parasite_write_file (int image, int layer, const char *path);
