/* A file's passes as tagged layers of an image that can hold them. */
#pragma once

#include "gimp/arrival.h"
#include "gimp/stack.h"

static inline gboolean
dw_is_color_role (DwRole role)
{
  return role == DW_ROLE_COLOR || role == DW_ROLE_OBJECT_COLOR;
}

/* Adds all or none. `image` is what the stack's image has become. */
gboolean dw_import_layers (const DwStack *stack, const DwImageInfo *image,
                           DwArrival *arrival, const char *file,
                           GError **error);
