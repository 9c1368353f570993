/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The smooth pieces of a scene's surfaces, without their bump maps. */
#pragma once

#include "effects/common/denoise.h"

/* Flags of a pixel, beside its breaks. */
enum
{
  DW_FACE_RIM = 4,    /* at a break, where anti-aliasing mixes two faces */
  DW_FACE_BY_SKY = 8, /* it is sky, or touches it */
};

typedef struct
{
  const DwScene *scene;
  DwScene shape; /* a shallow copy, with the normals of the shapes themselves */
  guint8 *flags; /* breaks lie on silhouettes and creases */
  gboolean is_vague;
} DwFaces;

/* Whether only coarse or estimated depth tells the shapes. */
gboolean dw_shapes_are_vague (const DwScene *scene);

gboolean dw_faces_find (DwFaces *faces, const DwScene *scene, DwJob *job,
                        GError **error);
void     dw_faces_clear (DwFaces *faces);

/* Whether a pixel shows one solid face alone. */
static inline gboolean
dw_face_is_pure (const DwFaces *faces, size_t index)
{
  return !(faces->flags[index] & (DW_FACE_RIM | DW_FACE_BY_SKY));
}
