/* Reads layers as passes. */
#pragma once

#include "core/scene.h"
#include "gimp/stack.h"

/* Where a scene's colour comes from. */
typedef enum
{
  DW_PICTURE_LAYER,
  DW_PICTURE_BACKDROP,
} DwPicture;

/* dw_scene_load on the image's layers. */
DwScene *dw_passes_load (const DwStack *stack, DwNeeds needs, DwPicture picture,
                         DwJob *job, GError **error);
