/* What Depthwright keeps in an XCF: tags, and the record of a result. */
#pragma once

#include "effects/effect.h"

/* A layer's tag, or the image's for DW_NO_ITEM; empty if there is none. */
DwSettings *dw_parasite_read_tag (int image, int layer, GError **error);
void        dw_parasite_write_tag (int image, int layer, const DwSettings *tag);

/* A result's record is settings too. `picture` names the colour layer that it
 * was made for, if there was one:
 *
 *     version=1 effect=outline settings='width=2 color=red' picture=Render
 */
void dw_parasite_write_result (int image, int layer, const DwEffect *effect,
                               const DwSettings *settings, const char *picture);

/* NULL unless the layer is a result; empty if its record is damaged. */
DwSettings *dw_parasite_read_result (int image, int layer);
