/* Errors that a user sees, and the allocation that can raise one. */
#pragma once

#include <glib.h>

#define DW_ERROR (dw_error_quark ())

typedef enum
{
  DW_ERROR_SETTING,      /* an unknown key, or a value that is not allowed */
  DW_ERROR_MISSING_PASS, /* nothing holds a role that the effect requires */
  DW_ERROR_PASS,         /* a pass or its tag is ambiguous or unusable */
  DW_ERROR_FILE,
  DW_ERROR_MEMORY,
  DW_ERROR_CANCELLED,
} DwError;

GQuark dw_error_quark (void);

/* Allocates, uncleared, anything that grows with the picture. */
gpointer dw_alloc (size_t count, size_t size, GError **error);
