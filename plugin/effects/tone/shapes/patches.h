/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Connected areas of one local colour, each of which gets one tone. */
#pragma once

#include "effects/tone/shapes/sheet.h"

/* Besides a material pass's IDs. Erased lettering joins any material. */
#define DW_MATERIAL_SKY G_MAXUINT32
#define DW_MATERIAL_ANY (G_MAXUINT32 - 1)

typedef struct
{
  double  area;
  double  color[3]; /* the sum of its pixels' dw_luma_chroma */
  double  depth;    /* the sum of theirs; 0 on the sky */
  guint32 material;
  guint32 paint; /* its entry in the palette */
} DwPatch;

/* Start from zeros. */
typedef struct
{
  guint32 *of_pixel;
  DwPatch *list;
  guint32  count;
} DwPatches;

static inline DwVec3
dw_patch_mean (const DwPatch *patch)
{
  return (DwVec3){ (float) (patch->color[0] / patch->area),
                   (float) (patch->color[1] / patch->area),
                   (float) (patch->color[2] / patch->area) };
}

gboolean dw_patches_find (DwPatches *patches, const DwSheet *sheet, DwJob *job,
                          GError **error);
void     dw_patches_clear (DwPatches *patches);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DwPatches, dw_patches_clear)

/* Gives patches of one material, or nearly of one colour, the same `paint`.
 * Returns the DwColor of each. */
GArray *dw_patches_share_paint (DwPatches *patches, const DwSheet *sheet,
                                GError **error);
