/* All that the dialogs know of the program that shows them. They call it only
 * from the main thread. */
#pragma once

#include "core/scene.h"

typedef struct
{
  /* Reads the image's passes at full size, as dw_scene_load does. */
  DwScene *(*load_scene) (DwNeeds needs, const DwSettings *settings,
                          gpointer data, GError **error);
  gpointer data;
} DwHost;
