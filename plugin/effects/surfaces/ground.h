/* Which way is up, and where the ground lies. */
#pragma once

#include "core/scene.h"

/* A view-space point p lies p·up − level above the plane. */
typedef struct
{
  DwVec3 up;
  float  level;
} DwGround;

/* `up` is the user's, or NaN: then the scene's, or else that of the floor that
 * the depth shows. The same at any scale. Fails, naming the key `up`, if there
 * is no way to tell. */
gboolean dw_ground_find (const DwScene *scene, DwVec3 up, DwGround *ground,
                         GError **error);
